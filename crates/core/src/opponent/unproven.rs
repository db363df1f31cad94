//! The move to fall back on: the heuristic search's choice among the moves that the threat search can't refute.

use super::Turn;
use crate::heuristic::AlphaBeta;
use crate::patterns::MIN_K;
use crate::random::mix;
use crate::rules::CellSet;
use crate::solver::is_open;
use crate::{Cell, Monitor, Position, Solver};

/// A small board is usually proven on a smaller budget than this, and then needs no opinion.
const BUDGET_WORTH_AN_OPINION: u64 = 4096;
/// On an open board a proof is rare, so the opinion gets this many nodes for each of the exact search.
const OPEN_SHARE: u64 = 6;

pub(super) struct Opinion<'a> {
    position: &'a Position,
    monitor: &'a dyn Monitor,
    luck: u64,
    search: Option<AlphaBeta>,
}

impl<'a> Opinion<'a> {
    pub fn new(turn: &Turn<'a>) -> Self {
        Self { position: turn.position, monitor: turn.monitor, luck: turn.luck, search: None }
    }

    /// `None` if it has not thought at all.
    pub fn best_move(&self) -> Option<Cell> {
        Some(self.position.size().cell_at(self.search.as_ref()?.ranked().next()?))
    }

    /// Takes its turn after a round of the exact search, which had `budget` nodes.
    pub fn think(&mut self, solver: &mut Solver, budget: u64) {
        let (position, monitor, is_open) = (self.position, self.monitor, is_open(self.position));
        let Some(mover) = position.to_move() else { return };
        if position.rules().k() < MIN_K || !is_open && budget < BUDGET_WORTH_AN_OPINION {
            return;
        }
        self.search = self.search.take().or_else(|| AlphaBeta::of(position, |cell| mix(self.luck ^ cell as u64)));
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
            let refuted: CellSet = search.ranked().filter(|&cell| loses(cell, 0)).collect();
            if !search.rule_out(refuted) {
                return;
            }
            nodes = budget;
        }
    }
}
