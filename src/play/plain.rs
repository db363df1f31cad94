//! The line dialogue of `noughts play --plain`.

use std::io::{self, Write};

use anyhow::Result;
use noughts_core::Review;
use noughts_core::notation::{CellError, quote, read_cell};

use super::{Lines, Patience, Seats, Sitting, Thinker, remark};
use crate::output::{grid, review};

const COMMANDS: &str = "hint, undo, redo, review, new or quit";

struct Dialogue<W> {
    sitting: Sitting,
    thinker: Thinker,
    out: W,
}

pub fn run(sitting: Sitting, thinker: Thinker) -> Result<()> {
    let mut dialogue = Dialogue { sitting, thinker, out: anstream::stdout().lock() };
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
            "undo" | "u" => dialogue.step(Sitting::undo, "undo")?,
            "redo" => dialogue.step(Sitting::redo, "redo")?,
            "review" => dialogue.review()?,
            "new" | "n" => {
                dialogue.sitting.play_again();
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
        let rival = match self.sitting.seats() {
            Seats::Both => "two people".to_owned(),
            _ => format!("against the {} computer", self.sitting.level()),
        };
        writeln!(self.out, "{}, {rival}.", self.sitting.position().rules())?;
        writeln!(self.out, "Type a cell, such as b2, or {COMMANDS}.")
    }

    fn prompt(&mut self) -> io::Result<()> {
        match self.sitting.position().outcome() {
            None => writeln!(self.out, "{}:", self.sitting.status())?,
            Some(_) => writeln!(self.out, "Type review, undo, new or quit:")?,
        }
        self.out.flush()
    }

    /// Lets the computer move if it is its turn, and shows where the game stands.
    fn advance(&mut self) -> Result<()> {
        if self.sitting.is_computers_turn()
            && let Some(reply) = self.thinker.reply(self.sitting.opponent(), self.sitting.position())
        {
            self.sitting.play(reply.cell())?;
            writeln!(self.out, "The computer plays {}.", reply.cell())?;
            let remark = remark(&reply);
            if !remark.is_empty() {
                writeln!(self.out, "{remark}")?;
            }
        }
        writeln!(self.out, "\n{}", grid::board(self.sitting.position()))?;
        if self.sitting.position().outcome().is_some() {
            writeln!(self.out, "{}\n{}", self.sitting.status(), self.sitting.tally())?;
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let size = self.sitting.position().size();
        let slip = match read_cell(text, size, None) {
            _ if self.sitting.position().outcome().is_some() => "The game is over".to_owned(),
            Ok(cell) => match self.sitting.play(cell) {
                Ok(()) => return self.advance(),
                Err(error) => error.to_string(),
            },
            Err(error @ CellError::OffBoard { .. }) => error.to_string(),
            Err(_) => format!("{} is not a cell; type a1 to {}, or {COMMANDS}", quote(text), size.last_cell()),
        };
        Ok(writeln!(self.out, "{slip}.")?)
    }

    fn step(&mut self, step: fn(&mut Sitting) -> bool, name: &str) -> Result<()> {
        if step(&mut self.sitting) { self.advance() } else { Ok(writeln!(self.out, "There is no move to {name}.")?) }
    }

    fn hint(&mut self) -> io::Result<()> {
        match self.thinker.reply(self.sitting.adviser(), self.sitting.position()) {
            Some(reply) => writeln!(self.out, "Hint: {}", remark(&reply)),
            None => writeln!(self.out, "The game is over."),
        }
    }

    fn review(&mut self) -> io::Result<()> {
        let mut patience = Patience::new(self.thinker.time);
        let review = Review::new(&mut self.thinker.solver, self.sitting.game(), || patience.deadline());
        review::write_text(&mut self.out, &review)
    }
}
