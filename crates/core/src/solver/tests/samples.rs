//! Seeded positions that are small enough for a naive minimax, yet rich in live lines.

use std::collections::HashMap;

use fastrand::Rng;

use crate::bits::Bits;
use crate::solver::node::Node;
use crate::{Board, Cell, Mark, Position, Rules, Size, geometry};

const SHAPES: [(usize, usize, usize); 12] = [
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
];

/// Minimax over whole lines, with no pruning. X attacks.
pub struct Naive {
    lines: [Vec<u128>; 2],
    known: HashMap<(u128, u128), Option<u32>>,
    empty: u128,
    attacking: bool,
}

impl Naive {
    pub fn new<B: Bits>(lines: [&[B]; 2], empty: B, attacking: bool) -> Self {
        let lines = lines.map(|masks| masks.iter().map(|&mask| (mask & empty).widen()).collect());
        Self { lines, known: HashMap::new(), empty: empty.widen(), attacking }
    }

    /// Whether the attacker wins within `moves`, counted from the start, after these cells are played in turn.
    pub fn wins(&mut self, cells: &[usize], moves: u32) -> bool {
        let mut marks = [0, 0];
        for (ply, &cell) in cells.iter().enumerate() {
            marks[(ply + usize::from(!self.attacking)) % 2] |= u128::single(cell);
        }
        self.fastest(marks[0], marks[1]).is_some_and(|fastest| fastest <= moves)
    }

    fn fastest(&mut self, attacker: u128, defender: u128) -> Option<u32> {
        let open = self.empty & !attacker & !defender;
        if self.lines[0].iter().any(|line| line.within(attacker)) {
            return Some(attacker.count());
        }
        if open == 0 || self.lines[1].iter().any(|line| line.within(defender)) {
            return None;
        }
        if let Some(&known) = self.known.get(&(attacker, defender)) {
            return known;
        }
        let cells = open.indices().map(u128::single);
        let fastest = if (attacker.count() == defender.count()) == self.attacking {
            cells.filter_map(|cell| self.fastest(attacker | cell, defender)).min()
        } else {
            let replies: Vec<_> = cells.map(|cell| self.fastest(attacker, defender | cell)).collect();
            replies.into_iter().try_fold(0, |slowest, reply| Some(reply?.max(slowest)))
        };
        self.known.insert((attacker, defender), fastest);
        fastest
    }
}

/// An open position in which X attacks, with its truth.
pub struct Sample {
    pub position: Position,
    pub naive: Naive,
}

impl Sample {
    pub fn new(position: Position) -> Self {
        let (board, lines) = (position.board(), geometry::lines(position.rules()));
        let live = |side: Mark| -> Vec<u128> {
            lines.iter().copied().filter(|line| line & board.mask(side.other()) == 0).collect()
        };
        let attacking = position.to_move() == Some(Mark::X);
        Self { position, naive: Naive::new([&live(Mark::X), &live(Mark::O)], board.empty_mask(), attacking) }
    }

    /// Calls `check` with the position's node under each limit on X's moves.
    pub fn each_node<B: Bits>(&mut self, mut check: impl FnMut(&Node<B>, u32, &mut Self)) {
        let lines: Vec<B> = geometry::lines(self.position.rules()).into_iter().map(B::narrow).collect();
        for moves in [1, 2, 3, 4, 5, 64] {
            let mut room = vec![B::NONE; 2 * lines.len() + 1];
            check(&Node::new(&self.position, &lines, Mark::X, moves, &mut room), moves, self);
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
    let (size, lines) = (rules.size(), geometry::lines(rules));
    let centre = size.cell_at(random.usize(..size.area()));
    let distance = |cell: Cell| cell.column().abs_diff(centre.column()).max(cell.row().abs_diff(centre.row()));
    let mut cells: Vec<Cell> = size.cells().collect();
    cells.sort_by_cached_key(|&cell| distance(cell) * 4 + random.usize(..12));
    let (empty, filled) = cells.split_at(random.usize(6..=10).min(size.area()));
    let empty = empty.iter().fold(0, |mask, &cell| mask | u128::single(size.index_of(cell)));
    let (mut board, x_in_8) = (Board::empty(size), random.u8(3..8));
    for &cell in filled {
        let index = size.index_of(cell);
        let needs = |mark: Mark| {
            let usable = board.mask(mark) | u128::single(index) | empty;
            let through = lines.iter().filter(|line| line.has(index) && line.within(usable));
            through.map(|line| (line & empty).count()).min().unwrap_or(9)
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
