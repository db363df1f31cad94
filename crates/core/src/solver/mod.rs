//! The exact solver. Every result is built from one question: can the attacker win within n of its own moves?
//!
//! ```text
//! n             1    2    3    4    5    6   ...  UNBOUNDED
//! wins within?  no   no   ?    ?    yes  yes      yes
//!                    ^ fails        ^ wins
//! ```
//!
//! Each answer moves `fails` up or `wins` down. The score is known once they are neighbours, and a draw once both
//! sides fail at `UNBOUNDED`. A search that is stopped moves neither, so what the solver reports is always proven.

mod answers;
mod bounds;
pub(crate) mod full_width;
mod general;
pub(crate) mod gravity;
mod label;
mod monitor;
mod open_board;
mod portfolio;
pub mod proof;
mod root_analysis;
mod scored;
mod shared;
mod stealing;
mod threats;

use std::fmt;
use std::num::NonZeroUsize;

pub use answers::{Analysis, Solution};
use bounds::{Bounds, UNBOUNDED, budgets, keeps_score};
pub use label::{Detail, Label, MoveLabel};
use monitor::Stopped;
pub use monitor::{Monitor, NodeBudget, Unlimited};
use portfolio::Portfolio;
pub(crate) use portfolio::is_open;
use root_analysis::RootAnalysis;
use shared::{Answer, Question};

use crate::heuristic::AlphaBeta;
use crate::ranking::{self, Weights};
use crate::{Cell, Mark, Outcome, Position, Score, Value};

/// Scores positions exactly. It remembers its work, so keep one for a game or a batch.
///
/// Clones share that memory and the threads, so give a clone to each of your own threads.
#[derive(Clone)]
pub struct Solver {
    prover: Portfolio,
    /// The position scored last. Callers ask about its moves next.
    scored: Option<(Position, Score)>,
    /// The search behind the opponent's last unproven move. Much of its table holds for the next.
    pub(crate) heuristic: Option<Box<AlphaBeta>>,
    /// The threads, and the memory in MiB.
    limits: (NonZeroUsize, usize),
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver on one thread, whose memory grows on demand up to 1 GiB.
    pub fn new() -> Self {
        Self::with_limits(NonZeroUsize::MIN, 1024)
    }

    /// A solver on up to `threads` threads, whose memory grows on demand up to `memory_mib` MiB.
    pub fn with_limits(threads: NonZeroUsize, memory_mib: usize) -> Self {
        let prover = Portfolio::new(threads, memory_mib.saturating_mul(1 << 20));
        Self { prover, scored: None, heuristic: None, limits: (threads, memory_mib) }
    }

    /// Starts again with an empty memory of the same size. Clones keep the old one.
    pub(crate) fn forget(&mut self) {
        *self = Self::with_limits(self.limits.0, self.limits.1);
    }

    /// The exact score, however long that takes.
    pub fn score(&mut self, position: &Position) -> Score {
        self.value(position, &Unlimited).score().expect("only a monitor stops a search")
    }

    /// The exact score, or as much as is proven when the monitor stops the search.
    pub fn value(&mut self, position: &Position, monitor: &dyn Monitor) -> Value {
        if let Some((_, score)) = self.scored.filter(|(scored, _)| scored == position) {
            return Value::Exact(score);
        }
        self.bounds_of_score(position, monitor).value()
    }

    fn bounds_of_score(&mut self, position: &Position, monitor: &dyn Monitor) -> Bounds {
        let mut bounds = Bounds::new(*position);
        for budget in budgets() {
            if bounds.value().score().is_some() || bounds.seek_score(&mut self.prover, budget, monitor).is_err() {
                break;
            }
        }
        self.scored = bounds.value().score().map(|score| (*position, score));
        bounds
    }

    /// Whether `side` can force a win within `moves` of its own moves; `None` if stopped first.
    ///
    /// Pass `usize::MAX` to ask whether it can force a win at all.
    pub fn wins_within(
        &mut self,
        position: &Position,
        side: Mark,
        moves: usize,
        monitor: &dyn Monitor,
    ) -> Option<bool> {
        let (mut bounds, mut horizons) = (Bounds::new(*position), [0; 2]);
        horizons[side as usize] = moves.min(UNBOUNDED as usize) as u32;
        for budget in budgets() {
            if let Some(answer) = bounds.wins_within(side, horizons[side as usize]) {
                return Some(answer);
            }
            bounds.seek_wins(horizons, &mut self.prover, budget, monitor).ok()?;
        }
        None
    }

    /// Whether one round of about `budget` nodes proves a win for `side`. Not finding one proves nothing.
    pub(crate) fn wins_on_a_budget(
        &mut self,
        position: &Position,
        side: Mark,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> bool {
        let (mut bounds, mut horizons) = (Bounds::new(*position), [0; 2]);
        horizons[side as usize] = UNBOUNDED;
        // A stop leaves what was proven before it.
        let _ = bounds.seek_wins(horizons, &mut self.prover, budget, monitor);
        bounds.wins(side).is_some()
    }

    /// Who wins, and one move that keeps that result. Far cheaper than [`Solver::analyze`].
    pub fn solve(&mut self, position: &Position, monitor: &dyn Monitor) -> Solution {
        self.solve_in_rounds(position, monitor, &mut |_, _| {})
    }

    /// [`Solver::solve`], with a call of `meanwhile` after each round that leaves the result unknown. It is told the
    /// round's budget, in nodes.
    pub(crate) fn solve_in_rounds(
        &mut self,
        position: &Position,
        monitor: &dyn Monitor,
        meanwhile: &mut dyn FnMut(&mut Self, u64),
    ) -> Solution {
        let (mut bounds, start) = (Bounds::new(*position), self.prover.nodes());
        for budget in budgets() {
            if bounds.value() != Value::Unknown
                || bounds.seek_wins([UNBOUNDED; 2], &mut self.prover, budget, monitor).is_err()
            {
                break;
            }
            if bounds.value() == Value::Unknown {
                meanwhile(self, budget);
            }
        }
        let keeping_move = self.keeping_move(&bounds, monitor).unwrap_or(None);
        self.solution(&bounds, keeping_move, start)
    }

    /// `start` is the count of nodes before the search.
    fn solution(&self, bounds: &Bounds, keeping_move: Option<Cell>, start: u64) -> Solution {
        let earliest_wins = [Mark::X, Mark::O].map(|side| {
            let earliest = (bounds.fails(side) + 1).min(bounds.wins(side).unwrap_or(UNBOUNDED));
            (bounds.fails(side) < UNBOUNDED).then_some(earliest)
        });
        let (outcome, nodes) = (bounds.value().outcome(), self.prover.nodes() - start);
        let is_complete = keeping_move.is_some() || bounds.position().outcome().is_some();
        Solution { outcome, keeping_move, value: None, nodes, earliest_wins, is_complete }
    }

    /// Whether a legal move has the top score; `None` if it is illegal, or the search stopped first.
    ///
    /// This is cheaper than scoring the move.
    pub fn is_best(&mut self, position: &Position, cell: Cell, monitor: &dyn Monitor) -> Option<bool> {
        let next = position.play(cell).ok()?;
        let score = self.value(position, monitor).score()?;
        if position.strategy_stealer().is_some() && score == Score::DRAW {
            return Some(true);
        }
        keeps_score(position, score, |side, moves| self.wins_within(&next, side, moves as usize, monitor))
    }

    /// One move with the top score, always the same one; `None` if the game is over, or if stopped first.
    pub fn best_move(&mut self, position: &Position, monitor: &dyn Monitor) -> Option<Cell> {
        for cell in self.ranked_moves(position) {
            if self.is_best(position, cell, monitor)? {
                return Some(cell);
            }
        }
        None
    }

    /// Best play by both sides to the end of the game; `None` if stopped first.
    pub fn line(&mut self, position: &Position, monitor: &dyn Monitor) -> Option<Vec<Cell>> {
        let score = self.value(position, monitor).score()?;
        self.line_scoring(position, score, monitor)
    }

    /// The score of the position and of every move, the best moves and the best line.
    pub fn analyze(&mut self, position: &Position, monitor: &dyn Monitor) -> Analysis {
        let analysis = RootAnalysis::new(position).finish(self, monitor);
        self.scored = analysis.value.score().map(|score| (*position, score));
        analysis
    }

    /// Best play keeps the score, so no position on the line needs scoring again.
    fn line_scoring(&mut self, position: &Position, score: Score, monitor: &dyn Monitor) -> Option<Vec<Cell>> {
        let (mut position, mut line) = (*position, Vec::new());
        while position.outcome().is_none() {
            self.scored = Some((position, score));
            let cell = self.best_move(&position, monitor)?;
            position = position.play(cell).ok()?;
            line.push(cell);
        }
        Some(line)
    }

    fn ranked_moves(&mut self, position: &Position) -> Vec<Cell> {
        ranking::ranked_moves(position, self.prover.context.lines(position.rules()), Weights::BestLine, &|_| 0)
    }

    /// Finds the move behind a proof.
    fn keeping_move(&mut self, bounds: &Bounds, monitor: &dyn Monitor) -> Result<Option<Cell>, Stopped> {
        let position = bounds.position();
        let (Some(mover), Some(outcome)) = (position.to_move(), bounds.value().outcome()) else { return Ok(None) };
        if let Some(cell) = bounds.wins(mover).and_then(|moves| self.known_winning_move(position, moves)) {
            return Ok(Some(cell));
        }
        let question = match (outcome, bounds.wins(mover)) {
            (_, Some(moves)) => Question { attacker: mover, moves: moves - 1 },
            (Outcome::Draw, _) if position.strategy_stealer().is_none() => {
                Question { attacker: mover.other(), moves: UNBOUNDED }
            }
            // Every move keeps a loss, and every move of a strategy stealer keeps a draw.
            _ => return Ok(self.ranked_moves(position).first().copied()),
        };
        self.move_that_answers(position, question, monitor)
    }

    /// A move after which the mover's question has the answer yes, or the other side's no. There must be one.
    fn move_that_answers(
        &mut self,
        position: &Position,
        question: Question,
        monitor: &dyn Monitor,
    ) -> Result<Option<Cell>, Stopped> {
        let mut moves = self.ranked_moves(position);
        // The table usually holds the proof, which one node finds.
        for budget in [1, 16].into_iter().chain(budgets()) {
            let mut open = Vec::new();
            for (cell, next) in moves.iter().filter_map(|&cell| Some((cell, position.play(cell).ok()?))) {
                match self.prover.ask(&next, question, budget, monitor)? {
                    Answer::Open => open.push(cell),
                    answer if (answer == Answer::Fails) != (question.attacker == position.turn()) => {
                        return Ok(Some(cell));
                    }
                    _ => {}
                }
            }
            assert!(!open.is_empty(), "some move keeps a proven result");
            moves = open;
        }
        Ok(None)
    }
}
