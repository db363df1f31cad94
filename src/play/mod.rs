//! Games against the computer: what the dialogues, the bot and the full-screen game share.

pub mod classic;
mod given_proof;
mod lines;
pub mod plain;
mod series;
mod thinker;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use given_proof::{GivenProof, ensure_same_game};
pub use lines::Lines;
use noughts_core::session::Seats;
use noughts_core::{Cell, Level, Position, Size};
pub use series::Series;
pub use thinker::{THINKING_TIME, Thinker, remark};

use crate::args::SearchArgs;
use crate::proof::check;

/// Reads `--level`, and lists the levels in help and completions.
pub fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.as_str())).try_map(|name| name.parse::<Level>())
}

/// Reads `--as`, and lists the choices likewise.
pub fn seats_parser() -> impl TypedValueParser<Value = Seats> {
    PossibleValuesParser::new(Seats::ALL.map(Seats::as_str)).try_map(|name| name.parse::<Seats>())
}

/// The proof that `--proof` names, if it does.
pub fn proof(
    path: Option<&Path>,
    level: Level,
    search: SearchArgs,
    suits: &mut dyn FnMut(&Position) -> Result<()>,
) -> Result<Option<GivenProof>> {
    ensure!(path.is_none() || level == Level::Perfect, "only the perfect level follows a proof; drop --level {level}");
    path.map(|path| GivenProof::open(path, check::limits_after(search), suits)).transpose()
}

/// The value of `--seed`, or a new seed for each run.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

pub fn centre(size: Size) -> Cell {
    Cell::new(size.width() / 2, size.height() / 2).unwrap_or(size.last_cell())
}
