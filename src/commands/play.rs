//! `noughts play`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use noughts_core::session::Seats;
use noughts_core::{Level, Mark, Position, Preset, Size};

use crate::args::{RulesArgs, SearchArgs};
use crate::play::{
    self, GivenProof, Series, Thinker, classic, ensure_same_game, level_parser, plain, seats_parser, seed_or_random,
};
use crate::status::Status;
use crate::{input, tui};

/// Play against the computer or a friend; this is what a bare `noughts` does
#[derive(Args, Debug)]
#[command(after_help = "The computer thinks for at most 1 second a move, unless --time-limit says otherwise.\n\n\
    Examples:\n  noughts\n  noughts 9x9 --level medium\n  noughts --rules connect4\n  noughts X../.O./..X --as o --plain")]
pub struct Play {
    /// A size, such as 7x7, or a board to play on from, such as XO./.X./... [default: 3x3, or that of --proof or --rules]
    board: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Your side, or both for two people [default: the side to move, or the loser of --proof]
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
    /// Follow this proof's strategy wherever it covers the position; it is verified first
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Play {
    pub fn run(self) -> Result<Status> {
        let proof = play::proof(self.proof.as_deref(), self.level, self.search, &mut |proven| {
            ensure_same_game(proven.rules(), self.start(Some(proven))?.rules())
        })?;
        let start = self.start(proof.as_ref().map(GivenProof::start))?;
        if let Some(proof) = &proof {
            let proven = proof.start();
            ensure!(proof.is_about(&start), "the proof is for {proven}, which this game can't reach; give that board");
        }
        let mover =
            start.to_move().with_context(|| format!("the game {start} is over; give a board with a move left"))?;
        let seed = seed_or_random(self.seed);
        let winner = proof.as_ref().and_then(|proof| {
            let is_swapped = proof.start().first() != start.first();
            proof.winner().map(|winner| if is_swapped { winner.other() } else { winner })
        });
        let seats = self.seats.unwrap_or(Seats::only(winner.map_or(mover, Mark::other)));
        let (series, thinker) = (Series::new(start, seats, self.level, seed), Thinker::new(&self.search, proof));
        if self.classic {
            classic::run(start, self.level, seed, thinker)?;
        } else if self.plain || !has_screen() {
            plain::run(series, thinker)?;
        } else {
            tui::run(series, thinker)?;
        }
        Ok(Status::Done)
    }

    /// Where the game starts. `proven` is the position of a proof.
    fn start(&self, proven: Option<&Position>) -> Result<Position> {
        match (&self.board, proven) {
            (Some(board), _) => input::position(board, self.rules),
            (None, Some(proven)) if self.rules.first.or(self.rules.turn).is_none() => {
                Ok(Position::set_up(*proven.board(), self.rules.on(proven.size())?, proven.turn())?)
            }
            (None, Some(proven)) => input::position(&proven.to_string(), self.rules),
            (None, None) => input::position(
                &self.rules.preset.and_then(Preset::size).unwrap_or(Size::CLASSIC).to_string(),
                self.rules,
            ),
        }
    }
}

fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
