//! What every level needs to choose one move.

use crate::random::mix;
use crate::ranking::{self, Weights};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::geometry::LineMasks;
use crate::tactics::View;
use crate::{Cell, Mark, Monitor, Position, Solver};

/// A reflex comes after the time is up, so it looks at no more moves than this.
const MAX_REFLEX_TRIES: usize = 32;

/// An open position, and the means to think about it.
pub(super) struct Turn<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) position: &'a Position,
    pub(super) monitor: &'a dyn Monitor,
    pub(super) me: Mark,
    pub(super) view: View<'a>,
    /// Every legal move, the most promising first, with ties in an order that the seed sets.
    pub(super) moves: Vec<Cell>,
    pub(super) random_state: u64,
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
        let random_state = words.fold(mix(seed), |random_state, word| mix(random_state ^ word));
        let moves =
            ranking::ranked_moves(position, lines, Weights::Opponent, &|index| mix(random_state ^ index as u64));
        Some(Self { solver, position, monitor, me, view, moves, random_state })
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        self.position.size().index_of(cell)
    }

    /// A random number. The same seed and position give the same run of them.
    pub(super) fn roll(&mut self) -> u64 {
        self.random_state = mix(self.random_state);
        self.random_state
    }

    /// True one time in `odds`.
    pub(super) fn one_in(&mut self, odds: u64) -> bool {
        self.roll().is_multiple_of(odds)
    }

    /// The most promising of some cells.
    pub(super) fn first_of(&self, cells: CellSet) -> Option<Cell> {
        self.moves.iter().copied().find(|&cell| cells.has(self.index(cell)))
    }

    /// The move to make with no search at all: win, block, fork, or allow no win in two moves.
    pub(super) fn reflex(&self) -> Cell {
        let them = self.view.flipped();
        let urgent = [self.view.winning_cells(), them.winning_cells(), self.view.winning_forks()];
        let (threatening, forks) = them.threatening_and_forking_cells();
        // Only a threat, or a mark on a line of the fork, is an answer to one.
        let answers =
            if forks.any() { threatening | self.view.threatening_and_forking_cells().0 } else { CellSet::ALL };
        let is_calm = |&cell: &Cell| {
            let them = self.view.with(self.index(cell)).flipped();
            !them.winning_cells().any() && !them.winning_forks().any()
        };
        let tries = self.moves.iter().copied().filter(|&cell| answers.has(self.index(cell)));
        let calm = || tries.take(MAX_REFLEX_TRIES).find(is_calm);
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
