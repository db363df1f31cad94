//! Long calls: they release the interpreter, stop on Ctrl-C, and report their progress.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use noughts_audit::{Observer, Stage};
use noughts_core::session::{ANALYSIS_TIME, is_too_open};
use noughts_core::{Monitor, Position, Solver};
use pyo3::prelude::*;

/// How often the interpreter is taken back, to run its signal handlers.
pub const POLL: Duration = Duration::from_millis(50);

/// The `Limits` of `_arguments.py`, which has checked them.
#[derive(FromPyObject)]
pub struct Limits {
    #[pyo3(from_py_with = seconds)]
    pub time_limit: Option<Duration>,
    pub threads: NonZeroUsize,
    pub memory: usize,
    progress: Option<Py<PyAny>>,
}

/// A time too long to count never comes.
fn seconds(value: &Bound<'_, PyAny>) -> PyResult<Option<Duration>> {
    Ok(value.extract::<Option<f64>>()?.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
}

impl Limits {
    pub fn solver(&self) -> Solver {
        Solver::with_limits(self.threads, self.memory)
    }

    /// The time limit that was given, or else the usual one if the position is too open to finish.
    pub fn analysis_time(&self, position: &Position) -> Option<Duration> {
        self.time_limit.or(is_too_open(position).then_some(ANALYSIS_TIME))
    }

    /// Runs `work` with the interpreter released. An exception from a signal handler or a callback replaces its result.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&Watch) -> T + Send) -> PyResult<T> {
        let watch = Watch {
            limits: self,
            caller: thread::current().id(),
            began: Instant::now(),
            polls: AtomicU64::new(0),
            done: AtomicU64::new(0),
            total: AtomicU64::new(UNCOUNTED),
            exception: OnceLock::new(),
        };
        let result = py.detach(|| work(&watch));
        match watch.exception.get() {
            Some(exception) => Err(exception.clone_ref(py)),
            None => watch.report(py).map(|()| result),
        }
    }
}

/// The total of work that has no steps. Its progress is the nodes searched.
const UNCOUNTED: u64 = u64::MAX;

/// The monitor of a whole call. Python runs signal handlers only on its main thread, so only the caller polls.
pub struct Watch<'a> {
    limits: &'a Limits,
    caller: ThreadId,
    began: Instant,
    /// How many periods of `POLL` had passed at the last poll.
    polls: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
    exception: OnceLock<PyErr>,
}

impl Watch<'_> {
    /// Makes the progress count up to `total` steps.
    pub fn expect_steps(&self, total: usize) {
        self.total.store(total as u64, Relaxed);
        self.done.store(0, Relaxed);
    }

    pub fn count_steps(&self, steps: usize) {
        self.done.fetch_add(steps as u64, Relaxed);
    }

    /// Stops the call, which then raises this exception.
    pub fn raise(&self, exception: PyErr) {
        let _ = self.exception.set(exception);
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The monitor of one search, whose time limit counts from now.
    pub fn deadline(&self) -> Deadline<'_> {
        self.deadline_after(self.limits.time_limit)
    }

    pub fn deadline_after(&self, limit: Option<Duration>) -> Deadline<'_> {
        Deadline { watch: self, end: limit.and_then(|limit| Instant::now().checked_add(limit)) }
    }

    fn report(&self, py: Python<'_>) -> PyResult<()> {
        let Some(progress) = &self.limits.progress else { return Ok(()) };
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        progress.call1(py, (done.min(total), (total != UNCOUNTED).then_some(total))).map(drop)
    }
}

impl Monitor for Watch<'_> {
    fn should_stop(&self) -> bool {
        let polls = (self.elapsed().as_micros() / POLL.as_micros()) as u64;
        if polls > self.polls.load(Relaxed) && self.exception.get().is_none() && thread::current().id() == self.caller {
            self.polls.store(polls, Relaxed);
            if let Err(exception) = Python::attach(|py| py.check_signals().and_then(|()| self.report(py))) {
                self.raise(exception);
            }
        }
        self.exception.get().is_some()
    }

    fn searched(&self, nodes: u64) {
        if self.total.load(Relaxed) == UNCOUNTED {
            self.done.fetch_add(nodes, Relaxed);
        }
    }
}

impl Observer for Watch<'_> {
    fn began(&self, _: Stage, steps: usize) {
        self.expect_steps(steps);
    }

    fn stepped(&self) {
        self.count_steps(1);
    }
}

pub struct Deadline<'a> {
    watch: &'a Watch<'a>,
    end: Option<Instant>,
}

impl Monitor for Deadline<'_> {
    fn should_stop(&self) -> bool {
        self.watch.should_stop() || self.end.is_some_and(|end| Instant::now() >= end)
    }

    fn searched(&self, nodes: u64) {
        self.watch.searched(nodes);
    }
}
