//! The page's hold on a search.

use noughts_core::Monitor;
use wasm_bindgen::prelude::*;

use crate::answers::Analysis;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ elapsed(): number; isCancelled(): boolean; settled(json: string): void }")]
    pub type Watcher;

    /// The milliseconds since the search began.
    #[wasm_bindgen(method)]
    pub fn elapsed(this: &Watcher) -> f64;

    #[wasm_bindgen(method, js_name = isCancelled)]
    fn is_cancelled(this: &Watcher) -> bool;

    /// Told of an unfinished [`Analysis`].
    #[wasm_bindgen(method)]
    fn settled(this: &Watcher, json: &str);
}

impl Watcher {
    /// Stops a search once `ms` have elapsed, or when the page cancels it.
    pub fn until(&self, ms: f64) -> impl Monitor {
        Until { watcher: self, ms }
    }
}

struct Until<'a> {
    watcher: &'a Watcher,
    ms: f64,
}

impl Monitor for Until<'_> {
    fn should_stop(&self) -> bool {
        self.watcher.is_cancelled() || self.watcher.elapsed() > self.ms
    }

    fn settled(&self, analysis: &noughts_core::Analysis) {
        if let Ok(json) = serde_json::to_string(&Analysis::from(analysis)) {
            self.watcher.settled(&json);
        }
    }
}
