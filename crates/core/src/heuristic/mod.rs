//! The move to make when nothing is proven. What it finds is an opinion, and never becomes a `Value`.

mod alpha_beta;
#[cfg(any(test, feature = "fit"))]
pub mod fit;
mod lines;
mod node;
mod table;

pub(crate) use alpha_beta::AlphaBeta;
pub(crate) use lines::{Line, best_lines};

use crate::{Monitor, Position};

/// About a tenth of a second.
const NODES_FOR_A_FAVOURITE: u64 = 100_000;

/// The index of a strong move, always the same one unless stopped, for a game with `k` of 3 or more.
pub(crate) fn favourite(position: &Position, monitor: &dyn Monitor) -> Option<usize> {
    if position.ply() == 0 {
        return Some(position.size().centre());
    }
    let mut search = AlphaBeta::of(position, |_| 0)?;
    search.deepen(NODES_FOR_A_FAVOURITE, monitor);
    search.ranked().next()
}
