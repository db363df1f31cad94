//! Sifts candidates for puzzles, on several threads.

use std::collections::{BTreeSet, VecDeque};
use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::boards::Boards;
use super::games::Games;
use super::layers::Layers;
use crate::rules::CellSet;
use crate::rules::Symmetry;
use crate::rules::bits::Bits;
use crate::rules::geometry::LineMasks;
use crate::tactics::View;
use crate::{Analysis, Mark, Monitor, NodeBudget, Position, Solver, Value};

/// Each batch of candidates gets a solver of its own, so that the puzzles don't depend on the number of threads.
const BATCH: usize = 256;
const BATCH_MEMORY_MIB: usize = 64;
/// A candidate that takes more nodes than this is passed over.
const NODES_A_CANDIDATE: u64 = 20_000;
/// The search gives up after this much work with no new puzzle. A node is one unit, and so is a mark scattered.
const PATIENCE: u64 = 40_000_000;
/// On more cells than this, the boards of real games are too open to score every move.
const FULLY_SCORED_CELLS: usize = 64;
const POLL: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 8 << 20;

/// The search for the puzzles of one length.
#[derive(Clone, Debug)]
pub(super) struct Finder {
    candidates: Boards,
    judge: Judge,
    /// Puzzles found and not yet given.
    ready: VecDeque<Analysis>,
    /// The least image of each puzzle found.
    classes: BTreeSet<[CellSet; 2]>,
    work_since_puzzle: u64,
    has_passed_over: bool,
}

impl Finder {
    pub fn new(start: Position, win_in: usize, seed: u64, is_plausible: bool) -> Self {
        let (rules, k, size) = (start.rules(), start.rules().k(), start.size());
        // The winner needs marks enough for a line, and room for its moves and the replies.
        let fewest = 2 * k.saturating_sub(win_in);
        let marks = fewest..(size.area() + 2).saturating_sub(win_in.saturating_mul(2));
        // Most random boards have a line that lacks one mark, which only the winner of a win in 1 may have.
        let longest = [k.saturating_sub(win_in.min(2)), k.saturating_sub(2)];
        let candidates = match marks.end.checked_sub(1).filter(|_| is_plausible && !marks.is_empty()) {
            Some(most) => Boards::Plausible(Games::new(start, marks.start..=most, seed)),
            None => Boards::Random(Layers::new(rules, start.first(), marks, seed, longest)),
        };
        let may_have_slower_wins = is_plausible && size.area() > FULLY_SCORED_CELLS;
        Self {
            candidates: if win_in == 1 { candidates.with_wins_in_one() } else { candidates },
            judge: Judge { lines: LineMasks::new(rules), win_in, may_have_slower_wins },
            ready: VecDeque::new(),
            classes: BTreeSet::new(),
            work_since_puzzle: 0,
            has_passed_over: false,
        }
    }

    pub fn next_within(&mut self, threads: NonZeroUsize, monitor: &dyn Monitor) -> Option<Analysis> {
        while self.ready.is_empty() && self.work_since_puzzle < PATIENCE {
            let batch = |_| std::iter::from_fn(|| self.candidates.next_within(monitor)).take(BATCH).collect();
            let batches: Vec<Vec<Position>> = (0..threads.get()).map(batch).collect();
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
    may_have_slower_wins: bool,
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
        } else if self.may_have_slower_wins {
            return self.only_fastest_win(solver, position, mover, monitor);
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

    /// A puzzle if one move alone wins in time. The values of the other moves stay unknown.
    fn only_fastest_win(
        &self,
        solver: &mut Solver,
        position: &Position,
        mover: Mark,
        monitor: &dyn Monitor,
    ) -> Option<Verdict> {
        let mut answer = None;
        for (cell, next) in position.successors() {
            if solver.wins_within(&next, mover, self.win_in - 1, monitor)? && answer.replace(cell).is_some() {
                return Some(Verdict::NoPuzzle);
            }
        }
        let (answer, line) = (answer?, solver.line(position, monitor)?);
        let value = solver.value(position, monitor);
        let moves = position.moves().map(|cell| (cell, if cell == answer { value } else { Value::Unknown })).collect();
        Some(Verdict::Puzzle(Analysis::complete(*position, value, moves, vec![answer], line).into()))
    }
}
