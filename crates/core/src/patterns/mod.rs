//! An incremental board for open positions: what each empty cell would make, and what that is worth.
//!
//! The words are gomoku's, for any `k` from 3. A *four* is a line that needs one more cell, a *three* needs two,
//! and a *two* needs three. A *fork* makes two fours with different last cells. Where an overline does not win for a
//! side, a line with that side's mark just beyond an end is *flanked*, and counts as blocked.

mod board;
mod fours;
pub(crate) mod kernels;
pub(crate) mod network;
pub(crate) mod outline;
mod rows;
pub(crate) mod shape;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

pub(crate) use board::{PatternBoard, ScoredMove};
pub(crate) use fours::FourChain;
pub(crate) use rows::Rows;
pub(crate) use shape::Threat;

use crate::{Rules, Variant};

/// Shorter lines have no threes, and the bitboard search settles them at once.
const MIN_K: usize = 3;

/// Whether the patterns describe a game. They take every empty cell to be within reach.
pub(crate) const fn apply_to(rules: Rules) -> bool {
    match rules.variant() {
        Variant::Freestyle | Variant::Exact | Variant::Renju => rules.k() >= MIN_K,
        Variant::Gravity => false,
    }
}
