//! `noughts table`.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use noughts_core::report::{Record, csv};
use noughts_core::{Census, Mark, Monitor, Outcome, Position, Rules, Table as Scores, TableError, Variant};
use serde::Serialize;

use crate::args::{SearchArgs, StartArgs};
use crate::limits::{self, Deadline};
use crate::output;
use crate::output::progress::Progress;
use crate::pipeline;
use crate::status::Status;

/// Few enough that the rows on their way to a slow reader take little memory.
const ROWS_A_JOB: usize = 256;
/// One thread lists the positions and one writes, and they can't keep more busy.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(16).unwrap();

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

#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Format {
    /// A header, then one row a position
    #[default]
    Csv,
    /// One object a line
    Json,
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
        // The pipeline's threads may outlive this call, and the process ends with it.
        let scores: &'static Scores = Box::leak(scores.into());
        let mut positions: Box<dyn Iterator<Item = Position> + Send> =
            if self.unique { Box::new(scores.unique_positions()) } else { Box::new(scores.positions()) };
        let jobs = std::iter::from_fn(move || {
            let mut job = Vec::with_capacity(ROWS_A_JOB);
            job.extend(positions.by_ref().take(ROWS_A_JOB));
            (!job.is_empty()).then(|| Ok(vec![job]))
        });
        let format = self.format;
        let mut out = progress.beside(io::stdout());
        if format == Format::Csv {
            out.write_all(format!("{},rules\n", csv::ANALYSIS_COLUMNS).as_bytes())?;
        }
        let mut print = |(count, rows): (usize, Vec<u8>)| {
            if deadline.should_stop() {
                bail!(TableError::Stopped);
            }
            progress.count_records(count as u64);
            Ok(out.write_all(&rows)?)
        };
        let render = move |job: Vec<Position>| (job.len(), rows(scores, &job, format));
        pipeline::run(jobs, self.search.threads().min(MOST_THREADS), |_| false, render, &mut print)
    }
}

fn rows(scores: &Scores, positions: &[Position], format: Format) -> Vec<u8> {
    let mut out = Vec::with_capacity(128 * positions.len());
    for analysis in positions.iter().filter_map(|position| scores.analyze(position)) {
        match format {
            Format::Csv => {
                csv::analysis(&mut out, &analysis);
                csv::end_with_rules(&mut out, analysis.position());
            }
            Format::Json => out.extend_from_slice(&Record::of_analysis(&analysis, &[]).into_line()),
        }
    }
    out
}
