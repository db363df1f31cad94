//! A position as the search sees it: from the side to move, with no colours.

use super::grid::{Grid, Word};

/// The score of a win that leaves so many cells empty, or a draw's 0 if the board would be full before it.
///
/// A side's wins all leave an odd number of cells or all an even number, so halving loses nothing. A loss is negative.
#[inline(always)]
pub(super) fn win_leaving(cells: i32) -> i32 {
    (cells + 2).max(0) / 2
}

/// An unfinished or drawn position. A threat is an empty cell that would complete a line, playable or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node<B> {
    pub own: B,
    pub other: B,
    pub own_threats: B,
    pub other_threats: B,
}

impl<B: Word> Node<B> {
    pub fn new(grid: &Grid<B>, own: B, other: B) -> Self {
        let threats = |discs| grid.needed::<1>(discs, grid.cells ^ own ^ other);
        Self { own, other, own_threats: threats(own), other_threats: threats(other) }
    }

    #[inline(always)]
    pub fn empty(&self, grid: &Grid<B>) -> B {
        grid.cells ^ self.own ^ self.other
    }

    /// Adding the bottom row carries through each column's discs to its lowest empty cell.
    #[inline(always)]
    pub fn playable(&self, grid: &Grid<B>) -> B {
        ((self.own | self.other) + grid.bottom) & grid.cells
    }

    /// The moves after which the opponent can't complete a line.
    #[inline(always)]
    pub fn safe_moves(&self, grid: &Grid<B>) -> B {
        let playable = self.playable(grid);
        let blocks = playable & self.other_threats;
        let moves = if blocks.any() { blocks } else { playable };
        if blocks.several() { B::NONE } else { moves & !(self.other_threats >> 1) }
    }

    #[inline(always)]
    pub fn play(&self, grid: &Grid<B>, cell: B) -> Self {
        let discs = self.own | cell;
        let other_threats = grid.needed::<1>(discs, self.empty(grid) ^ cell);
        Self { own: self.other, other: discs, own_threats: self.other_threats & !cell, other_threats }
    }

    /// The mover's discs, under a 1 that marks each column's height. Only a node and its mirror share a key.
    ///
    /// ```text
    /// . . .     0 0 0
    /// . . .     0 1 0
    /// . X .     1 1 0      with X to move
    /// X O .     1 0 1
    /// ```
    #[inline(always)]
    pub fn key(&self, grid: &Grid<B>) -> B {
        let key = self.own | ((self.own | self.other) + grid.bottom);
        key.min(grid.mirror(key))
    }
}
