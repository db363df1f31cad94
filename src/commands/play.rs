//! `noughts play`.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use clap::Args;
use noughts_core::session::Seats;
use noughts_core::{Level, Preset, Size};

use crate::args::{RulesArgs, SearchArgs};
use crate::play::{Series, Thinker, classic, level_parser, plain, seats_parser, seed_or_random};
use crate::status::Status;
use crate::{input, tui};

/// Play against the computer or a friend; this is what a bare `noughts` does
#[derive(Args, Debug)]
#[command(after_help = "The computer thinks for at most 1 second a move, unless --time-limit says otherwise.\n\n\
    Examples:\n  noughts\n  noughts 9x9 --level medium\n  noughts --rules connect4\n  noughts X../.O./..X --as o --plain")]
pub struct Play {
    /// A size, such as 7x7, or a board to play on from, such as XO./.X./... [default: 3x3, or the board of --rules]
    board: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Your side, or both for two people [default: the side to move]
    #[arg(long = "as", value_parser = seats_parser(), value_name = "SIDE", ignore_case = true)]
    seats: Option<Seats>,
    /// How well the computer plays
    #[arg(long, value_parser = level_parser(), ignore_case = true, default_value_t)]
    level: Level,
    /// Makes the computer's choices repeatable [default: a new one each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A line dialogue instead of the full screen, as when piped
    #[arg(long)]
    plain: bool,
    /// The course exercise's dialogue: 1 or 0 for who starts, then x and y
    #[arg(long, conflicts_with = "seats")]
    classic: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Play {
    pub fn run(self) -> Result<Status> {
        let usual = self.rules.preset.and_then(Preset::size).unwrap_or(Size::CLASSIC);
        let start = input::position(&self.board.unwrap_or_else(|| usual.to_string()), self.rules)?;
        let mover =
            start.to_move().with_context(|| format!("the game {start} is over; give a board with a move left"))?;
        let seed = seed_or_random(self.seed);
        let thinker = Thinker::new(&self.search);
        let series = Series::new(start, self.seats.unwrap_or(Seats::only(mover)), self.level, seed);
        if self.classic {
            classic::run(start, self.level, seed, thinker)?;
        } else if self.plain || !has_screen() {
            plain::run(series, thinker)?;
        } else {
            tui::run(series, thinker)?;
        }
        Ok(Status::Done)
    }
}

fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
