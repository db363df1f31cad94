//! The size of a board.

use std::fmt;
use std::str::FromStr;

use super::CellSet;
use super::bits::Bits;
use crate::{Cell, RulesError};

/// Columns by rows: sides of 2 to 26, and at most 512 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The board of tic-tac-toe.
    pub const CLASSIC: Self = Self { width: 3, height: 3 };
    pub(crate) const CONNECT_FOUR: Self = Self { width: 7, height: 6 };
    pub(crate) const GOMOKU: Self = Self { width: 15, height: 15 };
    pub(crate) const MAX_SIDE: usize = 26;
    pub(crate) const MAX_CELLS: usize = 512;

    /// Checks a number of columns and of rows.
    pub fn new(width: usize, height: usize) -> Result<Self, RulesError> {
        for side in [width, height] {
            if !(2..=Self::MAX_SIDE).contains(&side) {
                return Err(RulesError::Side(side));
            }
        }
        if width * height > Self::MAX_CELLS {
            return Err(RulesError::Cells(width * height));
        }
        Ok(Self { width: width as u8, height: height as u8 })
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The longest line that fits, and so the largest `k`.
    pub fn longer_side(self) -> usize {
        self.width().max(self.height())
    }

    /// The cell with this index, counted from 0 along the rows.
    pub fn cell(self, index: usize) -> Option<Cell> {
        (index < self.area()).then(|| self.cell_at(index))
    }

    /// The index of a cell, if it is on the board.
    pub fn index(self, cell: Cell) -> Option<usize> {
        (cell.column() < self.width() && cell.row() < self.height()).then(|| self.index_of(cell))
    }

    /// Every cell, in index order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height()).flat_map(move |row| (0..self.width()).map(move |column| Cell::at(column, row)))
    }

    /// The cell at the bottom right.
    pub const fn last_cell(self) -> Cell {
        Cell::at(self.width() - 1, self.height() - 1)
    }

    /// The index of the middle cell, or of the last of several.
    pub(crate) const fn centre(self) -> usize {
        self.height() / 2 * self.width() + self.width() / 2
    }

    pub(crate) fn cell_at(self, index: usize) -> Cell {
        // A narrow division is the faster.
        let (index, width) = (index as u16, u16::from(self.width));
        Cell::at((index % width).into(), (index / width).into())
    }

    pub(crate) const fn index_of(self, cell: Cell) -> usize {
        cell.row() * self.width() + cell.column()
    }

    pub(crate) fn cells_in(self, mask: CellSet) -> impl Iterator<Item = Cell> {
        mask.indices().map(move |index| self.cell_at(index))
    }

    pub(crate) fn full_mask(self) -> CellSet {
        CellSet::below(self.area())
    }

    /// The cells of the leftmost column.
    #[inline]
    pub(super) fn left_edge<B: Bits>(self) -> B {
        (0..self.height()).fold(B::NONE, |edge, row| edge | B::single(row * self.width()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.split_once(['x', 'X', '×', '*']);
        let sides = sides.and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
        let (width, height) = sides.ok_or_else(|| RulesError::NotASize(crate::notation::quote(text)))?;
        Self::new(width, height)
    }
}
