//! The fitted evaluation: who is ahead, and which moves are likely. It steers searches, and proves nothing.
//!
//! Each outline has a vector, and an empty cell's *features* are the sum over its eight outlines: four directions for
//! each side. The board keeps them up to date, as NNUE does, and also their *pool* over all cells.
//!
//! ```text
//! a cell's features ── ReLU ─┬─ pool ── square root ── 32 units, ReLU ─┬─ log-odds that the mover wins
//!                            │                                       taste
//!                            └──────────────── dot product ────────────┴─ log-odds of a move on that cell
//! ```
//!
//! The vectors of shapes below a two are never positive. So a cell in line with no mark adds nothing to the pool,
//! whatever the board's size.

use std::array::from_fn;
use std::sync::{Arc, OnceLock};

use super::kernels::{self, layer};
use super::outline::{OUTLINES, shape_of};
use super::shape::URGENCIES;
use super::weights::{self, OFFSET_GAIN, ONE, Weights};
use crate::{Cell, Mark, Variant};

/// The scores of moves count in these parts of one.
pub(crate) const UNIT: f32 = 1024.0;
/// The features of a cell, while one side is to move.
pub(crate) const WIDTH: usize = 32;
pub(crate) const UNITS: usize = 32;
/// The classes of a cell's offset from an earlier move.
pub(crate) const OFFSETS: usize = 36;
/// A taste counts in these parts of one.
const TASTE_ONE: f32 = 512.0;

pub(crate) type Units = [f32; UNITS];

/// The features for X's turn, and then for O's. They fill four AVX2 registers, and the compiler adds their lanes at once.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Features([i16; 2 * WIDTH]);

impl Default for Features {
    #[inline(always)]
    fn default() -> Self {
        Self([0; _])
    }
}

impl Features {
    #[inline(always)]
    pub fn replace(&mut self, gone: &Self, come: &Self) {
        kernels::replace(&mut self.0, &gone.0, &come.0);
    }

    /// As `replace`, with the ReLU of each.
    #[inline(always)]
    pub fn replace_active(&mut self, gone: &Self, come: &Self) {
        kernels::replace_active(&mut self.0, &gone.0, &come.0);
    }

    #[inline(always)]
    pub fn of(&self, mover: Mark) -> &[i16; WIDTH] {
        &self.0.as_chunks().0[mover as usize]
    }
}

/// A cell's place on a grid so wide that one subtraction gives its offset from another.
#[derive(Clone, Copy)]
pub(crate) struct Point(u16);

impl Point {
    const SIDE: usize = 64;
    const OFFSETS: usize = Self::SIDE * Self::SIDE;
    /// Far from every cell.
    pub const NOWHERE: Self = Self((44 * Self::SIDE + 44) as u16);

    pub fn of(cell: Cell) -> Self {
        Self((cell.row() * Self::SIDE + cell.column()) as u16)
    }

    #[inline(always)]
    pub fn offset(self, from: Self) -> usize {
        usize::from(self.0.wrapping_sub(from.0)) % Self::OFFSETS
    }

    /// The columns and the rows that an offset spans, up to five each.
    pub fn class(offset: usize) -> usize {
        let (half, centred) = (Self::SIDE / 2, (offset + (Self::OFFSETS + Self::SIDE) / 2) % Self::OFFSETS);
        (centred % Self::SIDE).abs_diff(half).min(5) * 6 + (centred / Self::SIDE).abs_diff(half).min(5)
    }
}

/// The layers after the pool, for one side's turn.
#[repr(C, align(32))]
pub(crate) struct Head {
    hidden: [Units; WIDTH],
    hidden_bias: Units,
    output: Units,
    taste: [[f32; WIDTH]; UNITS],
    taste_bias: [f32; WIDTH],
    offsets: [[i8; Point::OFFSETS]; 2],
}

/// Added in eight lanes, which the compiler may not choose to do for itself.
#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for at in 0..8 {
            lanes[at] += a[at] * b[at];
        }
    }
    let half: [f32; 4] = from_fn(|at| lanes[at] + lanes[at + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}

/// The root lets the first cell with some feature count for more than the tenth.
#[inline(always)]
pub(crate) fn squash(pooled: f32) -> f32 {
    (pooled + 1.0).sqrt() - 1.0
}

#[inline(always)]
pub(crate) fn relu(input: f32) -> f32 {
    if input > 0.0 { input } else { 0.0 }
}

impl Head {
    fn new(weights: &[i8]) -> Self {
        fn row<const N: usize>(weights: &[i8], start: usize) -> [f32; N] {
            from_fn(|at| f32::from(weights[start + at]) / ONE)
        }
        let offsets = weights[weights::MOVE_OFFSETS].as_chunks::<OFFSETS>().0;
        Self {
            hidden: from_fn(|at| row(weights, weights::HIDDEN.start + at * UNITS)),
            hidden_bias: row(weights, weights::HIDDEN_BIAS.start),
            output: row(weights, weights::OUTPUT.start),
            taste: from_fn(|at| row(weights, weights::TASTE.start + at * WIDTH)),
            taste_bias: row(weights, weights::TASTE_BIAS.start),
            offsets: from_fn(|recent| from_fn(|offset| offsets[recent][Point::class(offset)])),
        }
    }

    #[inline(always)]
    pub(super) fn units(&self, pool: &[i16; WIDTH]) -> Units {
        let mut inputs = [0.0; WIDTH];
        for at in 0..WIDTH {
            inputs[at] = squash(f32::from(pool[at].cast_unsigned()) / ONE);
        }
        let mut units = layer(&inputs, &self.hidden, &self.hidden_bias);
        units.iter_mut().for_each(|unit| *unit = relu(*unit));
        units
    }

    /// The log-odds that the mover wins.
    #[inline(always)]
    pub(super) fn value(&self, units: &Units) -> f32 {
        dot(units, &self.output)
    }

    /// What each feature of a cell is worth to a move there, in this position.
    #[inline(always)]
    pub(super) fn taste(&self, units: &Units) -> [i16; WIDTH] {
        /// Adding this leaves a small number's nearest integer in the low bits, which is far faster than a cast.
        const ROUNDER: f32 = (3 << 22) as f32;
        let (real, mut taste) = (layer(units, &self.taste, &self.taste_bias), [0; WIDTH]);
        for at in 0..WIDTH {
            taste[at] = (real[at] * TASTE_ONE + ROUNDER).to_bits() as i16;
        }
        taste
    }

    /// A move's log-odds, in `UNIT`s.
    #[inline(always)]
    pub(super) fn score(&self, features: &[i16; WIDTH], taste: &[i16; WIDTH], offsets: [usize; 2]) -> i32 {
        let sum = kernels::weigh_active(features, taste);
        let offsets = i32::from(self.offsets[0][offsets[0]]) + i32::from(self.offsets[1][offsets[1]]);
        (sum >> ((ONE * TASTE_ONE / UNIT) as u32).ilog2()) + offsets * (OFFSET_GAIN * UNIT / ONE) as i32
    }
}

/// Room for the number of any outline, so that no look-up needs a bounds check.
const NUMBERS: usize = 1 << u8::BITS;

pub(crate) struct Network {
    /// X's vectors, and then O's.
    vectors: Box<[Features; 2 * NUMBERS]>,
    urgencies: [u16; NUMBERS],
    heads: [Head; 2],
}

impl Network {
    pub fn fitted(variant: Variant) -> Arc<Self> {
        static FITTED: [OnceLock<Arc<Network>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        Arc::clone(FITTED[variant as usize].get_or_init(|| Arc::new(Self::new(&weights::fitted(variant)))))
    }

    /// From the weights for X's turn and for O's.
    pub fn new(weights: &[Weights; 2]) -> Self {
        let mut vectors = vec![Features::default(); 2 * NUMBERS];
        for (outline, side, mover) in (0..4 * OUTLINES).map(|at| (at / 4, at / 2 % 2, at % 2)) {
            let vector = &mut vectors[side * NUMBERS + outline].0[mover * WIDTH..][..WIDTH];
            for start in weights::vector_parts(outline, side ^ mover) {
                vector.iter_mut().zip(&weights[mover][start..]).for_each(|(sum, &weight)| *sum += i16::from(weight));
            }
        }
        Self {
            vectors: vectors.try_into().unwrap_or_else(|_| unreachable!("the lengths are the same")),
            urgencies: from_fn(|outline| if outline < OUTLINES { URGENCIES[shape_of(outline)] } else { 0 }),
            heads: from_fn(|mover| Head::new(&weights[mover])),
        }
    }

    #[inline(always)]
    pub(super) fn vector(&self, side: usize, outline: u8) -> &Features {
        &self.vectors[side * NUMBERS + usize::from(outline)]
    }

    #[inline(always)]
    pub(super) fn urgency(&self, outline: u8) -> u16 {
        self.urgencies[usize::from(outline)]
    }

    #[inline(always)]
    pub(super) fn head(&self, mover: Mark) -> &Head {
        &self.heads[mover as usize]
    }
}
