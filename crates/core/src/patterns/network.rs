//! The fitted evaluation: who is ahead, and which moves are likely. It steers searches, and proves nothing.
//!
//! Each empty cell has four shapes for each side, and so six pairs of shapes. Every pair has a vector, and
//! the board keeps each side's sum of them up to date, as NNUE does. A small network turns the sums into a value.
//!
//! ```text
//! mover's pairs  ── sum, ReLU ──┐
//!                               ├── 16 units, ReLU ── log-odds that the mover wins
//! waiter's pairs ── sum, ReLU ──┘
//! ```

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::shape::{SHAPES, Shape, Threat};
use crate::Variant;

/// The stored weights, and the scores of moves, count in these parts of one.
pub(crate) const UNIT: f32 = 1024.0;
pub(crate) const PAIRS: usize = SHAPES * (SHAPES + 1) / 2;
/// The length of a pair's vector, and the number of hidden units.
pub(crate) const WIDTH: usize = 16;
/// The classes of a cell's offset from an earlier move.
pub(crate) const OFFSETS: usize = 36;

const fn after(previous: Range<usize>, count: usize) -> Range<usize> {
    previous.end..previous.end + count
}

// Where each layer lies in the list of weights.
pub(crate) const VECTORS: Range<usize> = 0..PAIRS * WIDTH;
pub(crate) const SUM_BIAS: Range<usize> = after(VECTORS, 2 * WIDTH);
pub(crate) const HIDDEN: Range<usize> = after(SUM_BIAS, 2 * WIDTH * WIDTH);
pub(crate) const HIDDEN_BIAS: Range<usize> = after(HIDDEN, WIDTH);
pub(crate) const OUTPUT: Range<usize> = after(HIDDEN_BIAS, WIDTH);
/// What each pair adds to a move's score: the mover's pairs, then the waiter's.
pub(crate) const MOVE_PAIRS: Range<usize> = after(OUTPUT, 2 * PAIRS);
/// What a move's offset adds: from the last move, then from the one before.
pub(crate) const MOVE_OFFSETS: Range<usize> = after(MOVE_PAIRS, 2 * OFFSETS);
/// Where the sides play by different rules, what O's pairs add to those of `VECTORS` and of `MOVE_PAIRS`.
pub(crate) const O_VECTORS: Range<usize> = after(MOVE_OFFSETS, PAIRS * WIDTH);
pub(crate) const O_MOVE_PAIRS: Range<usize> = after(O_VECTORS, 2 * PAIRS);

/// A pair's vector, or a sum of them. It fills one AVX2 register, and the compiler adds its lanes at once.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Vector([i16; WIDTH]);

impl Vector {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        *self = Self(std::array::from_fn(|at| self.0[at].wrapping_add(other.0[at])));
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        *self = Self(std::array::from_fn(|at| self.0[at].wrapping_sub(other.0[at])));
    }
}

/// What four shapes on one cell add up to, in any order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Combination {
    pub vector: Vector,
    /// Its share of a move's score, for the side with the shapes and for the other.
    pub move_scores: [i16; 2],
    pub threat: Threat,
    /// One in each of the ten-bit counts of fours, forks and fives that the threat reaches.
    pub tally: u32,
    pub shapes: [u8; 4],
}

impl Combination {
    /// `layers` are the vectors and the scores of moves that count for its side.
    fn new(shapes: [u8; 4], weights: &[i16], layers: &[[Range<usize>; 2]]) -> Self {
        let threat = Threat::of(shapes);
        let reached = [Threat::Four, Threat::Fork, Threat::Five].map(|least| u32::from(threat >= least));
        let tally = reached[0] | reached[1] << 10 | reached[2] << 20;
        let mut combination = Self { threat, tally, shapes, ..Self::default() };
        for [vectors, move_pairs] in layers {
            let vectors = weights[vectors.clone()].as_chunks::<WIDTH>().0;
            let move_pairs = weights[move_pairs.clone()].as_chunks::<PAIRS>().0;
            for pair in combination.pairs() {
                if is_valued(pair) {
                    combination.vector.add(&Vector(vectors[pair]));
                }
                for (score, weights) in combination.move_scores.iter_mut().zip(move_pairs) {
                    *score = score.saturating_add(weights[pair]);
                }
            }
        }
        combination
    }

    pub fn pairs(&self) -> [usize; 6] {
        let pair = |(low, high): (usize, usize)| {
            let (low, high) = (usize::from(self.shapes[low]), usize::from(self.shapes[high]));
            high * (high + 1) / 2 + low
        };
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(pair)
    }
}

/// Pairs that no mark is part of are left out of the value, so that it does not depend on the board's size.
pub(crate) const fn is_valued(pair: usize) -> bool {
    pair >= Shape::Two1 as usize * (Shape::Two1 as usize + 1) / 2
}

/// More than there are combinations, and a power of two, so that a remainder replaces the bounds check. Where O has
/// weights of its own, its numbers lie in the upper half.
pub(crate) const COMBINATIONS: usize = 4096;
pub(crate) const FIRST_OF_O: u16 = COMBINATIONS as u16 / 2;

#[repr(C, align(32))]
pub(crate) struct Network {
    sum_bias: [f32; 2 * WIDTH],
    hidden: [[f32; WIDTH]; 2 * WIDTH],
    hidden_bias: [f32; WIDTH],
    output: [f32; WIDTH],
    /// The number of the combination that four shapes make, by their four bits each.
    numbers: Box<[u16; 1 << 16]>,
    combinations: Box<[Combination; COMBINATIONS]>,
    /// The first number of X's combinations, and of O's.
    firsts: [u16; 2],
    pub(super) move_offsets: [[i16; OFFSETS]; 2],
}

fn boxed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the lengths are the same"))
}

/// The weights that `examples/fit.rs` fitted to self-play under a variant.
pub(crate) fn fitted_weights(variant: Variant) -> Vec<i16> {
    let bytes: &[u8] = match variant {
        // The patterns do not apply under gravity.
        Variant::Freestyle | Variant::Gravity => include_bytes!("weights/freestyle.bin"),
        Variant::Exact => include_bytes!("weights/exact.bin"),
        Variant::Renju => include_bytes!("weights/renju.bin"),
    };
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}

impl Network {
    pub fn fitted(variant: Variant) -> Arc<Self> {
        static FITTED: [OnceLock<Arc<Network>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        Arc::clone(FITTED[variant as usize].get_or_init(|| Arc::new(Self::new(&fitted_weights(variant)))))
    }

    pub fn new(weights: &[i16]) -> Self {
        let (mut numbers, mut combinations) = (boxed::<u16, _>(), boxed::<Combination, _>());
        let (is_sided, layers) =
            (weights.len() == O_MOVE_PAIRS.end, [[VECTORS, MOVE_PAIRS], [O_VECTORS, O_MOVE_PAIRS]]);
        let from = |least: u8| least..SHAPES as u8;
        let pairs = |least| from(least).flat_map(move |low| from(low).map(move |high| [low, high]));
        let sorted = pairs(0).flat_map(|[a, b]| pairs(b).map(move |[c, d]| [a, b, c, d]));
        for (number, shapes @ [a, b, c, d]) in sorted.enumerate() {
            // Every order of the shapes is a rotation of one that starts with the first.
            for rest in [[b, c, d], [b, d, c], [c, b, d], [c, d, b], [d, b, c], [d, c, b]] {
                let key = rest.iter().fold(u16::from(a), |key, &shape| key << 4 | u16::from(shape));
                (0..4).for_each(|turns| numbers[usize::from(key.rotate_left(4 * turns))] = number as u16);
            }
            combinations[number] = Combination::new(shapes, weights, &layers[..1]);
            if is_sided {
                combinations[usize::from(FIRST_OF_O) + number] = Combination::new(shapes, weights, &layers);
            }
        }
        let real = |at: usize| f32::from(weights[at]) / UNIT;
        let row = |start: usize| std::array::from_fn(|at| real(start + at));
        Self {
            numbers,
            combinations,
            firsts: [0, if is_sided { FIRST_OF_O } else { 0 }],
            sum_bias: std::array::from_fn(|at| real(SUM_BIAS.start + at)),
            hidden: std::array::from_fn(|input| row(HIDDEN.start + input * WIDTH)),
            hidden_bias: row(HIDDEN_BIAS.start),
            output: row(OUTPUT.start),
            move_offsets: [0, OFFSETS].map(|start| std::array::from_fn(|at| weights[MOVE_OFFSETS.start + start + at])),
        }
    }

    #[inline(always)]
    pub(super) fn number(&self, shapes: u16, side: usize) -> u16 {
        self.numbers[usize::from(shapes)] | self.firsts[side]
    }

    #[inline(always)]
    pub fn combination(&self, number: u16) -> &Combination {
        &self.combinations[usize::from(number) % COMBINATIONS]
    }

    /// The log-odds that the mover wins, from its sum and the waiter's.
    #[inline(always)]
    pub(super) fn value(&self, sums: [Vector; 2]) -> f32 {
        let relu = |input: f32| if input > 0.0 { input } else { 0.0 };
        let inputs: [f32; 2 * WIDTH] = std::array::from_fn(|at| {
            relu(f32::from(sums[at / WIDTH].0[at % WIDTH]) * UNIT.recip() + self.sum_bias[at])
        });
        let mut units = self.hidden_bias;
        for (input, weights) in inputs.iter().zip(&self.hidden) {
            units = std::array::from_fn(|at| units[at] + input * weights[at]);
        }
        let terms: [f32; WIDTH] = std::array::from_fn(|at| relu(units[at]) * self.output[at]);
        (0..WIDTH / 2).map(|at| terms[at] + terms[at + WIDTH / 2]).sum()
    }
}
