//! The time that a program is charged for: none while the audit is suspended, or while it waits for a processor.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use super::activity::Activity;

/// A program is looked at far more often than this. After a longer gap, it is we who were stopped, as by Ctrl-Z.
const LONGEST_LAP: Duration = Duration::from_millis(50);

pub static CROWD: LazyLock<Crowd> = LazyLock::new(|| Crowd {
    processors: std::thread::available_parallelism().map_or(1, usize::from),
    timed: AtomicUsize::new(0),
});

/// The programs that compete for the processors.
pub struct Crowd {
    pub processors: usize,
    timed: AtomicUsize,
}

impl Crowd {
    /// Begins to time one of them.
    pub fn stopwatch(&self) -> Stopwatch<'_> {
        self.timed.fetch_add(1, Relaxed);
        Stopwatch { crowd: self, last_look: Instant::now() }
    }
}

pub struct Stopwatch<'a> {
    crowd: &'a Crowd,
    last_look: Instant,
}

impl Stopwatch<'_> {
    /// The time since the last lap.
    pub fn lap(&mut self) -> Duration {
        std::mem::replace(&mut self.last_look, Instant::now()).elapsed().min(LONGEST_LAP)
    }

    /// The part of a lap that counts against the timeout.
    pub fn charge(&self, lap: Duration, activity: Activity) -> Duration {
        match activity {
            Activity::Running | Activity::Unknown => {
                lap.mul_f64((self.crowd.processors as f64 / self.crowd.timed.load(Relaxed) as f64).min(1.0))
            }
            _ => lap,
        }
    }
}

impl Drop for Stopwatch<'_> {
    fn drop(&mut self) {
        self.crowd.timed.fetch_sub(1, Relaxed);
    }
}

/// The time that a program has to load. One that has only ever hung there loses it, so that its later games end sooner.
pub struct StartUp {
    time: Duration,
    has_hung: AtomicBool,
    has_loaded: AtomicBool,
}

impl StartUp {
    pub fn new(time: Duration) -> Self {
        Self { time, has_hung: false.into(), has_loaded: false.into() }
    }

    pub fn allowance(&self) -> Duration {
        if self.has_hung.load(Relaxed) && !self.has_loaded.load(Relaxed) { Duration::ZERO } else { self.time }
    }

    pub fn note(&self, was_late: bool) {
        if was_late { &self.has_hung } else { &self.has_loaded }.store(true, Relaxed);
    }
}
