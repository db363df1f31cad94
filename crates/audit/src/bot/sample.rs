//! Seeded games, for boards with too many lines of play to walk.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::{Cell, Level, Opponent, Outcome, Position};

use super::Bot;
use super::examiner::{Examiner, Stopped};
use super::findings::MistakeSummary;
use super::path::GamePath;
use crate::Stage;

/// The limit of a search once the sample's time is up, while the games under way are finished and graded.
const OVERTIME_LIMIT: Duration = Duration::from_millis(100);
/// So many searches for a move that helps the bot share the time limit of one.
const GIFT_SEARCHES: u32 = 20;
/// The share of a sloppy opponent's moves that are random.
const SLOPPINESS: f64 = 0.3;

/// Seeded games against the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub seed: u64,
    pub games: usize,
    /// No game begins after this long.
    pub duration: Duration,
    /// Whether searches may be cut short after that.
    pub may_hurry: bool,
}

/// How the audit plays a game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Careful,
    /// Some moves are random, which gives the bot wins to find.
    Sloppy,
    /// It plays quiet moves at random until it can hand the bot a proven draw or win, and is careful from then on. A
    /// weak bot would otherwise lose while positions are too open to solve, and so by no move that is proven to lose.
    Generous,
}

/// One game, with its own dice, so that it does not depend on how many are played at once.
struct SampledGame {
    path: GamePath,
    opponent: Opponent,
    dice: Rng,
    style: Style,
}

pub fn play(examiner: &mut Examiner<impl Bot>, starts: &[GamePath], sample: Sample) -> Result<(), Stopped> {
    let (began, mut seeds) = (Instant::now(), Rng::with_seed(sample.seed));
    let mut games = starts.iter().cycle().take(sample.games).enumerate().map(|(number, path)| {
        let mut dice = seeds.fork();
        let opponent = Opponent::new(Level::Hard, dice.u64(..));
        // Without gravity, a large board is no easier to solve for a few more marks.
        let is_generous = path.position().rules().is_by_column() && (number / starts.len()).is_multiple_of(2);
        let style = if is_generous {
            Style::Generous
        } else if dice.bool() {
            Style::Sloppy
        } else {
            Style::Careful
        };
        SampledGame { path: path.clone(), opponent, dice, style }
    });
    let usual_limit = examiner.time_limit;
    examiner.observer.began(Stage::Games, sample.games);
    while began.elapsed() < sample.duration {
        let mut round: Vec<SampledGame> = games.by_ref().take(examiner.bot.parallelism().get()).collect();
        if round.is_empty() {
            break;
        }
        // Games that a breakdown cut short may hold losing moves too.
        let played = play_out(examiner, &mut round);
        for game in &round {
            if sample.may_hurry && began.elapsed() >= sample.duration {
                examiner.time_limit = Some(OVERTIME_LIMIT);
            }
            let reviewed = review(examiner, &game.path);
            examiner.time_limit = usual_limit;
            reviewed?;
        }
        played?;
    }
    Ok(())
}

fn play_out(examiner: &mut Examiner<impl Bot>, round: &mut [SampledGame]) -> Result<(), Stopped> {
    while round.iter().any(|game| !game.path.is_over()) {
        for game in round.iter_mut().filter(|game| !game.path.is_over() && !game.path.is_bots_turn()) {
            let cell = game.opponents_move(examiner).filter(|_| !examiner.observer.should_stop()).ok_or(Stopped)?;
            game.path = game.path.then(cell);
        }
        let waiting: Vec<&mut SampledGame> = round.iter_mut().filter(|game| game.path.is_bots_turn()).collect();
        let turns = examiner.ask_quietly(&waiting.iter().map(|game| &game.path).collect::<Vec<_>>())?;
        waiting.into_iter().zip(turns).for_each(|(game, turn)| game.path = turn.after());
    }
    Ok(())
}

impl SampledGame {
    fn opponents_move(&mut self, examiner: &mut Examiner<impl Bot>) -> Option<Cell> {
        if self.style == Style::Generous
            && let Some(cell) = self.generous_move(examiner)
        {
            return Some(cell);
        }
        let (position, watch) = (self.path.position(), examiner.watch());
        let random_moves: Vec<Cell> = match self.style {
            Style::Sloppy if self.dice.f64() < SLOPPINESS => position.moves().collect(),
            _ if position.ply() < 2 => position.moves().collect(),
            _ => Vec::new(),
        };
        if let Some(cell) = self.dice.choice(random_moves) {
            return Some(cell);
        }
        Some(self.opponent.reply(examiner.solver, position, &*watch)?.cell())
    }

    fn generous_move(&mut self, examiner: &mut Examiner<impl Bot>) -> Option<Cell> {
        let position = *self.path.position();
        let mut cells = quiet_moves(&position);
        self.dice.shuffle(&mut cells);
        let is_solvable = 4 * position.ply() >= position.size().area();
        let limit = examiner.time_limit.map(|limit| limit / GIFT_SEARCHES);
        let is_gift = |cell: &Cell| {
            let watch = examiner.observer.watch_search(limit);
            let result = examiner.solver.solve(self.path.then(*cell).position(), &*watch).outcome();
            result.is_some_and(|result| result != Outcome::Win(position.turn()))
        };
        let gift = cells.iter().copied().filter(|_| is_solvable).find(is_gift);
        if gift.is_some() {
            self.style = Style::Careful;
        }
        gift.or(cells.first().copied())
    }
}

/// The moves that neither end the game nor let the next move end it; of those, the ones that threaten nothing, if any.
fn quiet_moves(position: &Position) -> Vec<Cell> {
    let has_win =
        |position: &Position| position.successors().any(|(_, next)| matches!(next.outcome(), Some(Outcome::Win(_))));
    let safe: Vec<_> = position.successors().filter(|(_, next)| next.outcome().is_none() && !has_win(next)).collect();
    let is_harmless = |next: &Position| next.successors().all(|(_, after)| !has_win(&after));
    let has_harmless = safe.iter().any(|(_, next)| is_harmless(next));
    safe.iter().filter(|(_, next)| !has_harmless || is_harmless(next)).map(|&(cell, _)| cell).collect()
}

/// Grades back from the end. Once a position is too hard to solve, those before it would only cost more.
fn review(examiner: &mut Examiner<impl Bot>, path: &GamePath) -> Result<(), Stopped> {
    let (mut mistakes, mut is_solvable) = (MistakeSummary::default(), true);
    for turn in path.turns().iter().rev() {
        let assessment = if is_solvable { examiner.assess(turn)? } else { examiner.pass_over(turn)? };
        mistakes = mistakes.and(assessment.mistakes);
        is_solvable &= assessment.is_solved;
    }
    if path.is_over() {
        examiner.findings.count_games(path, 1);
        examiner.findings.keep_if_lost(path, mistakes);
        examiner.observer.stepped();
    }
    Ok(())
}
