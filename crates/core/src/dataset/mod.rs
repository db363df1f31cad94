//! Positions for training and testing bots: random ones, and puzzles. [`Solver::label`](crate::Solver::label) labels them.

mod layer;
mod puzzles;
mod sample;
mod scatter;

pub use puzzles::Puzzles;
pub use sample::{MarksError, Sample};
