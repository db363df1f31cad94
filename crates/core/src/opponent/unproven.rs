//! The move to fall back on: the favourite among the moves that no search has refuted.

use super::Turn;
use crate::heuristic::AlphaBeta;
use crate::patterns;
use crate::random::mix;
use crate::rules::CellSet;
use crate::solver::is_open;
use crate::{Cell, Mark, Monitor, Position, Solver};

/// A small board is usually proven on a smaller budget than this, and then needs no opinion.
const BUDGET_WORTH_AN_OPINION: u64 = 4096;
/// On an open board a proof is rare, so the opinion gets this many nodes for each of the exact search.
const OPEN_SHARE: u64 = 6;

pub(super) struct Opinion<'a> {
    position: &'a Position,
    monitor: &'a dyn Monitor,
    noise_seed: u64,
    search: Option<AlphaBeta>,
    /// Where there is no heuristic search: the moves not yet found to lose, the most promising first.
    survivors: Vec<Cell>,
    has_dropped: bool,
}

impl<'a> Opinion<'a> {
    pub fn new(turn: &Turn<'a>) -> Self {
        Self {
            position: turn.position,
            monitor: turn.monitor,
            noise_seed: turn.random_state,
            search: None,
            survivors: turn.moves.clone(),
            has_dropped: false,
        }
    }

    /// `None` if it has not thought at all.
    pub fn best_move(&self) -> Option<Cell> {
        let Some(search) = &self.search else { return self.has_dropped.then(|| self.survivors[0]) };
        Some(self.position.size().cell_at(search.ranked().next()?))
    }

    /// Drops the favourite for as long as it is proven to lose. The last to go has resisted longest.
    fn drop_losing_moves(&mut self, solver: &mut Solver, mover: Mark, budget: u64) {
        while let [favourite, _, ..] = self.survivors[..]
            && let Ok(next) = self.position.play(favourite)
            && solver.wins_on_a_budget(&next, mover.other(), budget, self.monitor)
        {
            self.survivors.remove(0);
            self.has_dropped = true;
        }
    }

    /// Takes its turn after a round of the exact search, which had `budget` nodes.
    pub fn think(&mut self, solver: &mut Solver, budget: u64) {
        let (position, monitor, is_open) = (self.position, self.monitor, is_open(self.position));
        let Some(mover) = position.to_move() else { return };
        if !is_open && budget < BUDGET_WORTH_AN_OPINION {
            return;
        } else if !patterns::apply_to(position.rules()) {
            return self.drop_losing_moves(solver, mover, budget);
        }
        self.search = self.search.take().or_else(|| AlphaBeta::of(position, |cell| mix(self.noise_seed ^ cell as u64)));
        let Some(search) = &mut self.search else { return };
        let mut nodes = if is_open { budget.saturating_mul(OPEN_SHARE) } else { budget / 4 };
        while !search.is_settled() && !monitor.should_stop() {
            search.deepen(nodes, monitor);
            let mut loses = |cell: usize, budget: u64| {
                let next = position.play(position.size().cell_at(cell));
                next.is_ok_and(|next| solver.finds_win(&next, mover.other(), budget, monitor))
            };
            if !search.ranked().next().is_some_and(|best| loses(best, budget.saturating_mul(2))) {
                return;
            }
            // The same win often refutes most of the other moves, which takes no search to see.
            let refuted: CellSet =
                search.ranked().take_while(|_| !monitor.should_stop()).filter(|&cell| loses(cell, 0)).collect();
            if !search.rule_out(refuted) {
                return;
            }
            nodes = budget;
        }
    }
}
