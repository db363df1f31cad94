//! Threats and forks: what can be seen on a board without a search.

use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::geometry::{LineMasks, with_masks};
use crate::{Mark, Position, Rules};

/// A board as one side sees it, whoever is to move. Lines suggest cells, and the rules have the last word.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    rules: Rules,
    side: Mark,
    pub(crate) lines: &'a LineMasks,
    pub(crate) mine: CellSet,
    pub(crate) theirs: CellSet,
    pub(crate) empty: CellSet,
}

impl<'a> View<'a> {
    /// The [`potential`](Self::potential) of a finished line.
    pub(crate) const CERTAIN: u64 = 1 << 32;

    pub(crate) fn new(position: &Position, side: Mark, lines: &'a LineMasks) -> Self {
        let (board, rules) = (position.board(), position.rules());
        Self { rules, side, lines, mine: board.mask(side), theirs: board.mask(side.other()), empty: board.empty_mask() }
    }

    pub(crate) const fn side(&self) -> Mark {
        self.side
    }

    /// The same board, as the other side sees it.
    pub(crate) const fn flipped(self) -> Self {
        Self { side: self.side.other(), mine: self.theirs, theirs: self.mine, ..self }
    }

    /// The board with one more mark of this side.
    pub(crate) fn with(mut self, index: usize) -> Self {
        self.mine.insert(index);
        self.empty.remove(index);
        self
    }

    /// The same board as plain lines, in the word that they have.
    pub(crate) fn narrowed<B: Bits>(&self, lines: &'a [B]) -> NarrowView<'a, B> {
        NarrowView { lines, mine: B::narrow(self.mine), theirs: B::narrow(self.theirs), empty: B::narrow(self.empty) }
    }

    /// Those of some cells that this side could play now.
    pub(crate) fn playable(&self, cells: CellSet) -> CellSet {
        let marks = if self.side == Mark::X { [self.mine, self.theirs] } else { [self.theirs, self.mine] };
        self.rules.allowed(self.side, &marks, cells & self.rules.reachable(self.empty))
    }

    /// Whether this side has a line with no opposing mark.
    pub(crate) fn has_live_line(&self) -> bool {
        with_masks!(self.lines, |masks| self.narrowed(masks).needs().next().is_some())
    }

    /// The sum of 2^-c over this side's live lines that need c cells, for c up to `moves`.
    pub(crate) fn potential(&self, moves: u32) -> u64 {
        let weight = |needs: u32| (Self::CERTAIN >> needs) * u64::from(needs <= moves);
        with_masks!(self.lines, |masks| self.narrowed(masks).needs().map(|needs| weight(needs.count())).sum())
    }

    /// The empty cells that would complete a line, whether or not a disc can rest there yet.
    pub(crate) fn completing_cells(&self) -> CellSet {
        let cells = with_masks!(self.lines, |masks| self.narrowed(masks).winning_cells().widen());
        if self.rules.wins_with_overline(self.side) {
            return cells;
        }
        let wins = |&index: &usize| self.rules.completes_line(self.side, &self.mine, self.rules.size().cell_at(index));
        cells.indices().filter(wins).collect()
    }

    /// The cells that would win at once. No such move is forbidden.
    pub(crate) fn winning_cells(&self) -> CellSet {
        self.completing_cells() & self.rules.reachable(self.empty)
    }

    /// The moves that would make one new winning cell or more, and those that would make two or more.
    pub(crate) fn threatening_and_forking_cells(&self) -> (CellSet, CellSet) {
        let by_lines = with_masks!(self.lines, |masks| {
            let (threatening, forking) = self.narrowed(masks).threatening_and_forking_cells();
            (threatening.widen(), forking.widen())
        });
        if self.rules.is_monotone() {
            return by_lines;
        }
        // A disc also threatens by making the cell above it playable.
        let uncovering = if self.rules.reachable(self.empty) == self.empty { CellSet::NONE } else { self.empty };
        let (before, mut threatening, mut forking) = (self.winning_cells(), CellSet::NONE, CellSet::NONE);
        for index in self.playable(by_lines.0 | uncovering).indices() {
            let made = self.with(index).winning_cells() & !before;
            threatening |= CellSet::single(index).when(made.any());
            forking |= CellSet::single(index).when(made.several());
        }
        (threatening, forking)
    }

    /// The forks that win if this side is to move: those that leave the other side no win of its own.
    pub(crate) fn winning_forks(&self) -> CellSet {
        let (_, forks) = self.threatening_and_forking_cells();
        if !self.rules.is_monotone() {
            return forks.indices().filter(|&fork| !self.with(fork).flipped().winning_cells().any()).collect();
        }
        let threats = self.flipped().winning_cells();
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
        crate::work::count(self.lines.len());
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
