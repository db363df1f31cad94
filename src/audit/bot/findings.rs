//! What an audit of a bot found, and the verdict that follows.

use std::collections::BTreeMap;

use noughts_core::{Cell, Grade, Lesson, Mark, Outcome, Position, Value};

use super::player::Breakdown;
use super::route::{Route, Turn};
use crate::status::Status;

/// A move that is not best, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// It turns a draw or a win into a loss.
    LosingMove,
    /// It turns a win into a draw.
    MissedWin,
    SlowWin,
    /// The position was lost already, but could have lasted longer.
    HastyLoss,
}

impl Flaw {
    pub fn of(grade: Grade, mover: Mark, after: Value) -> Option<Self> {
        let loses = after.outcome() == Some(Outcome::Win(mover.other()));
        match grade {
            Grade::Best => None,
            Grade::Blunder => Some(if loses { Self::LosingMove } else { Self::MissedWin }),
            Grade::Inaccurate => Some(if loses { Self::HastyLoss } else { Self::SlowWin }),
        }
    }
}

/// What is proven about the bot's moves in one game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conduct {
    /// At some turn it had a draw or a win.
    pub could_hold: bool,
    pub losing_moves: u32,
}

impl Conduct {
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { could_hold: self.could_hold || other.could_hold, losing_moves: self.losing_moves + other.losing_moves }
    }

    /// Lower makes a better example: the bot is to blame, and no losing move goes unpunished.
    pub fn murkiness(self) -> (bool, u32) {
        (!self.could_hold, self.losing_moves)
    }
}

pub struct Flaws {
    pub count: u64,
    /// The one that comes earliest in its game.
    pub earliest: Turn,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    pub fn games(self) -> u64 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }
}

/// How much of the game was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    EveryLine,
    Sample { seed: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Perfect,
    Unbeatable,
    Beatable,
    Broken,
    Inconclusive,
}

/// Two answers to one question.
pub struct Variation {
    pub position: Position,
    pub cells: [Cell; 2],
}

pub struct Findings {
    pub start: Position,
    pub command: String,
    pub keep_alive: bool,
    pub coverage: Coverage,
    /// Whether a breakdown or Ctrl-C ended the audit early.
    pub cut_short: bool,
    /// The finished games on each side that the bot was to play.
    pub results: BTreeMap<Mark, Results>,
    pub positions: u64,
    pub asked_again: u64,
    pub best: u64,
    pub ungraded: u64,
    pub flaws: BTreeMap<Flaw, Flaws>,
    pub variation: Option<Variation>,
    pub breakdown: Option<(Route, Breakdown)>,
    /// A shortest lost game: if there is one in which the bot could hold, then such a one.
    pub loss: Option<(Route, Conduct)>,
    pub example: Option<Example>,
}

/// The game that the report shows, with its faulty move if that is proven.
pub struct Example {
    pub route: Route,
    pub mistake: Option<Lesson>,
    /// The number of the first move at which the bot is proven to have been lost already.
    pub lost_by: Option<usize>,
}

impl Findings {
    pub fn verdict(&self) -> Verdict {
        let is_complete = self.coverage == Coverage::EveryLine && !self.cut_short && self.ungraded == 0;
        if self.breakdown.is_some() {
            Verdict::Broken
        } else if self.loss.as_ref().is_some_and(|(_, conduct)| conduct.could_hold)
            || self.flaws.contains_key(&Flaw::LosingMove)
        {
            Verdict::Beatable
        } else if !is_complete || self.variation.is_some() {
            Verdict::Inconclusive
        } else if self.flaws.is_empty() {
            Verdict::Perfect
        } else {
            Verdict::Unbeatable
        }
    }

    pub fn status(&self) -> Status {
        match self.verdict() {
            Verdict::Perfect | Verdict::Unbeatable => Status::Done,
            Verdict::Beatable | Verdict::Broken => Status::Fault,
            Verdict::Inconclusive => Status::Limit,
        }
    }

    pub fn total(&self) -> Results {
        let sum = |part: fn(&Results) -> u64| self.results.values().map(part).fold(0, u64::saturating_add);
        Results { wins: sum(|it| it.wins), draws: sum(|it| it.draws), losses: sum(|it| it.losses) }
    }

    pub fn count(&self, flaw: Flaw) -> u64 {
        self.flaws.get(&flaw).map_or(0, |flaws| flaws.count)
    }

    /// Counts `games` finished games that end as this one does.
    pub fn count_games(&mut self, route: &Route, games: u64) {
        let results = self.results.entry(route.bot()).or_default();
        let count = match route.position().outcome() {
            Some(Outcome::Win(winner)) if winner == route.bot() => &mut results.wins,
            Some(Outcome::Win(_)) => &mut results.losses,
            _ => &mut results.draws,
        };
        *count = count.saturating_add(games);
    }

    /// Keeps a game if the bot lost it, and it makes the best example so far.
    pub fn keep_if_lost(&mut self, route: &Route, conduct: Conduct) {
        let rank = |route: &Route, conduct: Conduct| (!conduct.could_hold, route.moves().len(), conduct.murkiness());
        if route.is_lost() && self.loss.as_ref().is_none_or(|(other, its)| rank(route, conduct) < rank(other, *its)) {
            self.loss = Some((route.clone(), conduct));
        }
    }

    pub fn count_flaw(&mut self, flaw: Flaw, turn: &Turn) {
        let flaws = self.flaws.entry(flaw).or_insert_with(|| Flaws { count: 0, earliest: turn.clone() });
        flaws.count += 1;
        if turn.route.moves().len() < flaws.earliest.route.moves().len() {
            flaws.earliest = turn.clone();
        }
    }
}
