//! Games against the computer: what the dialogues, the bot and the full-screen game share.

pub mod classic;
mod lines;
pub mod plain;
mod series;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use lines::Lines;
use noughts_core::session::{ReviewBudget, Seats};
use noughts_core::{Basis, Cell, Game, Level, Monitor, Opponent, Position, Reason, Reply, Review, Size, Solver};
pub use series::Series;

use crate::args::SearchArgs;
use crate::limits::Deadline;

pub const THINKING_TIME: Duration = Duration::from_secs(1);
/// A review of the game in play gets this many thinking times.
const REVIEW_TIME: u32 = 6;

/// Reads `--level`, and lists the levels in help and completions.
pub fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.as_str())).try_map(|name| name.parse::<Level>())
}

/// Reads `--as`, and lists the choices likewise.
pub fn seats_parser() -> impl TypedValueParser<Value = Seats> {
    PossibleValuesParser::new(Seats::ALL.map(Seats::as_str)).try_map(|name| name.parse::<Seats>())
}

/// The value of `--seed`, or a new seed for each run.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

pub fn centre(size: Size) -> Cell {
    Cell::new(size.width() / 2, size.height() / 2).unwrap_or(size.last_cell())
}

/// A solver, and how long it may think about a move.
pub struct Thinker {
    pub solver: Solver,
    pub time: Duration,
}

impl Thinker {
    pub fn new(search: &SearchArgs) -> Self {
        Self { solver: search.solver(), time: search.time_limit.unwrap_or(THINKING_TIME) }
    }

    /// `None` if the game is over.
    pub fn reply(&mut self, opponent: Opponent, position: &Position) -> Option<Reply> {
        opponent.reply(&mut self.solver, position, &Deadline::after(Some(self.time)))
    }

    pub fn review(&mut self, game: &Game, monitor: &dyn Monitor) -> Review {
        let (budget, began) = (ReviewBudget::new(self.time.saturating_mul(REVIEW_TIME)), Instant::now());
        budget.review(&mut self.solver, game, &|| began.elapsed(), monitor)
    }
}

/// What there is to say about a reply: its reason, and whether time ran out. It may be nothing.
pub fn remark(reply: &Reply) -> String {
    let lesson = reply.lesson();
    let is_quiet = lesson.step().makes().or(lesson.step().blocks()).is_none();
    match (lesson.reason(), reply.basis()) {
        (Reason::Unproven, Basis::OutOfTime) if is_quiet => {
            format!("{} looks promising, but is unproven.", reply.cell())
        }
        (Reason::Unproven, _) if is_quiet => String::new(),
        (_, Basis::OutOfTime) if lesson.after().outcome().is_some() => {
            format!("{} That it is the best move is unproven.", lesson.headline())
        }
        (_, Basis::OutOfTime) => format!("{} The move is unproven.", lesson.headline()),
        _ => lesson.headline(),
    }
}
