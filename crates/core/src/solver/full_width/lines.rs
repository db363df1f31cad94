//! One side's live lines, and the threats and potential that they add up to.

use crate::rules::bits::Bits;

/// The potential of a finished line. Each cell that a line still needs halves its weight.
pub(super) const CERTAIN: u32 = 1 << 20;

/// Rounds up for very long lines, which only makes the potential rule more careful.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn weight(needs: u32) -> u32 {
    CERTAIN >> needs.min(CERTAIN.ilog2())
}

/// The lines that a side can still complete in time.
#[derive(Clone, Copy, Default)]
pub(super) struct Lines<'a, B> {
    /// Whole lines, the side's marks included, in the order of `geometry::lines`.
    pub masks: &'a [B],
    /// Every cell of those lines.
    pub cells: B,
    /// The cells that complete a line.
    pub wins: B,
    /// The cells that make a threat.
    pub forcing: B,
    /// The cells that make two threats.
    pub forks: B,
    /// The sum of the lines' weights.
    pub potential: u32,
}

impl<'a, B: Bits> Lines<'a, B> {
    /// Keeps the lines that miss `blocked` and need at most `moves` cells, at the front of `arena`.
    ///
    /// With `GREW`, it also drops each line that needs all the cells that its neighbour needs: the
    /// neighbour is always finished first. So no two lines need the same cells, and `forks` is exact.
    ///
    /// ```text
    /// k = 4      a b c d e
    ///            . . X . X
    /// a to d     ^ ^   ^       needs a, b and d: dropped
    /// b to e       ^   ^       needs b and d
    /// ```
    ///
    /// Every line is copied, and `kept` moves on only past those that stay, which spares a branch.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn retain_live<const GREW: bool>(
        masks: &[B],
        empty: B,
        blocked: B,
        moves: u32,
        arena: &mut &'a mut [B],
    ) -> Self {
        let all = std::mem::take(arena);
        let (mut kept, mut previous) = (0, B::ALL);
        for &mask in masks {
            let needs = mask & empty;
            let mut keep = !(mask & blocked).any() & (needs.count() <= moves);
            if GREW {
                keep &= !previous.within(needs) | (kept == 0);
                kept -= usize::from(keep & needs.within(previous) & (kept > 0));
                previous = std::hint::select_unpredictable(keep, needs, previous);
            }
            all[kept] = mask;
            kept += usize::from(keep);
        }
        let (masks, rest) = all.split_at_mut(kept);
        *arena = rest;
        let mut lines = Self { masks, ..Self::default() };
        for &mask in lines.masks {
            let needs = mask & empty;
            let count = needs.count();
            lines.cells |= mask;
            lines.wins |= needs.when(count == 1);
            // A cell that is met for the second time makes a second threat.
            lines.forks |= lines.forcing & needs.when(count == 2);
            lines.forcing |= needs.when(count == 2);
            lines.potential += weight(count);
        }
        lines
    }

    /// The cells on which one opposing mark spoils every fork.
    ///
    /// ```text
    /// k = 3      f X t      A mark on f threatens t and u, so any of the three cells stops the fork.
    ///            X          If f made three threats, only f itself would.
    ///            u
    /// ```
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fork_stoppers(&self, empty: B) -> B {
        self.forks.indices().fold(B::ALL, |stoppers, fork| {
            let pairs = self.masks.iter().map(|&mask| mask & empty);
            let cells = pairs.fold(B::NONE, |cells, needs| cells | needs.when(needs.has(fork) & (needs.count() == 2)));
            stoppers & if cells.count() == 3 { cells } else { B::single(fork) }
        })
    }

    /// The cells that every line through `cell` holds.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn companions(&self, cell: B) -> B {
        self.masks.iter().fold(B::ALL, |common, &mask| common & (mask | B::ALL.when(!(mask & cell).any())))
    }
}
