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

    /// The same view, in the word that the lines have.
    pub(crate) fn narrowed<B: Bits>(&self, lines: &'a [B]) -> NarrowView<'a, B> {
        NarrowView { lines, mine: B::narrow(self.mine), theirs: B::narrow(self.theirs), empty: B::narrow(self.empty) }
    }

    /// Whether this side can still complete a line.
    pub(crate) fn has_live_line(&self) -> bool {
        with_masks!(self.lines, |masks| self.narrowed(masks).needs().next().is_some())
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
        with_masks!(self.lines, |masks| self.narrowed(masks).winning_cells().widen())
    }

    /// The cells that would make one new winning cell or more, and those that would make two or more.
    pub(crate) fn threatening_and_forking_cells(&self) -> (CellSet, CellSet) {
        with_masks!(self.lines, |masks| {
            let (threatening, forking) = self.narrowed(masks).threatening_and_forking_cells();
            (threatening.widen(), forking.widen())
        })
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

/// A [`View`] in the narrowest word, for loops over many boards. Its methods mean the same.
#[derive(Clone, Copy)]
pub(crate) struct NarrowView<'a, B> {
    lines: &'a [B],
    mine: B,
    theirs: B,
    pub(crate) empty: B,
}

impl<B: Bits> NarrowView<'_, B> {
    pub(crate) const fn flipped(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, ..self }
    }

    pub(crate) fn with(self, index: usize) -> Self {
        Self { mine: self.mine | B::single(index), empty: self.empty & !B::single(index), ..self }
    }

    /// The cells that each line needs, of the lines that this side can still complete.
    fn needs(&self) -> impl Iterator<Item = B> + Clone {
        self.lines.iter().filter(|&&line| !(line & self.theirs).any()).map(|&line| line & self.empty)
    }

    pub(crate) fn winning_cells(&self) -> B {
        union(self.needs().map(|gap| gap.when(!gap.several())))
    }

    pub(crate) fn threatening_and_forking_cells(&self) -> (B, B) {
        let pairs = self.needs().filter(|gap| gap.several() && !gap.without_first().several());
        let (mut once, mut twice) = (B::NONE, B::NONE);
        for pair in pairs.clone() {
            twice |= once & pair;
            once |= pair;
        }
        // Overlapping lines can lack the same two cells, and that is one threat.
        let is_fork = |&index: &usize| union(pairs.clone().filter(|pair| pair.has(index))).count() > 2;
        (once, union(twice.indices().filter(is_fork).map(B::single)))
    }
}
