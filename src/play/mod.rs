//! Games against the computer: what the dialogues, the bot and the full-screen game share.

pub mod classic;
mod lines;
mod patience;
pub mod plain;
mod sitting;

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use lines::Lines;
use noughts_core::{Basis, Level, Opponent, Position, Reason, Reply, Solver};
pub use patience::Patience;
pub use sitting::{Seats, Sitting};

use crate::args::SearchArgs;
use crate::limits::Deadline;

const THINKING_TIME: Duration = Duration::from_secs(1);

/// Reads `--level`, and lists the levels in help and completions.
pub fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.as_str())).try_map(|name| name.parse::<Level>())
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
}

/// What there is to say about a reply: its reason, and whether time ran out. It may be nothing.
pub fn remark(reply: &Reply) -> String {
    let lesson = reply.lesson();
    match (lesson.reason(), reply.basis()) {
        (Reason::Unproven, Basis::OutOfTime) => format!("{} looks promising, but is unproven.", reply.cell()),
        (Reason::Unproven, _) => String::new(),
        (_, Basis::OutOfTime) if lesson.after().outcome().is_some() => {
            format!("{} That it is the best move is unproven.", lesson.headline())
        }
        (_, Basis::OutOfTime) => format!("{} The move is unproven.", lesson.headline()),
        _ => lesson.headline(),
    }
}
