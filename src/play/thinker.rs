//! The computer's searches in a game, and what it says of them.

use std::time::{Duration, Instant};

use noughts_core::session::{ReviewBudget, is_too_open};
use noughts_core::{Basis, Game, Monitor, Opponent, Position, Reason, Reply, Review, Solver};

use super::GivenProof;
use crate::args::SearchArgs;
use crate::limits::Deadline;

pub const THINKING_TIME: Duration = Duration::from_secs(1);
/// A review of the game in play gets this many thinking times.
const REVIEW_TIME: u32 = 6;
/// On an open board, where most positions stay unproven, each of them needs its quick search.
const OPEN_REVIEW_TIME: u32 = 30;

/// A solver, and how long it may think about a move.
pub struct Thinker {
    pub solver: Solver,
    pub time: Duration,
    pub proof: Option<GivenProof>,
}

impl Thinker {
    pub fn new(search: &SearchArgs, proof: Option<GivenProof>) -> Self {
        Self { solver: search.solver(), time: search.time_limit.unwrap_or(THINKING_TIME), proof }
    }

    /// `None` if the game is over.
    pub fn reply(&mut self, opponent: Opponent, position: &Position) -> Option<Reply> {
        self.reply_within(opponent, position, &Deadline::after(Some(self.time)))
    }

    pub fn reply_within(&mut self, opponent: Opponent, position: &Position, monitor: &dyn Monitor) -> Option<Reply> {
        match &self.proof {
            Some(proof) => proof.reply(opponent, &mut self.solver, position, monitor),
            None => opponent.reply(&mut self.solver, position, monitor),
        }
    }

    pub fn review(&mut self, game: &Game, monitor: &dyn Monitor) -> Review {
        let times = if is_too_open(game.start()) { OPEN_REVIEW_TIME } else { REVIEW_TIME };
        let (budget, began) = (ReviewBudget::new(self.time.saturating_mul(times)), Instant::now());
        budget.review(&mut self.solver, game, &|| began.elapsed(), monitor)
    }
}

/// What there is to say about a reply: its reason, and whether time ran out. It may be nothing.
pub fn remark(reply: &Reply) -> String {
    let lesson = reply.lesson();
    let is_quiet = lesson.step().makes().or(lesson.step().blocks()).is_none();
    match (lesson.reason(), reply.basis()) {
        (_, Basis::Strategy) if lesson.after().outcome().is_none() => {
            let name = lesson.position().rules().move_name(reply.cell()).capitalised();
            format!("{name} follows the proof, so it does not lose.")
        }
        (Reason::Unproven, Basis::OutOfTime) if is_quiet => {
            let name = lesson.position().rules().move_name(reply.cell()).capitalised();
            format!("{name} looks promising, but is unproven.")
        }
        (Reason::Unproven, _) if is_quiet => String::new(),
        (_, Basis::OutOfTime) if lesson.after().outcome().is_some() => {
            format!("{} That it is the best move is unproven.", lesson.headline())
        }
        (_, Basis::OutOfTime) => format!("{} The move is unproven.", lesson.headline()),
        _ => lesson.headline(),
    }
}
