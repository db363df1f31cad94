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

/// The nodes that the opinion gets on an open board for each of the exact search. A proof is rare while the game
/// looks level, and near once it looks won or lost.
fn open_share(log_odds: f32) -> u64 {
    match log_odds.abs() {
        ..0.7 => 24,
        ..1.5 => 12,
        ..2.5 => 5,
        _ => 2,
    }
}

pub(super) struct Opinion<'a> {
    position: &'a Position,
    monitor: &'a dyn Monitor,
    noise_seed: u64,
    /// The heuristic search's, once that has started on this position.
    favourite: Option<Cell>,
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
            favourite: None,
            survivors: turn.moves.clone(),
            has_dropped: false,
        }
    }

    /// `None` if it has not thought at all.
    pub fn best_move(&self) -> Option<Cell> {
        self.favourite.or_else(|| self.has_dropped.then(|| self.survivors[0]))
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
        let (position, is_open) = (self.position, is_open(self.position));
        let Some(mover) = position.to_move() else { return };
        if !is_open && budget < BUDGET_WORTH_AN_OPINION {
            return;
        } else if !patterns::apply_to(position.rules()) {
            return self.drop_losing_moves(solver, mover, budget);
        }
        let noise = |cell: usize| mix(self.noise_seed ^ cell as u64);
        let kept = solver
            .heuristic
            .take()
            .and_then(|mut search| (self.favourite.is_some() || search.turn_to(position, noise)).then_some(search));
        let Some(mut search) = kept.or_else(|| AlphaBeta::of(position, noise).map(Box::new)) else { return };
        let nodes = if is_open { budget.saturating_mul(open_share(search.log_odds())) } else { budget / 4 };
        self.seek_favourite(&mut search, solver, nodes, budget);
        self.favourite = search.ranked().next().map(|cell| position.size().cell_at(cell));
        solver.heuristic = Some(search);
    }

    /// Searches so many nodes, and then again for as long as the threat search refutes the favourite.
    fn seek_favourite(&self, search: &mut AlphaBeta, solver: &mut Solver, mut nodes: u64, budget: u64) {
        let (position, monitor) = (self.position, self.monitor);
        let mut loses = |cell: usize, budget: u64| {
            let next = position.play(position.size().cell_at(cell));
            next.is_ok_and(|next| solver.finds_win(&next, position.turn().other(), budget, monitor))
        };
        while !search.is_settled() && !monitor.should_stop() {
            search.deepen(nodes, monitor);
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
