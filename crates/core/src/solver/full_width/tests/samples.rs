//! Seeded positions that are small enough for a naive minimax, yet rich in live lines.

use fastrand::Rng;

use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::geometry;
use crate::solver::full_width::node::Node;
use crate::{Board, Cell, Mark, Position, Rules, Size};

const SHAPES: [(usize, usize, usize); 14] = [
    (3, 3, 3),
    (4, 3, 3),
    (5, 2, 3),
    (4, 4, 3),
    (4, 4, 4),
    (5, 4, 4),
    (6, 6, 4),
    (7, 7, 5),
    (8, 8, 4),
    (13, 5, 4),
    (9, 9, 5),
    (16, 8, 5),
    (15, 9, 5),
    (17, 16, 7),
];

/// Minimax over whole lines, with no pruning. The empty cells are numbered afresh from 0.
pub struct Naive {
    /// The cells that each of the attacker's lines needs, and each of the defender's.
    lines: [Vec<u64>; 2],
    /// By the marks made, as a number in base 3.
    known: Vec<Option<Option<u8>>>,
    empty: CellSet,
    attacking: bool,
}

impl Naive {
    pub fn new<B: Bits>(lines: [&[B]; 2], empty: B, attacking: bool) -> Self {
        let renumber = |mask: &B| empty.indices().zip(0..).map(|(cell, bit)| u64::from(mask.has(cell)) << bit).sum();
        let lines = lines.map(|masks| masks.iter().map(renumber).collect());
        Self { lines, known: vec![None; 3_usize.pow(empty.count())], empty: empty.widen(), attacking }
    }

    /// Whether the attacker wins within `moves`, counted from the start, once the mover has played `cell`.
    pub fn wins(&mut self, cell: Option<usize>, moves: u32) -> bool {
        let fastest = match cell {
            Some(cell) => self.after([0, 0], 0, self.empty.indices().position(|empty| empty == cell).unwrap()),
            None => self.fastest([0, 0], 0),
        };
        fastest.is_some_and(|fastest| u32::from(fastest) <= moves)
    }

    fn mover(&self, marks: [u64; 2]) -> usize {
        ((marks[0] | marks[1]).count() as usize + usize::from(!self.attacking)) % 2
    }

    fn after(&mut self, mut marks: [u64; 2], number: usize, cell: usize) -> Option<u8> {
        let mover = self.mover(marks);
        marks[mover] |= 1 << cell;
        self.fastest(marks, number + (mover + 1) * 3_usize.pow(cell as u32))
    }

    fn fastest(&mut self, marks: [u64; 2], number: usize) -> Option<u8> {
        if let Some(known) = self.known[number] {
            return known;
        }
        let open = ((1 << self.empty.count()) - 1) & !marks[0] & !marks[1];
        let has_line = |side: usize| self.lines[side].iter().any(|line| line.within(marks[side]));
        let fastest = if has_line(0) {
            Some(marks[0].count() as u8)
        } else if has_line(1) || open == 0 {
            None
        } else if self.mover(marks) == 0 {
            open.indices().filter_map(|cell| self.after(marks, number, cell)).min()
        } else {
            open.indices().try_fold(0, |slowest, cell| Some(self.after(marks, number, cell)?.max(slowest)))
        };
        *self.known[number].insert(fastest)
    }
}

/// An open position in which X attacks, with its truth.
pub struct Sample {
    pub position: Position,
    pub naive: Naive,
}

impl Sample {
    pub fn new(position: Position) -> Self {
        let (board, lines) = (position.board(), geometry::lines::<CellSet>(position.rules()));
        let live = |side: Mark| -> Vec<CellSet> {
            lines.iter().copied().filter(|&line| !(line & board.mask(side.other())).any()).collect()
        };
        let attacking = position.to_move() == Some(Mark::X);
        Self { position, naive: Naive::new([&live(Mark::X), &live(Mark::O)], board.empty_mask(), attacking) }
    }

    /// Calls `check` with the position's node under each limit on X's moves.
    pub fn each_node<B: Bits>(&mut self, mut check: impl FnMut(&Node<B>, u32, &mut Self)) {
        let lines: Vec<B> = geometry::lines(self.position.rules());
        for moves in [1, 2, 3, 4, 5, 64] {
            let mut arena = vec![B::NONE; 2 * lines.len() + 1];
            check(&Node::new(&self.position, &lines, Mark::X, moves, &mut arena), moves, self);
        }
    }
}

/// Positions of every shape that fits the word size.
pub fn samples<B: Bits>(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    let mut random = Rng::with_seed(seed);
    let shapes = SHAPES.into_iter().filter(|(width, height, _)| width * height <= B::CAPACITY).cycle();
    shapes.take(count).map(move |(width, height, k)| {
        let rules = Rules::new(Size::new(width, height).unwrap(), k).unwrap();
        Sample::new(std::iter::repeat_with(|| attempt(&mut random, rules)).flatten().next().unwrap())
    })
}

/// Leaves a cluster of cells empty, and fills the rest so that there are few threats.
fn attempt(random: &mut Rng, rules: Rules) -> Option<Position> {
    let (size, lines) = (rules.size(), geometry::lines::<CellSet>(rules));
    let centre = size.cell_at(random.usize(..size.area()));
    let distance = |cell: Cell| cell.column().abs_diff(centre.column()).max(cell.row().abs_diff(centre.row()));
    let mut cells: Vec<Cell> = size.cells().collect();
    cells.sort_by_cached_key(|&cell| distance(cell) * 4 + random.usize(..12));
    let (empty, filled) = cells.split_at(random.usize(6..=10).min(size.area()));
    let empty: CellSet = empty.iter().map(|&cell| size.index_of(cell)).collect();
    let (mut board, x_in_8) = (Board::empty(size), random.u8(3..8));
    for &cell in filled {
        let index = size.index_of(cell);
        let needs = |mark: Mark| {
            let usable = board.mask(mark) | CellSet::single(index) | empty;
            let through = lines.iter().filter(|line| line.has(index) && line.within(usable));
            through.map(|line| (*line & empty).count()).min().unwrap_or(9)
        };
        let liked = if random.u8(..8) < x_in_8 || distance(cell) > 3 && random.bool() { Mark::X } else { Mark::O };
        let least = if random.u8(..32) == 0 { 1 } else { 2 };
        let marks = || [liked, liked.other()].into_iter();
        let mark = marks().find(|&mark| needs(mark) >= least).or(marks().find(|&mark| needs(mark) > 0))?;
        board.put(index, mark);
    }
    // The search never counts marks, so the turn may go to either side.
    Some(Position::trusted(board, rules, if random.bool() { Mark::X } else { Mark::O }, None))
}
