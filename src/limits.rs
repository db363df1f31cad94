//! What stops a search: the clock and Ctrl-C.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use noughts_core::Monitor;
use signal_hook::consts::{SIGINT, TERM_SIGNALS};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that set `INTERRUPTED`.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| Arc::new(AtomicUsize::new(SIGINT as usize)));

/// Makes Ctrl-C stop searches instead of the process, so that what was proven gets printed.
/// A second Ctrl-C ends the process at once.
pub fn catch_interrupt() -> io::Result<()> {
    /// `timeout` sends its signal twice in a row, which must count as once.
    const ECHO: Duration = Duration::from_millis(100);
    let next_ends = Arc::<AtomicBool>::default();
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&next_ends))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&INTERRUPTED))?;
    std::thread::Builder::new().spawn(move || {
        loop {
            let was_interrupted = interrupted();
            std::thread::sleep(ECHO);
            next_ends.store(was_interrupted, Ordering::Relaxed);
        }
    })?;
    Ok(())
}

/// Makes every request to end count as Ctrl-C, however often it comes, so that child processes can be ended first.
pub fn catch_termination() -> io::Result<()> {
    #[cfg(unix)]
    let hang_up = [signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let hang_up = [];
    for &signal in TERM_SIGNALS.iter().chain(&hang_up) {
        signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    Ok(())
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A shell stops its loop only if the command died of the signal.
pub fn end_by_signal_if_interrupted() {
    if interrupted() {
        let _ = signal_hook::low_level::emulate_default_handler(SIGNAL.load(Ordering::Relaxed) as i32);
    }
}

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
