//! The game itself: sizes, cells, boards, legal positions and scores. Nothing here searches.

pub(crate) mod bits;
mod board;
mod cell;
mod cell_set;
mod game;
pub(crate) mod geometry;
mod mark;
mod position;
mod score;
mod size;

pub use board::Board;
pub use cell::Cell;
pub(crate) use cell_set::CellSet;
pub use game::Game;
pub use mark::{Mark, ParseMarkError};
pub use position::{MoveError, Position, PositionError};
pub use score::{Grade, Outcome, Score, Value};
pub use size::{Rules, RulesError, Size};
