//! `noughts review`.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use noughts_core::session::ReviewBudget;

use crate::args::{SearchArgs, TextOrJson};
use crate::input::GameArgs;
use crate::limits::{self, Deadline};
use crate::output::grid::FirstRow;
use crate::output::progress::Progress;
use crate::output::{self, grid, review};
use crate::status::{self, Status};

/// Grade and explain every move of a game, and find the one that decided it
#[derive(Args, Debug)]
#[command(after_help = "Without --time-limit a review takes at most 40 seconds, or 8 on a board of over 64 cells.\n\n\
    List the moves of both sides. To grade the moves of one side alone, use noughts audit moves.\n\n\
    Examples:\n  noughts review a1 b2 c3 c1 a3 a2 b3\n  noughts review 4 1 0 8 --notation index\n  \
    noughts review c3 b2 d3 --size 5x5 -k 4")]
pub struct Review {
    #[command(flatten)]
    game: GameArgs,
    /// How to print the review
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Where to draw row 1; cells keep their names
    #[arg(long, value_enum, value_name = "PLACE", default_value_t)]
    first_row: FirstRow,
    #[command(flatten)]
    search: SearchArgs,
}

impl Review {
    pub fn run(self) -> Result<Status> {
        let game = self.game.read()?;
        limits::catch_interrupt()?;
        let (mut solver, progress) = (self.search.solver(), Progress::start());
        let review = if self.search.time_limit.is_some() {
            noughts_core::Review::new(&mut solver, &game, || progress.watch(self.search.deadline()))
        } else {
            let (budget, began) = (ReviewBudget::standard(game.position().size()), Instant::now());
            let watch = progress.watch(Deadline::after(Some(budget.total())));
            budget.review(&mut solver, &game, &|| began.elapsed(), &watch)
        };
        progress.finish();
        let open = review.lessons().iter().filter(|lesson| lesson.grade().is_none() || lesson.best().is_none()).count();
        status::reach(if open == 0 { Status::Done } else { Status::Limit });
        let mut out = anstream::stdout().lock();
        match self.format {
            TextOrJson::Json => review::write_json(&mut out, &review)?,
            TextOrJson::Text => {
                writeln!(
                    out,
                    "The moves were taken as alternating between the sides, {} first.",
                    game.start().first()
                )?;
                let board = grid::board_from(self.first_row, game.position());
                writeln!(out, "{}\n\n{board}", grid::heading(game.position()))?;
                review::write_text(&mut out, &review)?;
            }
        }
        // Freeing a large table takes longer than a limit allows, and the process is about to end.
        std::mem::forget(solver);
        if open == 0 {
            return Ok(Status::Done);
        }
        let total = review.lessons().len();
        output::warning(format_args!(
            "the search stopped early on {open} of {total} moves; --time-limit gives it longer"
        ));
        Ok(Status::Limit)
    }
}
