//! `noughts match`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use noughts_audit::tournament::{Openings, Schedule};
use noughts_core::notation::{Numbering, Reader, quote};
use noughts_core::{Game, Position, Preset};

use super::conclude;
use crate::args::{Format, SearchArgs, StartArgs, numbering_parser, seconds};
use crate::audit::program;
use crate::input::text::Text;
use crate::input::{self, FieldArgs, Records, Wanted};
use crate::output::progress::Progress;
use crate::pipeline::Batches;
use crate::status::Status;
use crate::tournament::table::Table;
use crate::tournament::{self, Conditions, Entrant, Entry, SavedGames};

const MOST_PLAYERS: usize = 256;

/// Play a round robin of levels, bots and Gomocup engines, and rate them
#[derive(Args, Debug)]
#[command(
    after_help = "A player is a level (easy, medium, hard or perfect), a command that speaks as noughts bot does, \
    or gomocup:COMMAND. Commands are started without a shell, and are not sandboxed.\n\n\
    --threads games are played at once. --time-limit is the time for a move, 1 second by default. A crash, an illegal \
    move or a late one forfeits that game.\n\n\
    Examples:\n  noughts match 3x3 --player mine='python3 bot.py' --player medium --player perfect --games 100\n  \
    noughts match 15x15 --player new=gomocup:./new --player old=gomocup:./old --time-limit 0.1 -o games.jsonl"
)]
pub struct Match {
    #[command(flatten)]
    start: StartArgs,
    /// One who takes part; repeat it for each. A level needs no name
    #[arg(long = "player", value_name = "NAME=PLAYER", required = true, allow_hyphen_values = true)]
    players: Vec<Entry>,
    /// How many games each pair plays, with the sides swapped after each
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Chooses the openings, and the levels' moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many random moves an opening has [default: 1 on 3x3, 2 on up to 36 cells, and else 4]
    #[arg(long, value_name = "N")]
    opening_moves: Option<usize>,
    /// Take the openings from a file of games, in order
    #[arg(long, value_name = "FILE", conflicts_with = "opening_moves")]
    openings: Option<PathBuf>,
    /// When a program's move is late [default: a second after --time-limit; without that, 60 for a bot]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How numbers name a cell, for bots that print numbers
    #[arg(long, value_parser = numbering_parser())]
    notation: Option<Numbering>,
    /// Add the games to this file, which noughts review reads
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to print the table
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

impl Match {
    pub fn run(self) -> Result<Status> {
        self.check()?;
        let (rules, first) = self.start.game()?;
        let start = Position::start(rules, first);
        let schedule = Schedule::new(self.players.len(), self.games, self.openings(start)?);
        let (planned, threads) = (schedule.games(), self.search.with_threads_at_most(schedule.games()).threads());
        program::supervise()?;
        let entrants = self.entrants(start, threads.get())?;
        let names = || self.players.iter().map(|entry| entry.name.clone()).collect();
        let saved = self.output.as_deref().map(|path| SavedGames::open(path, names())).transpose()?;
        let progress = Progress::start();
        let _stage = progress.stage("games", planned as usize);
        let ledger = tournament::play(&entrants, schedule, threads, saved, &progress);
        progress.finish();
        let ledger = ledger?;
        let table = Table::new(&entrants, &ledger);
        let report = match self.format {
            Format::Text => table.text(&start, planned),
            Format::Json => table.json(),
            Format::Csv => table.csv(),
        };
        let status = conclude(report, if ledger.games == planned { Status::Done } else { Status::Limit }, None)?;
        ledger.saving.map(|()| status)
    }

    fn check(&self) -> Result<()> {
        ensure!(self.players.len() >= 2, "a match needs two players or more; add another --player");
        ensure!(self.players.len() <= MOST_PLAYERS, "a match has at most {MOST_PLAYERS} players");
        let mut names = HashSet::new();
        if let Some(twin) = self.players.iter().find(|entry| !names.insert(&entry.name)) {
            bail!("two players are called {}; give each its own name, as in --player second=easy", quote(&twin.name));
        }
        ensure!(
            self.timeout.zip(self.search.time_limit).is_none_or(|(timeout, limit)| timeout >= limit),
            "--timeout is less than --time-limit, so an engine that uses its time would be late; raise --timeout"
        );
        ensure!(self.output.as_deref() != Some(Path::new("-")), "the table goes to standard output; give -o a file");
        Ok(())
    }

    fn entrants(&self, start: Position, threads: usize) -> Result<Vec<Entrant>> {
        let copies = threads * self.players.iter().filter(|entry| entry.is_level()).count().max(1);
        let search = self.search.on_one_thread().with_memory_at_most((self.search.memory_mib() / copies) as u64);
        let conditions = Conditions { start, search, timeout: self.timeout, numbering: self.notation };
        let mut seeds = fastrand::Rng::with_seed(self.seed);
        self.players.iter().map(|entry| Entrant::new(entry, conditions, seeds.u64(..))).collect()
    }

    fn openings(&self, start: Position) -> Result<Openings> {
        let usual = match start.size().area() {
            ..=9 => 1,
            10..=36 => 2,
            _ => 4,
        };
        match &self.openings {
            None => Ok(Openings::seeded(start, self.opening_moves.unwrap_or(usual), self.seed)),
            Some(path) => read_openings(path, start).with_context(|| format!("the openings in {path:?}")),
        }
    }
}

fn read_openings(path: &Path, start: Position) -> Result<Openings> {
    let rules = start.rules();
    let reader = Reader::new().size(Some(rules.size())).k(Some(rules.k())).rules(Some(Preset::Of(rules.variant())));
    let (reader, mut entries) = (reader.first(Some(start.first())).game_a_line(Some(true)), Vec::new());
    Records::of(Text::open(path)?, reader, &FieldArgs::default(), Wanted::Games).each(&mut |batch| {
        entries.extend(batch);
        true
    })?;
    let opening = |input::Entry { line, record, .. }| -> Result<Game> {
        let record = record.map_err(|message| anyhow!("line {line}: {message}"))?;
        let game = record.game().filter(|game| *game.start() == start);
        let game = game.with_context(|| format!("line {line}: list the moves from the empty board"))?;
        ensure!(game.position().outcome().is_none(), "line {line}: that game is over; give only its first moves");
        Ok(game.clone())
    };
    Openings::listed(entries.into_iter().map(opening).collect::<Result<_>>()?).context("there are none")
}
