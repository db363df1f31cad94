//! What is proven about a position.

use std::fmt;

use crate::{Mark, Position};

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// A side makes a line. Under renju O also wins if X plays a forbidden cell, or has no other.
    Win(Mark),
    /// The board fills up.
    Draw,
}

impl Outcome {
    /// `"X"`, `"O"` or `"draw"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Win(mark) => mark.as_str(),
            Self::Draw => "draw",
        }
    }

    /// 1 if the side wins, 0 for a draw, -1 if it loses.
    pub(crate) fn rank_for(self, side: Mark) -> i32 {
        match self {
            Self::Win(winner) => winner.sign() * side.sign(),
            Self::Draw => 0,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A proven score with best play, from X's side, as CCF CSP 201803-4 defines it.
///
/// It is the empty cells at the end plus one if X wins, minus that if O wins, and 0 for a draw.
/// So the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Score(i16);

impl Score {
    /// The score of a draw.
    pub const DRAW: Self = Self(0);

    pub(crate) const fn for_side(side: Mark, points: i32) -> Self {
        Self((points * side.sign()) as i16)
    }

    /// The number, from X's side.
    pub const fn get(self) -> i32 {
        self.0 as i32
    }

    /// The number as a side sees it: higher is better for that side.
    pub const fn seen_by(self, side: Mark) -> i32 {
        self.get() * side.sign()
    }

    /// Who wins.
    pub const fn outcome(self) -> Outcome {
        match self.0 {
            0 => Outcome::Draw,
            1.. => Outcome::Win(Mark::X),
            _ => Outcome::Win(Mark::O),
        }
    }

    /// The moves of both sides from a position to the win; `None` for a draw.
    pub fn plies_from(self, position: &Position) -> Option<usize> {
        let empty_at_end = usize::from(self.0.unsigned_abs()).checked_sub(1)?;
        position.board().empty_count().checked_sub(empty_at_end)
    }

    /// The winner's own moves from a position to the win; `None` for a draw.
    pub fn moves_from(self, position: &Position) -> Option<usize> {
        self.plies_from(position).map(|plies| plies.div_ceil(2))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// As much as a search proved before it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The exact score.
    Exact(Score),
    /// The winner, but not how soon.
    Won(Mark),
    /// Not even who wins.
    Unknown,
}

impl Value {
    /// The score, if it is proven.
    pub const fn score(self) -> Option<Score> {
        match self {
            Self::Exact(score) => Some(score),
            _ => None,
        }
    }

    /// Who wins, if that is proven.
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Exact(score) => Some(score.outcome()),
            Self::Won(mark) => Some(Outcome::Win(mark)),
            Self::Unknown => None,
        }
    }
}

/// How a legal move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grade {
    /// It has the top score.
    Best,
    /// It keeps the result, with a worse score.
    Inaccurate,
    /// It worsens the result.
    Blunder,
}

impl Grade {
    /// Grades a move by `mover` from the values before and after it, if they prove enough.
    pub fn of(mover: Mark, before: Value, after: Value) -> Option<Self> {
        if after.outcome()?.rank_for(mover) < before.outcome()?.rank_for(mover) {
            Some(Self::Blunder)
        } else if after.score()? == before.score()? {
            Some(Self::Best)
        } else {
            Some(Self::Inaccurate)
        }
    }

    /// `"best"`, `"inaccurate"` or `"blunder"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Inaccurate => "inaccurate",
            Self::Blunder => "blunder",
        }
    }
}
