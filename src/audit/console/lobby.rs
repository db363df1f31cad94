//! Begins games in which the right side starts, though the program may toss a coin for that.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use noughts_core::{Mark, Position};

use super::dialogue::Dialogue;
use super::game::Game;
use crate::audit::fault::{Fault, Problem};
use crate::audit::program::Program;
use crate::limits::interrupted;

/// How many tosses follow each other at once. A coin that is seeded by `time()` changes only once a second.
const QUICK_TOSSES: usize = 6;
const PAUSE: Duration = Duration::from_millis(500);
/// After so many, a program that has never let the right side start is taken to have no coin.
const FIRST_TOSSES: usize = 16;
const MOST_TOSSES: usize = 100;

pub struct Lobby<'a> {
    program: &'a Program,
    start: Position,
    /// The answers and the side that were asked for. Guesses at better flags get one game each.
    asked_for: (Vec<String>, Mark),
    saw_right: AtomicBool,
    saw_wrong: AtomicBool,
    has_no_coin: AtomicBool,
    names_old_moves: Arc<AtomicBool>,
}

impl<'a> Lobby<'a> {
    pub fn new(program: &'a Program, start: Position, dialogue: &Dialogue, bot: Mark) -> Self {
        let (saw_right, saw_wrong, has_no_coin, names_old_moves) = Default::default();
        Self {
            program,
            start,
            asked_for: (dialogue.say.clone(), bot),
            saw_right,
            saw_wrong,
            has_no_coin,
            names_old_moves,
        }
    }

    pub fn picks_starter(&self) -> bool {
        self.saw_right.load(Relaxed) && self.saw_wrong.load(Relaxed)
    }

    /// A game whose questions are answered.
    pub fn begin(&self, dialogue: &Dialogue, bot: Mark) -> Result<Game<'a>, Fault> {
        let (say, side) = &self.asked_for;
        for toss in 1..=MOST_TOSSES {
            let mut game = Game::start(self.program, dialogue, Arc::clone(&self.names_old_moves))?;
            if (&dialogue.say, bot) != (say, *side) || self.has_no_coin.load(Relaxed) || interrupted() {
                return Ok(game);
            } else if game.starts_as_agreed(dialogue, &self.start, bot)? {
                self.saw_right.store(true, Relaxed);
                return Ok(game);
            }
            self.saw_wrong.store(true, Relaxed);
            self.has_no_coin.store(toss >= FIRST_TOSSES && !self.saw_right.load(Relaxed), Relaxed);
            drop(game);
            if toss >= QUICK_TOSSES {
                thread::sleep(PAUSE);
            }
        }
        Err(Problem::OutOfTurn.into())
    }
}
