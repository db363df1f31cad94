//! How a review shares out its time.

use std::time::Duration;

use crate::{Game, Monitor, Review, Size, Solver};

/// The time for a whole review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewBudget {
    total: Duration,
}

/// The time since some fixed moment. The core has no clock of its own.
type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

impl ReviewBudget {
    /// A review that ends within `total`.
    pub const fn new(total: Duration) -> Self {
        Self { total }
    }

    /// 30 seconds on boards of up to 64 cells, where time buys proofs, and 8 on larger ones, where it seldom does.
    pub const fn standard(size: Size) -> Self {
        Self::new(Duration::from_secs(if size.area() <= 64 { 30 } else { 8 }))
    }

    /// The longest that the review takes.
    pub const fn total(self) -> Duration {
        self.total
    }

    /// Reviews the moves made so far. `clock` gives the time since any fixed moment, and `monitor` can end the review
    /// early.
    pub fn review(self, solver: &mut Solver, game: &Game, clock: Clock<'_>, monitor: &dyn Monitor) -> Review {
        let end = clock().saturating_add(self.total);
        // Positions only get harder on the way back, so each may take a good part of the time that is left.
        Review::new(solver, game, || {
            let now = clock();
            Slice { end: now + end.saturating_sub(now) / 3, clock, monitor }
        })
    }
}

/// Stops a search at a time, or when the caller's monitor does.
struct Slice<'a> {
    end: Duration,
    clock: Clock<'a>,
    monitor: &'a dyn Monitor,
}

impl Monitor for Slice<'_> {
    fn should_stop(&self) -> bool {
        self.monitor.should_stop() || (self.clock)() >= self.end
    }

    fn searched(&self, nodes: u64) {
        self.monitor.searched(nodes);
    }
}
