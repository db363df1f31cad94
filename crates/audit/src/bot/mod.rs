//! Audits a bot by playing against it.

mod alone;
mod examiner;
mod findings;
mod path;
mod sample;
mod tree;
mod walk;

use std::num::NonZeroUsize;
use std::time::Duration;

use noughts_core::{Cell, Mark, MoveError, Position, Rules, Solver};

use crate::Observer;
use alone::Alone;
use examiner::{Examiner, Stopped};
pub use findings::{BotFindings, Breakdown, Example, Flaw, Results, Variation, Verdict};
pub use path::GamePath;
use sample::Sample;

/// Up to this many cells, every line of play takes some thousands of questions.
const WALKED_CELLS: usize = 12;
/// The same under gravity, where a position has fewer moves.
const WALKED_CELLS_WITH_GRAVITY: usize = 16;
/// A bot that plays whole games starts afresh for each line of play.
const REPLAYED_CELLS: usize = 9;
/// The sample where no number of games is asked for: so many, or as many as begin in this time.
const DEFAULT_SAMPLE: (usize, Duration) = (100, Duration::from_secs(20));
/// How long one search of a sample may take, unless the audit has a time limit.
const SAMPLE_TIME_LIMIT: Duration = Duration::from_secs(1);
/// How many questions are asked again after a walk, whose verdict rests on the bot never varying.
const AGAIN_AFTER_WALK: usize = 48;
const AGAIN_AFTER_SAMPLE: usize = 6;

/// Something that chooses moves. It is only ever called on the thread that runs the audit.
///
/// Any `FnMut(&Position) -> Cell` is a bot.
pub trait Bot {
    /// Why it gave no legal move. The first fault ends the audit.
    type Fault: From<MoveError>;

    /// Whether it must be led through each game from the start, as a program with its own game loop must.
    ///
    /// Then each question either begins a game, or continues one from the last call by one move of the opponent.
    const PLAYS_WHOLE_GAMES: bool = false;

    /// The move in `game.position()`, where it is the bot's turn.
    ///
    /// The audit checks that the move is legal. It ignores a fault that comes after it was told to stop.
    fn choose(&mut self, game: &GamePath) -> Result<Cell, Self::Fault>;

    /// The moves in several games, in order, up to the first fault or until `observer` stops the audit.
    ///
    /// Override this to answer side by side. Each answer is one step for `observer`.
    fn choose_all(&mut self, games: &[&GamePath], observer: &dyn Observer) -> Vec<Result<Cell, Self::Fault>> {
        let mut answers: Vec<Result<_, _>> = Vec::new();
        for game in games {
            if observer.should_stop() || answers.last().is_some_and(Result::is_err) {
                break;
            }
            answers.push(self.choose(game).and_then(|cell| game.checked(cell)));
            observer.stepped();
        }
        answers
    }

    /// How many questions [`Bot::choose_all`] works on at once.
    fn parallelism(&self) -> NonZeroUsize {
        NonZeroUsize::MIN
    }

    /// Whether a fault could come from answering side by side, and so is looked for again with the bot alone.
    fn may_be_a_clash(_fault: &Self::Fault) -> bool {
        true
    }

    /// Whether a position that it has answered may be asked again, to see if it varies.
    fn repeat(&self, _position: &Position) -> Repeat {
        Repeat::Always
    }

    /// Whether it has been seen to choose who starts, so that some of its games were passed over.
    fn picks_starter(&self) -> bool {
        false
    }
}

/// When a question is worth its time again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repeat {
    /// It takes little time, or nothing is known of it.
    Always,
    /// It takes long, so it is asked only while the bot has not been seen to vary.
    UntilItVaries,
    /// It takes long, and nothing suggests that the answer may change.
    Never,
}

impl<F: FnMut(&Position) -> Cell> Bot for F {
    type Fault = MoveError;

    fn choose(&mut self, game: &GamePath) -> Result<Cell, MoveError> {
        Ok(self(game.position()))
    }
}

/// Which games an audit plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Games {
    /// Every line of play on a small board. On a larger one, 100 seeded games, or as many as begin within 20 seconds.
    BySize,
    /// Every line of play, however large the board.
    All,
    /// So many seeded games, however long they take.
    Sample(usize),
}

/// How much of the game is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Coverage {
    /// Every reply to every move of the bot.
    EveryLine,
    /// Seeded games, which can prove a bot beatable but never clear it.
    Sample(Sample),
}

/// What to try against a bot. Start from [`Audit::new`], and set the fields that should differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The size, `k` and the variant.
    pub rules: Rules,
    /// The side that starts.
    pub first: Mark,
    /// The sides that the bot plays.
    pub sides: Vec<Mark>,
    /// Which games are played.
    pub games: Games,
    /// Chooses the games of a sample.
    pub seed: u64,
    /// For one search of the solver. Without one, those of a sample get a second.
    pub time_limit: Option<Duration>,
}

impl Audit {
    /// Both sides, with X starting, and games [by size](Games::BySize).
    pub fn new(rules: Rules) -> Self {
        Self { rules, first: Mark::X, sides: vec![Mark::X, Mark::O], games: Games::BySize, seed: 0, time_limit: None }
    }

    fn coverage<B: Bot>(&self) -> Coverage {
        let walked_cells = if self.rules.is_by_column() { WALKED_CELLS_WITH_GRAVITY } else { WALKED_CELLS };
        let most_cells = if B::PLAYS_WHOLE_GAMES { REPLAYED_CELLS } else { walked_cells };
        let (games, duration) = match self.games {
            Games::BySize if self.rules.size().area() > most_cells => DEFAULT_SAMPLE,
            Games::BySize | Games::All => return Coverage::EveryLine,
            Games::Sample(games) => (games, Duration::MAX),
        };
        Coverage::Sample(Sample { seed: self.seed, games, duration, may_hurry: self.time_limit.is_none() })
    }

    /// Plays against the bot until the games are done, it breaks down, or `observer` says to stop.
    pub fn run<B: Bot>(&self, bot: &mut B, solver: &mut Solver, observer: &dyn Observer) -> BotFindings<B::Fault> {
        let findings = self.run_once(bot, solver, observer);
        let mut alone = Alone(bot);
        if alone.0.parallelism().get() == 1 || observer.should_stop() || alone.confirms(&findings) {
            return findings;
        }
        let second = self.run_once(&mut alone, solver, observer);
        BotFindings { ran_alone: second.verdict() != findings.verdict(), ..second }
    }

    fn run_once<B: Bot>(&self, bot: &mut B, solver: &mut Solver, observer: &dyn Observer) -> BotFindings<B::Fault> {
        let coverage = self.coverage::<B>();
        let time_limit = self.time_limit.or((coverage != Coverage::EveryLine).then_some(SAMPLE_TIME_LIMIT));
        let mut examiner = Examiner::new(bot, solver, observer, time_limit, BotFindings::new(self, coverage));
        examiner.findings.cut_short = self.examine(&mut examiner).is_err();
        examiner.findings.picks_starter = examiner.bot.picks_starter();
        examiner.findings.example = examiner.example();
        examiner.findings
    }

    fn examine<B: Bot>(&self, examiner: &mut Examiner<B>) -> Result<(), Stopped> {
        let start = examiner.findings.start;
        let starts: Vec<GamePath> = self.sides.iter().map(|&side| GamePath::new(start, side)).collect();
        match examiner.findings.coverage {
            // Such a bot can't be asked out of turn, but its games repeat their first questions anyway.
            Coverage::Sample(sample) if B::PLAYS_WHOLE_GAMES => return sample::play(examiner, &starts, sample),
            Coverage::EveryLine if B::PLAYS_WHOLE_GAMES => {
                return starts.iter().try_for_each(|start| tree::every_line(examiner, start));
            }
            Coverage::Sample(sample) => {
                sample::play(examiner, &starts, sample)?;
                examiner.ask_again(AGAIN_AFTER_SAMPLE)?;
            }
            Coverage::EveryLine => {
                walk::every_line(examiner, &starts)?;
                examiner.ask_again(AGAIN_AFTER_WALK)?;
            }
        }
        examiner.punish()
    }
}
