//! What was assumed in reading a board.

use std::fmt;

use crate::{Mark, Position};

/// Where the text says something other than the position that was read from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A caption or a field says that it is one side's turn, and in the position it is the other's.
    #[non_exhaustive]
    Turn {
        /// The side that the text names.
        stated: Mark,
        /// Whether the text would be right if the other side had started.
        fits_other_starter: bool,
    },
    /// The drawing labels its rows otherwise than cells are named.
    #[non_exhaustive]
    RowLabel {
        /// The lowest label in the drawing.
        theirs: String,
        /// The number of that row, from 1 at the top.
        ours: usize,
    },
    /// The drawing labels its columns otherwise than cells are named.
    #[non_exhaustive]
    ColumnLabel {
        /// The first label that differs.
        theirs: String,
        /// The letter of that column.
        ours: char,
    },
}

impl Warning {
    /// The warning for a text that gives the turn to `stated`, if the position does not.
    pub(super) fn of_turn(stated: Mark, position: &Position) -> Option<Self> {
        let fits_other_starter = position.ply().is_multiple_of(2);
        (position.to_move()? != stated).then_some(Self::Turn { stated, fits_other_starter })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn { stated, fits_other_starter: true } => {
                write!(f, "the text gives the turn to {stated}, but the board was read as begun by {}", stated.other())
            }
            Self::Turn { stated, .. } => {
                write!(
                    f,
                    "the text gives the turn to {stated}, but {stated} has one more mark, so {} moves",
                    stated.other()
                )
            }
            Self::RowLabel { theirs, ours } => write!(f, "your row {theirs} is our row {ours}"),
            Self::ColumnLabel { theirs, ours } => write!(f, "your column {theirs} is our column {ours}"),
        }
    }
}
