//! `noughts gomocup`.

use std::io;

use anyhow::Result;
use clap::Args;
use noughts_core::{Level, Opponent};

use crate::args::SearchArgs;
use crate::gomocup;
use crate::play::{level_parser, seed_or_random};
use crate::status::Status;

/// Play five in a row for a board program or a tournament manager, by the Gomocup protocol
#[derive(Args, Debug)]
#[command(after_help = "A copy of this program whose name starts with pbrain- does the same with no argument.\n\
    The manager's limits on time, memory and threads always hold; the flags can only tighten them.\n\n\
    Example:\n  printf 'START 15\\nTURN 7,7\\n' | noughts gomocup")]
pub struct Gomocup {
    /// How well to play
    #[arg(long, value_parser = level_parser(), ignore_case = true, default_value_t)]
    level: Level,
    /// Chooses among equal moves [default: a new one each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Gomocup {
    pub fn run(self) -> Result<Status> {
        gomocup::run(Opponent::new(self.level, seed_or_random(self.seed)), self.search, &mut io::stdout().lock())?;
        Ok(Status::Done)
    }
}
