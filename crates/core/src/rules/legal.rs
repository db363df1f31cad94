//! Which cells a side may play.

use super::bits::Bits;
use super::{CellSet, renju};
use crate::{Board, Cell, Foul, Mark, MoveError, Rules, Variant};

impl Rules {
    /// Whether some empty cells may be closed to a side although they are open to the other.
    pub(crate) const fn has_fouls(self, side: Mark) -> bool {
        match self.variant() {
            Variant::Freestyle | Variant::Gravity | Variant::Exact => false,
            Variant::Renju => matches!(side, Mark::X),
        }
    }

    /// Whether a side may play every empty cell.
    #[inline]
    pub(crate) const fn allows_any_cell(self, side: Mark) -> bool {
        match self.variant() {
            Variant::Freestyle | Variant::Exact | Variant::Renju => !self.has_fouls(side),
            Variant::Gravity => false,
        }
    }

    /// Whether the marks of an unfinished board can have been played in any order.
    pub(crate) const fn allows_any_order(self) -> bool {
        match self.variant() {
            Variant::Freestyle => true,
            // An overline must not have grown out of a win.
            Variant::Gravity | Variant::Exact | Variant::Renju => false,
        }
    }

    /// The indices of the cells, in groups that can only fill from their first to their last.
    pub(crate) fn stacks(self) -> Vec<Vec<usize>> {
        let (width, area) = (self.size().width(), self.size().area());
        match self.variant() {
            Variant::Freestyle | Variant::Exact | Variant::Renju => (0..area).map(|index| vec![index]).collect(),
            Variant::Gravity => (0..width).map(|column| (column..area).step_by(width).rev().collect()).collect(),
        }
    }

    /// The empty cells that a mark can come to rest on.
    pub(crate) fn reachable(self, empty: CellSet) -> CellSet {
        match self.variant() {
            Variant::Freestyle | Variant::Exact | Variant::Renju => empty,
            Variant::Gravity => empty & !(empty >> self.size().width() as u32),
        }
    }

    /// What a side's mark on an empty cell would make that the rules forbid. `marks` are X's and O's.
    pub(crate) fn foul(self, side: Mark, marks: &[CellSet; 2], index: usize) -> Option<Foul> {
        if self.has_fouls(side) { renju::foul(self.size(), marks, index) } else { None }
    }

    /// Those of some empty cells that are no foul for a side.
    pub(crate) fn allowed(self, side: Mark, marks: &[CellSet; 2], cells: CellSet) -> CellSet {
        if self.has_fouls(side) {
            cells.indices().filter(|&index| self.foul(side, marks, index).is_none()).collect()
        } else {
            cells
        }
    }

    /// Whether there are empty cells, and a side may play none of them.
    pub(super) fn is_stuck(self, side: Mark, board: &Board) -> bool {
        self.has_fouls(side) && board.empty_count() > 0 && {
            let marks = board.masks();
            board.empty_mask().indices().all(|index| self.foul(side, &marks, index).is_some())
        }
    }

    /// Whether one mark of the other side might leave a side only fouls. If not, no move does.
    pub(super) fn may_get_stuck(self, side: Mark, board: &Board) -> bool {
        self.has_fouls(side) && {
            let marks = board.masks();
            let is_safe = |&index: &usize| renju::is_plainly_allowed(self.size(), &marks, index);
            board.empty_mask().indices().filter(is_safe).nth(1).is_none()
        }
    }

    /// The index of a cell, if a side may play it.
    #[inline]
    pub(super) fn check_move(self, board: &Board, side: Mark, cell: Cell) -> Result<usize, MoveError> {
        let index = self.size().index(cell).ok_or(MoveError::OffBoard(cell, self.size()))?;
        if let Some(mark) = board.get(cell) {
            let is_full = self.is_by_column() && cell.row() == 0;
            return Err(if is_full { MoveError::FullColumn(cell) } else { MoveError::Taken(cell, mark) });
        }
        let refusal = match self.variant() {
            Variant::Freestyle | Variant::Exact => None,
            Variant::Gravity => {
                landing(board, cell.column()).filter(|&at| at != cell).map(|at| MoveError::Floating(cell, at))
            }
            Variant::Renju => self.foul(side, &board.masks(), index).map(|foul| MoveError::Forbidden(cell, foul)),
        };
        refusal.map_or(Ok(index), Err)
    }
}

/// The lowest empty cell of a column of the board.
pub(super) fn landing(board: &Board, column: usize) -> Option<Cell> {
    (0..board.size().height()).rev().map(|row| Cell::at(column, row)).find(|&cell| board.get(cell).is_none())
}
