//! The line dialogue of `noughts play --plain`.

use std::io::{self, Write};

use anyhow::Result;
use noughts_core::Unlimited;
use noughts_core::notation::{CellError, quote, read_cell};
use noughts_core::session::Seats;

use super::{Lines, Series, Thinker, remark};
use crate::output::{grid, review};

const COMMANDS: &str = "hint, undo, redo, review, new or quit";

struct Dialogue<W> {
    series: Series,
    thinker: Thinker,
    out: W,
}

pub fn run(series: Series, thinker: Thinker) -> Result<()> {
    let mut dialogue = Dialogue { series, thinker, out: anstream::stdout().lock() };
    dialogue.greet()?;
    dialogue.advance()?;
    dialogue.prompt()?;
    for line in Lines::of_stdin() {
        let line = line?;
        match line.to_lowercase().as_str() {
            "quit" | "q" | "exit" => break,
            "" => {}
            "help" | "?" => dialogue.greet()?,
            "hint" | "h" => dialogue.hint()?,
            "undo" | "u" => dialogue.step(Series::undo, "undo")?,
            "redo" => dialogue.step(Series::redo, "redo")?,
            "review" => dialogue.review()?,
            "new" | "n" => {
                dialogue.series.play_again();
                dialogue.advance()?;
            }
            _ => dialogue.play(&line)?,
        }
        dialogue.prompt()?;
    }
    Ok(())
}

impl<W: Write> Dialogue<W> {
    fn greet(&mut self) -> io::Result<()> {
        let rival = match self.series.seats() {
            Seats::Both => "two people".to_owned(),
            _ => format!("against the {} computer", self.series.level()),
        };
        writeln!(self.out, "{}, {rival}.", self.series.position().rules())?;
        writeln!(self.out, "Type a cell, such as b2, or {COMMANDS}.")
    }

    fn prompt(&mut self) -> io::Result<()> {
        match self.series.position().outcome() {
            None => writeln!(self.out, "{}:", self.series.status())?,
            Some(_) => writeln!(self.out, "Type review, undo, new or quit:")?,
        }
        self.out.flush()
    }

    /// Lets the computer move if it is its turn, and shows where the game stands.
    fn advance(&mut self) -> Result<()> {
        if self.series.is_computers_turn()
            && let Some(reply) = self.thinker.reply(self.series.opponent(), self.series.position())
        {
            self.series.play(reply.cell())?;
            writeln!(self.out, "The computer plays {}.", reply.cell())?;
            let remark = remark(&reply);
            if !remark.is_empty() {
                writeln!(self.out, "{remark}")?;
            }
        }
        writeln!(self.out, "\n{}", grid::board(self.series.position()))?;
        if self.series.position().outcome().is_some() {
            writeln!(self.out, "{}\n{}", self.series.status(), self.series.tally())?;
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let size = self.series.position().size();
        let slip = match read_cell(text, size, None) {
            _ if self.series.position().outcome().is_some() => "The game is over".to_owned(),
            Ok(cell) => match self.series.play(cell) {
                Ok(()) => return self.advance(),
                Err(error) => error.to_string(),
            },
            Err(error @ CellError::OffBoard { .. }) => error.to_string(),
            Err(_) => format!("{} is not a cell; type a1 to {}, or {COMMANDS}", quote(text), size.last_cell()),
        };
        Ok(writeln!(self.out, "{slip}.")?)
    }

    fn step(&mut self, step: fn(&mut Series) -> bool, name: &str) -> Result<()> {
        if step(&mut self.series) { self.advance() } else { Ok(writeln!(self.out, "There is no move to {name}.")?) }
    }

    fn hint(&mut self) -> io::Result<()> {
        match self.thinker.reply(self.series.adviser(), self.series.position()) {
            Some(reply) => writeln!(self.out, "Hint: {}", remark(&reply)),
            None => writeln!(self.out, "The game is over."),
        }
    }

    fn review(&mut self) -> io::Result<()> {
        let review = self.thinker.review(self.series.game(), &Unlimited);
        review::write_text(&mut self.out, &review)
    }
}
