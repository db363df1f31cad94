//! The full-width search, which accounts for every move of both sides and so proves draws as well as wins.
//!
//! Its rules rest on "an extra mark never hurts", so it serves freestyle alone. This file puts one question to it, at
//! the word size that the board needs.
//!
//! Its functions are forced inline, so that they are compiled with each of x86's extensions. WebAssembly is left
//! out: it gains no speed, and the frames grow so large that a deep search overflows a browser's stack.

pub(super) mod branches;
mod dfpn;
mod dfs;
pub(crate) mod draws;
mod frontier;
mod guided;
mod key;
mod lines;
mod matching;
mod moves;
mod node;
mod outline;
pub(super) mod pairing;
mod search;
mod static_eval;
#[cfg(test)]
mod tests;
mod witness;

use std::sync::Arc;

use self::draws::guides;
use self::frontier::Frontier;
use self::key::Keys;
use self::node::{Node, root};
use self::pairing::Pairing;
use self::search::{Mode, Search, Verdict};
use crate::rules::CellSet;
use crate::rules::bits::{Bits, USES_U128};
use crate::rules::geometry;
use crate::solver::monitor::{Monitor, Stopped};
use crate::solver::shared::parallel::{Halt, Worker};
use crate::solver::shared::{Answer, Question, SearchContext};
use crate::{Position, Rules};

/// On smaller budgets depth-first search works alone, as it is the faster on most positions.
const BUDGET_WORTH_BEST_FIRST: u64 = 1 << 19;
/// Sorting out a larger frontier would delay a stop.
const MAX_FRONTIER_BYTES: usize = 128 << 20;

/// What the search needs to know of some rules.
struct Layout<B> {
    rules: Rules,
    lines: Vec<B>,
    keys: Keys<B>,
}

#[derive(Clone)]
pub(super) struct FullWidthSearch {
    narrow: Option<Arc<Layout<u64>>>,
    double: Option<Arc<Layout<u128>>>,
    wide: Option<Arc<Layout<CellSet>>>,
    frontier: Frontier,
}

impl FullWidthSearch {
    pub fn new(frontier_bytes: usize) -> Self {
        Self { narrow: None, double: None, wide: None, frontier: Frontier::new(frontier_bytes.min(MAX_FRONTIER_BYTES)) }
    }

    /// Searches an unfinished position for about `budget` nodes a thread. Asking again resumes from what the table kept.
    pub fn ask(
        &mut self,
        context: &mut SearchContext,
        position: &Position,
        question: Question,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<Answer, Stopped> {
        let (job, frontier) = (Job { position, question, budget, monitor }, &mut self.frontier);
        if position.size().area() <= u64::CAPACITY {
            Layout::cached(&mut self.narrow, position.rules()).run(&job, context, frontier)
        } else if USES_U128 && position.size().area() <= u128::CAPACITY {
            Layout::cached(&mut self.double, position.rules()).run(&job, context, frontier)
        } else {
            Layout::cached(&mut self.wide, position.rules()).run(&job, context, frontier)
        }
    }
}

#[derive(Clone, Copy)]
struct Job<'a> {
    position: &'a Position,
    question: Question,
    budget: u64,
    monitor: &'a dyn Monitor,
}

impl<B: Bits> Layout<B> {
    fn cached(cache: &mut Option<Arc<Self>>, rules: Rules) -> &Self {
        cache.take_if(|layout| layout.rules != rules);
        cache.get_or_insert_with(|| Arc::new(Self { rules, lines: geometry::lines(rules), keys: Keys::new(rules) }))
    }

    fn run(&self, job: &Job, context: &mut SearchContext, frontier: &mut Frontier) -> Result<Answer, Stopped> {
        let mut arena = vec![B::NONE; 2 * self.lines.len() + 1];
        let root = root(job.position, &self.lines, job.question, &mut arena);
        let is_unbounded = job.question.is_unbounded(job.position);
        let [guided, plain] = if const { guides::<B>() } && is_unbounded {
            guided::split(job.budget, &root, self.rules.k())
        } else {
            [0, job.budget]
        };
        let turns = [
            (guided > 0).then_some((Mode::GUIDED, guided)),
            (is_unbounded && plain >= BUDGET_WORTH_BEST_FIRST).then_some((Mode::BestFirst([f32::MAX; 2]), plain)),
            Some((Mode::DepthFirst, plain)),
        ];
        for (mode, budget) in turns.into_iter().flatten() {
            // Threads can't share a proof-number search.
            let shared = if matches!(mode, Mode::BestFirst(_)) { Mode::DepthFirst } else { mode };
            let lead = |worker: Worker| self.search(&root, mode, worker, frontier);
            let help = |worker: Worker| self.search(&root, shared, worker, &mut Frontier::new(0));
            match context.run(self.rules, job.monitor, budget, lead, help) {
                Ok(answer) => return Ok(answer),
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Paused) => {}
            }
        }
        Ok(Answer::Open)
    }

    fn search(&self, root: &Node<B>, mode: Mode, worker: Worker, frontier: &mut Frontier) -> Result<Answer, Halt> {
        // Each move writes at most all the lines again, and the attacker makes every other one.
        let lines = root.attacker.masks.len() + root.defender.masks.len();
        let plies = if B::CAPACITY > u128::CAPACITY { 0 } else { 2 * root.moves_left as usize + 2 };
        let mut arena = vec![B::NONE; lines * plies];
        let (k, root_cells) = (self.rules.k() as u32, root.empty.count());
        let pairing = Pairing::new(root.attacker.masks.len());
        let mut search = Search { worker, keys: &self.keys, pairing, frontier, guide: None, k, root_cells };
        match dfs::visit(&mut search, root, B::NONE, &mut arena, mode)? {
            Verdict::Wins(moves) => Ok(Answer::Wins(moves)),
            Verdict::Fails(_) => Ok(Answer::Fails),
            Verdict::Taken | Verdict::Costs(_) => Err(Halt::Paused),
        }
    }
}
