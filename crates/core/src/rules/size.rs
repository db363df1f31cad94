//! The size of a board, and how many in a row win on it.

use std::fmt;
use std::str::FromStr;

use super::CellSet;
use super::bits::Bits;
use crate::Cell;

/// Columns by rows: sides of 2 to 26, and at most 512 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// Why a size, or a `k` on it, makes no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The text is not of the form `WxH`.
    #[error("{0} is not a size; write columns x rows, such as 4x3")]
    NotASize(String),
    /// A side is too short or too long.
    #[error("a side of {0} is out of range; use 2 to 26")]
    Side(usize),
    /// The board is too large.
    #[error("{0} cells are too many; use a board of at most 512, such as 20x20")]
    Cells(usize),
    /// No line of that length fits.
    #[error("{k} in a row is impossible on {size}; use a k from 1 to {}", size.longer_side())]
    K {
        /// The length asked for.
        k: usize,
        /// The board that it does not fit.
        size: Size,
    },
}

impl Size {
    /// The board of tic-tac-toe.
    pub const CLASSIC: Self = Self { width: 3, height: 3 };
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

/// A game of the m,n,k family: `k` or more in a row, column or diagonal win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    k: u8,
}

impl Rules {
    /// Tic-tac-toe.
    pub const CLASSIC: Self = Self { size: Size::CLASSIC, k: 3 };

    /// Checks that a line of `k` fits on the board.
    pub fn new(size: Size, k: usize) -> Result<Self, RulesError> {
        if !(1..=size.longer_side()).contains(&k) {
            return Err(RulesError::K { k, size });
        }
        Ok(Self { size, k: k as u8 })
    }

    /// The usual game on a board: `k` is the shorter side, kept within 3 to 5 and the longer side.
    pub fn standard(size: Size) -> Self {
        let k = size.width.min(size.height).clamp(3, 5).min(size.width.max(size.height));
        Self { size, k }
    }

    /// [`Rules::new`] if `k` is given, and otherwise [`Rules::standard`].
    pub fn with_optional_k(size: Size, k: Option<usize>) -> Result<Self, RulesError> {
        k.map_or(Ok(Self::standard(size)), |k| Self::new(size, k))
    }

    /// The size of the board.
    pub const fn size(self) -> Size {
        self.size
    }

    /// How many in a row win.
    pub const fn k(self) -> usize {
        self.k as usize
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} in a row", self.size, self.k)
    }
}
