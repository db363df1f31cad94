//! Makes the positions of one game, in the way that its rules allow.

use fastrand::Rng;

use super::scatter::Grid;
use super::{listing, playout};
use crate::rules::bits::Bits;
use crate::rules::geometry::LineMasks;
use crate::tactics::View;
use crate::{Mark, Monitor, Position, Rules};

/// A listing by moves keeps a fingerprint for about every second step, so this bounds its memory.
const MOST_MOVES_LISTED: usize = 1 << 24;
const STEPS_A_LOOK: usize = 256;

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// The marks can be played in any order, so they are only scattered.
    Marks(Box<Grid>),
    /// Games are played from this start.
    Moves(Box<Position>, LineMasks),
}

impl Source {
    pub fn new(rules: Rules, first: Mark) -> Self {
        if rules.allows_any_order() {
            Self::Marks(Grid::new(rules, first).into())
        } else {
            Self::Moves(Position::start(rules, first).into(), LineMasks::new(rules))
        }
    }

    /// A random unfinished position of a ply, unless that is too hard to find or the monitor stops the search.
    ///
    /// `longest` is the most marks that X and O should get on a line that they could complete. Under gravity a line
    /// may be longer if its gap can't be played yet.
    pub fn draw(
        &mut self,
        ply: usize,
        longest: [usize; 2],
        random: &mut Rng,
        monitor: &dyn Monitor,
    ) -> Option<Position> {
        match self {
            Self::Marks(grid) => grid.scatter(ply, longest, random, monitor),
            Self::Moves(start, lines) => {
                let suits = |before: &Position, after: &Position| {
                    let wins = |position, side| View::new(position, side, lines).winning_cells();
                    [Mark::X, Mark::O].into_iter().all(|side| {
                        longest[side as usize] + 1 >= start.rules().k() || {
                            let threats = wins(after, side);
                            !threats.any() || threats.within(wins(before, side))
                        }
                    })
                };
                playout::play(start, ply, suits, random, monitor)
            }
        }
    }

    /// Calls `visit` on each unfinished position of a ply. `false` if some were missed, for lack of steps or by a stop.
    pub fn list(&mut self, ply: usize, steps: usize, monitor: &dyn Monitor, visit: impl FnMut(Position)) -> bool {
        let may_step = |steps: usize| {
            let mut steps = 0..steps;
            move || steps.next().is_some_and(|step| step % STEPS_A_LOOK > 0 || !monitor.should_stop())
        };
        match self {
            Self::Marks(grid) => listing::list(grid, ply, may_step(steps), visit),
            Self::Moves(start, _) => playout::list(start, ply, may_step(steps.min(MOST_MOVES_LISTED)), visit),
        }
    }
}
