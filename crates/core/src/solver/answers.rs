//! What the solver returns.

use crate::{Cell, Mark, Outcome, Position, Value};

/// Who wins a position, and how to keep that result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) outcome: Option<Outcome>,
    pub(super) keeping_move: Option<Cell>,
    pub(super) value: Option<Value>,
    pub(super) nodes: u64,
    pub(super) earliest_wins: [Option<u32>; 2],
    pub(super) is_complete: bool,
}

impl Solution {
    /// The result with best play, if it was proven.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// A move proven to keep the result, which need not be the fastest. A finished game has none.
    pub const fn keeping_move(&self) -> Option<Cell> {
        self.keeping_move
    }

    /// What is proven of the score, if [`Solver::solve_with_score`](crate::Solver::solve_with_score) sought it.
    pub const fn value(&self) -> Option<Value> {
        self.value
    }

    /// Whether all that was sought is proven.
    pub const fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How many of its own moves a side is proven to need, at least, to force a win; `None` if it is proven unable to.
    ///
    /// This holds even if the search was stopped. It does not say that the side wins.
    pub fn earliest_win(&self, side: Mark) -> Option<usize> {
        self.earliest_wins[side as usize].map(|moves| moves as usize)
    }

    /// How many positions were searched.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// What is proven about a position and each of its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(super) position: Position,
    pub(super) value: Value,
    pub(super) moves: Vec<(Cell, Value)>,
    pub(super) best: Option<Vec<Cell>>,
    pub(super) line: Option<Vec<Cell>>,
}

impl Analysis {
    /// For a caller that has proven everything itself.
    pub(crate) fn complete(
        position: Position,
        value: Value,
        moves: Vec<(Cell, Value)>,
        best: Vec<Cell>,
        line: Vec<Cell>,
    ) -> Self {
        Self { position, value, moves, best: Some(best), line: Some(line) }
    }

    /// The position analysed.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The value of the position.
    pub const fn value(&self) -> Value {
        self.value
    }

    /// Every legal move with the value of the position after it, in index order.
    pub fn moves(&self) -> &[(Cell, Value)] {
        &self.moves
    }

    /// The value after a move, if the move is legal.
    pub fn value_of(&self, cell: Cell) -> Option<Value> {
        self.moves.iter().find(|&&(other, _)| other == cell).map(|&(_, value)| value)
    }

    /// All the moves with the top score, in index order, if they were proven.
    pub fn best(&self) -> Option<&[Cell]> {
        self.best.as_deref()
    }

    /// Best play by both sides to the end of the game, if it was proven.
    pub fn line(&self) -> Option<&[Cell]> {
        self.line.as_deref()
    }

    /// Whether every score and the line are proven.
    pub fn is_complete(&self) -> bool {
        self.line.is_some() && self.moves.iter().all(|(_, value)| value.score().is_some())
    }
}
