//! A board that keeps every empty cell's shapes, and the sums that the network needs, up to date.

mod moves;
mod update;

use std::sync::Arc;

use multiversion::multiversion;

pub(crate) use self::moves::ScoredMove;
use super::network::{Features, Network, Point, Units};
use super::{FourChain, Rows, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Board, Mark, Rules, Size};

const CELLS: usize = Size::MAX_CELLS;

/// What an empty cell would make for X and for O. A cell keeps it while it holds a mark.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// The number of the outline in each direction.
    outlines: [[u8; 4]; 2],
    urgencies: [u16; 2],
    threats: [Threat; 2],
    /// Where its features lie in the log.
    entry: u16,
}

/// What a move changes that is cheaper to restore than to work out backwards.
#[derive(Clone, Copy, Default)]
struct Totals {
    pool: Features,
    tallies: [u32; 2],
    key: u64,
}

/// A cell's new features, and the prospect that leads back to its old ones.
#[derive(Clone, Copy, Default)]
struct Change {
    features: Features,
    cell: u16,
    before: Prospect,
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
    points: [Point; CELLS],
    totals: Totals,
    played: Vec<Played>,
    /// How many of `played` set the board up, in no meaningful order.
    set_up: usize,
    /// Each change of a cell, in order. Only the first `logged` count.
    log: Vec<Change>,
    logged: usize,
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
            points: [Point::NOWHERE; CELLS],
            totals: Totals::default(),
            played: Vec::new(),
            set_up: 0,
            log: Vec::new(),
            logged: 0,
        });
        board.clear();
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
        value(self, mover)
    }

    #[inline(always)]
    fn units(&self, mover: Mark) -> Units {
        self.network.head(mover).units(self.totals.pool.of(mover))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn value(board: &PatternBoard, mover: Mark) -> f32 {
    board.network.head(mover).value(&board.units(mover))
}
