//! A board that keeps every empty cell's shapes, and the sums that the network needs, up to date.

use std::sync::Arc;

use multiversion::multiversion;

use super::network::{Network, Vector};
use super::{FourChain, Rows, Threat};
use crate::random::mix;
use crate::rules::bits::Bits;
use crate::rules::{CellSet, renju};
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

/// A move with the network's log-odds for it, in `UNIT`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScoredMove {
    pub score: i32,
    pub cell: u16,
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

    /// The numbers of a cell's combinations, the mover's first.
    #[inline(always)]
    pub fn combinations(&self, cell: usize, mover: Mark) -> [u16; 2] {
        [mover, mover.other()].map(|side| self.prospects[cell % CELLS].numbers[side as usize])
    }

    /// Gives the class of a cell's offset from the last move, and from the one before.
    #[inline(always)]
    pub fn offsets(&self) -> impl Fn(usize) -> [usize; 2] {
        let mut moves = self.played[self.set_up.min(self.played.len())..].iter().rev();
        let recent =
            [(); 2].map(|()| moves.next().map_or([u8::MAX; 2], |last| self.coordinates[usize::from(last.cell)]));
        move |cell| {
            let [x, y] = self.coordinates[cell % CELLS];
            recent.map(|[column, row]| usize::from(x.abs_diff(column).min(5) * 6 + y.abs_diff(row).min(5)))
        }
    }

    /// Appends the moves that score within `margin` of the best of them, the best first.
    #[inline]
    pub fn rank(&self, mover: Mark, cells: CellSet, margin: i32, moves: &mut Vec<ScoredMove>) {
        let (start, offsets, mut best) = (moves.len(), self.offsets(), i32::MIN);
        moves.resize(start + cells.count() as usize, ScoredMove { score: 0, cell: 0 });
        for (slot, cell) in moves[start..].iter_mut().zip(cells.indices()) {
            let (numbers, offsets) = (self.combinations(cell, mover), offsets(cell));
            let share = |at: usize| {
                i32::from(self.network.combination(numbers[at]).move_scores[at])
                    + i32::from(self.network.move_offsets[at][offsets[at]])
            };
            *slot = ScoredMove { score: share(0) + share(1), cell: cell as u16 };
            best = best.max(slot.score);
        }
        let mut end = start;
        for at in start..moves.len() {
            moves[end] = moves[at];
            end += usize::from(best - moves[at].score <= margin);
        }
        moves.truncate(end);
        moves[start..].sort_unstable_by_key(|scored| -(scored.score * CELLS as i32 - i32::from(scored.cell)));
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
