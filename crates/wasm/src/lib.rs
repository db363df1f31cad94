//! The engine of the web page: `noughts-core` behind JSON. `web/src/engine/types.ts` mirrors its shapes.

mod game;
mod lesson;
mod problem;
mod search;

use std::num::NonZeroUsize;

use noughts_core::{Mark, Solver};
use wasm_bindgen::prelude::*;

use game::{Record, View};
use search::{Host, Job};

/// The table's cap. While the table doubles, the old one stands beside it, and wasm memory never shrinks.
const TABLE_MIB: usize = 32;

/// Reads a board in any spelling, as a game with no moves or the problem with it.
#[wasm_bindgen]
pub fn read(text: &str, k: Option<usize>, first: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&Record::read(text, k, first.parse::<Mark>()?))?)
}

/// Replays a game, as what the page draws or the problem with it.
#[wasm_bindgen]
pub fn view(game: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&View::of(&serde_json::from_str(game)?))?)
}

#[wasm_bindgen]
extern "C" {
    /// The page's hold on a search.
    #[wasm_bindgen(typescript_type = "{ elapsed(): number; isCancelled(): boolean; settled(json: string): void }")]
    pub type Watcher;

    #[wasm_bindgen(method, js_name = elapsed)]
    fn js_elapsed(this: &Watcher) -> f64;

    #[wasm_bindgen(method, js_name = isCancelled)]
    fn js_is_cancelled(this: &Watcher) -> bool;

    #[wasm_bindgen(method, js_name = settled)]
    fn js_settled(this: &Watcher, json: &str);
}

impl Host for Watcher {
    fn elapsed_ms(&self) -> f64 {
        self.js_elapsed()
    }

    fn is_cancelled(&self) -> bool {
        self.js_is_cancelled()
    }

    fn settled(&self, json: &str) {
        self.js_settled(json);
    }
}

/// A solver that keeps its table from one job to the next.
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

    /// Runs a job on a legal game, and returns its answer.
    pub fn run(&mut self, job: &str, watcher: &Watcher) -> Result<String, JsError> {
        let job: Job = serde_json::from_str(job)?;
        job.run(&mut self.0, watcher).map_err(|error| JsError::new(&error.to_string()))
    }
}
