//! A move to try in place of one that walks into a loss.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::results::Finding;
use super::search::Search;
use super::share::Share;
use crate::tutor::value_of;
use crate::{Cell, Level, Monitor, Opponent, Position, Solver, Value};

/// How many limits the hunt for a defence may use up, besides the one in which it is chosen.
const ROUNDS: usize = 8;

/// The end of a search for a move that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    /// This move is not found to lose.
    Move(Cell),
    /// Every move loses.
    Hopeless,
    /// Time ran out.
    NotFound,
}

impl Defence {
    pub(crate) fn seek<M: Monitor>(
        solver: &mut Solver,
        position: &Position,
        lost: &[Cell],
        refutation: &[Cell],
        limit: &mut dyn FnMut(Share) -> M,
    ) -> Self {
        let mut finding = Finding::new(position);
        Search { solver, limit }.seek_defence(&mut finding, lost, refutation);
        let without_move = if finding.is_proven() { Self::Hopeless } else { Self::NotFound };
        finding.advice.map_or(without_move, Self::Move)
    }
}

impl<M: Monitor> Search<'_, M> {
    /// Looks for a move that survives a whole search, where those of `lost` lose. If all lose, that proves the position.
    pub(super) fn seek_defence(&mut self, finding: &mut Finding, lost: &[Cell], refutation: &[Cell]) {
        let (position, mover) = (finding.position, finding.position.turn());
        let mut candidates = self.candidates(position, lost, refutation);
        for _ in 0..ROUNDS {
            let (monitor, mut had_whole_limit) = ((self.limit)(Share::defence(position)), true);
            loop {
                let Some(&Reverse((_, cell))) = candidates.peek() else {
                    finding.value = Value::Won(mover.other());
                    return;
                };
                let Ok(next) = position.play(cell) else { return };
                let mut tried = Finding::new(&next);
                tried.value = value_of(self.solver.solve(&next, &monitor).outcome());
                if !tried.is_proven() {
                    // The moves before it took part of its time, so it is asked again.
                    if !had_whole_limit {
                        break;
                    } else if !self.check(&mut tried) {
                        return;
                    }
                }
                if !tried.is_won_by(mover.other()) {
                    // A drawing move proves nothing of the position, since another may win.
                    finding.value = if tried.is_won_by(mover) { Value::Won(mover) } else { Value::Unknown };
                    finding.advice = Some(cell);
                    return;
                }
                candidates.pop();
                had_whole_limit = false;
            }
        }
    }

    /// Gives a move the search that a doubting player would. Returns whether the review had the time for that.
    fn check(&mut self, tried: &mut Finding) -> bool {
        if (self.limit)(Share::CHECK).should_stop() {
            return false;
        }
        self.solve_as_if_alone(tried, Share::CHECK);
        // A review that was ended meanwhile has no time for anything.
        tried.is_proven() || !(self.limit)(Share::defence(tried.position)).should_stop()
    }

    /// A defence is most often the strong player's choice, or else at or near a cell that the win uses.
    fn candidates(&mut self, position: &Position, lost: &[Cell], refutation: &[Cell]) -> BinaryHeap<Reverse<Ranked>> {
        let monitor = (self.limit)(Share::defence(position));
        let reply = Opponent::new(Level::Perfect, 0).reply_with_book(self.solver, position, None, &monitor);
        let likely: Vec<Cell> = reply.map(|reply| reply.cell()).into_iter().chain(refutation.iter().copied()).collect();
        let distance = |cell: Cell, to: &Cell| cell.column().abs_diff(to.column()).max(cell.row().abs_diff(to.row()));
        let rank = |cell: Cell| likely.iter().map(|to| distance(cell, to)).zip(0..).min();
        position.moves().filter(|cell| !lost.contains(cell)).map(|cell| Reverse((rank(cell), cell))).collect()
    }
}

/// A move, after its distance from the nearest likely cell and that cell's place in their list.
type Ranked = (Option<(usize, usize)>, Cell);
