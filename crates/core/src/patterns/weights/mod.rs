//! The network's weights as they are stored: a signed byte each, in the order of the ranges here.

use std::ops::Range;

use super::network::{OFFSETS, UNITS, WIDTH};
use super::outline::{OUTLINES, shape_of};
use super::shape::SHAPES;
use crate::Variant;

/// A weight counts in these parts of one, and so does a feature.
pub(crate) const ONE: f32 = 64.0;
/// What an offset's weight is multiplied by.
pub(crate) const OFFSET_GAIN: f32 = 2.0;

const fn after(previous: Range<usize>, count: usize) -> Range<usize> {
    previous.end..previous.end + count
}

/// For each shape, its vector as the mover's and as the waiter's.
pub(crate) const SHAPE_VECTORS: Range<usize> = 0..SHAPES * 2 * WIDTH;
pub(crate) const HIDDEN: Range<usize> = after(SHAPE_VECTORS, WIDTH * UNITS);
pub(crate) const HIDDEN_BIAS: Range<usize> = after(HIDDEN, UNITS);
pub(crate) const OUTPUT: Range<usize> = after(HIDDEN_BIAS, UNITS);
pub(crate) const TASTE: Range<usize> = after(OUTPUT, UNITS * WIDTH);
pub(crate) const TASTE_BIAS: Range<usize> = after(TASTE, WIDTH);
/// What a move's offset adds to its score: from the last move, then from the one before.
pub(crate) const MOVE_OFFSETS: Range<usize> = after(TASTE_BIAS, 2 * OFFSETS);
/// What each detailed outline adds to the vectors of its shape. All rules share these.
pub(crate) const DETAILS: Range<usize> = after(MOVE_OFFSETS, (OUTLINES - SHAPES) * 2 * WIDTH);

/// All the weights that count while one side is to move.
pub(crate) type Weights = Vec<i8>;

/// Where the parts start whose sum is an outline's vector, for the mover (0) or the waiter (1).
pub(crate) fn vector_parts(outline: usize, role: usize) -> impl Iterator<Item = usize> {
    let detail = outline.checked_sub(SHAPES).map(|at| DETAILS.start + (2 * at + role) * WIDTH);
    [SHAPE_VECTORS.start + (2 * shape_of(outline) + role) * WIDTH].into_iter().chain(detail)
}

/// The weights for X's turn and for O's. `renju` holds those before `DETAILS` for each turn, or is empty.
pub(crate) fn from_files(shared: &[u8], renju: &[u8]) -> [Weights; 2] {
    [0, 1].map(|turn| {
        let own = renju.chunks(DETAILS.start).nth(turn).unwrap_or(&[]);
        own.iter().chain(&shared[own.len()..]).map(|byte| byte.cast_signed()).collect()
    })
}

/// The weights that `examples/fit.rs` fitted. Exact differs from freestyle in its shapes alone.
pub(crate) fn fitted(variant: Variant) -> [Weights; 2] {
    from_files(
        include_bytes!("freestyle.bin"),
        if variant == Variant::Renju { include_bytes!("renju.bin") } else { &[] },
    )
}
