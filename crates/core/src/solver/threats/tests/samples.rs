//! Seeded positions in which X attacks, and O has threats of its own in the making.

use std::collections::HashMap;
use std::fmt;

use fastrand::Rng;

use crate::patterns::{PatternBoard, Threat};
use crate::rules::bits::Bits;
use crate::rules::{CellSet, geometry};
use crate::solver::threats::zone::Marks;
use crate::{Board, Mark, Position, Rules, Size};

#[derive(Clone, Copy)]
pub struct Sample {
    pub rules: Rules,
    pub marks: Marks,
    pub attacking: bool,
}

impl Sample {
    pub fn empty(&self) -> CellSet {
        self.rules.size().full_mask() & !self.marks.taken()
    }

    /// Searches never count marks, so whoever must have started to give the turn did.
    pub fn position(&self) -> Position {
        let board = Board::from_masks(self.rules.size(), self.marks.attacker, self.marks.defender);
        let first = if self.marks.taken().count().is_multiple_of(2) == self.attacking { Mark::X } else { Mark::O };
        Position::trusted(board, self.rules, first, None)
    }

    pub fn board(&self) -> Box<PatternBoard> {
        let mut board = PatternBoard::fitted(self.rules);
        board.set_up(self.position().board());
        board
    }

    pub fn has_line(&self) -> bool {
        self.rules.shared_by_lines(Mark::O, self.marks.defender).is_some()
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} k{} {}", self.position(), self.rules.k(), if self.attacking { "X to move" } else { "O to move" })
    }
}

/// Minimax over whole lines, on a board of at most 64 cells.
pub struct Naive {
    lines: Vec<u64>,
    marks: [u64; 2],
    all: u64,
    attacking: bool,
    known: HashMap<[u64; 2], bool>,
}

impl Naive {
    pub fn new(sample: &Sample) -> Self {
        let marks = [sample.marks.attacker, sample.marks.defender].map(u64::narrow);
        let (lines, all) = (geometry::lines(sample.rules), u64::narrow(sample.rules.size().full_mask()));
        Self { lines, marks, all, attacking: sample.attacking, known: HashMap::new() }
    }

    pub fn wins_within(mut self, moves: u32) -> bool {
        self.lines.retain(|line| line & self.marks[0] == 0 || line & self.marks[1] == 0);
        self.wins(self.marks, self.attacking, moves)
    }

    fn wins(&mut self, [x, o]: [u64; 2], attacking: bool, moves: u32) -> bool {
        let (has_line, empty) = (|marks| self.lines.iter().any(|line| line.within(marks)), self.all & !(x | o));
        if has_line(x) || has_line(o) || empty == 0 || moves == 0 {
            return has_line(x);
        } else if let Some(&wins) = self.known.get(&[x, o]) {
            return wins;
        }
        let mut cells = empty.indices().map(u64::single);
        let wins = if attacking {
            cells.any(|cell| self.wins([x | cell, o], false, moves - 1))
        } else {
            cells.all(|cell| self.wins([x, o | cell], true, moves))
        };
        *self.known.entry([x, o]).insert_entry(wins).get()
    }
}

/// Places marks until `empty` cells are left. They avoid making fours, and X's mostly avoid making forks.
fn scatter(random: &mut Rng, rules: Rules, cells: CellSet, empty: u32) -> Sample {
    let mut board = PatternBoard::fitted(rules);
    let mut order = Vec::from_iter(cells.indices());
    random.shuffle(&mut order);
    for cell in order {
        let liked = if random.bool() { Mark::X } else { Mark::O };
        let allowed = [Threat::Five, Threat::Four][usize::from(random.u8(..24) > 0)];
        let side = [liked, liked.other()].into_iter().find(|&side| !board.cells(side, allowed).has(cell));
        if let Some(side) = side.filter(|_| board.empty().count() > empty) {
            board.play(cell, side);
            if board.count(side, Threat::Fork) > 0 && random.u8(..8) > 0 {
                board.undo();
            }
        }
    }
    Sample { rules, marks: Marks::of(&board, Mark::X), attacking: random.bool() }
}

fn rules((width, height, k): (usize, usize, usize)) -> Rules {
    Rules::new(Size::new(width, height).unwrap(), k).unwrap()
}

/// Positions with few enough empty cells for a naive minimax.
pub fn small(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    let mut random = Rng::with_seed(seed);
    let shapes = [(4, 3, 3), (4, 4, 3), (7, 2, 3), (5, 4, 4), (5, 5, 4), (6, 4, 4)].into_iter().cycle().map(rules);
    let samples = shapes.map(move |rules| scatter(&mut random, rules, rules.size().full_mask(), 11));
    samples.filter(|sample| sample.empty().count() <= 13).take(count)
}

/// Every first move of X on some small boards.
pub fn first_marks() -> impl Iterator<Item = Sample> {
    let shapes = [(3, 3, 3), (5, 3, 3), (3, 5, 3), (4, 4, 3), (7, 3, 3), (5, 5, 4), (6, 5, 4), (6, 6, 4)];
    shapes.into_iter().map(rules).flat_map(|rules| (0..rules.size().area()).map(move |cell| first_mark(rules, cell)))
}

/// X's first move in the centre of a board so wide that its wins leave most cells unused.
pub fn centre_mark() -> Sample {
    let rules = rules((15, 15, 4));
    first_mark(rules, rules.size().area() / 2)
}

fn first_mark(rules: Rules, cell: usize) -> Sample {
    Sample { rules, marks: Marks { attacker: CellSet::single(cell), defender: CellSet::NONE }, attacking: false }
}

/// Open positions, with a loose cluster of marks.
pub fn large(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    let mut random = Rng::with_seed(seed);
    let shapes = [(7, 7, 4), (9, 9, 5), (11, 11, 5), (9, 8, 4), (10, 10, 5), (11, 11, 6), (15, 15, 5)];
    shapes.into_iter().cycle().take(count).map(rules).map(move |rules| {
        let (size, k) = (rules.size(), rules.k());
        let (left, top, side) = (random.usize(..3), random.usize(..3), k + 3);
        let is_near = |&index: &usize| {
            let cell = size.cell_at(index);
            (left..left + side).contains(&cell.column()) && (top..top + side).contains(&cell.row())
        };
        let marks = random.usize(k..k * k - 6);
        scatter(&mut random, rules, (0..size.area()).filter(is_near).collect(), (size.area() - marks) as u32)
    })
}
