//! Which moves of a node need trying, and in what order.

use super::node::Node;
use crate::bits::Bits;

/// What a cell gains from a line that needs 2, 3, 4, or more cells: for the attacker's lines, then the
/// defender's. Tuned on node counts; any weights give the same answers.
type Weights = [[u32; 4]; 2];

const WHEN_ATTACKING: Weights = [[64, 32, 16, 8], [16, 8, 4, 2]];
const WHEN_DEFENDING: Weights = [[64, 32, 16, 8], [64, 32, 16, 8]];

/// How promising each cell is for the mover. This is a guess, and only orders the search.
pub(super) struct Ranking([u32; 128]);

impl Ranking {
    #[inline(always)]
    pub fn new<B: Bits>(node: &Node<B>) -> Self {
        let mut promise = [0; 128];
        let weights = if node.attacking { &WHEN_ATTACKING } else { &WHEN_DEFENDING };
        for (lines, weights) in [node.attacker.masks, node.defender.masks].into_iter().zip(weights) {
            for &mask in lines {
                let needs = mask & node.empty;
                let weight = weights[needs.count().clamp(2, 5) as usize - 2];
                needs.indices().for_each(|cell| promise[cell] += weight);
            }
        }
        Self(promise)
    }

    /// Takes the most promising cell out of a set.
    #[inline(always)]
    pub fn take_best<B: Bits>(&self, cells: &mut B) -> Option<B> {
        let best = cells.indices().map(|cell| self.0[cell] << 7 | (127 - cell as u32)).max()?;
        let cell = B::single(127 - (best as usize & 127));
        *cells &= !cell;
        Some(cell)
    }
}

/// The moves worth a try, in a node where no line is one cell from its end.
#[inline(always)]
pub(super) fn candidates<B: Bits>(node: &Node<B>) -> B {
    free_move(node).unwrap_or_else(|| fork_answers(node))
}

/// Facing a fork, a quiet move that leaves it standing loses.
#[inline(always)]
pub(super) fn fork_answers<B: Bits>(node: &Node<B>) -> B {
    let (mover, waiter) = node.sides();
    node.empty & (waiter.fork_stoppers(node.empty) | mover.forcing)
}

/// A threat whose block lies on no other line. With no shortage of moves, it gains a mark for nothing.
#[inline(always)]
pub(super) fn free_move<B: Bits>(node: &Node<B>) -> Option<B> {
    if !node.attacking || !node.is_unhurried() || !node.attacker.forcing.any() {
        return None;
    }
    let (mut once, mut shared) = (B::NONE, node.defender.cells);
    for &mask in node.attacker.masks {
        shared |= once & mask;
        once |= mask;
    }
    let block = B::single((node.attacker.forcing & !shared).indices().next()?);
    Some(node.attacker.companions(block) & node.empty & !block)
}

/// Whether one of `others` lies on every live line through `cell`, and so is at least as good.
#[inline(always)]
pub(super) fn is_dominated<B: Bits>(node: &Node<B>, cell: B, others: B) -> bool {
    let rivals = others & node.attacker.companions(cell);
    rivals.any() && (rivals & node.defender.companions(cell)).any()
}
