#![doc = include_str!("../README.md")]

mod bits;
mod board;
mod cell;
mod game;
mod geometry;
mod mark;
pub mod notation;
mod opponent;
mod position;
mod rules;
mod score;
mod solver;
mod table;
mod tactics;
mod tutor;

pub use board::Board;
pub use cell::Cell;
pub use game::Game;
pub use mark::{Mark, ParseMarkError};
pub use opponent::{Basis, Level, Opponent, ParseLevelError, Reply};
pub use position::{MoveError, Position, PositionError};
pub use rules::{Rules, RulesError, Size};
pub use score::{Grade, Outcome, Score, Value};
pub use solver::{Analysis, Monitor, Solution, Solver, Unlimited};
pub use table::{Census, Table, TableError};
pub use tutor::{Fork, Lesson, Reason, Review, Threat};
