//! A slot for each way to share cells between two sides that take turns, with no gaps and no stored keys.
//!
//! The cells form stacks that fill from the bottom: columns under gravity, and single cells otherwise. A stack's marks,
//! read as the digits 1 and 2 with place values 1, 2, 4 and so on, number its fillings with no gaps:
//!
//! ```text
//! place 2    .  .  .  X  X  O  O
//! place 1    .  X  O  X  O  X  O
//! number     0  1  2  3  4  5  6
//! ```
//!
//! The stacks are cut into a low and a high half. Given the high half and the number of marks, the low half's counts
//! are fixed, so a slot is where the high half's run starts plus the low half's rank among those with its counts.

use crate::Rules;
use crate::rules::Symmetry;
use crate::rules::bits::Bits;

/// The cells of the side that started, and of the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marks(pub [u32; 2]);

impl Marks {
    /// With one more mark of a side.
    pub fn with(self, side: usize, index: usize) -> Self {
        let cell = 1 << index;
        Self(if side == 0 { [self.0[0] | cell, self.0[1]] } else { [self.0[0], self.0[1] | cell] })
    }

    /// The cells of the side to move after so many moves, and of the other side.
    #[inline]
    pub fn mover_first(self, ply: usize) -> [u32; 2] {
        [self.0[ply % 2], self.0[1 - ply % 2]]
    }

    fn counts(self) -> [usize; 2] {
        self.0.map(|side| side.count_ones() as usize)
    }
}

/// The marks of each side after so many moves.
pub(super) fn counts_at(ply: usize) -> [usize; 2] {
    [ply.div_ceil(2), ply / 2]
}

/// A value for any mask, from a table for its first cells and one for the rest.
type ByMask<T> = [Vec<T>; 2];

/// Room for the seven symmetries of a square, in two vector registers.
type Images = [u32; 8];

#[derive(Clone, Debug)]
pub(crate) struct Slots {
    /// How many cells the first table of a [`ByMask`] covers.
    first_cells: usize,
    /// What a mark of the starter in each cell adds to the number of each half.
    places: Vec<[usize; 2]>,
    /// The sums of those, with the high half's in the high 32 bits.
    sums: ByMask<u64>,
    /// Every high half, in the order of their numbers.
    highs: Vec<Marks>,
    /// The low halves that have each pair of counts.
    lows: Vec<Vec<Vec<Marks>>>,
    ranks: Vec<u32>,
    /// For each ply, where the run of each high half starts; last, the number of slots.
    starts: Vec<Vec<usize>>,
    /// The images of a mask under all the symmetries, side by side. Spare places hold the mask itself.
    images: ByMask<Images>,
    symmetries: usize,
}

impl Slots {
    /// Few larger boards have a table that fits in any memory.
    pub const MAX_CELLS: usize = 25;

    /// How many slots each ply will have.
    pub fn counts(rules: Rules) -> Vec<f64> {
        // The ways to fill so many cells, as the stacks join one by one.
        let mut ways = vec![0.0; rules.size().area() + 1];
        ways[0] = 1.0;
        for stack in rules.stacks() {
            for ply in (0..ways.len()).rev() {
                ways[ply] = ways[ply.saturating_sub(stack.len())..=ply].iter().sum();
            }
        }
        let colourings = |ply: usize| (0..ply / 2).map(|at| (ply - at) as f64 / (at + 1) as f64).product::<f64>();
        ways.iter().enumerate().map(|(ply, ways)| ways * colourings(ply)).collect()
    }

    /// The bytes that the numbering itself needs.
    pub fn own_bytes(rules: Rules) -> f64 {
        let stacks = rules.stacks();
        let highs: f64 = stacks[stacks.len() / 2..].iter().map(|stack| fillings(stack) as f64).product();
        highs * (8 * (rules.size().area() + 5)) as f64
    }

    pub fn new(rules: Rules) -> Self {
        let (area, stacks) = (rules.size().area(), rules.stacks());
        let (low, high) = stacks.split_at(stacks.len() / 2);
        let mut places = vec![[0; 2]; area];
        for (half, stacks) in [low, high].into_iter().enumerate() {
            let mut place = 1;
            for stack in stacks {
                stack.iter().enumerate().for_each(|(height, &index)| places[index][half] = place << height);
                place *= fillings(stack);
            }
        }
        let mut lows = vec![vec![Vec::new(); area + 1]; area + 1];
        let rank = |half: Marks| {
            let peers = &mut lows[half.counts()[0]][half.counts()[1]];
            peers.push(half);
            peers.len() as u32 - 1
        };
        let ranks = halves(low).into_iter().map(rank).collect();
        let sum =
            |mask: u64| mask.indices().map(|index| places[index][0] as u64 | (places[index][1] as u64) << 32).sum();
        let symmetries = Symmetry::of(rules);
        let images = |mask| std::array::from_fn(|at| symmetries.get(at).map_or(mask, |it| it.apply(mask)) as u32);
        let mut slots = Self {
            first_cells: area / 2,
            sums: by_mask(area, sum),
            places,
            highs: halves(high),
            lows,
            ranks,
            starts: Vec::new(),
            images: by_mask(area, images),
            symmetries: symmetries.len(),
        };
        let starts = |ply| {
            let ends = slots.highs.iter().scan(0, |end, &high| {
                *end += slots.lows_under(high, ply).len();
                Some(*end)
            });
            [0].into_iter().chain(ends).collect()
        };
        slots.starts = (0..=area).map(starts).collect();
        slots
    }

    /// How many slots a ply has.
    pub fn count(&self, ply: usize) -> usize {
        self.starts[ply][self.highs.len()]
    }

    /// The slot, within their ply, of marks that took turns.
    #[inline(always)]
    pub fn slot(&self, marks: Marks, ply: usize) -> usize {
        let [low, high] = self.numbers(marks);
        self.starts[ply][high] + self.ranks[low] as usize
    }

    /// The slot in the next ply after each legal move.
    #[inline]
    pub fn slots_after(&self, marks: Marks, ply: usize) -> impl Fn(usize) -> usize {
        let ([low, high], starts, digit) = (self.numbers(marks), &self.starts[ply + 1], 1 + ply % 2);
        move |index| {
            let [low_place, high_place] = self.places[index];
            starts[high + digit * high_place] + self.ranks[low + digit * low_place] as usize
        }
    }

    /// The numbers of the low half and of the high half.
    #[inline]
    fn numbers(&self, marks: Marks) -> [usize; 2] {
        let [first, second] = marks.0.map(|side| self.split(side)).map(|[a, b]| self.sums[0][a] + self.sums[1][b]);
        let both = first + 2 * second;
        [both as u32 as usize, (both >> 32) as usize]
    }

    /// The marks of each slot of a ply, in order, and in runs that take little time each.
    pub fn runs(&self, ply: usize) -> impl Iterator<Item = impl ExactSizeIterator<Item = Marks>> {
        self.highs.iter().map(move |&high| {
            self.lows_under(high, ply).iter().map(move |low| Marks([high.0[0] | low.0[0], high.0[1] | low.0[1]]))
        })
    }

    /// The marks under each rotation and mirror but the identity.
    #[inline]
    pub fn images(&self, marks: Marks) -> impl Iterator<Item = Marks> {
        let (first, second) = (self.images_of(marks.0[0]), self.images_of(marks.0[1]));
        (0..self.symmetries).map(move |at| Marks([first[at], second[at]]))
    }

    /// Whether the marks are the one of their images that stands for them all.
    // Inlined into an iterator, it loses its vector instructions.
    #[inline(never)]
    pub fn is_least(&self, Marks([first, second]): Marks) -> bool {
        // Masks are below 2^31, so a difference has its top bit set where the image is less. No branch is needed.
        let (firsts, seconds) = (self.images_of(first), self.images_of(second));
        let lead = |at: usize| firsts[at].wrapping_sub(first).wrapping_sub(seconds[at].wrapping_sub(second) >> 31);
        (0..firsts.len()).fold(0, |any, at| any | lead(at)) >> 31 == 0
    }

    #[inline]
    fn images_of(&self, mask: u32) -> Images {
        let [a, b] = self.split(mask);
        let (a, b) = (&self.images[0][a], &self.images[1][b]);
        std::array::from_fn(|at| a[at] | b[at])
    }

    #[inline]
    fn split(&self, mask: u32) -> [usize; 2] {
        [mask as usize & ((1 << self.first_cells) - 1), mask as usize >> self.first_cells]
    }

    fn lows_under(&self, high: Marks, ply: usize) -> &[Marks] {
        let rest = |side: usize| counts_at(ply)[side].checked_sub(high.counts()[side]);
        rest(0).zip(rest(1)).map_or(&[], |(first, second)| &self.lows[first][second])
    }
}

fn by_mask<T>(area: usize, value: impl Fn(u64) -> T) -> ByMask<T> {
    [(0, area / 2), (area / 2, area.div_ceil(2))]
        .map(|(from, cells)| (0..1 << cells).map(|mask| value(mask << from)).collect())
}

const fn fillings(stack: &[usize]) -> usize {
    (2 << stack.len()) - 1
}

/// Every filling of some stacks, in the order of their numbers.
fn halves(stacks: &[Vec<usize>]) -> Vec<Marks> {
    let filling = |mut number: usize| {
        let mut marks = Marks([0; 2]);
        for stack in stacks {
            let mut digits = number % fillings(stack);
            number /= fillings(stack);
            for &index in stack {
                let Some(less_one) = digits.checked_sub(1) else { break };
                (marks, digits) = (marks.with(less_one % 2, index), less_one / 2);
            }
        }
        marks
    };
    (0..stacks.iter().map(|stack| fillings(stack)).product()).map(filling).collect()
}
