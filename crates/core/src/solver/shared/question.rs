//! The one question that every search answers.

use crate::{Mark, Position};

/// Can `attacker` win within `moves` of its own moves?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub attacker: Mark,
    pub moves: u32,
}

impl Question {
    /// Whether the board would be full before the attacker ran out of moves.
    pub fn is_unbounded(self, position: &Position) -> bool {
        self.moves as usize * 2 >= position.board().empty_count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The attacker wins within this many moves.
    Wins(u32),
    Fails,
    /// The budget ran out.
    Open,
}
