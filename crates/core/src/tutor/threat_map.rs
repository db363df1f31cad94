//! Both sides' threats, kept up move by move. A move changes them only at the ends of its own runs.

use super::reason::Threat;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Foul, Mark, Position, Rules};

/// What the runs through one cell cost, in the units of [`crate::work`].
const CELL_WORK: usize = 4;

/// Why the side to move can't stop the other from winning with its next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unstoppable {
    /// There are two winning cells or more.
    Fork,
    /// There is one, and the disc that blocks it lets the next be played on top.
    Stack,
    /// There is one, and it is forbidden to the side that must block it.
    Foul,
}

/// A board on which either side may be given a mark.
#[derive(Clone, Copy)]
pub(super) struct ThreatMap {
    rules: Rules,
    marks: [CellSet; 2],
    empty: CellSet,
    /// For each side, the empty cells that would complete a line, whether or not a disc can rest there yet.
    completing: [CellSet; 2],
}

impl ThreatMap {
    pub fn of(position: &Position) -> Self {
        let (rules, board) = (position.rules(), position.board());
        let mut map = Self { rules, marks: board.masks(), empty: board.empty_mask(), completing: [CellSet::NONE; 2] };
        for side in [Mark::X, Mark::O] {
            // Unless one mark wins, the cell touches another. The shifts also wrap round the edges, which only adds cells.
            let (marks, width) = (map.marks[side as usize], rules.size().width() as u32);
            let beside = marks | marks << 1 | marks >> 1;
            let cells =
                if rules.k() == 1 { map.empty } else { map.empty & (beside | beside << width | beside >> width) };
            map.completing[side as usize] = cells.indices().filter(|&index| map.completes(side, index)).collect();
        }
        map
    }

    /// With one more mark of a side.
    pub fn with(mut self, side: Mark, index: usize) -> Self {
        self.marks[side as usize].insert(index);
        self.empty.remove(index);
        self.completing.iter_mut().for_each(|cells| cells.remove(index));
        let (rules, marks) = (self.rules, self.marks[side as usize]);
        for end in rules.run_ends(&marks, rules.size().cell_at(index)) {
            if self.empty.has(end) && self.completes(side, end) {
                self.completing[side as usize].insert(end);
            } else {
                self.completing[side as usize].remove(end);
            }
        }
        self
    }

    fn completes(&self, side: Mark, index: usize) -> bool {
        crate::work::count(CELL_WORK);
        self.rules.completes_line(side, &self.marks[side as usize], self.rules.size().cell_at(index))
    }

    /// The cells that a mark can come to rest on, fouls included.
    pub fn reachable(&self) -> CellSet {
        self.rules.reachable(self.empty)
    }

    /// The cells that would complete a side's line now or, under gravity, once they can be played.
    pub const fn completing(&self, side: Mark) -> CellSet {
        self.completing[side as usize]
    }

    /// The cells at which a side would win at once. No such move is forbidden.
    pub fn winning(&self, side: Mark) -> CellSet {
        self.completing(side) & self.reachable()
    }

    pub fn foul(&self, side: Mark, index: usize) -> Option<Foul> {
        self.rules.foul(side, &self.marks, index)
    }

    /// Why a side wins with its next move whatever the other plays first, if it does.
    pub fn unstoppable(&self, side: Mark) -> Option<Unstoppable> {
        let wins = self.winning(side);
        if !wins.any() || self.winning(side.other()).any() {
            None
        } else if wins.several() {
            Some(Unstoppable::Fork)
        } else if self.foul(side.other(), wins.first()).is_some() {
            Some(Unstoppable::Foul)
        } else {
            self.stacked(side).any().then_some(Unstoppable::Stack)
        }
    }

    /// The cell at which a side wins once its only winning cell is taken, if there is one.
    fn stacked(&self, side: Mark) -> CellSet {
        let wins = self.winning(side);
        (self.completing(side) & self.rules.reachable(self.empty & !wins)).when(!wins.several())
    }

    /// The line that a side completes at one of its [`completing`](Self::completing) cells.
    pub fn threat(&self, side: Mark, index: usize) -> Threat {
        let (size, marks) = (self.rules.size(), &self.marks[side as usize]);
        let line = self.rules.line_completed_at(side, marks, size.cell_at(index));
        Threat { cell: size.cell_at(index), line: line.map(|index| size.cell_at(index)).collect() }
    }

    /// A threat for each winning cell of a side, and then one that is stacked on its only one.
    pub fn threats(&self, side: Mark) -> Vec<Threat> {
        self.winning(side).indices().chain(self.stacked(side).indices()).map(|index| self.threat(side, index)).collect()
    }
}
