//! What threats and potential show without a search.

use super::lines::CERTAIN;
use super::node::Node;
use super::outline::outlined;
use crate::rules::bits::Bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StaticEval<B> {
    /// The attacker wins within this many moves.
    Wins(u32),
    Fails,
    /// The mover must block this cell.
    Forced(B),
    Unclear,
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn static_eval<B: Bits>(node: &Node<B>) -> StaticEval<B> {
    outlined!({
        let (mover, waiter) = node.sides();
        let win_for = |attacker: bool, moves| if attacker { StaticEval::Wins(moves) } else { StaticEval::Fails };
        if mover.wins.any() {
            win_for(node.attacking, 1)
        } else if waiter.wins.several() {
            win_for(!node.attacking, 1)
        } else if lacks_potential(node) {
            StaticEval::Fails
        } else if waiter.wins.any() {
            StaticEval::Forced(waiter.wins)
        } else if mover.forks.any() {
            win_for(node.attacking, 2)
        } else if node.moves_left <= 2 && (node.attacking || node.attacker.fork_stoppers(node.empty).any()) {
            // Only a fork wins in two.
            StaticEval::Fails
        } else {
            StaticEval::Unclear
        }
    })
}

/// The rule of Erdős and Selfridge. A move by the attacker at most doubles its potential.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn lacks_potential<B: Bits>(node: &Node<B>) -> bool {
    node.attacker.potential << u32::from(node.attacking) < CERTAIN
}
