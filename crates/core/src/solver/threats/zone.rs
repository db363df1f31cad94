//! Relevance zones: which further defending marks a proof survives (after Wu and Lin, 2010).
//!
//! An extra mark can spoil a win in two ways. It can take a cell that the win uses. Or it can give the defender
//! a line in time, perhaps with the blocks that it is forced to make later:
//!
//! ```text
//! . X X X . u      u: used by the win
//! . . . . . .
//! 1 O O 1 O 1      1: one extra mark here makes a four, and O then wins while X is still making fours
//! 2 O 2 O 2 2      2: this takes two extra marks
//! ```

use crate::Mark;
use crate::patterns::{PatternBoard, Rows, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;

const LEVELS: usize = 3;

/// Both sides' marks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    pub attacker: CellSet,
    pub defender: CellSet,
}

impl Marks {
    pub fn of(board: &PatternBoard, attacker: Mark) -> Self {
        Self { attacker: board.marks(attacker), defender: board.marks(attacker.other()) }
    }

    pub fn attacked(mut self, cell: usize) -> Self {
        self.attacker.insert(cell);
        self
    }

    /// With the defender's reply, unless that is a pass.
    pub fn defended(mut self, reply: Option<usize>) -> Self {
        reply.into_iter().for_each(|cell| self.defender.insert(cell));
        self
    }

    pub fn taken(&self) -> CellSet {
        self.attacker | self.defender
    }
}

/// At least the empty cells of a side's lines that need so few cells, from 2.
pub(super) fn needing_at_most(board: &PatternBoard, side: Mark, needs: usize) -> CellSet {
    match needs {
        _ if needs >= board.rules().k() => CellSet::ALL,
        2 => board.cells(side, Threat::Four),
        3 => board.cells(side, Threat::Three),
        _ => board.cells(side, Threat::Two),
    }
}

/// Where a win holds: on every board with at least these attacking marks, on which `used` is empty, and no line
/// that the defender can complete has as many extra defending marks as its level.
#[derive(Clone, Debug)]
pub(super) struct Zone {
    marks: Marks,
    used: CellSet,
    /// A line's level is 1, 2 or 3 if it lies wholly within the first, second or third set, and otherwise 4.
    /// Each set holds the one before, and the defender's marks.
    lines: [CellSet; LEVELS],
}

impl Zone {
    /// The defender's own lines, when it gets `free_moves` moves before the attacker's next four.
    ///
    /// It must not complete a line with those moves and one more.
    pub fn of_defender(board: &PatternBoard, attacker: Mark, free_moves: usize) -> Self {
        let marks = Marks::of(board, attacker);
        let lines =
            [1, 2, 3].map(|level| marks.defender | needing_at_most(board, attacker.other(), level + 1 + free_moves));
        Self { marks, used: CellSet::NONE, lines }
    }

    /// Adds the defender's lines through a forced block, which is on `rows`.
    pub fn add_block(&mut self, rows: &Rows, block: usize, defender: Mark) {
        let mut cells = [CellSet::single(block), CellSet::NONE, CellSet::NONE];
        for row in (0..4).map(|direction| rows.row(block, direction)) {
            let mut bits = [0; LEVELS + 1];
            row.needs(defender).for_each(|needs| bits[(needs.count_ones() as usize).clamp(2, LEVELS + 2) - 2] |= needs);
            (0..LEVELS).for_each(|level| row.cells(bits[level]).for_each(|cell| cells[level].insert(cell)));
        }
        self.add_lines(cells);
    }

    fn add_lines(&mut self, cells: [CellSet; LEVELS]) {
        let mut below = CellSet::NONE;
        for (lines, cells) in self.lines.iter_mut().zip(cells) {
            below |= cells;
            *lines |= below;
        }
    }

    /// The same zone, once the attacker has played a cell.
    pub fn after(self, cell: usize) -> Self {
        Self { marks: self.marks.attacked(cell), ..self }
    }

    pub fn use_cells(&mut self, cells: CellSet) {
        self.used |= cells;
    }

    /// Adds the zone of the win after one reply.
    pub fn add_reply(&mut self, after: &Self) {
        self.used |= after.used;
        self.add_lines(after.lines);
    }

    /// Adds the zone of the win after a pass. That win must also survive the reply that the pass stands for, so
    /// every line drops a level.
    pub fn add_pass(&mut self, after: &Self) {
        self.used |= after.used;
        self.add_lines([after.lines[1], after.lines[2], CellSet::ALL]);
    }

    /// The cells on which one extra mark may spoil the win.
    pub fn replies(&self) -> CellSet {
        self.used | self.lines[0]
    }

    /// Whether the win's own cells are there for it, whatever the defender's lines.
    pub fn has_its_cells(&self, marks: &Marks) -> bool {
        self.marks.attacker.within(marks.attacker) && !(self.used & marks.taken()).any()
    }

    /// The zone of the same win on a board with other marks; `None` if it may not hold there.
    pub fn moved_to(&self, marks: &Marks, rows: &Rows) -> Option<Self> {
        if !self.has_its_cells(marks) {
            return None;
        }
        let extra = marks.defender & !self.marks.defender;
        let mut lowered = [extra, CellSet::NONE, CellSet::NONE];
        for row in extra.indices().flat_map(|cell| (0..4).map(move |direction| rows.row(cell, direction))) {
            let (blocked, extra) = (row.bits(&marks.attacker), row.bits(&extra));
            let (levels, mut bits) = (self.lines.each_ref().map(|lines| row.bits(lines)), [0; LEVELS]);
            for line in row.lines_within(!blocked) {
                let level = 1 + levels.iter().filter(|&&cells| line & !cells != 0).count();
                bits[level.checked_sub(1 + (line & extra).count_ones() as usize)?] |= line;
            }
            (0..LEVELS)
                .for_each(|level| row.cells(bits[level] & !levels[level]).for_each(|cell| lowered[level].insert(cell)));
        }
        let mut moved = Self { marks: Marks { defender: self.marks.defender | extra, ..*marks }, ..*self };
        moved.add_lines(lowered);
        Some(moved)
    }
}
