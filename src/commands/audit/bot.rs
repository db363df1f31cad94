//! `noughts audit bot`.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use noughts_audit::bot::{Audit, Coverage, Sample};
use noughts_core::{Mark, Rules, Size};

use super::ProgramArgs;
use crate::args::{Notation, RulesArgs, SearchArgs, TextOrJson, seconds};
use crate::audit::Watcher;
use crate::audit::bot::{KeptAlive, Report, Restarted};
use crate::output::progress::Progress;
use crate::status::Status;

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
        let (audit, mut solver) = (self.audit()?, self.search.solver());
        let (program, progress) = (self.program.program(self.timeout)?, Progress::start());
        let (numbering, watcher) = (self.notation.map(Into::into), Watcher::new(&progress));
        let findings = if self.keep_alive {
            audit.run(&mut KeptAlive::new(&program, numbering), &mut solver, &watcher)
        } else {
            audit.run(
                &mut Restarted { program: &program, numbering, threads: self.search.threads() },
                &mut solver,
                &watcher,
            )
        };
        let report = Report { findings, command: program.command_line(), keep_alive: self.keep_alive };
        drop(program);
        progress.finish();
        let text = match self.program.format {
            TextOrJson::Text => report.text().to_string(),
            TextOrJson::Json => report.json().to_string(),
        };
        super::conclude(text, report.status(), report.usage_error())
    }

    fn audit(&self) -> Result<Audit> {
        let mut audit = Audit::new(Rules::with_optional_k(self.size, self.rules.k)?);
        audit.first = self.rules.first.unwrap_or(Mark::X);
        audit.time_limit = self.search.time_limit;
        match self.sides {
            Sides::X => audit.sides = vec![Mark::X],
            Sides::O => audit.sides = vec![Mark::O],
            Sides::Both => {}
        }
        audit.coverage = match (self.games, audit.coverage) {
            (Some(games), _) => {
                Coverage::Sample(Sample { seed: self.seed, games: games as usize, duration: Duration::MAX })
            }
            (None, Coverage::Sample(sample)) if !self.exhaustive => {
                Coverage::Sample(Sample { seed: self.seed, ..sample })
            }
            (None, _) => Coverage::EveryLine,
        };
        Ok(audit)
    }
}
