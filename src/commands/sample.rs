//! `noughts sample`.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::HumanCount;
use noughts_core::dataset::{Difficulty, Sample as Positions};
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
noughts sample 15x15 --plausible --difficulty 1-3 --count 300 --format csv\n  \
noughts sample 5x5 -k 4 --format json | noughts analyze --file - --format csv")]
pub struct Sample {
    #[command(flatten)]
    draw: DrawArgs,
    /// How many marks a board has, such as 6-20 or 8 [default: any]
    #[arg(long, value_name = "MIN-MAX", value_parser = marks)]
    marks: Option<RangeInclusive<usize>>,
    /// Equal shares of boards on which a player must look so many moves ahead, such as 2 or 1-4
    #[arg(long, value_name = "MIN-MAX", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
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
    /// Take the boards from games between fair players, instead of from random moves
    #[arg(long)]
    pub plausible: bool,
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
        let source = if self.draw.plausible { Positions::plausible } else { Positions::new };
        let positions = source(rules, first, self.marks.clone().unwrap_or(0..=usize::MAX), self.draw.seed)?;
        let mut positions = self.difficulty.into_iter().fold(positions, Positions::spread);
        limits::catch_interrupt()?;
        let progress = Progress::start();
        let _stage = progress.stage("boards", self.draw.count);
        let (mut out, mut printed) = (BufWriter::new(progress.beside(io::stdout())), 0);
        let may_be_stacked = Some(rules.size()) == Preset::ConnectFour.size();
        match self.format {
            Format::Csv => {
                writeln!(out, "{},rules{}", csv::POSITION_COLUMNS, self.difficulty.map_or("", |_| ",difficulty"))?
            }
            // Bare boards would be read back as the usual game on their size.
            Format::Text if (rules, first) != (Rules::standard(rules.size()), Mark::X) || may_be_stacked => {
                writeln!(out, "{rules}, {first} started")?;
            }
            Format::Text | Format::Json => {}
        }
        for position in std::iter::from_fn(|| positions.next_within(&Deadline::after(None))).take(self.draw.count) {
            write(&mut out, &position, self.difficulty.map(|range| range.of_board(printed)), self.format)?;
            progress.count_records(1);
            printed += 1;
        }
        progress.finish();
        out.flush()?;
        let advice = match self.difficulty {
            Some(range) => &format!("difficulty {} is rare here; change --difficulty", range.of_board(printed)),
            None if self.draw.plausible => {
                "plausible games seldom reach any other; change --marks, or drop --plausible"
            }
            None => "so many marks seldom leave the game open; lower --marks",
        };
        Ok(self.draw.conclude(printed, positions.is_exhaustive() && self.difficulty.is_none(), advice))
    }
}

fn write(out: &mut impl Write, position: &Position, difficulty: Option<usize>, format: Format) -> io::Result<()> {
    match format {
        Format::Text => writeln!(out, "{position}"),
        Format::Json => {
            let record =
                difficulty.iter().fold(Record::of_position(position), |it, level| it.with("difficulty", level));
            out.write_all(&record.into_line())
        }
        Format::Csv => {
            let mut row = Vec::new();
            csv::position(&mut row, position);
            out.write_all(&row)?;
            write!(out, ",{}", position.rules().variant())?;
            difficulty.iter().try_for_each(|level| write!(out, ",{level}"))?;
            writeln!(out)
        }
    }
}

/// One number, or two with a dash between.
pub fn range<T: FromStr>(text: &str) -> Option<RangeInclusive<T>> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    Some(least.trim().parse().ok()?..=most.trim().parse().ok()?)
}

fn marks(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(text).ok_or("use a number of marks, such as 8, or a range, such as 6-20")
}

fn difficulty(text: &str) -> Result<Difficulty> {
    let range = range(text).context("use a number of moves, such as 2, or a range, such as 1-4")?;
    Ok(Difficulty::new(*range.start(), *range.end())?)
}
