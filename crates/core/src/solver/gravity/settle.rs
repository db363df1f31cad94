//! What is known of a node without a search.

use super::grid::{Grid, Word};
use super::node::{Node, win_leaving};
use super::{claimeven, pairing};

/// Whose turn it is, some moves after a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Same = 1,
    Other = -1,
}

impl Turn {
    #[inline(always)]
    pub fn next(self) -> Self {
        if self == Self::Same { Self::Other } else { Self::Same }
    }

    /// One side's score as the other node's mover sees it.
    #[inline(always)]
    pub fn score(self, score: i32) -> i32 {
        self as i32 * score
    }

    /// A side scores at least `goal` unless the other scores at least `1 - goal`.
    #[inline(always)]
    pub fn goal(self, goal: i32) -> i32 {
        if self == Self::Same { goal } else { 1 - goal }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Settled<B> {
    /// A lower bound on the mover's score if it reaches the goal, and otherwise an upper one.
    Bound(i32),
    /// The next node with several safe moves.
    Choice(Node<B>, Turn),
}

/// Plays forced moves, and tries the rules that need no search. The mover must have no playable threat.
#[inline(always)]
pub(super) fn settle<B: Word>(grid: &Grid<B>, mut node: Node<B>, mut goal: i32) -> Settled<B> {
    let (mut turn, mut empty) = (Turn::Same, node.empty(grid).count() as i32);
    loop {
        let moves = node.safe_moves(grid);
        let (worst, best) = (-win_leaving(empty - 4), win_leaving(empty - 3));
        let bound = if !moves.any() {
            -win_leaving(empty - 2)
        } else if best < goal {
            best
        } else if worst >= goal {
            worst
        } else if !moves.several() {
            (node, goal, turn, empty) = (node.play(grid, moves), 1 - goal, turn.next(), empty - 1);
            continue;
        } else if let Some((bound, _)) = claimeven::bound(grid, &node, goal) {
            bound
        } else if goal > 0 && pairing::find(grid, &node, last_ply(empty, goal)).is_some() {
            goal - 1
        } else {
            return Settled::Choice(node, turn);
        };
        return Settled::Bound(turn.score(bound));
    }
}

/// The mover's last move on which a win scores `goal`, counting the moves of both sides from 1.
#[inline(always)]
pub(super) fn last_ply(empty: i32, goal: i32) -> u32 {
    ((empty - 2 * goal + 1) | 1) as u32
}
