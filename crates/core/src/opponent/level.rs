//! How well the opponent plays.

use std::fmt;
use std::str::FromStr;

/// How far ahead the opponent looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Takes a win, and notices a threat half of the time.
    Easy,
    /// Always blocks, but walks into forks.
    Medium,
    /// Makes forks and mostly sees them coming, but misses longer plans.
    Hard,
    /// Wins as fast and loses as slowly as possible, and sets traps.
    #[default]
    Perfect,
}

/// The text names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a level; use easy, medium, hard or perfect")]
pub struct ParseLevelError(String);

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    /// `"easy"`, `"medium"`, `"hard"` or `"perfect"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().find(|level| level.as_str().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| ParseLevelError(crate::notation::quote(text)))
    }
}
