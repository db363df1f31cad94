//! The page's hold on a search.

use std::sync::Mutex;

use noughts_core::Monitor;
use wasm_bindgen::prelude::*;

use super::answers::Analysis;

/// An analysis of a large board is slow to word and to draw. So after a report the search has this long to itself, or
/// so many times as long as the wording took.
const QUIET_MS: f64 = 150.0;
const QUIET_FACTOR: f64 = 8.0;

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
        Until { watcher: self, ms, progress: Mutex::new(Progress { unreported: None, due_at: QUIET_MS }) }
    }
}

struct Until<'a> {
    watcher: &'a Watcher,
    ms: f64,
    progress: Mutex<Progress>,
}

struct Progress {
    unreported: Option<noughts_core::Analysis>,
    due_at: f64,
}

impl Until<'_> {
    fn report_if_due(&self, now: f64) -> Option<()> {
        let mut progress = self.progress.lock().ok().filter(|it| now > it.due_at)?;
        let analysis = progress.unreported.take()?;
        self.watcher.settled(&serde_json::to_string(&Analysis::from(&analysis)).ok()?);
        let done = self.watcher.elapsed();
        progress.due_at = done + QUIET_MS.max(QUIET_FACTOR * (done - now));
        Some(())
    }
}

impl Monitor for Until<'_> {
    /// Asked about once a millisecond, which makes it the place to pass on progress at a steady rate.
    fn should_stop(&self) -> bool {
        let is_past = self.watcher.is_past(self.ms);
        if !is_past {
            self.report_if_due(self.watcher.elapsed());
        }
        is_past
    }

    fn settled(&self, analysis: &noughts_core::Analysis) {
        if let Ok(mut progress) = self.progress.lock() {
            progress.unreported = Some(analysis.clone());
        }
    }
}
