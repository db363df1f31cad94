//! `noughts audit bot`.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use noughts_core::{Mark, Position, Rules, Size};

use super::ProgramArgs;
use crate::args::{Notation, RulesArgs, SearchArgs, TextOrJson, seconds};
use crate::audit::bot::{self, Mode, Player, Sample};
use crate::output::progress::Progress;
use crate::status::Status;

/// Up to this many cells, every line of play takes some thousands of questions.
const WALKED_CELLS: usize = 12;
const SAMPLE_GAMES: usize = 100;
const SAMPLE_DURATION: Duration = Duration::from_secs(20);
const SAMPLE_TIME_LIMIT: Duration = Duration::from_secs(1);

/// Play every line of play against a bot, and show the move that loses
#[derive(Args, Debug)]
#[command(override_usage = "noughts audit bot [OPTIONS] -- <COMMAND>...")]
#[command(after_help = "The bot reads a board and the mark to play (X../.O./... X), and prints a cell (c3). \
    It is started without a shell, --threads copies at a time. It is not sandboxed.\n\n\
    A board of over 12 cells gets a sample: 100 games or 20 seconds, with a --time-limit of 1.\n\n\
    Examples:\n  noughts audit bot -- python3 bot.py\n  noughts audit bot --keep-alive --as o -- java Bot")]
pub struct Bot {
    /// The size of the board
    #[arg(long, value_name = "WxH", default_value_t = Size::CLASSIC)]
    size: Size,
    #[command(flatten)]
    rules: RulesArgs,
    /// The side that the bot plays
    #[arg(long = "as", value_enum, value_name = "SIDE", ignore_case = true, default_value_t)]
    sides: Sides,
    /// Keep one process for all questions, which is faster; it must flush each move
    #[arg(long)]
    keep_alive: bool,
    /// How long the bot may take for one move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    timeout: Duration,
    /// How the bot's numbers name a cell, if it prints numbers
    #[arg(long, value_enum)]
    notation: Option<Notation>,
    /// Play this many seeded games, however long they take
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Chooses the games of a sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play every line of play, however large the board
    #[arg(long, conflicts_with = "games")]
    exhaustive: bool,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(ValueEnum, Clone, Copy, Debug, Default)]
enum Sides {
    X,
    O,
    #[default]
    Both,
}

impl Bot {
    pub fn run(self) -> Result<Status> {
        let rules = Rules::with_optional_k(self.size, self.rules.k)?;
        let start = Position::start(rules, self.rules.first.unwrap_or(Mark::X));
        let sides: &[Mark] = match self.sides {
            Sides::X => &[Mark::X],
            Sides::O => &[Mark::O],
            Sides::Both => &[Mark::X, Mark::O],
        };
        let (sample, mut search) = (self.sample(), self.search);
        search.time_limit = search.time_limit.or(sample.map(|_| SAMPLE_TIME_LIMIT));
        let (program, progress) = (self.program.program(self.timeout)?, Progress::start());
        let mode = if self.keep_alive { Mode::KeepAlive(None) } else { Mode::Restart(search.threads()) };
        let player = Player { program: &program, numbering: self.notation.map(Into::into), mode };
        let findings = bot::audit(player, start, sides, sample, search, &progress);
        drop(program);
        progress.finish();
        let report = match self.program.format {
            TextOrJson::Text => findings.text().to_string(),
            TextOrJson::Json => findings.json().to_string(),
        };
        super::conclude(report, findings.status(), findings.usage_error())
    }

    fn sample(&self) -> Option<Sample> {
        match self.games {
            Some(games) => Some(Sample { seed: self.seed, games: games as usize, duration: Duration::MAX }),
            None if self.exhaustive || self.size.area() <= WALKED_CELLS => None,
            None => Some(Sample { seed: self.seed, games: SAMPLE_GAMES, duration: SAMPLE_DURATION }),
        }
    }
}
