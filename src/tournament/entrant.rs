//! Who takes part in a match, and on what terms.

use std::ffi::OsString;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use noughts_audit::tournament::LevelPlayer;
use noughts_core::notation::{Numbering, quote};
use noughts_core::{Level, Mark, Position, Variant};

use crate::args::SearchArgs;
use crate::audit::program::{Failure, Program};
use crate::play::THINKING_TIME;

const ENGINE_PREFIX: &str = "gomocup:";
/// How far a program may overrun the time of a move, as when the machine is busy.
const MARGIN: Duration = Duration::from_secs(1);
/// What a bot has where no time is stated, which it could not be told of. A plain minimax in Python needs it.
const UNHURRIED: Duration = Duration::from_secs(60);
/// Added to the time of a program's first answer, for it to load.
const START_UP: Duration = Duration::from_secs(10);

/// `NAME=PLAYER`.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    player: Named,
}

#[derive(Clone, Debug)]
enum Named {
    Level(Level),
    Bot(Vec<OsString>),
    Engine(Vec<OsString>),
}

impl Entry {
    pub fn is_level(&self) -> bool {
        matches!(self.player, Named::Level(_))
    }
}

impl FromStr for Entry {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A name is never empty, so it may begin with the sign.
        let sign = text.match_indices('=').map(|(at, _)| at).find(|&at| at > 0);
        let (name, player) = sign.map_or((text, text), |at| (&text[..at], text[at + 1..].trim_start()));
        let words = |command: &str| match shlex::split(command) {
            None => Err("a quote in the command is not closed"),
            Some(words) if words.is_empty() => Err("give a level or a command, such as mine='python3 bot.py'"),
            Some(words) => Ok(words.into_iter().map(OsString::from).collect()),
        };
        let player = match (player.parse(), player.strip_prefix(ENGINE_PREFIX)) {
            (Ok(level), _) => Named::Level(level),
            (_, Some(command)) => Named::Engine(words(command)?),
            (_, None) => Named::Bot(words(player)?),
        };
        Ok(Self { name: name.to_owned(), player })
    }
}

/// What all players are held to.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub start: Position,
    /// The share of one copy of one player.
    pub search: SearchArgs,
    pub timeout: Option<Duration>,
    pub numbering: Option<Numbering>,
}

impl Conditions {
    /// How long a level thinks, and an engine is told to.
    pub fn thinking_time(&self) -> Duration {
        let usual = self.timeout.map_or(THINKING_TIME, |timeout| THINKING_TIME.min(timeout / 2));
        self.search.time_limit.unwrap_or(usual)
    }

    /// `usual` is the timeout if no time is stated.
    fn program(&self, command: &[OsString], usual: Duration) -> Result<Program> {
        let allowed = self.search.time_limit.map_or(usual, |limit| limit.saturating_add(MARGIN));
        let program = match self.timeout {
            Some(timeout) => Program::new(command, timeout),
            None => Program::new(command, allowed).with_start_up(START_UP),
        };
        // A mistyped command would lose every game, and raise the others' ratings.
        if let Err(Failure::NotStarted(message)) = program.start() {
            let levels = if command.len() == 1 { ", or use easy, medium, hard or perfect" } else { "" };
            bail!("{message}{levels}");
        }
        Ok(program)
    }
}

/// A player that is ready to be copied for each thread.
pub struct Entrant {
    pub name: String,
    pub(super) kind: Kind,
    pub(super) conditions: Conditions,
}

pub(super) enum Kind {
    Level(LevelPlayer),
    Bot(Program),
    Engine(Program),
}

impl Entrant {
    pub fn new(entry: &Entry, conditions: Conditions, seed: u64) -> Result<Self> {
        let kind = || match &entry.player {
            Named::Level(level) => Ok(Kind::Level(LevelPlayer::new(*level, seed))),
            Named::Bot(command) => conditions.program(command, UNHURRIED).map(Kind::Bot),
            Named::Engine(command) => {
                let (rules, first) = (conditions.start.rules(), conditions.start.first());
                ensure!(
                    rules.k() == 5 && !rules.is_by_column(),
                    "a Gomocup engine plays only five in a row without gravity, and this match is on {rules}"
                );
                ensure!(
                    rules.variant() != Variant::Renju || first == Mark::X,
                    "a Gomocup engine takes whoever starts for black; under renju, leave out --first"
                );
                conditions.program(command, THINKING_TIME + MARGIN).map(Kind::Engine)
            }
        };
        let kind = kind().map_err(|error| error.context(format!("player {}", quote(&entry.name))))?;
        Ok(Self { name: entry.name.clone(), kind, conditions })
    }
}
