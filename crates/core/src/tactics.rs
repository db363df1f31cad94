//! Threats and forks: what can be seen on a board without a search.

use crate::bits::Bits;
use crate::{Mark, Position, Size};

/// A board as one side sees it, whoever is to move.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) lines: &'a [u128],
    pub(crate) mine: u128,
    pub(crate) theirs: u128,
    pub(crate) empty: u128,
}

impl<'a> View<'a> {
    pub(crate) fn new(position: &Position, side: Mark, lines: &'a [u128]) -> Self {
        let board = position.board();
        Self { lines, mine: board.mask(side), theirs: board.mask(side.other()), empty: board.empty_mask() }
    }

    /// The same board, as the other side sees it.
    pub(crate) const fn flipped(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, ..self }
    }

    /// The board with one more mark of this side.
    pub(crate) fn with(self, index: usize) -> Self {
        let cell = u128::single(index);
        Self { mine: self.mine | cell, empty: self.empty & !cell, ..self }
    }

    /// The lines that this side can still complete.
    pub(crate) fn live_lines(self) -> impl Iterator<Item = u128> {
        self.lines.iter().copied().filter(move |line| line & self.theirs == 0)
    }

    /// The cells that would win at once.
    pub(crate) fn winning_cells(self) -> u128 {
        self.live_lines().map(|line| line & self.empty).fold(0, |cells, gap| cells | gap.when(!gap.several()))
    }

    /// The cells that would make one new winning cell or more, and those that would make two or more.
    pub(crate) fn threatening_and_forking_cells(self) -> (u128, u128) {
        let pairs = || {
            let gaps = self.live_lines().map(move |line| line & self.empty);
            gaps.filter(|gap| gap.several() && !gap.without_first().several())
        };
        let (mut once, mut twice) = (0, 0);
        for pair in pairs() {
            twice |= once & pair;
            once |= pair;
        }
        // Overlapping lines can lack the same two cells, and that is one threat.
        let forks = twice
            .indices()
            .filter(|&index| pairs().filter(|pair| pair.has(index)).fold(0, |cells, pair| cells | pair).count() > 2);
        (once, forks.fold(0, |cells, index| cells | u128::single(index)))
    }

    /// The forks that win if this side is to move: those that leave the other side no win of its own.
    pub(crate) fn winning_forks(self) -> u128 {
        let (_, forks) = self.threatening_and_forking_cells();
        match self.flipped().winning_cells() {
            0 => forks,
            threats => (forks & threats).when(!threats.several()),
        }
    }

    /// For each cell, a guess at its worth: more lines through it, and fuller ones, count for more.
    pub(crate) fn promise(self) -> [u64; Size::MAX_CELLS] {
        let mut promise = [0; Size::MAX_CELLS];
        // Building a line is worth a little more than spoiling one.
        for (view, weight) in [(self, 5), (self.flipped(), 4)] {
            for line in view.live_lines() {
                let worth = weight * 4_u64.pow((line & view.mine).count());
                (line & self.empty).indices().for_each(|index| promise[index] += worth);
            }
        }
        promise
    }
}
