//! A board that keeps every empty cell's shapes, and the sums that the network needs, up to date.

mod moves;

use std::sync::Arc;

use multiversion::multiversion;

pub(crate) use self::moves::ScoredMove;
use super::network::{Network, Vector};
use super::{FourChain, Rows, Threat};
use crate::random::mix;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Board, Mark, Rules, Size};

const CELLS: usize = Size::MAX_CELLS;

/// What an empty cell would make for X and for O. A cell keeps it while it holds a mark.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// Four bits for each direction.
    shapes: [u16; 2],
    /// The numbers of their combinations.
    numbers: [u16; 2],
}

/// What a move changes that is cheaper to restore than to work out backwards.
#[derive(Clone, Copy, Default)]
struct Totals {
    sums: [Vector; 2],
    tallies: [u32; 2],
    key: u64,
}

#[derive(Clone, Copy)]
struct Played {
    cell: u16,
    side: Mark,
    before: Totals,
    /// How long the log was.
    logged: usize,
}

/// It has no turn: a search may pass, or give a side two moves in a row.
#[derive(Clone)]
pub(crate) struct PatternBoard {
    rules: Rules,
    network: Arc<Network>,
    rows: Rows,
    marks: [CellSet; 2],
    empty: CellSet,
    prospects: [Prospect; CELLS],
    /// Each cell's `Threat` as a byte, so that eight are compared at once. A cell with a mark has none.
    threats: [[i8; CELLS]; 2],
    /// Each cell's column and row.
    coordinates: [[u8; 2]; CELLS],
    totals: Totals,
    played: Vec<Played>,
    /// How many of `played` set the board up, in no meaningful order.
    set_up: usize,
    /// The prospects that moves overwrote.
    log: Vec<(u16, Prospect)>,
}

impl PatternBoard {
    /// The empty board, with the evaluation that was fitted for its rules.
    pub fn fitted(rules: Rules) -> Box<Self> {
        Self::new(rules, Network::fitted(rules.variant()))
    }

    /// The empty board.
    pub fn new(rules: Rules, network: Arc<Network>) -> Box<Self> {
        let mut board = Box::new(Self {
            rules,
            network,
            rows: Rows::new(rules),
            marks: [CellSet::NONE; 2],
            empty: rules.size().full_mask(),
            prospects: [Prospect::default(); CELLS],
            threats: [[0; CELLS]; 2],
            coordinates: [[0; 2]; CELLS],
            totals: Totals::default(),
            played: Vec::new(),
            set_up: 0,
            log: Vec::new(),
        });
        let mut totals = Totals::default();
        for (index, cell) in rules.size().cells().enumerate() {
            board.coordinates[index] = [cell.column() as u8, cell.row() as u8];
            for direction in 0..4 {
                let row = board.rows.row(index, direction);
                board.reshape(index, direction, board.rows.shapes(&row, row.at), &mut totals);
            }
        }
        board.totals = totals;
        board
    }

    /// Replaces the marks with those of a board of the same size.
    pub fn set_up(&mut self, board: &Board) {
        let wanted = [Mark::X, Mark::O].map(|side| board.mask(side));
        while !(self.marks[0].within(wanted[0]) && self.marks[1].within(wanted[1])) {
            self.undo();
        }
        for side in [Mark::X, Mark::O] {
            (wanted[side as usize] & self.empty).indices().for_each(|cell| self.play(cell, side));
        }
        self.set_up = self.played.len();
    }

    /// Marks an empty cell.
    #[inline]
    pub fn play(&mut self, cell: usize, side: Mark) {
        debug_assert!(self.empty.has(cell));
        crate::work::count(8 * self.rules.k());
        if self.rows.has_flanks() {
            play::<true>(self, cell % CELLS, side);
        } else {
            play::<false>(self, cell % CELLS, side);
        }
    }

    #[inline(always)]
    fn reshape(&mut self, cell: usize, direction: usize, shapes: u8, totals: &mut Totals) {
        let prospect = &mut self.prospects[cell];
        for (side, shape) in [shapes & 15, shapes >> 4].into_iter().enumerate() {
            let shapes = prospect.shapes[side] & !(15 << (4 * direction)) | u16::from(shape) << (4 * direction);
            let number = self.network.number(shapes, side);
            let (old, new) = (self.network.combination(prospect.numbers[side]), self.network.combination(number));
            totals.sums[side].add(&new.vector);
            totals.sums[side].subtract(&old.vector);
            totals.tallies[side] = totals.tallies[side] + new.tally - old.tally;
            (prospect.shapes[side], prospect.numbers[side]) = (shapes, number);
            self.threats[side][cell] = new.threat as i8;
        }
    }

    /// Takes back the last mark.
    pub fn undo(&mut self) {
        let Some(Played { cell, side, before, logged }) = self.played.pop() else { return };
        for &(cell, prospect) in &self.log[logged..] {
            let cell = usize::from(cell) % CELLS;
            self.prospects[cell] = prospect;
            for side in 0..2 {
                self.threats[side][cell] = self.network.combination(prospect.numbers[side]).threat as i8;
            }
        }
        self.log.truncate(logged);
        self.totals = before;
        self.rows.toggle(cell.into(), side);
        self.marks[side as usize].remove(cell.into());
        self.empty.insert(cell.into());
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn rows(&self) -> &Rows {
        &self.rows
    }

    pub const fn marks(&self, side: Mark) -> CellSet {
        self.marks[side as usize]
    }

    pub const fn empty(&self) -> CellSet {
        self.empty
    }

    /// A hash of the marks and of who is to move.
    pub const fn key(&self, mover: Mark) -> u64 {
        self.totals.key ^ mover as u64
    }

    /// How many cells would make a four, a fork or a five for a side, or something more.
    #[inline(always)]
    pub fn count(&self, side: Mark, least: Threat) -> u32 {
        self.totals.tallies[side as usize] >> (10 * (least as u32 - Threat::Four as u32)) & 1023
    }

    /// The empty cells on which a side would make this threat, or a greater one.
    #[inline]
    pub fn cells(&self, side: Mark, least: Threat) -> CellSet {
        const BYTES: u64 = u64::MAX / 255;
        /// Multiplying by this gathers the top bit of each byte in the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let (lift, words) = ((128 - least as u64) * BYTES, self.rules.size().area().div_ceil(64));
        let eights = self.threats[side as usize].as_chunks::<8>().0;
        let reached = |chunk: usize| (u64::from_le_bytes(eights[chunk].map(i8::cast_unsigned)) + lift) & (128 * BYTES);
        let bits = |chunk: usize| reached(chunk).wrapping_mul(GATHER) >> 56;
        let word = |word: usize| (0..8).fold(0, |cells, part| cells | bits(8 * word + part) << (8 * part));
        CellSet::from_fn(|at| if at < words { word(at) } else { 0 })
    }

    /// A win by fours for a side that is to move, and has no four yet.
    #[inline]
    pub fn four_chain(&mut self, side: Mark) -> Option<FourChain> {
        let threats = self.count(side.other(), Threat::Five);
        if self.count(side, Threat::Four) == 0 || threats > 1 {
            return None;
        }
        let fours = self.cells(side, Threat::Four);
        let starts = if threats == 0 { fours } else { self.cells(side.other(), Threat::Five) };
        FourChain::find(&mut self.rows, side, starts, fours)
    }

    /// Lends the rows to try marks on. They must be left as they were.
    pub fn rows_mut(&mut self) -> &mut Rows {
        &mut self.rows
    }

    /// The network's log-odds that the mover wins.
    #[inline]
    pub fn value(&self, mover: Mark) -> f32 {
        value(&self.network, [mover, mover.other()].map(|side| &self.totals.sums[side as usize]))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn value(network: &Network, sums: [&Vector; 2]) -> f32 {
    network.value(sums.map(|sum| *sum))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn play<const HAS_FLANKS: bool>(board: &mut PatternBoard, cell: usize, side: Mark) {
    let mut totals = board.totals;
    board.played.push(Played { cell: cell as u16, side, before: totals, logged: board.log.len() });
    board.log.push((cell as u16, board.prospects[cell]));
    totals.key ^= mix((2 * cell + side as usize) as u64);
    for side in 0..2 {
        let gone = board.network.combination(board.prospects[cell].numbers[side]);
        totals.sums[side].subtract(&gone.vector);
        totals.tallies[side] -= gone.tally;
        board.threats[side][cell] = Threat::None as i8;
    }
    board.rows.toggle(cell, side);
    board.marks[side as usize].insert(cell);
    board.empty.remove(cell);
    for direction in 0..4 {
        let row = board.rows.row(cell, direction);
        // A mark also flanks the lines that start next to it.
        let reach = if HAS_FLANKS { row.reach << 1 | row.reach | row.reach >> 1 } else { row.reach };
        for bit in u64::from(reach & row.empty()).indices() {
            let shapes = if HAS_FLANKS { board.rows.shapes(&row, bit) } else { board.rows.free_shapes(&row, bit) };
            let neighbour = row.cell(bit);
            board.log.push((neighbour as u16, board.prospects[neighbour]));
            board.reshape(neighbour, direction, shapes, &mut totals);
        }
    }
    board.totals = totals;
}
