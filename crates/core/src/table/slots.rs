//! A slot for each way to share cells between two sides that take turns, with no gaps and no stored keys.
//!
//! A board is cut into a low and a high half. Given the high half and the number of marks, the low half's counts
//! are fixed, so a slot is where the high half's run starts plus the low half's rank among those with its counts.

use crate::rules::Symmetry;
use crate::{Rules, Size};

/// The cells of the side that started, and of the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Marks(pub [u32; 2]);

impl Marks {
    pub fn taken(self) -> u32 {
        self.0[0] | self.0[1]
    }

    /// With one more mark of a side.
    pub fn with(self, side: usize, index: usize) -> Self {
        let cell = 1 << index;
        Self(if side == 0 { [self.0[0] | cell, self.0[1]] } else { [self.0[0], self.0[1] | cell] })
    }

    fn counts(self) -> [usize; 2] {
        self.0.map(|side| side.count_ones() as usize)
    }
}

/// The marks of each side after so many moves.
pub(super) fn counts_at(ply: usize) -> [usize; 2] {
    [ply.div_ceil(2), ply / 2]
}

#[derive(Clone, Debug)]
pub(super) struct Slots {
    low_cells: usize,
    /// A half's mask, read as digits in base 3.
    ternary: Vec<u32>,
    /// What a mark of the starter in each cell adds to the number of each half.
    places: Vec<[usize; 2]>,
    /// Every high half, in the order of their numbers in base 3.
    highs: Vec<Marks>,
    /// The low halves that have each pair of counts.
    lows: Vec<Vec<Vec<Marks>>>,
    ranks: Vec<u32>,
    /// For each ply, where the run of each high half starts; last, the number of slots.
    starts: Vec<Vec<usize>>,
    /// For each symmetry, the image of every mask of the low half and of the high half.
    images: Vec<[Vec<u32>; 2]>,
}

impl Slots {
    /// No larger board has a table that fits in any memory.
    pub const MAX_CELLS: usize = 25;

    /// The bytes that a table with one for each slot needs.
    pub fn bytes_needed(size: Size) -> f64 {
        let area = size.area();
        let choose =
            |from: usize, count: usize| (0..count).map(|at| (from - at) as f64 / (at + 1) as f64).product::<f64>();
        let slots: f64 = (0..=area).map(|ply| choose(area, ply) * choose(ply, ply / 2)).sum();
        slots + 3_f64.powi(area.div_ceil(2) as i32) * (8 * (area + 5)) as f64
    }

    pub fn new(rules: Rules) -> Self {
        let size = rules.size();
        let (low_cells, high_cells) = (size.area() / 2, size.area().div_ceil(2));
        let digits = |mask: u32| (0..high_cells as u32).map(|at| (mask >> at & 1) * 3_u32.pow(at)).sum();
        let mut lows = vec![vec![Vec::new(); size.area() + 1]; size.area() + 1];
        let rank = |half: Marks| {
            let peers = &mut lows[half.counts()[0]][half.counts()[1]];
            peers.push(half);
            peers.len() as u32 - 1
        };
        let ranks = halves(low_cells).map(rank).collect();
        let images = |symmetry: Symmetry| {
            let image = |mask: u64| symmetry.apply(mask) as u32;
            [
                (0..1 << low_cells).map(image).collect(),
                (0..1 << high_cells).map(|mask| image(mask << low_cells)).collect(),
            ]
        };
        let mut slots = Self {
            low_cells,
            ternary: (0..1 << high_cells).map(digits).collect(),
            highs: halves(high_cells).collect(),
            lows,
            ranks,
            starts: Vec::new(),
            places: Vec::new(),
            images: Symmetry::of(rules).into_iter().map(images).collect(),
        };
        let starts = |ply| {
            let ends = slots.highs.iter().scan(0, |end, &high| {
                *end += slots.lows_under(high, ply).len();
                Some(*end)
            });
            [0].into_iter().chain(ends).collect()
        };
        slots.starts = (0..=size.area()).map(starts).collect();
        slots.places = (0..size.area()).map(|index| slots.numbers(Marks([1 << index, 0]))).collect();
        slots
    }

    /// How many slots a ply has.
    pub fn count(&self, ply: usize) -> usize {
        self.starts[ply][self.highs.len()]
    }

    /// The slot, within their ply, of marks that took turns.
    #[inline]
    pub fn slot(&self, marks: Marks, ply: usize) -> usize {
        let [low, high] = self.numbers(marks);
        self.starts[ply][high] + self.ranks[low] as usize
    }

    /// The slot in the next ply after a move in each empty cell.
    #[inline]
    pub fn slots_after(&self, marks: Marks, ply: usize) -> impl Fn(usize) -> usize {
        let ([low, high], starts, digit) = (self.numbers(marks), &self.starts[ply + 1], 1 + ply % 2);
        move |index| {
            let [low_place, high_place] = self.places[index];
            starts[high + digit * high_place] + self.ranks[low + digit * low_place] as usize
        }
    }

    /// The low half and the high half as numbers in base 3.
    #[inline]
    fn numbers(&self, marks: Marks) -> [usize; 2] {
        let (first, second) = (self.split(marks.0[0]), self.split(marks.0[1]));
        let number = |half: usize| (self.ternary[first[half]] + 2 * self.ternary[second[half]]) as usize;
        [number(0), number(1)]
    }

    /// The marks of each slot of a ply, in order, and in runs that take little time each.
    pub fn runs(&self, ply: usize) -> impl Iterator<Item = impl Iterator<Item = Marks>> {
        self.highs.iter().map(move |&high| {
            let [first, second] = high.0.map(|side| side << self.low_cells);
            self.lows_under(high, ply).iter().map(move |low| Marks([first | low.0[0], second | low.0[1]]))
        })
    }

    /// The marks under each rotation and mirror but the identity.
    #[inline]
    pub fn images(&self, marks: Marks) -> impl Iterator<Item = Marks> {
        let (first, second) = (self.split(marks.0[0]), self.split(marks.0[1]));
        self.images
            .iter()
            .map(move |[low, high]| Marks([low[first[0]] | high[first[1]], low[second[0]] | high[second[1]]]))
    }

    /// Whether the marks are the one of their images that stands for them all.
    #[inline]
    pub fn is_least(&self, marks: Marks) -> bool {
        let key = |marks: Marks| u64::from(marks.0[0]) << 32 | u64::from(marks.0[1]);
        self.images(marks).all(|image| key(marks) <= key(image))
    }

    #[inline]
    fn split(&self, mask: u32) -> [usize; 2] {
        [mask as usize & ((1 << self.low_cells) - 1), mask as usize >> self.low_cells]
    }

    fn lows_under(&self, high: Marks, ply: usize) -> &[Marks] {
        let rest = |side: usize| counts_at(ply)[side].checked_sub(high.counts()[side]);
        rest(0).zip(rest(1)).map_or(&[], |(first, second)| &self.lows[first][second])
    }
}

/// Every filling of so many cells, in the order of their numbers in base 3.
fn halves(cells: usize) -> impl Iterator<Item = Marks> {
    (0..3_u32.pow(cells as u32)).map(move |number| {
        let holding = |digit| (0..cells as u32).map(|at| u32::from(number / 3_u32.pow(at) % 3 == digit) << at).sum();
        Marks([holding(1), holding(2)])
    })
}
