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
    /// Whether a column is enough to name a move.
    pub const fn is_by_column(self) -> bool {
        match self.variant() {
            Variant::Gravity => true,
            Variant::Freestyle | Variant::Exact | Variant::Renju => false,
        }
    }

    /// The column of a move, from 1, under rules where that names it.
    pub const fn column(self, cell: Cell) -> Option<usize> {
        if self.is_by_column() { Some(cell.column() + 1) } else { None }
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
        f.pad(&match self.column {
            Some(column) if f.alternate() => column.to_string(),
            Some(column) => format!("column {column}"),
            None => self.cell.to_string(),
        })
    }
}
