//! Nash's strategy-stealing argument.

use crate::{Mark, Position};

impl Position {
    /// The side that can copy any winning strategy of the other: the first player, while the board is empty.
    ///
    /// It needs rules under which an extra mark never harms its owner. Then if the second player could win within n moves after any one opening,
    /// the first could win within n by the same moves. Hence this side can't lose with best play, and if the game is
    /// a draw, every opening keeps the draw.
    pub fn strategy_stealer(&self) -> Option<Mark> {
        (self.ply() == 0 && self.rules().is_monotone()).then_some(self.first())
    }
}
