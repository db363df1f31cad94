//! What stops a search: the clock and Ctrl-C.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use noughts_core::Monitor;
use signal_hook::consts::SIGINT;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C stop searches instead of the process, so that what was proven gets printed.
/// A second Ctrl-C ends the process at once.
pub fn catch_interrupt() -> io::Result<()> {
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&INTERRUPTED))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&INTERRUPTED))?;
    Ok(())
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A shell stops its loop only if the command died of the signal.
pub fn end_by_signal_if_interrupted() {
    if interrupted() {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// Stops a search at a time, or on Ctrl-C.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }
}

impl Monitor for Deadline {
    fn should_stop(&self) -> bool {
        interrupted() || self.0.is_some_and(|end| Instant::now() >= end)
    }
}
