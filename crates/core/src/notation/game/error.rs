//! Why text is not a game.

use std::fmt;

use crate::notation::cell::CellError;
use crate::notation::error::ReadError;
use crate::{Mark, MoveError};

/// Where in a game's text a fault is. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, in a format that has lines.
    pub line: Option<u64>,
    /// The move.
    pub number: Option<usize>,
}

impl Place {
    pub(super) fn new(line: impl Into<Option<u64>>, number: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), number: number.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [self.line.map(|line| format!("line {line}")), self.number.map(|number| format!("move {number}"))];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// Why text is not a game. Users' text in it is already quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The text has no move.
    #[error("the game has no moves; list them in order, such as b2 a1 c3")]
    NoMoves,
    /// A move names no cell.
    #[error("{0}: {1}")]
    Cell(Place, CellError),
    /// A move can't be played.
    #[error("{0}: {1}")]
    Move(Place, MoveError),
    /// The text gives this side two moves in a row.
    #[error("{0}: {1} moves out of turn; list the moves of both sides, in order")]
    OutOfTurn(Place, Mark),
    /// A board of a run can't be read.
    #[error("{0}: {1}")]
    Board(Place, ReadError),
    /// A board of a run does not follow from the one before.
    #[error("{0}: this board is not the one before with a move or two added; give the boards of one game, in order")]
    NoStep(Place),
    /// A game file does not keep to its format.
    #[error("{place}: found {found} where {expected} should be; mend the file there")]
    #[non_exhaustive]
    Damaged {
        /// Where.
        place: Place,
        /// What stands there.
        found: String,
        /// What should.
        expected: &'static str,
    },
    /// The record is of a game with other rules, such as Renju or exactly five in a row.
    #[error(
        "{0}: this is a record of {1}, which is another game; only games that any k or more in a row win can be reviewed"
    )]
    OtherGame(Place, String),
    /// The start of the game, or its size or rules, can't be read or conflicts with the reader's.
    #[error(transparent)]
    Start(#[from] ReadError),
}
