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
//!
//! Under exact and renju a win can also rest on a defending mark being there, or an attacking mark not being there.

mod packed;

pub(super) use self::packed::PackedZone;
use crate::patterns::{PatternBoard, Rows, Threat};
use crate::rules::bits::Bits;
use crate::rules::{CellSet, renju};
use crate::{Mark, Rules};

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

    /// X's marks and O's.
    fn by_side(&self, attacker: Mark) -> [CellSet; 2] {
        if attacker == Mark::X { [self.attacker, self.defender] } else { [self.defender, self.attacker] }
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
/// that the defender can complete has as many extra defending marks as its level. Defending marks may be missing,
/// except those that are `kept`.
#[derive(Clone, Debug)]
pub(super) struct Zone {
    pub attacker: Mark,
    marks: Marks,
    used: CellSet,
    /// Few proofs keep any mark.
    kept: Option<Box<CellSet>>,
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
        let mut zone = Self { attacker, marks, used: CellSet::NONE, kept: None, lines };
        if !board.rules().wins_with_overline(attacker.other()) {
            zone.add_flanked_lines(board.rows(), free_moves);
        }
        zone
    }

    /// A flanked line comes back to life on a board that lacks the flanking mark. So it gets the level of any other
    /// line, or else that mark is kept.
    fn add_flanked_lines(&mut self, rows: &Rows, free_moves: usize) {
        let mut cells = [CellSet::NONE; LEVELS];
        for flank in self.marks.defender.indices() {
            for row in (0..4).map(|direction| rows.row(flank, direction)) {
                for needs in row.flanked_needs(self.attacker.other()) {
                    match (needs.count_ones() as usize).checked_sub(2 + free_moves) {
                        None => self.keep(CellSet::single(flank)),
                        Some(level @ ..LEVELS) => row.cells(needs).for_each(|cell| cells[level].insert(cell)),
                        Some(_) => {}
                    }
                }
            }
        }
        self.add_lines(cells);
    }

    /// Makes the zone need those of some cells that hold a defending mark.
    pub fn keep(&mut self, cells: CellSet) {
        let cells = cells & self.marks.defender;
        if cells.any() {
            **self.kept.get_or_insert_default() |= cells;
        }
    }

    /// Fixes the cells that decide whether X may play a cell, as they are with these marks.
    fn fix_foul_test(&mut self, rules: Rules, marks: &Marks, cell: usize) {
        let cells = renju::deciding_cells(rules.size(), &marks.by_side(self.attacker), cell);
        self.used |= cells & !marks.taken();
        self.keep(cells & marks.defender);
    }

    /// Makes sure that an attacking move is allowed throughout the zone; `None` if it is not with these marks.
    #[inline]
    pub fn allow_attack(&mut self, rules: Rules, marks: &Marks, cell: usize) -> Option<()> {
        let (size, both) = (rules.size(), [marks.attacker, marks.defender]);
        if !rules.has_fouls(self.attacker) || renju::is_plainly_allowed(size, &[marks.attacker, CellSet::NONE], cell) {
            Some(())
        } else if renju::is_plainly_allowed(size, &both, cell) {
            self.keep(renju::deciding_cells(size, &both, cell) & marks.defender);
            Some(())
        } else {
            renju::foul(size, &both, cell).is_none().then(|| self.fix_foul_test(rules, marks, cell))
        }
    }

    /// Makes sure that a reply is forbidden throughout the zone; `None` if it is not with these marks.
    pub fn forbid_reply(&mut self, rules: Rules, marks: &Marks, cell: usize) -> Option<()> {
        rules.foul(self.attacker.other(), &marks.by_side(self.attacker), cell)?;
        self.fix_foul_test(rules, marks, cell);
        Some(())
    }

    /// Whether extra attacking marks can't make an overline or a foul of a move of the win. That takes k others in
    /// their row, or two others where a three can be a foul.
    fn survives_attacking_marks(&self, marks: &Marks, rows: &Rows) -> bool {
        let rules = rows.rules();
        let most = if rules.has_fouls(self.attacker) { 2 } else { rules.k() as u32 };
        let is_harmless = |cell| {
            let mut rows = (0..4).map(|direction| rows.whole_row(cell, direction));
            rows.all(|row| row.bits(&self.used) == 0 || row.bits(&(self.used | marks.attacker)).count_ones() <= most)
        };
        (marks.attacker & !self.marks.attacker).indices().all(is_harmless)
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
        after.kept.iter().for_each(|kept| self.keep(**kept));
        self.add_lines(after.lines);
    }

    /// Adds the zone of the win after a pass. That win must also survive the reply that the pass stands for, so
    /// every line drops a level.
    pub fn add_pass(&mut self, after: &Self) {
        self.used |= after.used;
        after.kept.iter().for_each(|kept| self.keep(**kept));
        self.add_lines([after.lines[1], after.lines[2], CellSet::ALL]);
    }

    /// The cells on which one extra mark may spoil the win.
    pub fn replies(&self) -> CellSet {
        self.used | self.lines[0]
    }

    /// The zone of the same win on a board that has its cells; `None` if it may not hold there.
    fn moved_to(mut self, marks: &Marks, rows: &Rows) -> Option<Self> {
        if self.kept.as_ref().is_some_and(|kept| !kept.within(marks.defender))
            || !rows.rules().wins_with_overline(self.attacker) && !self.survives_attacking_marks(marks, rows)
        {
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
        self.marks = Marks { defender: self.marks.defender | extra, ..*marks };
        self.add_lines(lowered);
        Some(self)
    }
}
