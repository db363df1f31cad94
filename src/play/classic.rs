//! The dialogue of the well-known course exercise: `noughts play --classic`.
//!
//! Scripts find the computer's moves by the word "computer", so no other line has it.

use std::collections::VecDeque;
use std::io::{self, Write};

use anyhow::Result;
use noughts_core::notation::quote;
use noughts_core::session::Seats;
use noughts_core::{Basis, Cell, Level, Mark, MoveError, Outcome, Position};

use super::lines::Lines;
use super::series::Series;
use super::thinker::Thinker;

struct Dialogue<W> {
    lines: Lines,
    /// What is left of the line last read.
    words: VecDeque<String>,
    out: W,
}

pub fn run(start: Position, level: Level, seed: u64, mut thinker: Thinker) -> Result<()> {
    let mut dialogue = Dialogue { lines: Lines::of_stdin(), words: VecDeque::new(), out: io::stdout().lock() };
    let Some((alice, you_start)) = start.to_move().zip(dialogue.ask_order()?) else { return Ok(()) };
    let mut series = Series::new(start, Seats::only(if you_start { alice } else { alice.other() }), level, seed);
    loop {
        let position = *series.position();
        if let Some(outcome) = position.outcome() {
            dialogue.draw(&position)?;
            let result = match outcome {
                Outcome::Win(winner) if winner == alice => "Alice",
                Outcome::Win(_) => "Bob",
                Outcome::Draw => "Draw",
            };
            writeln!(dialogue.out, "{result}")?;
            // A game that never asks for a move would repeat without end.
            if !you_start && series.game().moves().len() == 1 {
                return Ok(());
            }
            series.play_again();
        } else if !series.is_computers_turn() {
            dialogue.draw(&position)?;
            let Some(cell) = dialogue.ask_move(&position)? else { return Ok(()) };
            series.play(cell)?;
        } else if let Some(reply) = thinker.reply(series.opponent(), &position) {
            let (cell, note) = (reply.cell(), if reply.basis() == Basis::OutOfTime { ", unproven" } else { "" });
            writeln!(dialogue.out, "The computer plays ({},{}){note}", cell.column(), cell.row())?;
            series.play(cell)?;
        }
    }
}

/// Each question gives `None` at the end of input.
impl<W: Write> Dialogue<W> {
    fn ask_order(&mut self) -> Result<Option<bool>> {
        loop {
            writeln!(self.out, "Who starts? Type 1 for you, or 0 for me:")?;
            match self.word()?.as_deref() {
                None => return Ok(None),
                Some(word @ ("0" | "1")) => return Ok(Some(word == "1")),
                Some(word) => writeln!(self.out, "{} is neither 1 nor 0.", quote(word))?,
            }
        }
    }

    fn ask_move(&mut self, position: &Position) -> Result<Option<Cell>> {
        loop {
            writeln!(self.out, "Your move: type x (the column) and y (the row), both from 0:")?;
            let Some(x) = self.word()? else { return Ok(None) };
            // A slip takes its partner on the same line with it, so that later pairs stay in step.
            let y = if x.parse::<i64>().is_ok() { self.word()? } else { self.words.pop_front().or(Some(x.clone())) };
            let Some(y) = y else { return Ok(None) };
            match legal_cell(position, &x, &y) {
                Ok(cell) => return Ok(Some(cell)),
                Err(slip) => writeln!(self.out, "{slip}")?,
            }
        }
    }

    fn word(&mut self) -> Result<Option<String>> {
        while self.words.is_empty() {
            self.out.flush()?;
            let Some(line) = self.lines.next().transpose()? else { return Ok(None) };
            let words = line.split(|c: char| c.is_whitespace() || "(),，".contains(c));
            self.words.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
        }
        Ok(self.words.pop_front())
    }

    fn draw(&mut self, position: &Position) -> io::Result<()> {
        let size = position.size();
        write!(self.out, "y\\x")?;
        (0..size.width()).try_for_each(|x| write!(self.out, "{x:3}"))?;
        for cell in size.cells() {
            if cell.column() == 0 {
                write!(self.out, "\n{:3}", cell.row())?;
            }
            write!(self.out, "{:>3}", position.board().get(cell).map_or(".", Mark::as_str))?;
        }
        writeln!(self.out)
    }
}

fn legal_cell(position: &Position, x: &str, y: &str) -> Result<Cell, String> {
    let coordinate = |name: &str, word: &str, side: usize| {
        let number = word.parse().ok().filter(|&number: &usize| number < side);
        number.ok_or_else(|| format!("{name} can't be {}; use a number from 0 to {}.", quote(word), side - 1))
    };
    let (x, y) = (coordinate("x", x, position.size().width())?, coordinate("y", y, position.size().height())?);
    let cell = Cell::new(x, y).expect("both numbers are on the board");
    position.play(cell).map(|_| cell).map_err(|error| match error {
        MoveError::Floating(_, below) => {
            format!("A disc would fall past x {x}, y {y}; choose x {x}, y {}.", below.row())
        }
        MoveError::Forbidden(_, foul) => {
            format!("x {x}, y {y} is forbidden, since it makes {foul}; choose another cell.")
        }
        _ => format!("x {x}, y {y} is taken; choose an empty cell."),
    })
}
