//! Which moves a side may play, which answer a fork, and which look best.

use multiversion::multiversion;

use super::{CELLS, PatternBoard};
use crate::Mark;
use crate::patterns::Threat;
use crate::patterns::network::Point;
use crate::rules::bits::Bits;
use crate::rules::{CellSet, renju};

/// A move with the network's log-odds for it, in `UNIT`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScoredMove {
    pub score: i32,
    pub cell: u16,
}

impl PatternBoard {
    /// Those of some empty cells that a side may play.
    #[inline]
    pub fn allowed(&self, side: Mark, cells: CellSet) -> CellSet {
        if !self.rules.has_fouls(side) {
            return cells;
        }
        cells.indices().filter(|&cell| self.rows.allows(cell, side)).collect()
    }

    /// The forks that a side may play.
    #[inline]
    pub fn forks(&self, side: Mark) -> CellSet {
        self.allowed(side, self.cells(side, Threat::Fork))
    }

    #[inline(always)]
    pub fn has_fork(&self, side: Mark) -> bool {
        self.count(side, Threat::Fork) > 0 && (!self.rules.has_fouls(side) || self.forks(side).any())
    }

    /// The empty cells on which a mark of the other side may forbid a move that a side may play now.
    pub fn forbidding(&self, cell: usize, side: Mark) -> CellSet {
        let is_safe = !self.rules.has_fouls(side) || renju::is_plainly_allowed(self.rules.size(), &self.marks, cell);
        if is_safe { CellSet::NONE } else { self.deciding_cells(cell) }
    }

    /// The empty cells on which it depends whether renju forbids a cell.
    pub fn deciding_cells(&self, cell: usize) -> CellSet {
        renju::deciding_cells(self.rules.size(), &self.marks, cell) & self.empty
    }

    /// The cells on which one mark spoils all of a side's forks, and the cells of enough forks to show that.
    pub fn fork_stoppers(&self, side: Mark) -> (CellSet, CellSet) {
        let (mut stoppers, mut used) = (self.empty, CellSet::NONE);
        for fork in self.forks(side).indices() {
            let cells = self.rows.all_completions(fork, side) | CellSet::single(fork);
            let spoilers = if cells.count() == 3 { cells } else { CellSet::single(fork) };
            let spoilers = spoilers | self.forbidding(fork, side);
            if !used.any() || !stoppers.within(spoilers) {
                stoppers &= spoilers;
                used |= cells;
            }
        }
        (stoppers, used)
    }

    /// The moves worth a look when neither side has a four: the answers to a fork, or the cells in line with a mark.
    /// Some may be forbidden.
    pub fn plausible_moves(&self, mover: Mark) -> CellSet {
        let moves = if self.has_fork(mover.other()) {
            let (stoppers, forks) = self.fork_stoppers(mover.other());
            let answers = stoppers | self.cells(mover, Threat::Four);
            if answers.any() { answers } else { forks }
        } else {
            self.cells(mover, Threat::Two) | self.cells(mover.other(), Threat::Two)
        };
        if moves.any() { moves } else { self.empty }
    }

    /// The numbers of a cell's outlines, the mover's first.
    #[cfg(any(test, feature = "fit"))]
    pub fn outlines(&self, cell: usize, mover: Mark) -> [[u8; 4]; 2] {
        [mover, mover.other()].map(|side| self.prospects[cell].outlines[side as usize])
    }

    /// The classes of a cell's offsets from the last move, and from the one before.
    #[cfg(any(test, feature = "fit"))]
    pub fn offsets(&self, cell: usize) -> [u8; 2] {
        self.recent_moves().map(|recent| Point::class(self.points[cell].offset(recent)) as u8)
    }

    /// The last move, and the one before.
    #[inline(always)]
    fn recent_moves(&self) -> [Point; 2] {
        let mut moves = self.played[self.set_up.min(self.played.len())..].iter().rev();
        [(); 2].map(|()| moves.next().map_or(Point::NOWHERE, |last| self.points[usize::from(last.cell) % CELLS]))
    }

    /// Appends the moves that score within `margin` of the best of them, the best first.
    #[inline]
    pub fn rank(&self, mover: Mark, cells: CellSet, margin: i32, moves: &mut Vec<ScoredMove>) {
        let start = moves.len();
        self.score(mover, cells, margin, moves);
        moves[start..].sort_unstable_by_key(|scored| -(scored.score * CELLS as i32 - i32::from(scored.cell)));
    }

    /// The same, in the order of their cells.
    #[inline]
    pub fn score(&self, mover: Mark, cells: CellSet, margin: i32, moves: &mut Vec<ScoredMove>) {
        score(self, mover, &cells, margin, moves);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn score(board: &PatternBoard, mover: Mark, cells: &CellSet, margin: i32, moves: &mut Vec<ScoredMove>) {
    let (start, head, recent, mut best) = (moves.len(), board.network.head(mover), board.recent_moves(), i32::MIN);
    let taste = head.taste(&board.units(mover));
    moves.resize(start + cells.count() as usize, ScoredMove { score: 0, cell: 0 });
    for (slot, cell) in moves[start..].iter_mut().zip(cells.indices()) {
        let features = board.log[usize::from(board.prospects[cell % CELLS].entry)].features.of(mover);
        let offsets = recent.map(|recent| board.points[cell % CELLS].offset(recent));
        *slot = ScoredMove { score: head.score(features, &taste, offsets), cell: cell as u16 };
        best = best.max(slot.score);
    }
    let (scored, mut kept) = (&mut moves[start..], 0);
    for at in 0..scored.len() {
        scored[kept] = scored[at];
        kept += usize::from(best - scored[at].score <= margin);
    }
    moves.truncate(start + kept);
}
