//! What the reader assumed, as data, so that the page can word it in any language.

use noughts_core::{Mark, notation};
use serde::Serialize;
use tsify::Tsify;

/// Where a text says something other than the position that was read from it.
#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Warning {
    Turn {
        stated: Mark,
    },
    Row {
        theirs: char,
        ours: usize,
    },
    Column {
        theirs: char,
        ours: char,
    },
    Size,
    SetUp {
        turn: Mark,
    },
    Result,
    /// Of a kind that the page has no words for.
    Other {
        english: String,
    },
}

impl From<&notation::Warning> for Warning {
    fn from(warning: &notation::Warning) -> Self {
        match warning.clone() {
            notation::Warning::Turn(stated) => Self::Turn { stated },
            notation::Warning::Size => Self::Size,
            notation::Warning::SetUp(turn) => Self::SetUp { turn },
            notation::Warning::Result(..) => Self::Result,
            notation::Warning::RowLabel(theirs, ours) => Self::Row { theirs, ours },
            notation::Warning::ColumnLabel(theirs, ours) => Self::Column { theirs, ours },
            _ => Self::Other { english: warning.to_string() },
        }
    }
}
