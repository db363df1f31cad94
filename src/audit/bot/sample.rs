//! Seeded games, for boards with too many lines of play to walk.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::{Cell, Level, Opponent};

use super::examiner::{Examiner, Stopped};
use super::findings::Conduct;
use super::route::Route;
use crate::limits::interrupted;
use crate::output::progress::Progress;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub seed: u64,
    pub games: usize,
    /// No game begins after this long.
    pub duration: Duration,
}

/// One game, with its own dice, so that it does not depend on how many are played at once.
struct Bout {
    route: Route,
    opponent: Opponent,
    dice: Rng,
    /// The share of the opponent's moves that are random, which gives the bot wins to find.
    sloppiness: f64,
}

pub fn play(examiner: &mut Examiner, starts: &[Route], sample: Sample) -> Result<(), Stopped> {
    let (began, mut seeds) = (Instant::now(), Rng::with_seed(sample.seed));
    let mut bouts = starts.iter().cycle().take(sample.games).map(|route| {
        let mut dice = seeds.fork();
        let (opponent, sloppiness) = (Opponent::new(Level::Hard, dice.u64(..)), if dice.bool() { 0.3 } else { 0.0 });
        Bout { route: route.clone(), opponent, dice, sloppiness }
    });
    let _stage = examiner.progress.stage("games", sample.games);
    while began.elapsed() < sample.duration {
        let mut round: Vec<Bout> = bouts.by_ref().take(examiner.player.width()).collect();
        if round.is_empty() {
            break;
        }
        play_out(examiner, &mut round)?;
        round.iter().try_for_each(|bout| review(examiner, &bout.route))?;
    }
    Ok(())
}

fn play_out(examiner: &mut Examiner, round: &mut [Bout]) -> Result<(), Stopped> {
    while round.iter().any(|bout| !bout.route.is_over()) {
        for bout in round.iter_mut().filter(|bout| !bout.route.is_over() && !bout.route.is_bots_turn()) {
            let cell = bout.opponents_move(examiner).filter(|_| !interrupted()).ok_or(Stopped)?;
            bout.route = bout.route.then(cell);
        }
        let waiting: Vec<&mut Bout> = round.iter_mut().filter(|bout| bout.route.is_bots_turn()).collect();
        // The bar counts games, not questions.
        let turns = examiner.ask(&waiting.iter().map(|bout| &bout.route).collect::<Vec<_>>(), &Progress::default())?;
        waiting.into_iter().zip(turns).for_each(|(bout, turn)| bout.route = turn.after());
    }
    Ok(())
}

impl Bout {
    fn opponents_move(&mut self, examiner: &mut Examiner) -> Option<Cell> {
        let (position, watch) = (self.route.position(), examiner.watch());
        if position.ply() < 2 || self.dice.f64() < self.sloppiness {
            return self.dice.choice(position.moves().collect::<Vec<_>>());
        }
        Some(self.opponent.reply(&mut examiner.solver, position, &watch)?.cell())
    }
}

/// Grades back from the end. Once a position is too hard to solve, those before it would only cost more.
fn review(examiner: &mut Examiner, route: &Route) -> Result<(), Stopped> {
    let (mut conduct, mut is_solvable) = (Conduct::default(), true);
    for turn in route.turns().iter().rev() {
        let marked = if is_solvable { examiner.mark(turn)? } else { examiner.pass_over(turn)? };
        conduct = conduct.and(marked.conduct);
        is_solvable &= marked.is_solved;
    }
    examiner.findings.count_games(route, 1);
    examiner.findings.keep_if_lost(route, conduct);
    examiner.progress.count_records(1);
    Ok(())
}
