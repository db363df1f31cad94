//! The board as bits along each row, column and diagonal. A mark changes four words.

use super::outline::{GomokuTable, Outline, OutlineTable};
use super::shape::Shape;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Mark, Rules, Size};

/// Where a cell lies in one direction.
#[derive(Clone, Copy, Default)]
struct Place {
    row: u8,
    at: u8,
}

#[derive(Clone)]
pub(crate) struct Rows {
    rules: Rules,
    k: usize,
    /// The difference between neighbours' indices, in each direction.
    steps: [usize; 4],
    places: [[Place; 4]; Size::MAX_CELLS],
    /// The cells that X and O may each use: its own, and the empty ones.
    usable: [[u32; 2]; 256],
    /// The same for the empty board.
    whole: [u32; 256],
    tables: [OutlineTable; 2],
}

/// One row, column or diagonal, as seen from one of its cells.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    usable: [u32; 2],
    /// The cells on the board that can share a line with that cell.
    pub reach: u32,
    pub at: usize,
    /// The index that bit 0 would have. It wraps where that is off the board.
    origin: usize,
    step: usize,
    k: usize,
}

impl Row {
    #[inline(always)]
    pub fn cell(&self, bit: usize) -> usize {
        self.origin.wrapping_add(bit * self.step) % Size::MAX_CELLS
    }

    #[inline(always)]
    pub fn cells(self, bits: u32) -> impl Iterator<Item = usize> {
        u64::from(bits).indices().map(move |bit| self.cell(bit))
    }

    /// The cells of a set that are within reach.
    #[inline(always)]
    pub fn bits(&self, cells: &CellSet) -> u32 {
        u64::from(self.reach).indices().fold(0, |bits, bit| bits | u32::from(cells.has(self.cell(bit))) << bit)
    }

    #[inline(always)]
    pub fn empty(&self) -> u32 {
        self.usable[0] & self.usable[1]
    }

    #[inline(always)]
    pub(super) fn usable(&self, side: Mark) -> u32 {
        self.usable[side as usize]
    }

    #[inline(always)]
    pub fn marks(&self, side: Mark) -> u32 {
        self.usable[side as usize] & !self.usable[side.other() as usize]
    }

    /// The cells that each line next to the cell needs, of those that hold no mark of the other side.
    pub fn flanked_needs(&self, side: Mark) -> impl Iterator<Item = u32> + use<> {
        let (line, usable, empty) = ((1_u64 << self.k) - 1, u64::from(self.usable[side as usize]), self.empty());
        let lines = [self.at.checked_sub(self.k), Some(self.at + 1)].into_iter().flatten().map(move |at| line << at);
        lines.filter(move |line| line & !usable == 0).map(move |line| line as u32 & empty)
    }

    /// The lines through the cell that lie within `cells`.
    #[inline(always)]
    pub fn lines_within(&self, cells: u32) -> impl Iterator<Item = u32> + use<> {
        let (cells, line) = (u64::from(cells & self.reach), (1 << self.k) - 1);
        (1..self.k).fold(cells, |starts, _| cells & starts >> 1).indices().map(move |start| line << start)
    }

    /// The cells that each line needs, of the lines through the cell that hold no mark of the other side.
    #[inline(always)]
    pub fn needs(&self, side: Mark) -> impl Iterator<Item = u32> + use<> {
        let empty = self.empty();
        self.lines_within(self.usable[side as usize]).map(move |line| line & empty)
    }
}

/// The cells that would complete a side's fours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Completions {
    None,
    One(usize),
    /// Two of them.
    Several([usize; 2]),
}

impl Rows {
    /// The empty board.
    pub fn new(rules: Rules) -> Self {
        let (size, k) = (rules.size(), rules.k());
        let (mut places, mut whole) = ([[Place::default(); 4]; Size::MAX_CELLS], [0; 256]);
        for (places, cell) in places.iter_mut().zip(size.cells()) {
            let (x, y) = (cell.column(), cell.row());
            let rows = [(y, x), (64 + x, y), (128 + Size::MAX_SIDE + x - y, y), (192 + x + y, y)];
            *places = rows.map(|(row, at)| Place { row: row as u8, at: at as u8 });
            rows.into_iter().for_each(|(row, at)| whole[row] |= 1 << at);
        }
        let steps = [1, size.width(), size.width() + 1, size.width() - 1];
        let tables = [Mark::X, Mark::O].map(|side| OutlineTable::new(k, !rules.wins_with_overline(side)));
        Self { rules, k, steps, places, usable: whole.map(|cells| [cells; 2]), whole, tables }
    }

    #[inline(always)]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether a line can be flanked.
    #[inline(always)]
    pub(super) const fn has_flanks(&self) -> bool {
        self.tables[0].is_exact() || self.tables[1].is_exact()
    }

    /// Every cell of the row, column or diagonal through a cell.
    pub fn whole_row(&self, cell: usize, direction: usize) -> Row {
        Row { reach: self.whole[usize::from(self.places[cell][direction].row)], ..self.row(cell, direction) }
    }

    /// Puts a mark on an empty cell, or takes that mark off again.
    #[inline(always)]
    pub fn toggle(&mut self, cell: usize, side: Mark) {
        for place in self.places[cell % Size::MAX_CELLS] {
            self.usable[usize::from(place.row)][side.other() as usize] ^= 1 << place.at;
        }
    }

    #[inline(always)]
    pub fn row(&self, cell: usize, direction: usize) -> Row {
        let Place { row, at } = self.places[cell % Size::MAX_CELLS][direction];
        let (row, at, step, k) = (usize::from(row), usize::from(at), self.steps[direction], self.k);
        let reach = (((1_u64 << (2 * k - 1)) - 1) << at >> (k - 1)) as u32 & self.whole[row];
        Row { usable: self.usable[row], reach, at, origin: cell.wrapping_sub(at * step), step, k }
    }

    /// What a side has around an empty cell of a row.
    #[inline(always)]
    pub(super) fn outline(&self, row: &Row, bit: usize, side: Mark) -> Outline {
        let around = |cells: u32| u64::from(cells) << self.k >> bit;
        self.tables[side as usize].outline(around(row.marks(side)), around(row.usable[side as usize]))
    }

    /// The table of both sides, if it is the one for five in a row with overlines.
    #[inline(always)]
    pub(super) fn gomoku_table(&self) -> Option<GomokuTable> {
        self.tables[0].for_gomoku()
    }

    #[inline(always)]
    fn shape(&self, row: &Row, bit: usize, side: Mark) -> u8 {
        self.outline(row, bit, side).shape
    }

    #[inline(always)]
    pub(super) fn makes(&self, row: &Row, bit: usize, side: Mark, least: Shape) -> bool {
        self.shape(row, bit, side) >= least as u8
    }

    /// Whether the rules let a side play an empty cell.
    #[inline(always)]
    pub fn allows(&self, cell: usize, side: Mark) -> bool {
        !self.rules.has_fouls(side) || !self.is_foul(cell, side)
    }

    /// The shapes clear nearly every cell, and the rules are asked about the rest.
    #[inline(never)]
    fn is_foul(&self, cell: usize, side: Mark) -> bool {
        let (mut threes, mut fours, mut is_long) = (0, 0, false);
        for row in (0..4).map(|direction| self.row(cell, direction)) {
            let shape = self.shape(&row, row.at, side);
            threes += u32::from((Shape::Three2 as u8..=Shape::Three3 as u8).contains(&shape));
            fours += u32::from(shape >= Shape::Four as u8) + u32::from(shape == Shape::OpenFour as u8);
            let marks = u64::from(row.marks(side)) << 32 >> row.at;
            is_long |= (marks as u32).leading_ones() + (marks >> 33).trailing_ones() >= self.k as u32;
        }
        (threes > 1 || fours > 1 || is_long) && self.rules.foul(side, &self.marks(), cell).is_some()
    }

    /// X's marks and O's.
    fn marks(&self) -> [CellSet; 2] {
        let rows = (0..self.rules.size().height()).map(|row| self.row(row * self.steps[1], 0));
        [Mark::X, Mark::O].map(|side| rows.clone().flat_map(|row| row.cells(row.marks(side))).collect())
    }

    /// The last cells of the fours that a mark on an empty cell would make.
    #[inline(always)]
    fn each_completion(&self, cell: usize, side: Mark, mut visit: impl FnMut(usize)) {
        for row in (0..4).map(|direction| self.row(cell, direction)) {
            if self.makes(&row, row.at, side, Shape::Four) {
                let flanks = if self.rules.wins_with_overline(side) { 0 } else { row.marks(side) };
                let lines = row.lines_within(row.usable[side as usize]);
                let lines = lines.filter(|line| (line << 1 | line >> 1) & !line & flanks == 0);
                let others = lines.map(|line| line & row.empty() & !(1 << row.at));
                let last =
                    others.filter(|other| other & other.wrapping_sub(1) == 0).fold(0, |last, other| last | other);
                row.cells(last).for_each(&mut visit);
            }
        }
    }

    /// What would complete the fours that a mark on an empty cell makes.
    #[inline]
    pub fn completions(&self, cell: usize, side: Mark) -> Completions {
        let mut found = Completions::None;
        self.each_completion(cell, side, |last| {
            found = match found {
                Completions::None => Completions::One(last),
                Completions::One(first) | Completions::Several([first, _]) => Completions::Several([first, last]),
            };
        });
        found
    }

    /// Every such cell.
    pub fn all_completions(&self, cell: usize, side: Mark) -> CellSet {
        let mut cells = CellSet::NONE;
        self.each_completion(cell, side, |last| cells.insert(last));
        cells
    }
}
