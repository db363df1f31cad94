//! How threads share a search: all start at the root, and each puts off the nodes that another is in
//! (Weill's ABDADA). They meet only in the table, so the answer never depends on their number.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::thread;

use super::table::{Entry, Key, TranspositionTable};
use crate::Monitor;

/// The nodes between two looks at the monitor, where nodes are quick.
const POLL: u64 = 256;
/// The nodes between two looks at whether another thread has finished.
const CHECK_IN: u64 = 16;
/// The budget that pays for starting one more thread.
const BUDGET_PER_HELPER: u64 = 512;
/// Smaller nodes end before a reservation pays.
const CELLS_WORTH_RESERVING: u32 = 12;
const STACK_BYTES: usize = 4 << 20;

/// Why a search ended without a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The monitor said so.
    Stopped,
    /// The budget is spent, or another thread has finished.
    Paused,
}

/// What the clones of a solver share: the table, and an allowance of threads, which start anew for each search.
pub(crate) struct ThreadPool {
    table: TranspositionTable,
    threads: usize,
    /// The threads at work, on this search or a clone's.
    busy: AtomicUsize,
}

/// What the threads of one search share.
struct SharedSearch {
    finished: AtomicBool,
    reserved: [AtomicU64; 512],
}

impl ThreadPool {
    pub fn new(threads: NonZeroUsize, table_bytes: usize) -> Self {
        Self { table: TranspositionTable::new(table_bytes), threads: threads.get(), busy: AtomicUsize::new(0) }
    }

    /// Runs `lead` for about `budget` nodes on this thread, and `help` on every idle one, until one ends.
    pub fn run<T: Send>(
        &self,
        counts: &mut NodeCounts,
        monitor: &dyn Monitor,
        budget: u64,
        lead: impl FnOnce(Worker) -> Result<T, Halt>,
        help: impl Fn(Worker) -> Result<T, Halt> + Sync,
    ) -> Result<T, Halt> {
        // Each search would otherwise get its own copy of the code that starts threads, and two of `lead`.
        let mut lead = Some(lead);
        self.share(counts, monitor, budget, &mut |worker| lead.take().ok_or(Halt::Paused)?(worker), &help)
    }

    #[inline(never)]
    fn share<T: Send>(
        &self,
        counts: &mut NodeCounts,
        monitor: &dyn Monitor,
        budget: u64,
        lead: &mut dyn FnMut(Worker) -> Result<T, Halt>,
        help: &(dyn Fn(Worker) -> Result<T, Halt> + Sync),
    ) -> Result<T, Halt> {
        let end = counts.nodes.saturating_add(budget);
        let wanted = 1 + (budget / BUDGET_PER_HELPER).min(self.threads as u64) as usize;
        let available = |busy: usize| self.threads.saturating_sub(busy).clamp(1, wanted);
        let busy = self.busy.fetch_update(Relaxed, Relaxed, |busy| Some(busy + available(busy)));
        let threads = available(busy.unwrap_or_else(|busy| busy));
        if threads == 1 || cfg!(target_family = "wasm") {
            let answer = lead(Worker { table: &self.table, monitor, shared: None, counts, end });
            self.busy.fetch_sub(threads, Relaxed);
            return answer;
        }
        let shared = SharedSearch { finished: AtomicBool::new(false), reserved: [const { AtomicU64::new(0) }; 512] };
        let has_slow_nodes = counts.has_slow_nodes;
        let help = || {
            let mut counts = NodeCounts { has_slow_nodes, ..NodeCounts::default() };
            let answer =
                help(Worker { table: &self.table, monitor, shared: Some(&shared), counts: &mut counts, end: u64::MAX });
            shared.finished.store(true, Relaxed);
            (answer, counts.nodes)
        };
        let answer = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let mut answer = lead(Worker { table: &self.table, monitor, shared: Some(&shared), counts, end });
            shared.finished.store(true, Relaxed);
            for helper in helpers {
                let (other, nodes) = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                counts.helped += nodes;
                if other.is_ok() || matches!(answer, Err(Halt::Paused)) {
                    answer = other;
                }
            }
            answer
        });
        self.busy.fetch_sub(threads, Relaxed);
        answer
    }
}

/// One thread's counts, which outlast a search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NodeCounts {
    pub nodes: u64,
    /// The nodes of its helpers.
    pub helped: u64,
    /// The entries that the table has not yet been told of.
    stored: usize,
    /// Callers often ask many more questions after a stop, and each must end at once.
    was_stopped: bool,
    /// Whether a node takes so long that the monitor is asked at every check-in.
    pub has_slow_nodes: bool,
}

/// One thread's part in one search.
pub(crate) struct Worker<'a> {
    table: &'a TranspositionTable,
    monitor: &'a dyn Monitor,
    shared: Option<&'a SharedSearch>,
    counts: &'a mut NodeCounts,
    end: u64,
}

impl<'a> Worker<'a> {
    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.counts.nodes
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<u64, Halt> {
        self.counts.nodes += 1;
        if self.counts.nodes.is_multiple_of(CHECK_IN) {
            self.check_in()?;
        }
        if self.counts.nodes > self.end { Err(Halt::Paused) } else { Ok(self.counts.nodes) }
    }

    #[cold]
    fn check_in(&mut self) -> Result<(), Halt> {
        let is_due = self.counts.nodes.is_multiple_of(POLL);
        if is_due {
            self.table.grow(std::mem::take(&mut self.counts.stored));
            self.monitor.searched(POLL);
            if self.table.take_turnover() {
                self.monitor.memory_turned_over();
            }
        }
        if is_due || self.counts.has_slow_nodes || self.counts.was_stopped {
            self.look_at_monitor()?;
        }
        if self.shared.is_some_and(|shared| shared.finished.load(Relaxed)) { Err(Halt::Paused) } else { Ok(()) }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn monitor(&self) -> &dyn Monitor {
        self.monitor
    }

    pub fn look_at_monitor(&mut self) -> Result<(), Halt> {
        self.counts.was_stopped = self.monitor.should_stop();
        if self.counts.was_stopped { Err(Halt::Stopped) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn table(&self) -> &TranspositionTable {
        self.table
    }

    #[inline(always)]
    pub fn store(&mut self, key: Key, entry: Entry) {
        self.counts.stored += 1;
        self.table.put(key, entry);
    }

    /// Marks a node as under way; `None` if another thread has, and this one may put it off.
    #[inline(always)]
    pub fn reserve(&self, key: Key, cells: u32, may_defer: bool) -> Option<Reservation<'a>> {
        let Some(shared) = self.shared.filter(|_| cells >= CELLS_WORTH_RESERVING) else {
            return Some(Reservation(None));
        };
        let slot = &shared.reserved[key.0[0] as usize % shared.reserved.len()];
        match slot.load(Relaxed) {
            0 => {
                slot.store(key.0[0], Relaxed);
                Some(Reservation(Some(slot)))
            }
            other => (other != key.0[0] || !may_defer).then_some(Reservation(None)),
        }
    }
}

/// Ends when dropped. A lost reservation only costs time.
pub(crate) struct Reservation<'a>(Option<&'a AtomicU64>);

impl Drop for Reservation<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(0, Relaxed);
        }
    }
}
