//! Which moves of a node need trying, and in what order.

use super::node::Node;
use super::outline::outlined;
use crate::ranking;
use crate::rules::bits::Bits;

/// What a cell gains from a line that needs 2, 3, 4, or more cells: for the attacker's lines, then the
/// defender's. Tuned on node counts; any weights give the same answers.
type Weights = [[u32; 4]; 2];

const WHEN_ATTACKING: Weights = [[48, 32, 10, 8], [24, 12, 4, 2]];
const WHEN_DEFENDING: Weights = [[64, 32, 16, 8], [486, 48, 10, 8]];

/// How promising each cell is for the mover. This is a guess, and only orders the search.
pub(super) struct Ranking<B: Bits>(B::PerCell<u32>);

impl<B: Bits> Ranking<B> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(node: &Node<B>) -> Self {
        outlined!({
            let mut move_score = B::per_cell(0);
            let weights = if node.attacking { &WHEN_ATTACKING } else { &WHEN_DEFENDING };
            // A line that crosses a threat of the attacker's is a step towards a fork, and counts twice.
            let sides = [(&node.attacker, node.attacker.forcing.when(node.attacking)), (&node.defender, B::NONE)];
            for ((lines, forcing), weights) in sides.into_iter().zip(weights) {
                for &mask in lines.masks {
                    let needs = mask & node.empty;
                    let weight = weights[needs.count().clamp(2, 5) as usize - 2] << u32::from((needs & forcing).any());
                    ranking::credit(move_score.as_mut(), needs, weight);
                }
            }
            Self(move_score)
        })
    }

    /// Each score must be below 2^23.
    pub fn of_scores(move_scores: B::PerCell<u32>) -> Self {
        Self(move_scores)
    }

    pub fn set_score(&mut self, cell: B, move_score: u32) {
        self.0.as_mut()[cell.first()] = move_score;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn move_score(&self, cell: B) -> u32 {
        self.0.as_ref()[cell.first()]
    }

    /// Takes the most promising cell out of a set.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take_best(&self, cells: &mut B) -> Option<B> {
        // One maximum finds the score and its cell. The index is flipped so that the lowest wins a tie.
        //   | score | last - index |
        let (scores, last) = (self.0.as_ref(), B::CAPACITY - 1);
        let best = cells.indices().map(|cell| scores[cell] << B::CAPACITY.ilog2() | (last - cell) as u32).max()?;
        let cell = B::single(last - (best as usize & last));
        *cells &= !cell;
        Some(cell)
    }
}

/// The moves worth a try. Facing a fork, a quiet move that leaves it standing loses.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn candidates<B: Bits>(node: &Node<B>) -> B {
    outlined!({
        let (mover, waiter) = node.sides();
        node.empty & (waiter.fork_stoppers(node.empty) | mover.forcing)
    })
}

/// Whether one of `others` lies on every live line through `cell`, and so is at least as good.
///
/// ```text
/// k = 3      a b c d      The only line through a is abc. So b and c dominate a, and a dominates neither.
/// ```
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn is_dominated<B: Bits>(node: &Node<B>, cell: B, others: B) -> bool {
    outlined!({
        let rivals = others & node.attacker.companions(cell);
        rivals.any() && (rivals & node.defender.companions(cell)).any()
    })
}
