//! What stops and bounds a search: the clock, signals and the memory that the system allows.

mod memory;
mod signals;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;

use std::time::{Duration, Instant};

use noughts_core::Monitor;

pub use memory::Room;
#[cfg(unix)]
pub use signals::heeded;
pub use signals::{catch_interrupt, catch_termination, end_by_signal_if_interrupted, interrupt, interrupted};
pub use system::prepare_for_memory_limit;

/// Stops a search at a time, or on Ctrl-C.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    pub fn is_never(self) -> bool {
        self.0.is_none()
    }
}

impl Monitor for Deadline {
    fn should_stop(&self) -> bool {
        interrupted() || self.0.is_some_and(|end| Instant::now() >= end)
    }
}
