//! How long a search may take where nobody has said.

use std::time::Duration;

use crate::{Position, Variant};

/// The time for the analysis of a position that is [too open to finish](is_too_open), or that asks for an opinion.
pub const ANALYSIS_TIME: Duration = Duration::from_secs(5);

/// With fewer empty cells, a search ends soon on any board.
const LEAST_OPEN_CELLS: usize = 32;

/// Whether scoring every move may well take hours, so that a search should not start without a limit.
pub fn is_too_open(position: &Position) -> bool {
    let largest_solved_area = match position.rules().variant() {
        Variant::Freestyle => 56,
        Variant::Gravity => 42,
        // No pairing or bitboard speeds up their search.
        Variant::Exact | Variant::Renju => 0,
    };
    position.size().area() > largest_solved_area && position.board().empty_count() >= LEAST_OPEN_CELLS
}

/// The part of an analysis's time limit that goes to proofs, before an opinion takes the rest.
pub fn time_before_opinion(limit: Duration) -> Duration {
    limit - (limit / 3).min(ANALYSIS_TIME)
}
