//! The results of a run of games.

use super::Seats;
use crate::{Mark, Outcome};

/// How a game ended for the one person, or for X when two people play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// That side made a line.
    Won,
    /// The other side did.
    Lost,
    /// Neither did.
    Drawn,
}

impl Ending {
    /// An outcome as the tally sees it.
    pub fn of(outcome: Outcome, seats: Seats) -> Self {
        let ours = if seats == Seats::O { Mark::O } else { Mark::X };
        match outcome {
            Outcome::Win(winner) if winner == ours => Self::Won,
            Outcome::Win(_) => Self::Lost,
            Outcome::Draw => Self::Drawn,
        }
    }

    /// `"won"`, `"lost"` or `"drawn"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
        }
    }
}

/// How many games had each [`Ending`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([u32; 3]);

impl Tally {
    /// The tally with one more game, if that game has ended.
    #[must_use]
    pub const fn with(mut self, ending: Option<Ending>) -> Self {
        if let Some(ending) = ending {
            self.0[ending as usize] += 1;
        }
        self
    }

    /// How many games ended this way.
    pub const fn count(&self, ending: Ending) -> u32 {
        self.0[ending as usize]
    }
}
