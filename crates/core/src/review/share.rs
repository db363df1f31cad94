//! How much of a review's time each search deserves.

use std::time::Duration;

use crate::Position;
use crate::solver::is_open;

/// A review proves whatever `solve` proves in 0.2 s. The rest is a margin for a machine's changing pace.
const QUICK: Duration = Duration::from_millis(250);

/// One part in `parts` of the time that is left, and no more than `most`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    parts: u32,
    most: Duration,
    /// Whether it is no time at all unless it can be `most`.
    is_whole: bool,
}

impl Share {
    /// The check of a move to advise, which is worth nothing if it is cut short.
    pub(super) const CHECK: Self = Self { parts: 2, most: QUICK, is_whole: true };

    /// The first search of a position, with so many still to come. It leaves a seventh of the time for all else.
    pub(super) const fn quick(to_come: usize, positions: usize) -> Self {
        Self { parts: (to_come + positions / 6 + 4) as u32, most: QUICK, is_whole: false }
    }

    /// A position next to a proven one. Each proof here moves a turning point of the game.
    pub(super) fn frontier(position: &Position) -> Self {
        Self::capped_if_open(position, 4, 4 * QUICK)
    }

    pub(super) fn defence(position: &Position) -> Self {
        Self::capped_if_open(position, 8, QUICK)
    }

    pub(super) fn line(position: &Position) -> Self {
        Self::capped_if_open(position, 8, 2 * QUICK)
    }

    /// An opinion, with so many still to come. It has a budget of nodes too, which usually ends it first.
    pub(super) const fn chance(to_come: usize) -> Self {
        Self { parts: 2 * (to_come as u32 + 2), most: QUICK, is_whole: false }
    }

    /// A score is seldom within reach unless that of the next position is.
    pub(super) fn score(position: &Position, is_next_scored: bool) -> Self {
        Self::capped_if_open(position, 3, if is_next_scored { QUICK } else { QUICK / 10 })
    }

    /// On other boards more time buys more proofs, and on an open one it seldom does.
    fn capped_if_open(position: &Position, parts: u32, most: Duration) -> Self {
        Self { parts, most: if is_open(position) { most } else { Duration::MAX }, is_whole: false }
    }

    pub(crate) fn of(self, left: Duration) -> Duration {
        let part = left / self.parts;
        if self.is_whole && part < self.most { Duration::ZERO } else { part.min(self.most) }
    }
}
