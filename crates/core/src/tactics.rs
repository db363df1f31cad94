//! Threats and forks: what can be seen on a board without a search.

use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::geometry::{LineMasks, with_masks};
use crate::{Mark, Position};

/// A board as one side sees it, whoever is to move.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) lines: &'a LineMasks,
    pub(crate) mine: CellSet,
    pub(crate) theirs: CellSet,
    pub(crate) empty: CellSet,
}

impl<'a> View<'a> {
    pub(crate) fn new(position: &Position, side: Mark, lines: &'a LineMasks) -> Self {
        let board = position.board();
        Self { lines, mine: board.mask(side), theirs: board.mask(side.other()), empty: board.empty_mask() }
    }

    /// The same board, as the other side sees it.
    pub(crate) const fn flipped(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, ..self }
    }

    /// The board with one more mark of this side.
    pub(crate) fn with(mut self, index: usize) -> Self {
        self.mine.insert(index);
        self.empty.remove(index);
        self
    }

    /// The cells that each line needs, of the lines that this side can still complete.
    fn needs<B: Bits>(&self, lines: &'a [B]) -> impl Iterator<Item = B> + Clone + use<'a, B> {
        let (theirs, empty) = (B::narrow(self.theirs), B::narrow(self.empty));
        lines.iter().filter(move |&&line| !(line & theirs).any()).map(move |&line| line & empty)
    }

    /// Whether this side can still complete a line.
    pub(crate) fn has_live_line(&self) -> bool {
        with_masks!(self.lines, |masks| self.needs(masks).next().is_some())
    }

    /// The first line that this side completes at a cell; no cells if there is none.
    pub(crate) fn line_completed_at(&self, index: usize) -> CellSet {
        let marks = self.with(index).mine;
        with_masks!(self.lines, |masks| {
            let marks = Bits::narrow(marks);
            masks.iter().find(|line| line.has(index) && line.within(marks)).map_or(CellSet::NONE, |line| line.widen())
        })
    }

    /// The cells that would win at once.
    pub(crate) fn winning_cells(&self) -> CellSet {
        with_masks!(self.lines, |masks| union(self.needs(masks).map(|gap| gap.when(!gap.several()))).widen())
    }

    /// The cells that would make one new winning cell or more, and those that would make two or more.
    pub(crate) fn threatening_and_forking_cells(&self) -> (CellSet, CellSet) {
        with_masks!(self.lines, |masks| threats_and_forks(self.needs(masks)))
    }

    /// The forks that win if this side is to move: those that leave the other side no win of its own.
    pub(crate) fn winning_forks(&self) -> CellSet {
        let ((_, forks), threats) = (self.threatening_and_forking_cells(), self.flipped().winning_cells());
        if threats.any() { (forks & threats).when(!threats.several()) } else { forks }
    }
}

fn union<B: Bits>(sets: impl Iterator<Item = B>) -> B {
    sets.fold(B::NONE, |union, set| union | set)
}

fn threats_and_forks<B: Bits>(needs: impl Iterator<Item = B> + Clone) -> (CellSet, CellSet) {
    let pairs = needs.filter(|gap| gap.several() && !gap.without_first().several());
    let (mut once, mut twice) = (B::NONE, B::NONE);
    for pair in pairs.clone() {
        twice |= once & pair;
        once |= pair;
    }
    // Overlapping lines can lack the same two cells, and that is one threat.
    let is_fork = |&index: &usize| union(pairs.clone().filter(|pair| pair.has(index))).count() > 2;
    (once.widen(), twice.indices().filter(is_fork).collect())
}
