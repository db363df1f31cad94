//! Making a move and taking it back. Only the cells that share a line with it change.

use multiversion::multiversion;

use super::{CELLS, Change, PatternBoard, Played, Prospect, Totals};
use crate::patterns::Threat;
use crate::patterns::network::{Network, Point};
use crate::patterns::outline::Outline;
use crate::patterns::rows::Row;
use crate::random::mix;
use crate::rules::bits::Bits;
use crate::{Mark, Size};

const SIDES: [Mark; 2] = [Mark::X, Mark::O];
/// A move changes at most the four rows through it.
const MAX_CHANGES: usize = 4 * Size::MAX_SIDE;
// A `Prospect` numbers the log's entries in 16 bits.
const _: () = assert!(CELLS * (MAX_CHANGES + 1) <= u16::MAX as usize);

/// The parts of the board that a move changes, borrowed one by one so that the compiler knows them to be apart.
struct Update<'a> {
    network: &'a Network,
    prospects: &'a mut [Prospect; CELLS],
    threats: &'a mut [[i8; CELLS]; 2],
    log: &'a mut [Change],
    logged: usize,
    totals: Totals,
}

impl Update<'_> {
    #[inline(always)]
    fn reshape(&mut self, cell: usize, direction: usize, outlines: [Outline; 2]) {
        let prospect = &mut self.prospects[cell];
        let (before, old) = (*prospect, self.log[usize::from(prospect.entry)].features);
        let mut features = old;
        for (side, outline) in outlines.iter().enumerate() {
            let [gone, come] = [prospect.outlines[side][direction], outline.number];
            features.replace(self.network.vector(side, gone), self.network.vector(side, come));
            let urgency = prospect.urgencies[side] + self.network.urgency(come) - self.network.urgency(gone);
            let threat = Threat::of(urgency);
            self.totals.tallies[side] = self.totals.tallies[side] + threat.tally() - prospect.threats[side].tally();
            (prospect.outlines[side][direction], prospect.urgencies[side]) = (come, urgency);
            (prospect.threats[side], self.threats[side][cell]) = (threat, threat as i8);
        }
        self.totals.pool.replace_active(&old, &features);
        prospect.entry = self.logged as u16;
        self.log[self.logged] = Change { features, cell: cell as u16, before };
        self.logged += 1;
    }
}

impl PatternBoard {
    /// Gives each cell of a new board its prospect. No cell is active yet, so the pool stays empty.
    pub(super) fn clear(&mut self) {
        for (index, cell) in self.rules.size().cells().enumerate() {
            let (prospect, mut change) = (&mut self.prospects[index], Change::default());
            for side in SIDES {
                for direction in 0..4 {
                    let row = self.rows.row(index, direction);
                    let number = self.rows.outline(&row, row.at, side).number;
                    prospect.outlines[side as usize][direction] = number;
                    change.features.replace(&Default::default(), self.network.vector(side as usize, number));
                }
            }
            (prospect.entry, self.points[index]) = (index as u16, Point::of(cell));
            self.log.push(change);
        }
        self.logged = self.log.len();
    }

    /// Marks an empty cell.
    #[inline]
    pub fn play(&mut self, cell: usize, side: Mark) {
        debug_assert!(self.empty.has(cell));
        crate::work::count(8 * self.rules.k());
        play(self, cell % CELLS, side);
    }

    /// `flanks` is 1 where a mark also flanks the lines that start next to it, and otherwise 0.
    #[inline(always)]
    fn update(&mut self, cell: usize, flanks: u32, outline: impl Fn(&super::Rows, &Row, usize, Mark) -> Outline) {
        let Self { network, rows, prospects, threats, log, .. } = self;
        let mut update = Update { network, prospects, threats, log, logged: self.logged, totals: self.totals };
        let gone = update.prospects[cell];
        update.totals.pool.replace_active(&update.log[usize::from(gone.entry)].features, &Default::default());
        for side in 0..2 {
            update.totals.tallies[side] -= gone.threats[side].tally();
            update.threats[side][cell] = Threat::None as i8;
        }
        for direction in 0..4 {
            let row = rows.row(cell, direction);
            let reach = row.reach << flanks | row.reach | row.reach >> flanks;
            for bit in u64::from(reach & row.empty()).indices() {
                let outlines = [outline(rows, &row, bit, Mark::X), outline(rows, &row, bit, Mark::O)];
                update.reshape(row.cell(bit), direction, outlines);
            }
        }
        (self.totals, self.logged) = (update.totals, update.logged);
    }

    /// Takes back the last mark.
    pub fn undo(&mut self) {
        let Some(Played { cell, side, before, logged }) = self.played.pop() else { return };
        let cell = usize::from(cell) % CELLS;
        for change in &self.log[logged..self.logged] {
            let cell = usize::from(change.cell) % CELLS;
            self.prospects[cell] = change.before;
            (0..2).for_each(|side| self.threats[side][cell] = change.before.threats[side] as i8);
        }
        (0..2).for_each(|side| self.threats[side][cell] = self.prospects[cell].threats[side] as i8);
        (self.totals, self.logged) = (before, logged);
        self.rows.toggle(cell, side);
        self.marks[side as usize].remove(cell);
        self.empty.insert(cell);
    }

    /// The key that the board would have after a move.
    #[inline(always)]
    pub const fn key_after(&self, cell: usize, side: Mark) -> u64 {
        self.key(side.other()) ^ key_of(cell, side)
    }
}

#[inline(always)]
const fn key_of(cell: usize, side: Mark) -> u64 {
    mix((2 * cell + side as usize) as u64)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn play(board: &mut PatternBoard, cell: usize, side: Mark) {
    board.played.push(Played { cell: cell as u16, side, before: board.totals, logged: board.logged });
    if board.log.len() < board.logged + MAX_CHANGES {
        board.log.resize(board.logged + MAX_CHANGES, Change::default());
    }
    board.totals.key ^= key_of(cell, side);
    board.rows.toggle(cell, side);
    board.marks[side as usize].insert(cell);
    board.empty.remove(cell);
    match board.rows.gomoku_table() {
        Some(table) => board.update(cell, 0, |_, row, bit, side| table.outline(row, bit, side)),
        None => board.update(cell, board.rows.has_flanks().into(), super::Rows::outline),
    }
}
