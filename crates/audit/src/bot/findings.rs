//! What an audit of a bot found, and the verdict that follows.

use std::collections::BTreeMap;

use noughts_core::{Cell, Grade, Lesson, Mark, Outcome, Position, Value};

use super::path::{GamePath, Turn};
use super::{Audit, Coverage};

/// A move that is not best, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// It turns a draw or a win into a loss.
    LosingMove,
    /// It turns a win into a draw.
    MissedWin,
    /// It still wins, but not as soon as it could.
    SlowWin,
    /// The position was lost already, but could have lasted longer.
    HastyLoss,
}

impl Flaw {
    pub(super) fn of(grade: Grade, mover: Mark, after: Value) -> Option<Self> {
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
pub struct MistakeSummary {
    /// At some turn it had a draw or a win.
    pub could_hold: bool,
    pub losing_moves: u32,
}

impl MistakeSummary {
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { could_hold: self.could_hold || other.could_hold, losing_moves: self.losing_moves + other.losing_moves }
    }

    /// Lower makes a better example: the bot is to blame, and no losing move goes unpunished.
    pub fn example_rank(self) -> (bool, u32) {
        (!self.could_hold, self.losing_moves)
    }
}

#[derive(Clone, Debug)]
pub struct Flaws {
    pub count: u64,
    /// The one that comes earliest in its game.
    pub earliest: Turn,
}

/// Finished games, from the bot's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// The games that it won.
    pub wins: u64,
    /// The games that nobody won.
    pub draws: u64,
    /// The games that it lost.
    pub losses: u64,
}

impl Results {
    /// All of the games.
    pub fn games(self) -> u64 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }
}

/// What the findings prove about a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every move was best.
    Perfect,
    /// It never turns a draw or a win into a loss, but some moves are not best.
    Unbeatable,
    /// It turns a draw or a win into a loss.
    Beatable,
    /// It gave no legal move in some position.
    Broken,
    /// No losing move was found, but not every line of play was covered.
    Inconclusive,
}

impl Verdict {
    /// Its name in lower case.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Perfect => "perfect",
            Self::Unbeatable => "unbeatable",
            Self::Beatable => "beatable",
            Self::Broken => "broken",
            Self::Inconclusive => "inconclusive",
        }
    }
}

/// Two answers to one question.
#[derive(Clone, Debug)]
pub struct Variation {
    /// The game up to the question.
    pub path: GamePath,
    /// The first answer, and the later one.
    pub cells: [Cell; 2],
}

/// The question to which a bot gave no legal move.
#[derive(Clone, Debug)]
pub struct Breakdown<F> {
    /// The game up to the question.
    pub path: GamePath,
    /// What the bot did instead.
    pub fault: F,
}

/// The game that shows the gravest flaw.
#[derive(Clone, Debug)]
pub struct Example {
    /// A lost game, or a game up to the faulty move.
    pub path: GamePath,
    /// The faulty move, if one is proven.
    pub mistake: Option<Lesson>,
    /// The number of the first move at which the bot is proven to have been lost already.
    pub lost_by: Option<usize>,
}

/// What an audit found. `F` is the bot's [`Fault`](super::Bot::Fault).
#[derive(Clone, Debug)]
pub struct BotFindings<F> {
    /// Where every game began.
    pub start: Position,
    /// Which games were to be played.
    pub(super) coverage: Coverage,
    /// Whether a breakdown or the observer ended the audit early.
    pub cut_short: bool,
    /// The finished games on each side that the bot was to play.
    pub results: BTreeMap<Mark, Results>,
    /// How many different positions the bot answered.
    pub positions: u64,
    /// How many repeated questions it answered.
    pub asked_again: u64,
    /// How many of its different answers were best moves.
    pub best: u64,
    /// How many had no proven grade when time ran out.
    pub ungraded: u64,
    /// The first question that got two different answers.
    pub variation: Option<Variation>,
    /// Whether the bot chooses who starts, so that it has games which were not played.
    pub picks_starter: bool,
    /// Whether these are the findings of a second audit, one question at a time, whose verdict differs from the first.
    pub ran_alone: bool,
    /// The fault that ended the audit.
    pub breakdown: Option<Breakdown<F>>,
    /// The gravest flaw among its legal moves, also when it broke down later.
    pub example: Option<Example>,
    /// Whether a bot that varies had more games than could be played.
    pub(super) has_open_lines: bool,
    pub(super) flaws: BTreeMap<Flaw, Flaws>,
    /// A shortest lost game: if there is one in which the bot could hold, then such a one.
    pub(super) loss: Option<(GamePath, MistakeSummary)>,
}

impl<F> BotFindings<F> {
    pub(super) fn new(audit: &Audit, coverage: Coverage) -> Self {
        Self {
            start: Position::start(audit.rules, audit.first),
            coverage,
            cut_short: false,
            results: audit.sides.iter().map(|&side| (side, Results::default())).collect(),
            positions: 0,
            asked_again: 0,
            best: 0,
            ungraded: 0,
            variation: None,
            picks_starter: false,
            ran_alone: false,
            breakdown: None,
            example: None,
            has_open_lines: false,
            flaws: BTreeMap::new(),
            loss: None,
        }
    }

    /// What all of this proves.
    pub fn verdict(&self) -> Verdict {
        let is_complete = self.is_exhaustive() && self.ungraded == 0;
        if self.breakdown.is_some() {
            Verdict::Broken
        } else if self.is_beatable() {
            Verdict::Beatable
        } else if !is_complete || self.variation.is_some() || self.picks_starter {
            Verdict::Inconclusive
        } else if self.flaws.is_empty() {
            Verdict::Perfect
        } else {
            Verdict::Unbeatable
        }
    }

    /// Whether the bot is proven to turn a draw or a win into a loss, whether or not it also broke down.
    pub fn is_beatable(&self) -> bool {
        self.loss.as_ref().is_some_and(|(_, mistakes)| mistakes.could_hold) || self.count(Flaw::LosingMove) > 0
    }

    /// Whether every reply to the bot's first answers was tried.
    pub fn is_exhaustive(&self) -> bool {
        self.coverage == Coverage::EveryLine && !self.cut_short && !self.has_open_lines
    }

    /// The seed of the games, if only a sample was played.
    pub fn seed(&self) -> Option<u64> {
        if let Coverage::Sample(sample) = self.coverage { Some(sample.seed) } else { None }
    }

    /// Whether the bot answered, and each answer is proven to be a best move. One that varies may still do so.
    pub fn all_best(&self) -> bool {
        self.best > 0 && self.ungraded == 0 && self.flaws.is_empty() && self.breakdown.is_none()
    }

    /// The finished games of both sides.
    pub fn total(&self) -> Results {
        let sum = |part: fn(&Results) -> u64| self.results.values().map(part).fold(0, u64::saturating_add);
        Results { wins: sum(|it| it.wins), draws: sum(|it| it.draws), losses: sum(|it| it.losses) }
    }

    /// How many of the bot's different answers have a flaw.
    pub fn count(&self, flaw: Flaw) -> u64 {
        self.flaws.get(&flaw).map_or(0, |flaws| flaws.count)
    }

    /// Counts `games` finished games that end as this one does.
    pub(super) fn count_games(&mut self, path: &GamePath, games: u64) {
        let results = self.results.entry(path.bot()).or_default();
        let count = match path.position().outcome() {
            Some(Outcome::Win(winner)) if winner == path.bot() => &mut results.wins,
            Some(Outcome::Win(_)) => &mut results.losses,
            _ => &mut results.draws,
        };
        *count = count.saturating_add(games);
    }

    /// Keeps a game if the bot lost it, and it makes the best example so far.
    pub(super) fn keep_if_lost(&mut self, path: &GamePath, mistakes: MistakeSummary) {
        let rank = |path: &GamePath, mistakes: MistakeSummary| {
            (!mistakes.could_hold, path.moves().len(), mistakes.example_rank())
        };
        if path.is_lost() && self.loss.as_ref().is_none_or(|(other, its)| rank(path, mistakes) < rank(other, *its)) {
            self.loss = Some((path.clone(), mistakes));
        }
    }

    /// Counts a repeated question, given its first answer and its latest.
    pub(super) fn count_repeat(&mut self, path: &GamePath, cells: [Cell; 2]) {
        self.asked_again += 1;
        if cells[0] != cells[1] {
            self.variation.get_or_insert_with(|| Variation { path: path.clone(), cells });
        }
    }

    pub(super) fn count_flaw(&mut self, flaw: Flaw, turn: &Turn) {
        let flaws = self.flaws.entry(flaw).or_insert_with(|| Flaws { count: 0, earliest: turn.clone() });
        flaws.count += 1;
        if turn.path.moves().len() < flaws.earliest.path.moves().len() {
            flaws.earliest = turn.clone();
        }
    }
}
