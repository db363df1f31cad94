//! Move ordering: a cell scores the weights of the lines that need it. A score is a guess, never a result.

use std::cmp::Reverse;
use std::ops::AddAssign;

use crate::rules::bits::Bits;
use crate::rules::geometry::{LineMasks, with_masks};
use crate::{Cell, Position};

/// The weights to rank by. Each use keeps its own, since they settle which of equal moves users are shown.
#[derive(Clone, Copy)]
pub(crate) enum Weights {
    /// For the solver's best move and line: threats come far ahead of all else.
    BestLine,
    /// For the opponent: building a line is worth a little more than spoiling one.
    Opponent,
}

impl Weights {
    /// The weight of a line that holds `marks` of one side, and that the mover and the waiter can or can't use.
    #[inline(always)]
    fn of(self, marks: u32, is_threat: bool, [mover, waiter]: [bool; 2]) -> u64 {
        match self {
            Self::BestLine => {
                (3 * u64::from(mover) + 2 * u64::from(waiter)) << (2 * marks + 6 * u32::from(is_threat)).min(54)
            }
            Self::Opponent => (5 * u64::from(mover) + 4 * u64::from(waiter)) << (2 * marks),
        }
    }
}

/// Adds a line's weight to each cell that it needs.
#[inline(always)]
pub(crate) fn credit<B: Bits, T: Copy + AddAssign>(scores: &mut [T], needs: B, weight: T) {
    needs.indices().for_each(|index| scores[index] += weight);
}

/// Each cell's score, by index, for the side that holds `mine`.
#[inline]
pub(crate) fn move_scores<B: Bits>(lines: &[B], [mine, theirs]: [B; 2], weights: Weights) -> B::PerCell<u64> {
    crate::work::count(lines.len());
    let mut scores = B::per_cell(0);
    for &line in lines {
        let (needs, usable) = (line & !(mine | theirs), [!(line & theirs).any(), !(line & mine).any()]);
        if usable != [false; 2] {
            credit(scores.as_mut(), needs, weights.of((line & !needs).count(), !needs.several(), usable));
        }
    }
    scores
}

/// The legal moves from the highest score, and equal ones from the lowest `tie_break` of their index.
pub(crate) fn ranked_moves(
    position: &Position,
    lines: &LineMasks,
    weights: Weights,
    tie_break: &dyn Fn(usize) -> u64,
) -> Vec<Cell> {
    let Some(mover) = position.to_move() else { return Vec::new() };
    let marks = [mover, mover.other()].map(|side| position.board().mask(side));
    let mut ranked: Vec<_> = with_masks!(lines, |masks| {
        let scores = move_scores(masks, marks.map(Bits::narrow), weights);
        position.legal().indices().map(|index| (Reverse(scores[index]), tie_break(index), index)).collect()
    });
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, _, index)| position.size().cell_at(index)).collect()
}
