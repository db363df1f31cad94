//! Every line of play against a bot that only plays whole games.
//!
//! Such a bot may go by the order of the moves, so positions are not merged. And if it throws dice, a game can't be
//! steered to a chosen question. So each game heads for an open question, and if the bot goes elsewhere, the game heads
//! for an open question there.

use std::collections::{BTreeMap, HashSet};
use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::Cell;

use super::Bot;
use super::examiner::{Examiner, Stopped};
use super::path::{GamePath, Turn};
use crate::Stage;

/// A bot that varies may have no end of games. It gets so many, or fewer once it is beaten, for at most so long.
const VARYING_GAMES: usize = 1000;
const BEATEN_GAMES: usize = 200;
const VARYING_TIME: Duration = Duration::from_secs(45);
/// Dice that are seeded by `time()` fall the same way for a whole second, so the games must span several.
const LEAST_TIME: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(250);

/// A game under way, and the open question that it heads for.
struct Trip {
    path: GamePath,
    goal: GamePath,
}

struct Tree {
    /// The questions that no game has reached or is heading for, by their moves.
    open: BTreeMap<Vec<Cell>, GamePath>,
    /// The moves up to each answer seen.
    answered: HashSet<Vec<Cell>>,
    dice: Rng,
}

pub fn every_line(examiner: &mut Examiner<impl Bot>, start: &GamePath) -> Result<(), Stopped> {
    let mut tree = Tree { open: BTreeMap::new(), answered: HashSet::new(), dice: Rng::with_seed(0) };
    let firsts: Vec<GamePath> = if start.is_bots_turn() { vec![start.clone()] } else { start.replies().collect() };
    firsts.iter().for_each(|path| tree.add(path.clone()));
    let (began, mut games) = (Instant::now(), 0);
    loop {
        let (findings, answers) = (&examiner.findings, tree.answered.len());
        let most_games = if findings.is_beatable() { BEATEN_GAMES } else { VARYING_GAMES };
        let has_had_enough = findings.variation.is_some() && (games >= most_games || began.elapsed() >= VARYING_TIME);
        if has_had_enough || tree.open.is_empty() && (findings.is_beatable() || began.elapsed() >= LEAST_TIME) {
            examiner.findings.has_open_lines |= !tree.open.is_empty();
            return Ok(());
        } else if tree.open.is_empty() {
            firsts.iter().for_each(|path| tree.add(path.clone()));
        }
        examiner.observer.began(Stage::Lines { played: examiner.findings.total().games() }, tree.open.len());
        let goals = tree.claim(&[], examiner.bot.parallelism().get());
        games += goals.len();
        tree.play(examiner, goals.into_iter().map(|goal| Trip { path: start.clone(), goal }).collect())?;
        if tree.answered.len() == answers {
            thread::sleep(PAUSE);
        }
    }
}

impl Tree {
    fn add(&mut self, question: GamePath) {
        self.open.insert(question.moves().to_vec(), question);
    }

    /// Takes open questions that follow some moves: the earliest first, so that a cut leaves no opening untried.
    fn claim(&mut self, moves: &[Cell], count: usize) -> Vec<GamePath> {
        let following = self.open.range(moves.to_vec()..).map(|(key, _)| key).take_while(|key| key.starts_with(moves));
        let mut keys: Vec<&Vec<Cell>> = following.collect();
        keys.sort_by_cached_key(|key| (key.len(), self.dice.u32(..)));
        let keys: Vec<Vec<Cell>> = keys.into_iter().take(count).cloned().collect();
        keys.iter().filter_map(|key| self.open.remove(key)).collect()
    }

    /// Plays games side by side, each for as long as it can reach an open question.
    fn play(&mut self, examiner: &mut Examiner<impl Bot>, mut trips: Vec<Trip>) -> Result<(), Stopped> {
        while !trips.is_empty() {
            for Trip { path, goal } in trips.iter_mut().filter(|trip| !trip.path.is_bots_turn()) {
                *path = path.then(goal.moves()[path.moves().len()]);
            }
            let turns = examiner.ask_quietly(&trips.iter().map(|trip| &trip.path).collect::<Vec<_>>())?;
            turns.iter().try_for_each(|turn| self.record(examiner, turn))?;
            trips = trips.into_iter().zip(turns).filter_map(|(trip, turn)| self.go_on(trip.goal, &turn)).collect();
        }
        Ok(())
    }

    /// Grades an answer that is new, counts the games that it or a reply ends, and opens the other replies.
    fn record(&mut self, examiner: &mut Examiner<impl Bot>, turn: &Turn) -> Result<(), Stopped> {
        let after = turn.after();
        if !self.answered.insert(after.moves().to_vec()) {
            return Ok(());
        }
        examiner.assess(turn)?;
        let mistakes = examiner.mistakes(&after);
        for path in after.replies().chain(after.is_over().then(|| after.clone())) {
            if path.is_over() {
                examiner.findings.count_games(&path, 1);
                examiner.findings.keep_if_lost(&path, mistakes);
            } else {
                self.add(path);
            }
        }
        Ok(())
    }

    fn go_on(&mut self, goal: GamePath, turn: &Turn) -> Option<Trip> {
        let path = turn.after();
        if goal.moves().starts_with(path.moves()) {
            return Some(Trip { path, goal });
        } else if goal != turn.path {
            self.add(goal);
        }
        Some(Trip { goal: self.claim(path.moves(), 1).pop()?, path })
    }
}
