//! What players call a move.

use std::fmt;

use crate::{Cell, Rules, Variant};

/// A move as players name it: `column 4` under gravity, and otherwise `b2`. With `{:#}`, a column is only its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveName {
    cell: Cell,
    column: Option<usize>,
}

impl Rules {
    /// The column of a move, from 1, under rules where that names it.
    pub const fn column(self, cell: Cell) -> Option<usize> {
        match self.variant() {
            Variant::Gravity => Some(cell.column() + 1),
            Variant::Freestyle | Variant::Exact | Variant::Renju => None,
        }
    }

    /// What players call a move.
    pub const fn move_name(self, cell: Cell) -> MoveName {
        MoveName { cell, column: self.column(cell) }
    }
}

impl MoveName {
    /// The name as the first words of a sentence: `Column 4`, or `b2`.
    pub fn capitalised(self) -> String {
        self.column.map_or_else(|| self.to_string(), |column| format!("Column {column}"))
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.column {
            Some(column) if f.alternate() => write!(f, "{column}"),
            Some(column) => write!(f, "column {column}"),
            None => self.cell.fmt(f),
        }
    }
}
