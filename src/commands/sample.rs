//! `noughts sample`.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use noughts_core::dataset::Sample as Positions;
use noughts_core::{Mark, Position, Rules, Size};

use crate::args::{Format, RulesArgs};
use crate::limits::{self, Deadline};
use crate::output;
use crate::output::progress::Progress;
use crate::status::Status;

/// Print distinct, legal, unfinished boards at random
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  noughts sample 6x5 -k 4 --count 1000 --marks 6-20 --seed 1\n  \
noughts sample 5x5 -k 4 --format json | noughts analyze --file - --format csv")]
pub struct Sample {
    #[command(flatten)]
    draw: DrawArgs,
    /// How many marks a board has, such as 6-20 or 8 [default: any]
    #[arg(long, value_name = "MIN-MAX", value_parser = marks)]
    marks: Option<RangeInclusive<usize>>,
    /// How to print the boards
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// What `sample` and `puzzles` share.
#[derive(Args, Debug)]
pub struct DrawArgs {
    /// Columns x rows, such as 6x5
    size: Size,
    #[command(flatten)]
    rules: RulesArgs,
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub count: usize,
    /// The same seed prints the same boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl DrawArgs {
    /// The rules, and who starts.
    pub fn game(&self) -> Result<(Rules, Mark)> {
        Ok((self.rules.on(self.size)?, self.rules.first.unwrap_or(Mark::X)))
    }

    /// Warns if fewer were printed than asked for. `advice` is for when more may exist.
    pub fn conclude(&self, printed: usize, is_exhaustive: bool, advice: &str) -> Status {
        if printed == self.count {
            return Status::Done;
        }
        let (printed, count) = (HumanCount(printed as u64), HumanCount(self.count as u64));
        if is_exhaustive {
            output::warning(format_args!("printed {printed} of {count}, since there are no more"));
        } else if !limits::interrupted() {
            output::warning(format_args!("found only {printed} of {count}; {advice}"));
        }
        Status::Limit
    }
}

impl Sample {
    pub fn run(self) -> Result<Status> {
        let (rules, first) = self.draw.game()?;
        let mut positions = Positions::new(rules, first, self.marks.clone().unwrap_or(0..=usize::MAX), self.draw.seed)?;
        limits::catch_interrupt()?;
        let progress = Progress::start();
        let _stage = progress.stage("boards", self.draw.count);
        let (mut out, mut printed) = (BufWriter::new(progress.beside(io::stdout())), 0);
        if self.format == Format::Csv {
            writeln!(out, "board,k,first,to_move")?;
        }
        for position in std::iter::from_fn(|| positions.next_within(&Deadline::after(None))).take(self.draw.count) {
            write(&mut out, &position, self.format)?;
            progress.count_records(1);
            printed += 1;
        }
        progress.finish();
        out.flush()?;
        Ok(self.draw.conclude(
            printed,
            positions.is_exhaustive(),
            "so many marks seldom leave the game open; lower --marks",
        ))
    }
}

fn write(out: &mut impl Write, position: &Position, format: Format) -> io::Result<()> {
    let (k, first, mover) = (position.rules().k(), position.first(), position.to_move().map_or("", Mark::as_str));
    match format {
        Format::Text => writeln!(out, "{position}"),
        Format::Json => writeln!(out, r#"{{"board":"{position}","k":{k},"first":"{first}","to_move":"{mover}"}}"#),
        Format::Csv => writeln!(out, "{position},{k},{first},{mover}"),
    }
}

fn marks(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    let number =
        |text: &str| text.trim().parse().map_err(|_| "use a number of marks, such as 8, or a range, such as 6-20");
    Ok(number(fewest)?..=number(most)?)
}
