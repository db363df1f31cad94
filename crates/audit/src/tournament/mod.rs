//! A round robin: who plays whom from which opening, and the ratings that follow from the results.

mod level;
mod openings;
mod ratings;
mod schedule;
mod standings;

pub use level::LevelPlayer;
pub use openings::Openings;
pub use ratings::Rating;
pub use schedule::{Pairing, Schedule};
pub use standings::Standings;
