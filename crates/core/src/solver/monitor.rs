//! How a caller watches and stops a search.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Analysis;

/// The caller's hold on a search. The core has no clock, so time limits live here.
///
/// Any `Fn() -> bool` is a monitor that stops the search when it returns `true`.
pub trait Monitor: Sync {
    /// Whether to stop now. Every searching thread asks this every millisecond or so.
    fn should_stop(&self) -> bool;

    /// Told of the positions searched since the last call.
    fn searched(&self, _nodes: u64) {}

    /// Told each time that a full memory has forgotten about as much as it holds. A search that does so again and again
    /// repeats its work, and would be faster with more memory.
    fn memory_turned_over(&self) {}

    /// Told of an analysis so far, each time that more of it is proven.
    fn settled(&self, _analysis: &Analysis) {}
}

impl<F: Fn() -> bool + Sync> Monitor for F {
    fn should_stop(&self) -> bool {
        self()
    }
}

/// Lets a search run to its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unlimited;

impl Monitor for Unlimited {
    fn should_stop(&self) -> bool {
        false
    }
}

/// The monitor stopped the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Stops a search by its nodes and not by a clock, so that it ends alike on any machine. It also obeys another monitor.
pub struct NodeBudget<'a> {
    limit: u64,
    spent: AtomicU64,
    outer: &'a dyn Monitor,
}

impl<'a> NodeBudget<'a> {
    /// A budget of about `limit` nodes, within `outer`.
    pub const fn new(limit: u64, outer: &'a dyn Monitor) -> Self {
        Self { limit, spent: AtomicU64::new(0), outer }
    }

    /// The nodes searched so far.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }
}

impl Monitor for NodeBudget<'_> {
    fn should_stop(&self) -> bool {
        self.spent() >= self.limit || self.outer.should_stop()
    }

    fn searched(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
        self.outer.searched(nodes);
    }

    fn memory_turned_over(&self) {
        self.outer.memory_turned_over();
    }
}
