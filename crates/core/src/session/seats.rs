//! Who plays which side.

use std::str::FromStr;

use crate::Mark;
use crate::notation::quote;

/// Which sides people play. The computer plays the other, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    /// A person plays X.
    X,
    /// A person plays O.
    O,
    /// Two people play.
    Both,
}

impl Seats {
    /// Every choice.
    pub const ALL: [Self; 3] = [Self::X, Self::O, Self::Both];

    /// One person, who plays `mark`.
    pub const fn only(mark: Mark) -> Self {
        match mark {
            Mark::X => Self::X,
            Mark::O => Self::O,
        }
    }

    /// Whether a person plays `mark`.
    pub fn is_person(self, mark: Mark) -> bool {
        self != Self::only(mark.other())
    }

    /// `"x"`, `"o"` or `"both"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::O => "o",
            Self::Both => "both",
        }
    }
}

/// The text names no choice of seats.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a side; use x, o or both")]
pub struct ParseSeatsError(String);

impl FromStr for Seats {
    type Err = ParseSeatsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |seats: &Self| seats.as_str().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| ParseSeatsError(quote(text)))
    }
}
