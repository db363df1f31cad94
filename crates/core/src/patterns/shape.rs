//! What a mark on an empty cell would make, along one direction and along all four.

use std::sync::OnceLock;

/// The best that a mark would make along one direction. A number counts the neighbouring lines that it improves
/// alike, so 1 is closed at one end, and more is open.
///
/// ```text
/// O X X * . . O   Three1       . X X * . .   Three2 or Three3
/// O X X X * .     Four         . X X X * .   OpenFour
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// Every line through the cell is blocked.
    Dead,
    /// A first mark, on one or two lines.
    Cramped,
    /// A first mark, on more.
    Roomy,
    Two1,
    Two2,
    Two3,
    Two4,
    Three1,
    Three2,
    Three3,
    Four,
    OpenFour,
    Five,
}

pub(crate) const SHAPES: usize = Shape::Five as usize + 1;

impl Shape {
    /// The shape at the middle of `2k - 1` cells, given as bits: those that the side holds, and those that it may use.
    /// A line is of no use if it is flanked by one of `flanks`.
    fn of(own: u64, usable: u64, flanks: u64, k: usize) -> Self {
        let is_live = |&line: &u64| line & usable == line && (line << 1 | line >> 1) & !line & flanks == 0;
        let (mut least, mut run, mut longest, mut previous, mut wanted) = (u32::MAX, 0, 0, 0, 0);
        for line in (0..k).map(|start| ((1 << k) - 1) << start).filter(is_live) {
            let needs: u64 = line & !own;
            if needs.count_ones() < least {
                (least, run, longest, wanted) = (needs.count_ones(), 0, 0, 0);
            }
            if needs.count_ones() > least {
                run = 0;
            } else if needs != previous {
                run += 1;
                longest = run.max(longest);
                wanted |= needs;
            }
            previous = needs;
        }
        match least as usize {
            _ if longest == 0 => Self::Dead,
            1 => Self::Five,
            2 if wanted.count_ones() > 2 => Self::OpenFour,
            2 => Self::Four,
            needs if needs == k && longest > 2 => Self::Roomy,
            needs if needs == k => Self::Cramped,
            3 => [Self::Three1, Self::Three2, Self::Three3][longest.min(3) - 1],
            4 => [Self::Two1, Self::Two2, Self::Two3, Self::Two4][longest.min(4) - 1],
            _ => Self::Two1,
        }
    }
}

/// Finds both sides' shapes at a cell, from a table where one is small enough.
#[derive(Clone, Copy)]
pub(super) struct ShapeTable {
    k: usize,
    table: &'static [u8],
}

impl ShapeTable {
    const MAX_K: usize = 6;

    pub fn new(k: usize) -> Self {
        static TABLES: [OnceLock<Box<[u8]>>; ShapeTable::MAX_K + 1] = [const { OnceLock::new() }; _];
        Self { k, table: TABLES.get(k).map_or(&[], |table| table.get_or_init(|| Self::tabulate(k))) }
    }

    fn tabulate(k: usize) -> Box<[u8]> {
        let (span, middle) = (2 * k - 1, 1 << (k - 1));
        let mut table = vec![0; 1 << (2 * span)];
        for usable in (0..1_usize << span).filter(|cells| cells & middle != 0) {
            for own in subsets(usable & !middle) {
                // The other side may use the empty cells, and any of those that this side can't.
                let (shape, outside) = (Shape::of(own as u64, usable as u64, 0, k) as u8, !usable & ((1 << span) - 1));
                for other in subsets(outside).map(|held| held | usable & !own) {
                    table[usable | other << span] |= shape;
                    table[other | usable << span] |= shape << 4;
                }
            }
        }
        table.into()
    }

    /// X's shape in the low four bits and O's in the high, from the cells that each may use around an empty one.
    #[inline(always)]
    pub fn shapes(&self, [x, o]: [u64; 2]) -> u8 {
        let span = 2 * self.k - 1;
        let [x, o] = [x, o].map(|usable| usable & ((1 << span) - 1));
        if self.table.is_empty() { self.compute(x, o) } else { self.table[(x | o << span) as usize] }
    }

    #[cold]
    fn compute(&self, x: u64, o: u64) -> u8 {
        Shape::of(x & !o, x, 0, self.k) as u8 | (Shape::of(o & !x, o, 0, self.k) as u8) << 4
    }
}

/// Finds the shape of one side for which only exactly `k` in a row win.
#[derive(Clone, Copy)]
pub(super) struct ExactShapeTable {
    k: usize,
    table: &'static [u8],
}

impl ExactShapeTable {
    const MAX_K: usize = 5;

    pub fn new(k: usize) -> Self {
        static TABLES: [OnceLock<Box<[u8]>>; ExactShapeTable::MAX_K + 1] = [const { OnceLock::new() }; _];
        Self { k, table: TABLES.get(k).map_or(&[], |table| table.get_or_init(|| Self::tabulate(k))) }
    }

    fn tabulate(k: usize) -> Box<[u8]> {
        let (span, middle) = (2 * k - 1, 1 << (k - 1));
        let mut table = vec![0; 1 << (2 * span)];
        for usable in (0..1_usize << span).filter(|cells| cells & middle != 0) {
            for own in subsets(usable & !middle | 1 | 1 << (span - 1)) {
                table[usable | own << span] = Shape::of(own as u64, usable as u64, own as u64, k) as u8;
            }
        }
        table.into()
    }

    /// The shape at the middle of `2k + 1` cells. A mark in an outermost cell flanks one line, which is the same as
    /// that line's last cell being of no use. So the table needs only the inner cells.
    ///
    /// ```text
    /// X . X X X * . . . . .      is looked up as      # X X X * . . . .
    /// ```
    #[inline(always)]
    pub fn shape(&self, own: u64, usable: u64) -> u8 {
        let span = 2 * self.k - 1;
        let flanked = own & 1 | (own >> (span + 1) & 1) << (span - 1);
        let [own, usable] = [own >> 1, usable >> 1 & !flanked].map(|cells| cells & ((1 << span) - 1));
        let computed = || Shape::of(own, usable, own, self.k) as u8;
        self.table.get((usable | own << span) as usize).copied().unwrap_or_else(computed)
    }
}

fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// The most that a mark would make, over all four directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    #[default]
    None,
    Two,
    Three,
    Four,
    Fork,
    Five,
}

impl Threat {
    pub(super) fn of(shapes: [u8; 4]) -> Self {
        let count = |least: Shape| shapes.iter().filter(|&&shape| shape >= least as u8).count();
        match () {
            () if count(Shape::Five) > 0 => Self::Five,
            () if count(Shape::OpenFour) > 0 || count(Shape::Four) > 1 => Self::Fork,
            () if count(Shape::Four) > 0 => Self::Four,
            () if count(Shape::Three1) > 0 => Self::Three,
            () if count(Shape::Two1) > 0 => Self::Two,
            () => Self::None,
        }
    }
}
