//! Lists every unfinished position with a given number of marks, where those can be played in any order.

use super::scatter::Grid;
use crate::{Mark, Position};

/// Calls `visit` on each position of a ply. `false` if `may_step` ends that early.
pub(super) fn list(grid: &mut Grid, ply: usize, may_step: impl FnMut() -> bool, visit: impl FnMut(Position)) -> bool {
    grid.clear();
    let due = grid.shares(ply);
    Lister { grid, may_step, visit }.fill(0, due).is_some()
}

struct Lister<'a, S, F> {
    grid: &'a mut Grid,
    may_step: S,
    visit: F,
}

impl<S: FnMut() -> bool, F: FnMut(Position)> Lister<'_, S, F> {
    /// Tries every way to place the marks that are due in the cells from `index` on.
    fn fill(&mut self, index: usize, due: [usize; 2]) -> Option<()> {
        if due == [0; 2] {
            (self.visit)(self.grid.position());
            return Some(());
        }
        let rules = self.grid.rules();
        for index in index..=rules.size().area() - due[0] - due[1] {
            (self.may_step)().then_some(())?;
            for side in [Mark::X, Mark::O] {
                if due[side as usize] > 0 && self.grid.allows(index, side, rules.k() - 1) {
                    let mut rest = due;
                    rest[side as usize] -= 1;
                    self.grid.put(index, side);
                    self.fill(index + 1, rest)?;
                    self.grid.take(index, side);
                }
            }
        }
        Some(())
    }
}
