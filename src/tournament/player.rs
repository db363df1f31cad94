//! One thread's copy of a player.

use std::num::NonZeroUsize;
use std::time::Duration;

use noughts_audit::tournament::LevelPlayer;
use noughts_core::{Cell, Game, Solver};

use super::engine::Engine;
use super::entrant::{Entrant, Kind};
use crate::audit::fault::Fault;
use crate::audit::line_bot::{Lifetime, LineBot};
use crate::limits::Deadline;

pub enum Player<'a> {
    /// It has a solver of its own, so that it gains nothing from the other side's thinking.
    Level(&'a LevelPlayer, Box<Solver>, Duration),
    Bot(LineBot<'a>),
    Engine(Engine<'a>),
}

impl<'a> Player<'a> {
    /// A program is started when it first has to move, and again after each forfeit.
    pub fn of(Entrant { kind, conditions, .. }: &'a Entrant) -> Self {
        match kind {
            Kind::Level(level) => Self::Level(level, conditions.search.solver().into(), conditions.thinking_time()),
            Kind::Bot(program) => {
                Self::Bot(LineBot::new(program, Lifetime::KeptAlive, conditions.numbering, NonZeroUsize::MIN))
            }
            Kind::Engine(program) => Self::Engine(Engine::new(program, conditions.thinking_time())),
        }
    }

    pub fn begin_game(&mut self) {
        if let Self::Engine(engine) = self {
            engine.is_in_game = false;
        }
    }

    pub fn choose(&mut self, game: &Game, round: u64) -> Result<Cell, Fault> {
        match self {
            Self::Level(level, solver, time) => {
                let cell = level.choose(round, game.position(), solver, &Deadline::after(Some(*time)));
                Ok(cell.expect("the game is not over"))
            }
            Self::Bot(bot) => bot.ask(game.position()),
            Self::Engine(engine) => engine.choose(game),
        }
    }
}
