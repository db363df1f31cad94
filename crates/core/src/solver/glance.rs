//! What threats and potential show without a search.

use super::lines::CERTAIN;
use super::node::Node;
use crate::rules::bits::Bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glance<B> {
    /// The attacker wins within this many moves.
    Wins(u32),
    Fails,
    /// The mover must block this cell.
    Forced(B),
    Unclear,
}

#[inline(always)]
pub(super) fn glance<B: Bits>(node: &Node<B>) -> Glance<B> {
    let (mover, waiter) = node.sides();
    let win_for = |attacker: bool, moves| if attacker { Glance::Wins(moves) } else { Glance::Fails };
    if mover.wins.any() {
        win_for(node.attacking, 1)
    } else if waiter.wins.several() {
        win_for(!node.attacking, 1)
    } else if lacks_potential(node) {
        Glance::Fails
    } else if waiter.wins.any() {
        Glance::Forced(waiter.wins)
    } else if mover.forks.any() {
        win_for(node.attacking, 2)
    } else if node.moves <= 2 && (node.attacking || node.attacker.fork_stoppers(node.empty).any()) {
        // Only a fork wins in two.
        Glance::Fails
    } else {
        Glance::Unclear
    }
}

/// The rule of Erdős and Selfridge. A move by the attacker at most doubles its potential.
#[inline(always)]
pub(super) fn lacks_potential<B: Bits>(node: &Node<B>) -> bool {
    node.attacker.potential << u32::from(node.attacking) < CERTAIN
}
