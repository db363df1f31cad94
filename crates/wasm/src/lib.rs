//! The engine of the web page: `noughts-core`, answering in JSON. tsify writes the TypeScript types of the answers.
//!
//! Questions come as plain arguments, since a JSON reader would make the download much larger.

mod answers;
mod game;
mod problem;
mod watcher;

use std::num::NonZeroUsize;

use noughts_core::json::Lesson;
use noughts_core::{Opponent, Solver};
use serde_json::to_string;
use wasm_bindgen::prelude::*;

use answers::{Analysis, Reply, Review};
use game::{Record, View};
use watcher::Watcher;

const TABLE_MIB: usize = 32;

/// Reads a board in any spelling, as a game with no moves or the problem with it.
#[wasm_bindgen]
pub fn read(text: &str, k: Option<usize>, first: Option<String>) -> Result<String, JsError> {
    let first = first.map(|first| first.parse()).transpose()?;
    Ok(to_string(&Record::read(text, k, first))?)
}

/// Replays a game, as what the page draws or the problem with it.
#[wasm_bindgen]
pub fn view(game: Record) -> Result<String, JsError> {
    Ok(to_string(&View::of(&game))?)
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
        let game = game.replay()?;
        let lesson = noughts_core::Lesson::search(&mut self.0, game.position(), cell.parse()?, &watcher.until(ms))?;
        Ok(to_string(&Lesson::from(&lesson))?)
    }

    /// The lesson of every move. The watcher is told of them as they are proven.
    pub fn analyse(&mut self, game: Record, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        Ok(to_string(&Analysis::from(&self.0.analyze(game.replay()?.position(), &watcher.until(ms))))?)
    }

    /// The lesson of each move made.
    pub fn review(&mut self, game: Record, watcher: &Watcher, ms: f64) -> Result<String, JsError> {
        // Positions only get harder on the way back, so each may take a good part of the time that is left.
        let share = || {
            let now = watcher.elapsed();
            watcher.until(now + (ms - now) / 3.0)
        };
        Ok(to_string(&Review::from(&noughts_core::Review::new(&mut self.0, &game.replay()?, share)))?)
    }
}
