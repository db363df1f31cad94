//! `noughts sample`.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use noughts_core::dataset::Sample as Positions;
use noughts_core::report::{Record, csv};
use noughts_core::{Mark, Position, Preset, Rules};

use crate::args::{Format, StartArgs};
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
    #[command(flatten)]
    pub start: StartArgs,
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub count: usize,
    /// The same seed prints the same boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl DrawArgs {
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
        let (rules, first) = self.draw.start.game()?;
        let mut positions = Positions::new(rules, first, self.marks.clone().unwrap_or(0..=usize::MAX), self.draw.seed)?;
        limits::catch_interrupt()?;
        let progress = Progress::start();
        let _stage = progress.stage("boards", self.draw.count);
        let (mut out, mut printed) = (BufWriter::new(progress.beside(io::stdout())), 0);
        let may_be_stacked = Some(rules.size()) == Preset::ConnectFour.size();
        match self.format {
            Format::Csv => writeln!(out, "{},rules", csv::POSITION_COLUMNS)?,
            // Bare boards would be read back as the usual game on their size.
            Format::Text if (rules, first) != (Rules::standard(rules.size()), Mark::X) || may_be_stacked => {
                writeln!(out, "{rules}, {first} started")?;
            }
            Format::Text | Format::Json => {}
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
    match format {
        Format::Text => writeln!(out, "{position}"),
        Format::Json => out.write_all(&Record::of_position(position).into_line()),
        Format::Csv => {
            let mut row = Vec::new();
            csv::position(&mut row, position);
            csv::end_with_rules(&mut row, position);
            out.write_all(&row)
        }
    }
}

fn marks(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    let number =
        |text: &str| text.trim().parse().map_err(|_| "use a number of marks, such as 8, or a range, such as 6-20");
    Ok(number(fewest)?..=number(most)?)
}
