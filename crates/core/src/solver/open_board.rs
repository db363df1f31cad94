//! What the threat search adds to the solver's answers.

use super::bounds::Bounds;
use super::full_width::FullWidthSearch;
use super::monitor::{Monitor, Stopped};
use super::proof::claim::{Claim, Goal, ProveError, Sink};
use super::proof::plain;
use super::threats::Attack;
use super::{Solver, is_open};
use crate::{Cell, Mark, Outcome, Position, Unlimited};

/// Enough to find again a win that the full-width search has found first.
const BUDGET_FOR_A_KNOWN_WIN: u64 = 1 << 14;

impl Solver {
    /// A proven win played out to the end of the game; `None` for a draw, or if stopped first.
    ///
    /// On an open board this is far cheaper than [`Solver::line`], but need not be best play: the winner follows its
    /// proof, and the loser takes the defence that lasts longest against that.
    pub fn winning_line(&mut self, position: &Position, monitor: &dyn Monitor) -> Option<Vec<Cell>> {
        let Outcome::Win(winner) = self.solve(position, monitor).outcome()? else { return None };
        let found = self.finds_win(position, winner, BUDGET_FOR_A_KNOWN_WIN, monitor);
        found.then(|| self.known_line(position, winner)).flatten().or_else(|| self.line(position, monitor))
    }

    /// Whether the threat search proves a win for `side` within `budget` nodes. Not finding one proves nothing.
    pub(crate) fn finds_win(&mut self, position: &Position, side: Mark, budget: u64, monitor: &dyn Monitor) -> bool {
        is_open(position) && matches!(self.prover.prove(Attack::new(position, side), budget, monitor), Ok(Some(_)))
    }

    /// The line of a win that the threat search has lately proven.
    pub(crate) fn known_line(&mut self, position: &Position, winner: Mark) -> Option<Vec<Cell>> {
        is_open(position).then(|| self.line_within(position, winner, 0, &Unlimited))?
    }

    /// The line of a win that has just been proven in so many nodes, if the threat search finds it in about as many.
    pub(crate) fn line_by_threats(
        &mut self,
        position: &Position,
        winner: Mark,
        nodes: u64,
        monitor: &dyn Monitor,
    ) -> Option<Vec<Cell>> {
        if position.outcome().is_some() {
            return Some(Vec::new());
        }
        self.line_within(position, winner, nodes.clamp(1024, BUDGET_FOR_A_KNOWN_WIN), monitor)
    }

    fn line_within(
        &mut self,
        position: &Position,
        winner: Mark,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Option<Vec<Cell>> {
        let attack = Attack::new(position, winner);
        let proof = self.prover.prove(attack, budget, monitor).ok()??;
        Some(self.prover.threats.line(attack, &proof).into_iter().map(|cell| position.size().cell_at(cell)).collect())
    }

    /// The first move of a win within `moves` that the threat search has lately proven for the side to move.
    pub(super) fn known_winning_move(&mut self, position: &Position, moves: u32) -> Option<Cell> {
        let attack = Attack::new(position, position.to_move().filter(|_| is_open(position))?);
        let proof = self.prover.prove(attack, 0, &Unlimited).ok()?.filter(|proof| proof.moves() <= moves)?;
        Some(position.size().cell_at(proof.first_move()?))
    }

    /// Writes the lemmas of a true claim, from the search that proves it.
    pub(super) fn write_witness(
        &mut self,
        claim: &Claim,
        monitor: &dyn Monitor,
        sink: &Sink,
    ) -> Result<(), ProveError> {
        if claim.goal == Goal::Wins && is_open(&claim.position) {
            let win = Attack::new(&claim.position, claim.prover);
            if let Some(proof) =
                self.prover.prove(win, BUDGET_FOR_A_KNOWN_WIN, monitor).map_err(|Stopped| ProveError::Stopped)?
            {
                return self.prover.threats.write_witness(win, &proof, monitor, sink);
            }
        }
        if claim.position.rules().is_monotone() {
            FullWidthSearch::write_witness(&mut self.prover.context, claim, monitor, sink)
        } else {
            plain::write(self, claim, monitor, sink)
        }
    }

    /// Seeks who would win if the side to move passed. That one proof settles every move outside its zone.
    pub(super) fn try_passes(&mut self, root: &Bounds, budget: u64, monitor: &dyn Monitor) -> Result<(), Stopped> {
        let Some(mover) = root.position().to_move() else { return Ok(()) };
        let sides = [mover.other(), mover];
        // A side that wins even after its own pass must first be known to win without one.
        for side in sides.into_iter().filter(|&side| side != mover || root.wins(mover).is_some()) {
            if self.prover.prove(Attack::new(root.position(), side).after_pass(), budget, monitor)?.is_some() {
                break;
            }
        }
        Ok(())
    }
}
