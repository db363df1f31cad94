//! Positions for training and testing bots: random ones, and puzzles. [`Solver::label`](crate::Solver::label) labels them.

mod layer;
mod playout;
mod puzzles;
mod sample;
mod scatter;
mod source;

pub use puzzles::Puzzles;
pub use sample::{MarksError, Sample};
