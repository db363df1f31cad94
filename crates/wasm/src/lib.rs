//! The engine of the web page: `noughts-core`, answering in JSON. tsify writes the TypeScript types of the answers.
//!
//! Questions come as plain arguments, since a JSON reader would make the download much larger.

mod answers;
mod game;
mod problem;
mod warning;
mod watcher;

use std::num::NonZeroUsize;
use std::time::Duration;

use noughts_core::session::{Ending, Puzzle, ReviewBudget, Session};
use noughts_core::{Grade, Lesson, Opponent, Solver, report};
use serde_json::to_string;
use wasm_bindgen::prelude::*;

use answers::{Analysis, Attempt, Reply, Review};
use game::{Reading, Record, View};
use watcher::Watcher;

const TABLE_MIB: usize = 32;

/// Reads a board in any spelling, as a game with no moves or the problem with it.
#[wasm_bindgen]
pub fn read(text: &str, k: Option<usize>, first: Option<String>) -> Result<String, JsError> {
    let first = first.map(|first| first.parse()).transpose()?;
    Ok(to_string(&Reading::of(text, k, first))?)
}

/// Replays a game, as what the page draws or the problem with it.
#[wasm_bindgen]
pub fn view(game: Record) -> Result<String, JsError> {
    Ok(to_string(&View::of(&game))?)
}

/// How many moves stand after an undo or a redo, if there is one to make.
#[wasm_bindgen]
pub fn step(game: Record, seats: &str, redo: bool) -> Result<Option<usize>, JsError> {
    let mut session = Session::new(game.replay()?, seats.parse()?);
    let stepped = if redo { session.redo() } else { session.undo() };
    Ok(stepped.then(|| session.game().moves().len()))
}

/// What a game adds to the tally.
#[wasm_bindgen]
pub fn ending(game: Record, seats: &str) -> Result<Option<String>, JsError> {
    Ok(Session::new(game.replay()?, seats.parse()?).ending().map(Ending::as_str).map(String::from))
}

/// The usual time for a game's review.
#[wasm_bindgen]
pub fn review_ms(game: Record) -> Result<u32, JsError> {
    Ok(ReviewBudget::standard(game.replay()?.position().size()).total().as_millis() as u32)
}

/// A solver that keeps its table from one search to the next. Each takes a legal game, and at most `ms`.
#[wasm_bindgen]
pub struct Engine(Solver);

#[wasm_bindgen]
impl Engine {
    /// An engine on one thread.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        Self(Solver::with_limits(NonZeroUsize::MIN, TABLE_MIB))
    }

    /// The opponent's move.
    pub fn reply(
        &mut self,
        game: Record,
        level: &str,
        seed: u32,
        watcher: &Watcher,
        ms: f64,
    ) -> Result<String, JsError> {
        let opponent = Opponent::new(level.parse()?, seed.into());
        let reply = opponent.reply(&mut self.0, game.replay()?.position(), &watcher.until(ms));
        let reply = reply.ok_or_else(|| JsError::new("the game is over"))?;
        Ok(to_string(&Reply::from(&reply))?)
    }

    /// The lesson of one move.
    pub fn explain(&mut self, game: Record, cell: &str, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        Ok(to_string(&report::Lesson::from(&self.lesson(&game, cell, watcher, ms)?))?)
    }

    /// Judges a try at a puzzle, whose own move has this `grade`, and this better move as its `answer`.
    pub fn attempt(
        &mut self,
        game: Record,
        cell: &str,
        grade: Option<String>,
        answer: Option<String>,
        watcher: &Watcher,
        ms: f64,
    ) -> Result<String, JsError> {
        let grade = [Grade::Inaccurate, Grade::Blunder].into_iter().find(|it| Some(it.as_str()) == grade.as_deref());
        let puzzle = Puzzle::new(grade, answer.map(|cell| cell.parse()).transpose()?);
        Ok(to_string(&Attempt::of(puzzle, &self.lesson(&game, cell, watcher, ms)?))?)
    }

    /// The lesson of every move. The watcher is told of them as they are proven.
    pub fn analyse(&mut self, game: Record, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        Ok(to_string(&Analysis::from(&self.0.analyze(game.replay()?.position(), &watcher.until(ms))))?)
    }

    /// The lesson of each move made, and which of them are puzzles for the people who sit at `seats`.
    pub fn review(&mut self, game: Record, seats: &str, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        let clock = || Duration::from_millis(watcher.elapsed() as u64);
        let budget = ReviewBudget::new(Duration::from_millis(ms as u64));
        let review = budget.review(&mut self.0, &game.replay()?, &clock, &|| watcher.is_cancelled());
        Ok(to_string(&Review::of(&review, seats.parse()?))?)
    }
}

impl Engine {
    fn lesson(&mut self, game: &Record, cell: &str, watcher: &Watcher, ms: f64) -> Result<Lesson, JsError> {
        Ok(Lesson::search(&mut self.0, game.replay()?.position(), cell.parse()?, &watcher.until(ms))?)
    }
}
