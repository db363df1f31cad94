//! Seeded games, for boards with too many lines of play to walk.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::{Cell, Level, Opponent};

use super::Bot;
use super::examiner::{Examiner, Stopped};
use super::findings::MistakeSummary;
use super::path::GamePath;
use crate::Stage;

/// Seeded games against the bot. The default is 100 games, or as many as begin within 20 seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Chooses the games.
    pub seed: u64,
    /// How many are played.
    pub games: usize,
    /// No game begins after this long.
    pub duration: Duration,
}

impl Default for Sample {
    fn default() -> Self {
        Self { seed: 0, games: 100, duration: Duration::from_secs(20) }
    }
}

/// One game, with its own dice, so that it does not depend on how many are played at once.
struct SampledGame {
    path: GamePath,
    opponent: Opponent,
    dice: Rng,
    /// The share of the opponent's moves that are random, which gives the bot wins to find.
    sloppiness: f64,
}

pub fn play(examiner: &mut Examiner<impl Bot>, starts: &[GamePath], sample: Sample) -> Result<(), Stopped> {
    let (began, mut seeds) = (Instant::now(), Rng::with_seed(sample.seed));
    let mut games = starts.iter().cycle().take(sample.games).map(|path| {
        let mut dice = seeds.fork();
        let (opponent, sloppiness) = (Opponent::new(Level::Hard, dice.u64(..)), if dice.bool() { 0.3 } else { 0.0 });
        SampledGame { path: path.clone(), opponent, dice, sloppiness }
    });
    examiner.observer.began(Stage::Games, sample.games);
    while began.elapsed() < sample.duration {
        let mut round: Vec<SampledGame> = games.by_ref().take(examiner.bot.parallelism().get()).collect();
        if round.is_empty() {
            break;
        }
        // Games that a breakdown cut short may hold losing moves too.
        let played = play_out(examiner, &mut round);
        round.iter().try_for_each(|game| review(examiner, &game.path))?;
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
        let (position, watch) = (self.path.position(), examiner.watch());
        if position.ply() < 2 || self.dice.f64() < self.sloppiness {
            return self.dice.choice(position.moves().collect::<Vec<_>>());
        }
        Some(self.opponent.reply(examiner.solver, position, &*watch)?.cell())
    }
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
