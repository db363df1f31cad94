//! The full-width search, which accounts for every move of both sides and so proves draws as well as wins.
//!
//! This file puts one question to it, at the word size that the board needs.
//!
//! Its functions are forced inline, so that they are compiled with each of x86's extensions. WebAssembly is left
//! out: it gains no speed, and the frames grow so large that a deep search overflows a browser's stack.

mod dfpn;
mod dfs;
mod key;
mod lines;
mod matching;
mod moves;
mod node;
mod pairing;
mod static_eval;
#[cfg(test)]
mod tests;
pub(super) mod witness;

use std::num::NonZeroUsize;
use std::sync::Arc;

use multiversion::multiversion;

use self::dfpn::Frontier;
use self::dfs::{Mode, Search, Verdict};
use self::key::Keys;
use self::node::Node;
use self::pairing::Pairing;
use crate::rules::CellSet;
use crate::rules::bits::{Bits, USES_U128};
use crate::rules::geometry::{self, LineMasks};
use crate::solver::monitor::{Monitor, Stopped};
use crate::solver::shared::parallel::{Halt, NodeCounts, ThreadPool, Worker};
use crate::{Mark, Outcome, Position, Rules};

/// On smaller budgets depth-first search works alone, as it is the faster on most positions.
const BUDGET_WORTH_BEST_FIRST: u64 = 1 << 19;
/// Sorting out a larger frontier would delay a stop.
const MAX_FRONTIER_BYTES: usize = 128 << 20;

/// Can `attacker` win within `moves` of its own moves?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Question {
    pub attacker: Mark,
    pub moves: u32,
}

impl Question {
    /// Whether the board would be full before the attacker ran out of moves.
    pub fn is_unbounded(self, position: &Position) -> bool {
        self.moves as usize * 2 >= position.board().empty_count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// The attacker wins within this many moves.
    Wins(u32),
    Fails,
    /// The budget ran out.
    Open,
}

/// What the search needs to know of some rules.
struct Layout<B> {
    rules: Rules,
    lines: Vec<B>,
    keys: Keys<B>,
}

#[derive(Clone)]
pub(super) struct Prover {
    pool: Arc<ThreadPool>,
    narrow: Option<Arc<Layout<u64>>>,
    double: Option<Arc<Layout<u128>>>,
    wide: Option<Arc<Layout<CellSet>>>,
    lines: Option<(Rules, Arc<LineMasks>)>,
    counts: NodeCounts,
    frontier: Frontier,
}

impl Prover {
    pub fn new(threads: NonZeroUsize, bytes: usize) -> Self {
        // Each thread may come with a clone, and so with a frontier of its own.
        let frontier = Frontier::new((bytes / 8 / threads).min(MAX_FRONTIER_BYTES));
        let pool = Arc::new(ThreadPool::new(threads, bytes - bytes / 8));
        Self { pool, narrow: None, double: None, wide: None, lines: None, counts: NodeCounts::default(), frontier }
    }

    /// The nodes searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.counts.nodes + self.counts.helped
    }

    /// The threads and their counts, for another search to run on.
    pub fn threads(&mut self) -> (&ThreadPool, &mut NodeCounts) {
        (&self.pool, &mut self.counts)
    }

    /// Every line of some rules.
    pub fn lines(&mut self, rules: Rules) -> &LineMasks {
        self.lines.take_if(|(cached, _)| *cached != rules);
        &self.lines.get_or_insert_with(|| (rules, Arc::new(LineMasks::new(rules)))).1
    }

    /// Searches for about `budget` nodes a thread. Asking again resumes from what the table kept.
    pub fn ask(
        &mut self,
        position: &Position,
        question: Question,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<Answer, Stopped> {
        if let Some(outcome) = position.outcome() {
            return Ok(if outcome == Outcome::Win(question.attacker) { Answer::Wins(0) } else { Answer::Fails });
        }
        let best_first = (question.is_unbounded(position) && budget >= BUDGET_WORTH_BEST_FIRST)
            .then_some(Mode::BestFirst([f32::MAX; 2]));
        for mode in best_first.into_iter().chain([Mode::DepthFirst]) {
            let job = Job { position, question, mode, budget, monitor };
            let Self { pool, counts, frontier, .. } = self;
            let answer = if position.size().area() <= u64::CAPACITY {
                Layout::cached(&mut self.narrow, position.rules()).run(&job, pool, counts, frontier)
            } else if USES_U128 && position.size().area() <= u128::CAPACITY {
                Layout::cached(&mut self.double, position.rules()).run(&job, pool, counts, frontier)
            } else {
                Layout::cached(&mut self.wide, position.rules()).run(&job, pool, counts, frontier)
            };
            match answer {
                Ok(answer) => return Ok(answer),
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Paused) => {}
            }
        }
        Ok(Answer::Open)
    }
}

#[derive(Clone, Copy)]
struct Job<'a> {
    position: &'a Position,
    question: Question,
    mode: Mode,
    budget: u64,
    monitor: &'a dyn Monitor,
}

impl<B: Bits> Layout<B> {
    fn cached(cache: &mut Option<Arc<Self>>, rules: Rules) -> &Self {
        cache.take_if(|layout| layout.rules != rules);
        cache.get_or_insert_with(|| Arc::new(Self { rules, lines: geometry::lines(rules), keys: Keys::new(rules) }))
    }

    /// Helper threads always search depth-first, which they can share.
    fn run(
        &self,
        job: &Job,
        pool: &ThreadPool,
        counts: &mut NodeCounts,
        frontier: &mut Frontier,
    ) -> Result<Answer, Halt> {
        let mut arena = vec![B::NONE; 2 * self.lines.len() + 1];
        let root = root(job.position, &self.lines, job.question, &mut arena);
        let lead = |worker: Worker| self.search(&root, job.mode, worker, frontier);
        let help = |worker: Worker| self.search(&root, Mode::DepthFirst, worker, &mut Frontier::new(0));
        pool.run(counts, job.monitor, job.budget, lead, help)
    }

    fn search(&self, root: &Node<B>, mode: Mode, worker: Worker, frontier: &mut Frontier) -> Result<Answer, Halt> {
        // Each move writes at most all the lines again, and the attacker makes every other one.
        let lines = root.attacker.masks.len() + root.defender.masks.len();
        let plies = if B::CAPACITY > u128::CAPACITY { 0 } else { 2 * root.moves_left as usize + 2 };
        let mut arena = vec![B::NONE; lines * plies];
        let (k, root_cells) = (self.rules.k() as u32, root.empty.count());
        let pairing = Pairing::new(root.attacker.masks.len());
        let mut search = Search { worker, keys: &self.keys, pairing, frontier, k, root_cells };
        match dfs::visit(&mut search, root, B::NONE, &mut arena, mode)? {
            Verdict::Wins(moves) => Ok(Answer::Wins(moves)),
            Verdict::Fails(_) => Ok(Answer::Fails),
            Verdict::Taken | Verdict::Costs(_) => Err(Halt::Paused),
        }
    }
}

/// Easy questions spend much of their time here, counting cells.
#[multiversion(targets("x86_64+sse4.2+popcnt"))]
fn root<'a, B: Bits>(position: &Position, lines: &[B], question: Question, arena: &'a mut [B]) -> Node<'a, B> {
    Node::new(position, lines, question.attacker, question.moves, arena)
}
