//! Positions for training and testing bots: random ones, and puzzles. [`Solver::label`](crate::Solver::label) labels them.

mod boards;
mod difficulty;
mod finder;
mod games;
mod layers;
mod listing;
mod playout;
mod puzzles;
mod sample;
mod scatter;
mod source;

pub use difficulty::{Difficulty, DifficultyError};
pub use puzzles::Puzzles;
pub use sample::{MarksError, Sample};
