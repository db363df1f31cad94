//! What the searches of one solver have in common.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::parallel::{Halt, NodeCounts, ThreadPool, Worker};
use crate::rules::geometry::LineMasks;
use crate::{Monitor, Rules};

/// Clones share the table and the threads, and count their own nodes.
#[derive(Clone)]
pub(crate) struct SearchContext {
    pool: Arc<ThreadPool>,
    counts: NodeCounts,
    lines: Option<(Rules, Arc<LineMasks>)>,
}

impl SearchContext {
    pub fn new(threads: NonZeroUsize, table_bytes: usize) -> Self {
        Self { pool: Arc::new(ThreadPool::new(threads, table_bytes)), counts: NodeCounts::default(), lines: None }
    }

    /// The nodes searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.counts.nodes + self.counts.helped
    }

    /// Every line of some rules.
    pub fn lines(&mut self, rules: Rules) -> &Arc<LineMasks> {
        self.lines.take_if(|(cached, _)| *cached != rules);
        &self.lines.get_or_insert_with(|| (rules, Arc::new(LineMasks::new(rules)))).1
    }

    /// Runs `lead` for about `budget` nodes on this thread, and `help` on every idle one, until one ends.
    pub fn run<T: Send>(
        &mut self,
        rules: Rules,
        monitor: &dyn Monitor,
        budget: u64,
        lead: impl FnOnce(Worker) -> Result<T, Halt>,
        help: impl Fn(Worker) -> Result<T, Halt> + Sync,
    ) -> Result<T, Halt> {
        self.counts.has_slow_nodes = rules.size().area() > u64::BITS as usize;
        self.pool.run(&mut self.counts, monitor, budget, lead, help)
    }
}
