//! What every level needs to choose one move.

use crate::random::mix;
use crate::ranking::{self, Weights};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::geometry::LineMasks;
use crate::tactics::View;
use crate::{Cell, Mark, Monitor, Position, Solver};

/// An open position, and the means to think about it.
pub(super) struct Turn<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) position: &'a Position,
    pub(super) monitor: &'a dyn Monitor,
    pub(super) me: Mark,
    pub(super) view: View<'a>,
    /// Every legal move, the most promising first, with ties in an order that the seed sets.
    pub(super) moves: Vec<Cell>,
    pub(super) luck: u64,
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        solver: &'a mut Solver,
        position: &'a Position,
        lines: &'a LineMasks,
        seed: u64,
        monitor: &'a dyn Monitor,
    ) -> Option<Self> {
        let me = position.to_move()?;
        let view = View::new(position, me, lines);
        let words = 0..position.size().area().div_ceil(64).max(2);
        let words = [view.mine, view.theirs].into_iter().flat_map(|marks| words.clone().map(move |at| marks.word(at)));
        let luck = words.fold(mix(seed), |luck, word| mix(luck ^ word));
        let moves = ranking::ranked_moves(position, lines, Weights::Opponent, &|index| mix(luck ^ index as u64));
        Some(Self { solver, position, monitor, me, view, moves, luck })
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        self.position.size().index_of(cell)
    }

    /// A random number. The same seed and position give the same run of them.
    pub(super) fn roll(&mut self) -> u64 {
        self.luck = mix(self.luck);
        self.luck
    }

    /// True one time in `odds`.
    pub(super) fn one_in(&mut self, odds: u64) -> bool {
        self.roll().is_multiple_of(odds)
    }

    /// The most promising of some cells.
    pub(super) fn first_of(&self, cells: CellSet) -> Option<Cell> {
        self.moves.iter().copied().find(|&cell| cells.has(self.index(cell)))
    }

    /// The move to make with no search at all: win, block, fork, or allow no fork.
    pub(super) fn reflex(&self) -> Cell {
        let urgent = [self.view.winning_cells(), self.view.flipped().winning_cells(), self.view.winning_forks()];
        let allows_no_fork = |&cell: &Cell| !self.view.with(self.index(cell)).flipped().winning_forks().any();
        let calm = || self.moves.iter().copied().find(allows_no_fork);
        urgent.into_iter().find_map(|cells| self.first_of(cells)).or_else(calm).unwrap_or(self.moves[0])
    }

    /// Whether, after a move, `side` wins within `moves` more of its own; `None` if stopped first.
    pub(super) fn wins_after(&mut self, cell: Cell, side: Mark, moves: usize) -> Option<bool> {
        let next = self.position.play(cell).ok()?;
        self.solver.wins_within(&next, side, moves, self.monitor)
    }

    /// The first of `moves` after which `wins_after` gives `wanted`. The outer `None` means stopped.
    pub(super) fn find(&mut self, moves: &[Cell], side: Mark, within: usize, wanted: bool) -> Option<Option<Cell>> {
        for &cell in moves {
            if self.wins_after(cell, side, within)? == wanted {
                return Some(Some(cell));
            }
        }
        Some(None)
    }
}
