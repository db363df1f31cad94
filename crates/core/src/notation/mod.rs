//! Text to boards and cells.

mod moves;

use std::str::FromStr;

pub use moves::{CellError, Numbering, read_cell};

use crate::{Board, Mark, Position, PositionError, RulesError, Size};

/// Users' text for a message: in quotes, cut short, and with control characters escaped.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}

/// Why text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is not rows of marks.
    #[error("{0} is not a board; write rows of X, O and ., such as XO./.X./...")]
    NotABoard(String),
    /// No game has that size.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// No game reaches the board.
    #[error(transparent)]
    Position(#[from] PositionError),
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(Self::empty(text.parse()?));
        }
        let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
        if rows.iter().any(|row| row.len() != rows[0].len() || row.iter().any(|byte| !b"XO.".contains(byte))) {
            return Err(ReadError::NotABoard(quote(text)));
        }
        Ok(Self::from_fn(Size::new(rows[0].len(), rows.len())?, |cell| match rows[cell.row()][cell.column()] {
            b'X' => Some(Mark::X),
            b'O' => Some(Mark::O),
            _ => None,
        }))
    }
}

impl FromStr for Position {
    type Err = ReadError;

    /// Reads a board of the standard game on its size, begun by X.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::new(text.parse()?, None, Mark::X)?)
    }
}
