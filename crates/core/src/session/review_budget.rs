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

    /// 40 seconds on boards up to the size of Connect Four's, where time buys proofs, and 30 on larger ones. That
    /// gives every position of a game of 100 moves its quick search, and a shorter game on an open board ends sooner.
    pub const fn standard(size: Size) -> Self {
        Self::new(Duration::from_secs(if size.area() <= Size::CONNECT_FOUR.area() { 40 } else { 30 }))
    }

    /// The longest that the review takes.
    pub const fn total(self) -> Duration {
        self.total
    }

    /// Reviews the moves made so far. `clock` gives the time since any fixed moment, and `monitor` can end the review
    /// early.
    pub fn review(self, solver: &mut Solver, game: &Game, clock: Clock<'_>, monitor: &dyn Monitor) -> Review {
        let end = clock().saturating_add(self.total);
        Review::with_shares(solver, game, &mut |share| {
            let now = clock();
            Slice { end: now + share.of(end.saturating_sub(now)), clock, monitor }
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
