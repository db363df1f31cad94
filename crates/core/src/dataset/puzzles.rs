//! Positions with exactly one winning move.

use std::collections::{BTreeSet, VecDeque};
use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::Sample;
use crate::rules::CellSet;
use crate::rules::Symmetry;
use crate::rules::bits::Bits;
use crate::rules::geometry::LineMasks;
use crate::tactics::View;
use crate::{Analysis, Mark, Monitor, NodeBudget, Position, Rules, Solver};

/// Each batch of candidates gets a solver of its own, so that the puzzles don't depend on the number of threads.
const BATCH: usize = 256;
const BATCH_MEMORY_MIB: usize = 64;
/// A candidate that takes more nodes than this is passed over.
const NODES_A_CANDIDATE: u64 = 20_000;
/// The search gives up after this much work with no new puzzle. A node is one unit, and so is a mark scattered.
const PATIENCE: u64 = 40_000_000;
const POLL: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 8 << 20;

/// Positions in which the side to move has exactly one winning move, wins in a given number of its own moves, and has
/// no threat to block. No two are rotations or mirrors of each other, and their order depends only on the arguments.
///
/// ```
/// use noughts_core::dataset::Puzzles;
/// use noughts_core::{Mark, Rules, Unlimited};
///
/// let mut puzzles = Puzzles::new(Rules::CLASSIC, Mark::X, 2.try_into()?, 1);
/// let puzzle = puzzles.next_within(&Unlimited).unwrap();
/// assert_eq!(puzzle.best().unwrap().len(), 1);
/// # Ok::<(), std::num::TryFromIntError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzles {
    candidates: Sample,
    judge: Judge,
    threads: NonZeroUsize,
    /// Puzzles found and not yet given.
    ready: VecDeque<Analysis>,
    /// The least image of each puzzle found.
    classes: BTreeSet<[CellSet; 2]>,
    work_since_puzzle: u64,
    has_passed_over: bool,
}

impl Puzzles {
    /// The puzzles of the game that `first` starts, in which the winner needs `win_in` moves.
    pub fn new(rules: Rules, first: Mark, win_in: NonZeroUsize, seed: u64) -> Self {
        let (k, size, win_in) = (rules.k(), rules.size(), win_in.get());
        // The winner needs marks enough for a line, and room for its moves and the replies.
        let fewest = 2 * k.saturating_sub(win_in);
        let marks = fewest..(size.area() + 2).saturating_sub(win_in.saturating_mul(2));
        // Most random boards have a line that lacks one mark, which only the winner of a win in 1 may have.
        let longest = [k.saturating_sub(win_in.min(2)), k.saturating_sub(2)];
        Self {
            candidates: Sample::with_short_lines(rules, first, marks, seed, longest),
            judge: Judge { lines: LineMasks::new(rules), win_in },
            threads: NonZeroUsize::MIN,
            ready: VecDeque::new(),
            classes: BTreeSet::new(),
            work_since_puzzle: 0,
            has_passed_over: false,
        }
    }

    /// Searches on so many threads. The puzzles stay the same.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// The complete analysis of the next puzzle, whose one best move is the answer.
    ///
    /// `None` if there are no more, if a long search has found none, or if the monitor stops the search.
    pub fn next_within(&mut self, monitor: &dyn Monitor) -> Option<Analysis> {
        while self.ready.is_empty() && self.work_since_puzzle < PATIENCE {
            let batch = |_| std::iter::from_fn(|| self.candidates.next_within(monitor)).take(BATCH).collect();
            let batches: Vec<Vec<Position>> = (0..self.threads.get()).map(batch).collect();
            if batches[0].is_empty() {
                break;
            }
            self.judge.side_by_side(&batches, monitor).into_iter().flatten().for_each(|verdict| self.note(verdict));
        }
        self.ready.pop_front()
    }

    /// Whether the search has ended because every puzzle has been given.
    pub fn is_exhaustive(&self) -> bool {
        self.ready.is_empty() && self.candidates.is_exhaustive() && !self.has_passed_over
    }

    fn note(&mut self, (verdict, work): (Verdict, u64)) {
        if self.work_since_puzzle >= PATIENCE {
            self.has_passed_over = true;
            return;
        }
        self.work_since_puzzle += work;
        match verdict {
            Verdict::Puzzle(analysis) => {
                let (marks, rules) = (analysis.position().board().masks(), analysis.position().rules());
                let images = Symmetry::of(rules).into_iter().map(|it| marks.map(|marks| it.apply(marks)));
                if self.classes.insert(images.fold(marks, Ord::min)) {
                    self.ready.push_back(*analysis);
                    self.work_since_puzzle = 0;
                }
            }
            Verdict::NoPuzzle => {}
            Verdict::Unproven => self.has_passed_over = true,
        }
    }
}

enum Verdict {
    Puzzle(Box<Analysis>),
    NoPuzzle,
    Unproven,
}

#[derive(Clone, Debug)]
struct Judge {
    lines: LineMasks,
    win_in: usize,
}

impl Judge {
    /// Judges each batch on a thread of its own. This thread takes the first, and any that gets none.
    fn side_by_side(&self, batches: &[Vec<Position>], monitor: &dyn Monitor) -> Vec<Vec<(Verdict, u64)>> {
        thread::scope(|scope| {
            let (working, all_done) = mpsc::channel::<()>();
            let spawn = |(batch, working): (_, mpsc::Sender<()>)| {
                let work = move || {
                    let _working = working;
                    self.batch(batch, monitor)
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()
            };
            let others = batches[1..].iter().map(Vec::as_slice);
            let helpers: Vec<_> = others.zip(std::iter::repeat(working)).map(spawn).collect();
            let own = self.batch(&batches[0], monitor);
            // Some monitors learn of a stop only on the calling thread, so it keeps asking.
            while !helpers.is_empty() && all_done.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                monitor.should_stop();
            }
            let finish = |(batch, helper): (&Vec<_>, Option<thread::ScopedJoinHandle<_>>)| match helper {
                Some(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                None => self.batch(batch, monitor),
            };
            [own].into_iter().chain(batches[1..].iter().zip(helpers).map(finish)).collect()
        })
    }

    /// The verdict on each candidate, with the work that it took.
    fn batch(&self, candidates: &[Position], monitor: &dyn Monitor) -> Vec<(Verdict, u64)> {
        let mut solver = Solver::with_limits(NonZeroUsize::MIN, BATCH_MEMORY_MIB);
        let judge = |position: &Position| {
            let budget = NodeBudget::new(NODES_A_CANDIDATE, monitor);
            let verdict = self.verdict(&mut solver, position, &budget).unwrap_or(Verdict::Unproven);
            (verdict, budget.spent() + position.ply() as u64)
        };
        candidates.iter().map(judge).collect()
    }

    /// The cheap questions come first, since most candidates fail them.
    fn verdict(&self, solver: &mut Solver, position: &Position, monitor: &dyn Monitor) -> Option<Verdict> {
        let mover = position.to_move().filter(|_| !monitor.should_stop())?;
        if View::new(position, mover.other(), &self.lines).winning_cells().any()
            || solver.wins_within(position, mover, self.win_in - 1, monitor)?
            || !solver.wins_within(position, mover, self.win_in, monitor)?
        {
            return Some(Verdict::NoPuzzle);
        }
        for horizon in [self.win_in - 1, self.win_in + 1, usize::MAX] {
            let mut winning_moves = 0;
            for (_, next) in position.successors() {
                winning_moves += usize::from(solver.wins_within(&next, mover, horizon, monitor)?);
                if winning_moves > 1 {
                    return Some(Verdict::NoPuzzle);
                }
            }
        }
        let analysis = solver.analyze(position, monitor);
        analysis.is_complete().then(|| Verdict::Puzzle(analysis.into()))
    }
}
