//! Who wins after each move of a position whose own result is known.

use super::MoveResults;
use crate::solver::Solver;
use crate::solver::bounds::{Bounds, UNBOUNDED};
use crate::solver::monitor::{Monitor, Stopped};
use crate::{Outcome, Position};

pub(super) fn find(
    solver: &mut Solver,
    position: &Position,
    outcome: Outcome,
    results: &mut MoveResults,
    monitor: &dyn Monitor,
) -> Result<(), Stopped> {
    let Some(mover) = position.to_move() else { return Ok(()) };
    if outcome == Outcome::Win(mover.other()) {
        results.losses = position.board().empty_mask();
        return Ok(());
    }
    for (cell, next) in position.successors() {
        let mut bounds = Bounds::new(next);
        if outcome == Outcome::Draw {
            bounds.note_failure(mover, UNBOUNDED);
        }
        let class = match solver.settle(&mut bounds, monitor)? {
            Outcome::Draw => &mut results.draws,
            Outcome::Win(winner) if winner == mover => &mut results.wins,
            Outcome::Win(_) => &mut results.losses,
        };
        class.insert(position.size().index_of(cell));
    }
    Ok(())
}
