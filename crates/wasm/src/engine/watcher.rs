//! The page's hold on a search.

use std::sync::Mutex;

use noughts_core::Monitor;
use wasm_bindgen::prelude::*;

use super::answers::Analysis;

/// An analysis of 15x15 is large, and wording it for every move that is settled would starve the search.
const REPORT_EVERY_MS: f64 = 150.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ elapsed(): number; isCancelled(): boolean; settled(json: string): void }")]
    pub type Watcher;

    /// The milliseconds since the search began.
    #[wasm_bindgen(method)]
    pub fn elapsed(this: &Watcher) -> f64;

    #[wasm_bindgen(method, js_name = isCancelled)]
    pub fn is_cancelled(this: &Watcher) -> bool;

    /// Told of an unfinished [`Analysis`].
    #[wasm_bindgen(method)]
    fn settled(this: &Watcher, json: &str);
}

impl Watcher {
    /// Whether `ms` have elapsed, or the page has cancelled the search.
    pub fn is_past(&self, ms: f64) -> bool {
        self.is_cancelled() || self.elapsed() > ms
    }

    /// Stops a search once `ms` have elapsed, or when the page cancels it.
    pub fn until(&self, ms: f64) -> impl Monitor {
        Until { watcher: self, ms, progress: Mutex::default() }
    }
}

struct Until<'a> {
    watcher: &'a Watcher,
    ms: f64,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    unreported: Option<noughts_core::Analysis>,
    reported_at: f64,
}

impl Until<'_> {
    fn report_if_due(&self, now: f64) -> Option<()> {
        let mut progress = self.progress.lock().ok().filter(|it| now - it.reported_at > REPORT_EVERY_MS)?;
        let analysis = progress.unreported.take()?;
        self.watcher.settled(&serde_json::to_string(&Analysis::from(&analysis)).ok()?);
        progress.reported_at = self.watcher.elapsed();
        Some(())
    }
}

impl Monitor for Until<'_> {
    /// Asked about once a millisecond, which makes it the place to pass on progress at a steady rate.
    fn should_stop(&self) -> bool {
        self.report_if_due(self.watcher.elapsed());
        self.watcher.is_past(self.ms)
    }

    fn settled(&self, analysis: &noughts_core::Analysis) {
        if let Ok(mut progress) = self.progress.lock() {
            progress.unreported = Some(analysis.clone());
        }
    }
}
