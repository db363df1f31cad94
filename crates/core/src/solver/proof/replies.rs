//! The moves that a proof outside freestyle must name. The checker sees for itself that any other loses at once.

use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Cell, Mark, Position};

/// The empty cells on which a mark would win for a side, whether or not it can reach them yet.
fn completions(position: &Position, side: Mark) -> CellSet {
    let (rules, marks) = (position.rules(), position.board().mask(side));
    let completes = |&index: &usize| rules.completes_line(side, &marks, rules.size().cell_at(index));
    position.board().empty_mask().indices().filter(completes).collect()
}

/// A cell on which the side to move completes a line.
pub(super) fn winning_move(position: &Position) -> Option<usize> {
    (completions(position, position.turn()) & position.rules().reachable(position.board().empty_mask()))
        .indices()
        .next()
}

/// Those of some moves that are legal, and after which the other side can't complete a line.
pub(super) fn safe_moves(position: &Position, moves: impl IntoIterator<Item = Cell>) -> Vec<(usize, Position)> {
    let (threats, empty) = (completions(position, position.turn().other()), position.board().empty_mask());
    let safe = |cell| {
        let index = position.size().index_of(cell);
        let loses = (threats & position.rules().reachable(empty & !CellSet::single(index))).any();
        if loses { None } else { Some((index, position.play(cell).ok()?)) }
    };
    moves.into_iter().filter_map(safe).collect()
}
