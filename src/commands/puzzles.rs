//! `noughts puzzles`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use clap::Args;
use noughts_core::dataset::Puzzles as Finder;
use noughts_core::report::{Record, csv};
use noughts_core::{Analysis, Lesson, Monitor};

use super::sample::{DrawArgs, range};
use crate::args::{Format, SearchArgs};
use crate::limits;
use crate::output::progress::Progress;
use crate::output::review::wrapping;
use crate::output::{grid, moves};
use crate::status::Status;

/// Print positions in which exactly one move wins
#[derive(Args, Debug)]
#[command(
    after_help = "No puzzle has a threat to block, and no two are rotations or mirrors. --time-limit bounds the \
whole run.\n\nExamples:\n  noughts puzzles 3x3 --win-in 3\n  \
noughts puzzles 6x6 -k 4 --count 500 --win-in 3 --seed 1 --format csv\n  \
noughts puzzles 15x15 --plausible --win-in 2-4"
)]
pub struct Puzzles {
    #[command(flatten)]
    draw: DrawArgs,
    /// How many moves of its own the side to move needs to win; a range, such as 2-4, gives equal shares
    #[arg(long, value_name = "MOVES", default_value = "3", value_parser = number_of_moves)]
    win_in: RangeInclusive<NonZeroUsize>,
    /// How to print the puzzles
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

impl Puzzles {
    pub fn run(self) -> Result<Status> {
        let (rules, first) = self.draw.start.game()?;
        let finder = Finder::new(rules, first, *self.win_in.start(), self.draw.seed).up_to(*self.win_in.end());
        let mut finder = finder.plausible(self.draw.plausible).threads(self.search.threads());
        limits::catch_interrupt()?;
        let (progress, deadline) = (Progress::start(), self.search.deadline());
        let _stage = progress.stage("puzzles", self.draw.count);
        let (mut out, mut answers) = (anstream::AutoStream::auto(io::stdout()), Vec::new());
        if self.format == Format::Csv {
            writeln!(out, "{},move,rules{}", csv::ANALYSIS_COLUMNS, if rules.is_by_column() { ",column" } else { "" })?;
        }
        for puzzle in std::iter::from_fn(|| finder.next_within(&deadline)).take(self.draw.count) {
            let lesson =
                puzzle.best().and_then(|best| Lesson::of(&puzzle, *best.first()?)).context("a puzzle has an answer")?;
            let text = self.render(answers.len() + 1, &puzzle, &lesson);
            progress.aside(|| out.write_all(&text))?;
            progress.count_records(1);
            answers.push(format!(
                "{} Best line: {}.",
                lesson.headline(),
                moves::line(rules, puzzle.line().unwrap_or_default())
            ));
        }
        progress.finish();
        if self.format == Format::Text && !answers.is_empty() {
            writeln!(out, "Answers")?;
            for (number, answer) in (1..).zip(&answers) {
                writeln!(
                    out,
                    "{}",
                    textwrap::fill(&format!("{number}. {answer}"), wrapping(80).subsequent_indent("  "))
                )?;
            }
        }
        let advice = match deadline.should_stop() {
            true => "raise --time-limit",
            false => "a long search proved no other; try another --win-in or --seed",
        };
        Ok(self.draw.conclude(answers.len(), finder.is_exhaustive(), advice))
    }

    fn render(&self, number: usize, puzzle: &Analysis, answer: &Lesson) -> Vec<u8> {
        let (position, cell) = (puzzle.position(), answer.cell());
        match self.format {
            Format::Text => {
                let moves = puzzle.line().unwrap_or_default().len().div_ceil(2);
                let task = format!("Puzzle {number}: {} wins in {moves}.", answer.mover());
                format!("{task}\n{}\n\n{}\n", grid::heading(position), grid::board(position)).into()
            }
            Format::Json => {
                Record::of_analysis(puzzle, &Lesson::all(puzzle)).with_move("move", cell, position).into_line()
            }
            Format::Csv => {
                let (mut row, rules) = (Vec::new(), position.rules());
                let column = rules.column(cell).map_or_else(String::new, |column| format!(",{column}"));
                csv::analysis(&mut row, puzzle);
                row.extend(format!(",{cell},{}{column}\n", rules.variant()).bytes());
                row
            }
        }
    }
}

fn number_of_moves(text: &str) -> Result<RangeInclusive<NonZeroUsize>, &'static str> {
    range(text)
        .filter(|range| !range.is_empty())
        .ok_or("use a number of moves from 1, such as 3, or a range, such as 2-4")
}
