//! `noughts review`.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use crate::args::{SearchArgs, TextOrJson};
use crate::input::GameArgs;
use crate::limits;
use crate::output::progress::Progress;
use crate::output::{self, grid, review};
use crate::play::Patience;
use crate::status::Status;

/// The time for a position when no limit is given. A review of a large board has to end.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Grade and explain every move of a game, and find the one that decided it
#[derive(Args, Debug)]
#[command(after_help = "Without --time-limit a position gets 10 seconds, and much less once two have run out.\n\n\
    List the moves of both sides. To grade the moves of one side alone, use noughts audit moves.\n\n\
    Examples:\n  noughts review a1 b2 c3 c1 a3 a2 b3\n  noughts review 4 1 0 8 --notation index\n  \
    noughts review c3 b2 d3 --size 5x5 -k 4")]
pub struct Review {
    #[command(flatten)]
    game: GameArgs,
    /// How to print the review
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    search: SearchArgs,
}

impl Review {
    pub fn run(self) -> Result<Status> {
        let game = self.game.read()?;
        limits::catch_interrupt()?;
        let (mut solver, mut patience) = (self.search.solver(), Patience::new(DEFAULT_TIME));
        let mut deadline =
            || if self.search.time_limit.is_some() { self.search.deadline() } else { patience.deadline() };
        let progress = Progress::start();
        let review = noughts_core::Review::new(&mut solver, &game, || progress.watch(deadline()));
        progress.finish();
        let mut out = anstream::stdout().lock();
        match self.format {
            TextOrJson::Json => review::write_json(&mut out, &review)?,
            TextOrJson::Text => {
                writeln!(
                    out,
                    "The moves were taken as alternating between the sides, {} first.",
                    game.start().first()
                )?;
                writeln!(out, "{}\n\n{}", grid::heading(game.position()), grid::board(game.position()))?;
                review::write_text(&mut out, &review)?;
            }
        }
        // Freeing a large table takes longer than a limit allows, and the process is about to end.
        std::mem::forget(solver);
        let open = review.lessons().iter().filter(|lesson| lesson.grade().is_none() || lesson.best().is_none()).count();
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
