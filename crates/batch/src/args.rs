//! The flags that bound the work and choose its format.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use clap::{Args, ValueEnum};
use noughts_core::session::is_too_open;
use noughts_core::{Position, Solver};

use crate::limits::{Deadline, Room};

/// The most working space that a thread needs, which it does on the largest boards.
const THREAD_MIB: usize = 2;
/// So many fit in the 32 MiB that the process may take beyond `--memory`.
const UNCHARGED_THREADS: usize = 8;

/// What a search may use.
#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Search limits")]
pub struct SearchArgs {
    /// Stop searching a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// How many threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory to keep proofs in; with less, the search is slower but never wrong
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl SearchArgs {
    /// As many as were asked for, unless they would take over half of the memory, or more than the system allows.
    pub fn threads(&self) -> NonZeroUsize {
        let asked = self.threads.map(usize::from).or_else(|| Some(thread::available_parallelism().ok()?.get()));
        let affordable = (UNCHARGED_THREADS + self.search_mib() / 2 / THREAD_MIB).min(Room::get().threads);
        NonZeroUsize::new(asked.unwrap_or(1).min(affordable)).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn threads_asked_for(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads?.into())
    }

    pub fn memory_mib(&self) -> usize {
        self.memory as usize
    }

    pub fn with_memory_at_most(self, mib: u64) -> Self {
        Self { memory: mib.clamp(1, self.memory.into()) as u32, ..self }
    }

    pub fn with_threads_at_most(self, threads: u64) -> Self {
        Self { threads: Some(threads.clamp(1, self.threads().get() as u64) as u16), ..self }
    }

    pub fn on_one_thread(self) -> Self {
        Self { threads: Some(1), ..self }
    }

    /// The memory asked for, unless the system allows less.
    fn search_mib(&self) -> usize {
        self.memory_mib().min(Room::get().memory_mib)
    }

    pub fn solver(&self) -> Solver {
        let threads = self.threads();
        let working_mib = threads.get().saturating_sub(UNCHARGED_THREADS) * THREAD_MIB;
        Solver::with_limits(threads, self.search_mib() - working_mib)
    }

    /// The time limit of one position, counted from now.
    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.time_limit)
    }

    /// The time limit that was given, or else `default` if the position is too open to finish.
    pub fn limit_for(&self, position: &Position, default: Duration) -> Option<Duration> {
        self.time_limit.or_else(|| is_too_open(position).then_some(default))
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("use a number of seconds above 0, such as 10 or 0.5")
}

#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
    /// A header, then one row a record
    Csv,
}

/// The fix for a cell that is named by number when no notation is given.
pub const NOTATION_HINT: &str = "add --notation index, index1, row-col, row-col1, col-row, col-row1 or col-index, or under gravity column or column1";
