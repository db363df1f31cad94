//! A line on the terminal for work that lasts over a second, and a warning about a search that may never end.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use noughts_core::{Analysis, Monitor};

use super::thrashing::Thrashing;
use crate::limits::Deadline;

const QUIET: Duration = Duration::from_secs(1);
/// How long a search with no time limit runs before the warning.
const WARN_AFTER: Duration = Duration::from_secs(10);
const BAR_WIDTH: usize = 20;
const TICK: Duration = Duration::from_millis(100);

/// The progress of a command. Clones share it.
#[derive(Clone, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Default)]
struct Shared {
    searches: AtomicUsize,
    nodes: AtomicU64,
    /// The moves of the searches under way, and how many of them have their score.
    moves: AtomicUsize,
    settled: AtomicUsize,
    records: AtomicU64,
    /// What the records are, and how many there will be, if that is known.
    stage: Mutex<Option<(String, u64)>>,
    screen: Mutex<Screen>,
    warned: AtomicBool,
}

#[derive(Default)]
struct Screen {
    line: Option<ProgressBar>,
    finished: bool,
}

impl Screen {
    fn clear(&mut self) {
        if let Some(line) = self.line.take() {
            line.finish_and_clear();
        }
    }
}

impl Progress {
    /// Starts to watch, if standard error is a terminal.
    pub fn start() -> Self {
        let progress = Self::default();
        if io::stderr().is_terminal() {
            let shown = progress.clone();
            // Without the thread there is no progress line, and the work goes on.
            let _ = thread::Builder::new().spawn(move || shown.draw_until_finished());
        }
        progress
    }

    /// The monitor of one search.
    pub fn watch(&self, deadline: Deadline) -> Watch<'_> {
        self.0.searches.fetch_add(1, Relaxed);
        Watch {
            shared: &self.0,
            deadline,
            began: Instant::now(),
            moves: AtomicUsize::new(0),
            settled: AtomicUsize::new(0),
            thrashing: Thrashing::default(),
        }
    }

    /// Begins a bar of `total` records, which counts as work for as long as the result is kept.
    pub fn stage(&self, label: &str, total: usize) -> Watch<'_> {
        *self.0.stage.lock().unwrap_or_else(PoisonError::into_inner) = Some((label.to_owned(), total as u64));
        self.0.records.store(0, Relaxed);
        self.watch(Deadline::after(None))
    }

    pub fn count_records(&self, count: u64) {
        self.0.records.fetch_add(count, Relaxed);
    }

    /// Takes the line off the screen while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut screen = self.screen();
        screen.clear();
        print()
    }

    /// A writer to standard output that never mixes its text with the line.
    pub fn beside<W: Write>(&self, out: W) -> impl Write + use<W> {
        Beside { progress: io::stdout().is_terminal().then(|| self.clone()), out }
    }

    /// Takes the line off the screen for good.
    pub fn finish(&self) {
        let mut screen = self.screen();
        screen.clear();
        screen.finished = true;
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.0.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw_until_finished(&self) {
        let (mut busy_since, mut records) = (Instant::now(), 0);
        loop {
            thread::sleep(TICK);
            let mut screen = self.screen();
            let before = std::mem::replace(&mut records, self.0.records.load(Relaxed));
            if screen.finished {
                return;
            } else if self.0.searches.load(Relaxed) == 0 && records == before {
                // Waiting for input is not work, and someone may be typing it.
                busy_since = Instant::now();
                screen.clear();
            } else if busy_since.elapsed() >= QUIET {
                let style = || ProgressStyle::with_template("{wide_msg}").unwrap_or(ProgressStyle::default_spinner());
                let line = screen.line.get_or_insert_with(|| ProgressBar::no_length().with_style(style()));
                line.set_message(self.0.message(busy_since.elapsed()));
            }
        }
    }
}

impl Shared {
    fn message(&self, elapsed: Duration) -> String {
        let (records, nodes, moves) = (self.records.load(Relaxed), self.nodes.load(Relaxed), self.moves.load(Relaxed));
        if let Some((label, total)) = &*self.stage.lock().unwrap_or_else(PoisonError::into_inner) {
            let done = records.min(*total);
            let bar = "█".repeat((BAR_WIDTH as u64 * done / total.max(&1)) as usize);
            return format!("{} s {bar:░<BAR_WIDTH$} {done}/{total} {label}; Ctrl-C stops", elapsed.as_secs());
        }
        let parts = [
            Some(format!("{} s", elapsed.as_secs())),
            (records > 0).then(|| format!("{} done", HumanCount(records))),
            (nodes > 0).then(|| format!("{} nodes", HumanCount(nodes))),
            (moves > 0).then(|| format!("{}/{moves} moves settled", self.settled.load(Relaxed))),
        ];
        format!("{}; Ctrl-C gives the partial answer", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// Reports one search, and stops it at its deadline.
pub struct Watch<'a> {
    shared: &'a Shared,
    deadline: Deadline,
    began: Instant,
    moves: AtomicUsize,
    settled: AtomicUsize,
    thrashing: Thrashing,
}

impl Watch<'_> {
    fn warn(&self, message: impl std::fmt::Display) {
        let mut screen = self.shared.screen.lock().unwrap_or_else(PoisonError::into_inner);
        screen.clear();
        super::warning(message);
    }

    /// True once in a run, when a search with no time limit has gone on for long.
    fn is_time_to_warn(&self) -> bool {
        self.deadline.is_never() && self.began.elapsed() >= WARN_AFTER && !self.shared.warned.swap(true, Relaxed)
    }

    /// Says how many moves the search is to score, and how many it has.
    pub fn set_moves(&self, moves: usize, settled: usize) {
        for (own, total, now) in
            [(&self.moves, &self.shared.moves, moves), (&self.settled, &self.shared.settled, settled)]
        {
            total.fetch_add(now.wrapping_sub(own.swap(now, Relaxed)), Relaxed);
        }
    }
}

impl Monitor for Watch<'_> {
    fn should_stop(&self) -> bool {
        self.deadline.should_stop()
    }

    fn searched(&self, nodes: u64) {
        self.shared.nodes.fetch_add(nodes, Relaxed);
        if self.is_time_to_warn() {
            self.warn(format_args!(
                "still searching after {} s, and a large open board may never finish; \
                 press Ctrl-C for what is proven, or add --time-limit SECONDS",
                WARN_AFTER.as_secs()
            ));
        }
    }

    fn memory_turned_over(&self) {
        self.thrashing.count_turnover().inspect(|warning| self.warn(warning));
    }

    fn settled(&self, analysis: &Analysis) {
        let settled = analysis.moves().iter().filter(|(_, value)| value.score().is_some()).count();
        self.set_moves(analysis.moves().len(), settled);
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.set_moves(0, 0);
        self.shared.searches.fetch_sub(1, Relaxed);
    }
}

struct Beside<W> {
    progress: Option<Progress>,
    out: W,
}

impl<W: Write> Write for Beside<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &self.progress {
            Some(progress) => progress.aside(|| self.out.write_all(bytes)),
            None => self.out.write_all(bytes),
        }
        .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warns_once_and_only_of_a_long_search_without_a_limit() {
        let progress = Progress::default();
        let warns = |limit, age| {
            let mut watch = progress.watch(Deadline::after(limit));
            watch.began -= age;
            watch.is_time_to_warn()
        };
        assert!(!warns(None, Duration::ZERO) && !warns(Some(WARN_AFTER), WARN_AFTER));
        assert!(warns(None, WARN_AFTER) && !warns(None, WARN_AFTER));
    }

    #[test]
    fn the_line_sums_the_searches_under_way() {
        let progress = Progress::default();
        let (first, second) = (progress.watch(Deadline::after(None)), progress.watch(Deadline::after(None)));
        first.set_moves(9, 2);
        second.set_moves(7, 1);
        second.searched(1_500);
        let line = || progress.0.message(Duration::from_secs(2));
        assert_eq!(line(), "2 s, 1,500 nodes, 3/16 moves settled; Ctrl-C gives the partial answer");
        drop(first);
        progress.count_records(1);
        assert_eq!(line(), "2 s, 1 done, 1,500 nodes, 1/7 moves settled; Ctrl-C gives the partial answer");
    }
}
