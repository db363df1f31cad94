//! How a review shares out its time.

use std::time::Duration;

use crate::review::{Defence, Share};
use crate::{Cell, Game, Mark, Monitor, Position, Review, Size, Solver};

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
        self.review_knowing(solver, game, &[], clock, monitor)
    }

    /// As [`review`](Self::review), where longer searches have proven the winner after some numbers of moves. These
    /// are not checked.
    pub fn review_knowing(
        self,
        solver: &mut Solver,
        game: &Game,
        won: &[(usize, Mark)],
        clock: Clock<'_>,
        monitor: &dyn Monitor,
    ) -> Review {
        Review::with_shares(solver, game, won, &mut self.shares(clock, monitor))
    }

    /// Seeks a move to advise as a review does, among those that are not already proven `lost`. It starts near the
    /// cells of `refutation`, a win against one of those.
    pub fn defence(
        self,
        solver: &mut Solver,
        position: &Position,
        lost: &[Cell],
        refutation: &[Cell],
        clock: Clock<'_>,
        monitor: &dyn Monitor,
    ) -> Defence {
        Defence::seek(solver, position, lost, refutation, &mut self.shares(clock, monitor))
    }

    fn shares<'a>(self, clock: Clock<'a>, monitor: &'a dyn Monitor) -> impl FnMut(Share) -> Slice<'a> {
        let end = clock().saturating_add(self.total);
        move |share| {
            let now = clock();
            Slice { end: now + share.of(end.saturating_sub(now)), clock, monitor }
        }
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
