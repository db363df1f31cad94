//! The line dialogue of `noughts play --plain`.

use std::io::{self, Write};

use anyhow::Result;
use noughts_core::notation::{CellError, quote, read_move};
use noughts_core::session::Seats;
use noughts_core::{Mark, Unlimited};

use super::lines::Lines;
use super::series::Series;
use super::thinker::{Thinker, remark};
use crate::output::{grid, moves, review};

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
        let rules = self.series.position().rules();
        let set_up = if self.series.position().is_set_up() { ", set up" } else { "" };
        writeln!(self.out, "{rules}{set_up}, {rival}.")?;
        match rules.column(rules.size().last_cell()) {
            Some(last) => writeln!(self.out, "Type a column, from 1 to {last}, or {COMMANDS}."),
            None => writeln!(self.out, "Type a cell, such as b2, or {COMMANDS}."),
        }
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
            writeln!(self.out, "The computer plays {}.", self.series.position().rules().move_name(reply.cell()))?;
            let remark = remark(&reply);
            if !remark.is_empty() {
                writeln!(self.out, "{remark}")?;
            }
        }
        writeln!(self.out, "\n{}", grid::board(self.series.position()))?;
        match (self.series.position().to_move(), grid::fouls(self.series.position())) {
            (None, _) => writeln!(self.out, "{}\n{}", self.series.status(), self.series.tally())?,
            (Some(Mark::X), Some(fouls)) => writeln!(self.out, "{fouls}")?,
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let rules = self.series.position().rules();
        let slip = match read_move(text, self.series.position(), None) {
            _ if self.series.position().outcome().is_some() => "The game is over".to_owned(),
            Ok(cell) => match self.series.play(cell) {
                Ok(()) => return self.advance(),
                Err(error) => error.to_string(),
            },
            Err(error @ CellError::OffBoard { .. }) => error.to_string(),
            Err(_) => format!("{} is not a {}, or {COMMANDS}", quote(text), moves::what_to_type(rules)),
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
