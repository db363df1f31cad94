//! Shows the progress of an audit, and stops it on Ctrl-C.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use noughts_audit::{Observer, Stage};
use noughts_core::Monitor;

use crate::limits::{Deadline, interrupted};
use crate::output::progress::{Progress, Watch};

pub struct Watcher<'a> {
    progress: &'a Progress,
    /// Follows the name of each stage, to tell the programs of a folder apart. Without one, no stage is shown.
    subject: Option<String>,
    /// Keeps the bar of the present stage on the screen.
    stage: Mutex<Option<Watch<'a>>>,
}

impl<'a> Watcher<'a> {
    pub fn new(progress: &'a Progress, subject: Option<String>) -> Self {
        Self { progress, subject, stage: Mutex::default() }
    }
}

impl Monitor for Watcher<'_> {
    fn should_stop(&self) -> bool {
        interrupted()
    }
}

impl Observer for Watcher<'_> {
    fn began(&self, stage: Stage, steps: usize) {
        let Some(subject) = &self.subject else { return };
        let label = match stage {
            Stage::Positions { ply, of } => &format!("positions at move {ply} of {of}"),
            Stage::Repeats => "positions asked again",
            Stage::Games => "games",
            Stage::Lines { played } => &format!("open lines after {played} games"),
            Stage::Runs => "runs",
            Stage::Shrinking => "runs to find the simplest fault",
        };
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(self.progress.stage(&format!("{label}{subject}"), steps));
    }

    fn stepped(&self) {
        self.progress.count_records(self.subject.is_some().into());
    }

    fn watch_search(&self, limit: Option<Duration>) -> Box<dyn Monitor + '_> {
        Box::new(self.progress.watch(Deadline::after(limit)))
    }
}
