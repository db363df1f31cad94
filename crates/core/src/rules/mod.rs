//! The game itself: sizes, cells, boards, legal positions and scores. Nothing here searches for a result.
//!
//! What differs between variants lies in `variant` (names), `wins` (which runs win), `legal` (which cells may be
//! played), `reach` (which boards occur) and `symmetry`.

pub(crate) mod bits;
mod board;
mod cell;
mod cell_set;
mod error;
mod game;
pub(crate) mod geometry;
mod legal;
mod mark;
mod move_name;
mod position;
mod reach;
pub(crate) mod renju;
mod rule_set;
mod score;
mod size;
pub(crate) mod small;
mod symmetry;
mod urgent;
mod variant;
mod winning_lines;
mod wins;

pub use board::Board;
pub use cell::Cell;
pub(crate) use cell_set::CellSet;
pub use error::{MoveError, PositionError, RulesError};
pub use game::Game;
pub use mark::{Mark, ParseMarkError};
pub use move_name::MoveName;
pub use position::Position;
pub use renju::Foul;
pub use rule_set::Rules;
pub use score::{Grade, Outcome, Score, Value};
pub use size::Size;
pub(crate) use symmetry::Symmetry;
pub use urgent::Urgency;
pub use variant::{Preset, Variant};
