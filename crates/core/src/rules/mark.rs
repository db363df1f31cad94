//! The two sides.

use std::fmt;
use std::str::FromStr;

/// A side, and the mark that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    /// Crosses. Scores are stated from this side.
    X,
    /// Noughts.
    O,
}

impl Mark {
    /// The opposing side.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The side to move after so many moves, if this side makes the first.
    #[inline]
    pub(crate) const fn turn_after(self, moves: usize) -> Self {
        if moves.is_multiple_of(2) { self } else { self.other() }
    }

    /// `"X"` or `"O"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::O => "O",
        }
    }

    /// Turns a score from X's side into one from this side, and back.
    pub(crate) const fn sign(self) -> i32 {
        match self {
            Self::X => 1,
            Self::O => -1,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The text names neither side.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a side; use x or o")]
pub struct ParseMarkError(String);

impl FromStr for Mark {
    type Err = ParseMarkError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            "X" | "x" => Ok(Self::X),
            "O" | "o" => Ok(Self::O),
            other => Err(ParseMarkError(crate::notation::quote(other))),
        }
    }
}
