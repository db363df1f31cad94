//! Games against the computer: what the dialogues, the bot and the full-screen game share.

pub mod classic;
mod lines;
pub mod plain;
mod series;
mod thinker;

use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use lines::Lines;
use noughts_core::session::Seats;
use noughts_core::{Cell, Level, Size};
pub use series::Series;
pub use thinker::{THINKING_TIME, Thinker, remark};

/// Reads `--level`, and lists the levels in help and completions.
pub fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.as_str())).try_map(|name| name.parse::<Level>())
}

/// Reads `--as`, and lists the choices likewise.
pub fn seats_parser() -> impl TypedValueParser<Value = Seats> {
    PossibleValuesParser::new(Seats::ALL.map(Seats::as_str)).try_map(|name| name.parse::<Seats>())
}

/// The value of `--seed`, or a new seed for each run.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

pub fn centre(size: Size) -> Cell {
    Cell::new(size.width() / 2, size.height() / 2).unwrap_or(size.last_cell())
}
