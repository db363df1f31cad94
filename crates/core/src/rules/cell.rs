//! Cells and their names.

use std::fmt;

use crate::Size;

/// A cell, named by column letter and row number: `a1` is at the top left.
///
/// Cells order as their indices do: along the rows, from the top.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in a column and a row, both counted from 0, unless no board is that large.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < Size::MAX_SIDE && row < Size::MAX_SIDE { Some(Self::at(column, row)) } else { None }
    }

    pub(crate) const fn at(column: usize, row: usize) -> Self {
        Self { row: row as u8, column: column as u8 }
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The letter of the column.
    pub const fn letter(self) -> char {
        (b'a' + self.column) as char
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.row + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
