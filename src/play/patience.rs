//! How long a review spends on each position.

use std::time::Duration;

use noughts_core::Monitor;

use crate::limits::Deadline;

/// A review works back from the end. Once positions stop being provable, the earlier ones seldom
/// are, so they get only enough time to show a quick win.
pub struct Patience {
    time: Duration,
    last: Option<Deadline>,
    overruns: u32,
}

impl Patience {
    const OVERRUNS: u32 = 2;
    const GLANCE: Duration = Duration::from_millis(200);

    pub const fn new(time: Duration) -> Self {
        Self { time, last: None, overruns: 0 }
    }

    /// The limit of the next position. Call it as soon as the last one is done.
    pub fn deadline(&mut self) -> Deadline {
        self.overruns += u32::from(self.last.is_some_and(|last| last.should_stop()));
        let time = if self.overruns < Self::OVERRUNS { self.time } else { self.time.min(Self::GLANCE) };
        *self.last.insert(Deadline::after(Some(time)))
    }
}
