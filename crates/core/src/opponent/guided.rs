//! Play by a strategy that was proven elsewhere.

use super::{Basis, Choice, Turn, perfect};
use crate::proof::Goal;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Outcome, Value};

/// One of some moves that each reach a goal, unless the search proves a win where the goal is only to hold.
pub(super) fn choose(turn: &mut Turn<'_>, cells: CellSet, goal: Goal) -> Choice {
    let cells = cells & turn.position.legal();
    let Some(first) = turn.first_of(cells).filter(|_| !turn.view.winning_cells().any()) else {
        return perfect::choose(turn, None);
    };
    let promised = if goal == Goal::Wins { Value::Won(turn.me) } else { Value::Unknown };
    if goal == Goal::Wins && !cells.several() {
        return Choice { cell: first, value: promised, basis: Basis::Strategy };
    }
    let own = perfect::choose(turn, None);
    let is_allowed = cells.has(turn.index(own.cell));
    match own.value.outcome() {
        Some(Outcome::Win(_)) if is_allowed || goal == Goal::Holds => own,
        // Every move that holds a draw is a best one.
        Some(Outcome::Draw) => Choice { cell: if is_allowed { own.cell } else { first }, ..own },
        _ => Choice { cell: if is_allowed { own.cell } else { first }, value: promised, basis: Basis::Strategy },
    }
}
