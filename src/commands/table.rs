//! `noughts table`.

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use noughts_batch::table::{self, Format};
use noughts_core::{Census, Mark, Outcome, Rules, Table as Scores, TableError, Variant};
use serde::Serialize;

use crate::args::{SearchArgs, StartArgs};
use crate::limits::{self, Deadline};
use crate::output;
use crate::output::progress::Progress;
use crate::status::Status;

/// Print every position of a small board with its exact labels, as a data set
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  noughts table 3x3 > positions.csv\n  noughts table 4x4 -k 3 --count")]
pub struct Table {
    #[command(flatten)]
    start: StartArgs,
    /// Print one position for each class of rotations and mirrors
    #[arg(long)]
    unique: bool,
    /// Print only the numbers of positions and games, as JSON
    #[arg(long)]
    count: bool,
    /// How to print the positions
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Counts {
    positions: u64,
    unique: u64,
    finished: u64,
    games: u128,
    x_wins: u128,
    o_wins: u128,
    draws: u128,
    k: usize,
    first: Mark,
    rules: Variant,
}

impl Table {
    pub fn run(self) -> Result<Status> {
        let (rules, first) = self.start.game()?;
        limits::catch_interrupt()?;
        let progress = Progress::start();
        let printed = if self.count {
            self.print_counts(rules, first, &progress)
        } else {
            self.print_rows(rules, first, &progress)
        };
        progress.finish();
        let Err(error) = printed else { return Ok(Status::Done) };
        match error.downcast_ref() {
            Some(TableError::Stopped) => output::warning(error),
            Some(&TableError::NeedsMemory { mib, .. }) if mib > self.search.memory_mib() as u64 => {
                bail!("{error}; use a smaller board, or add --memory {mib}")
            }
            Some(TableError::NeedsMemory { .. }) => bail!("{error}, which the system refused; use a smaller board"),
            _ => return Err(error),
        }
        Ok(Status::Limit)
    }

    fn print_counts(&self, rules: Rules, first: Mark, progress: &Progress) -> Result<()> {
        let census = Census::take(rules, first, self.search.memory_mib(), &progress.watch(self.search.deadline()))?;
        let counts = Counts {
            positions: census.positions(),
            unique: census.unique(),
            finished: census.finished(),
            games: census.games(),
            x_wins: census.games_ending_in(Outcome::Win(Mark::X)),
            o_wins: census.games_ending_in(Outcome::Win(Mark::O)),
            draws: census.games_ending_in(Outcome::Draw),
            k: rules.k(),
            first,
            rules: rules.variant(),
        };
        progress.finish();
        Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&counts)?)?)
    }

    fn print_rows(&self, rules: Rules, first: Mark, progress: &Progress) -> Result<()> {
        let deadline: Deadline = self.search.deadline();
        let scores = Scores::build(rules, first, self.search.memory_mib(), &progress.watch(deadline))?;
        table::print(scores, self.unique, self.format, self.search.threads(), deadline, progress)
    }
}
