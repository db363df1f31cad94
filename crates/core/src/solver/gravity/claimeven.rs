//! Proves that the side that has just moved, the *follower*, holds or wins by always answering in the same column.
//!
//! ```text
//! f f f f f      f  the follower gets the even rows (Allis's claimeven)
//! m m m m m      m  the mover gets the odd rows
//! f f f f f
//! m m X m m      ?  A column with an odd number of empty cells has a loose one, which may be the mover's. Such
//! ? f O ? f         columns are even in number, so when the mover takes one loose cell, the follower takes another.
//! X m X O m
//! ```
//!
//! A column ends at a threat of the follower's on one of its cells. If that threat is on an odd row, the two sides swap
//! rows in that column, which suits a board with an odd number of empty cells.

use super::grid::{Grid, Word};
use super::node::{Node, win_leaving};

/// A bound below `goal` on the mover's score, and the cells that the follower claims. Nobody may have a playable threat.
#[inline(always)]
pub(super) fn bound<B: Word>(grid: &Grid<B>, node: &Node<B>, goal: i32) -> Option<(i32, B)> {
    let odd_threats = node.other_threats & !grid.even;
    // The number of swaps must make the number of cells even: none or two, or else one.
    let (mut base, mut choices) = (B::NONE, odd_threats);
    if node.empty(grid).count().is_multiple_of(2) {
        if let Some(found) = bound_with(grid, node, goal, grid.even) {
            return Some(found);
        }
        base = grid.columns(odd_threats ^ odd_threats.without_first());
        choices = odd_threats & !base;
    }
    for threat in choices.singles() {
        let swapped = base | grid.columns(threat);
        if let Some(found) = bound_with(grid, node, goal, grid.even ^ swapped) {
            return Some(found);
        }
    }
    None
}

#[inline(always)]
fn bound_with<B: Word>(grid: &Grid<B>, node: &Node<B>, goal: i32, followers_rows: B) -> Option<(i32, B)> {
    let empty = node.empty(grid);
    let open = empty & grid.up_to(node.other_threats & followers_rows);
    let claims = open & followers_rows & !node.playable(grid);
    // The mover can put off the end until it must play under a threat, and the follower then fills one more cell.
    let ends = node.other_threats & claims;
    let fillable = open & !(ends | ends >> 1);
    let left = (empty ^ fillable).count() as i32 - 2;
    let mut bound = -win_leaving(left);
    if bound >= goal {
        // To keep the follower from a line of several claims, it must also leave one of those, the cell under it and
        // all above it.
        let mut early = fillable;
        for _ in 0..-2 * goal - left - 2 {
            early = early & early >> 1;
        }
        if !grid.has_line(node.other | claims & early) {
            return None;
        }
        bound = goal - 1;
    }
    // The follower has the claims under a line of the mover's before that line is complete (Allis's aftereven).
    for step in grid.steps() {
        for start in grid.starts(node.own | (open ^ claims), step).singles() {
            if !grid.has_line(node.other | claims & grid.with_under(grid.spread(start, step) & empty)) {
                return None;
            }
        }
    }
    Some((bound, claims))
}
