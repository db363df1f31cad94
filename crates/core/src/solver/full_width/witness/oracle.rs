//! Asks the search which move to write.

use multiversion::multiversion;

use crate::rules::bits::Bits;
use crate::solver::bounds::UNBOUNDED;
use crate::solver::full_width::dfs::visit;
use crate::solver::full_width::draws::guides;
use crate::solver::full_width::guided;
use crate::solver::full_width::moves::{self, Ranking};
use crate::solver::full_width::node::{Node, child};
use crate::solver::full_width::pairing::Pairing;
use crate::solver::full_width::search::{Mode, PAIRED_REPLIES, Search, Verdict};
use crate::solver::proof::claim::ProveError;

/// The node after a move, with every line kept however long, since the checker knows no bound on the moves.
pub(super) fn after<'a, B: Bits>(node: &Node<B>, cell: B, arena: &'a mut Vec<B>) -> Node<'a, B> {
    let next = child(&Node { moves_left: UNBOUNDED, ..*node }, cell, arena);
    Node { moves_left: next.moves_left.min(node.moves_left.saturating_sub(node.attacking.into())), ..next }
}

/// A move of the defender after which a pairing holds, and the cells of the pairs, which stay in `pairing`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn paired_reply<B: Bits>(pairing: &mut Pairing<B>, node: &Node<B>) -> Option<(B, B)> {
    let threats = node.attacker.wins;
    let mut replies = if threats.any() { threats } else { moves::candidates(node) & node.attacker.cells };
    let ranking = Ranking::new(node);
    for _ in 0..PAIRED_REPLIES {
        let reply = ranking.take_best(&mut replies)?;
        if let Some(pairs) = pairing.find(node.attacker.masks, node.empty, reply) {
            return Some((reply, pairs));
        }
    }
    None
}

pub(super) struct Oracle<'a, B: Bits> {
    pub search: Search<'a, B>,
    /// Whether the proof is one that the guided search would find.
    pub is_guided: bool,
    /// For the search's lines.
    pub arena: Vec<B>,
}

impl<B: Bits> Oracle<'_, B> {
    /// A move by which the mover gets its way, and the attacker's moves that are left before it.
    pub fn good_move(&mut self, node: &Node<B>) -> Result<(B, u32), ProveError> {
        let candidates = moves::candidates(node);
        let ranking = if const { guides::<B>() } && self.is_guided {
            self.search.guide().forecast(node, candidates).ranking
        } else {
            Ranking::new(node)
        };
        if let Some(known) = self.try_moves(node, candidates, &ranking, Mode::Recall)? {
            return Ok(known);
        } else if const { guides::<B>() } && self.is_guided {
            return match guided::defend(&mut self.search, node, f32::INFINITY, &mut self.arena, visit) {
                Ok((Verdict::Fails(_), reply)) => Ok((reply, node.moves_left)),
                Ok(_) => Err(ProveError::Refuted),
                Err(_) => Err(ProveError::Stopped),
            };
        }
        // A win in under k moves is stored without its long lines, and so under another key. It is quick to find again.
        let short = (3..self.search.k.min(node.moves_left)).filter(|_| node.attacking);
        for moves_left in short.chain([node.moves_left]) {
            if let Some(found) =
                self.try_moves(&Node { moves_left, ..*node }, candidates, &ranking, Mode::DepthFirst)?
            {
                return Ok(found);
            }
        }
        Err(ProveError::Refuted)
    }

    /// The first move that succeeds; or, of the wins that the table recalls, the fastest.
    fn try_moves(
        &mut self,
        node: &Node<B>,
        mut open: B,
        ranking: &Ranking<B>,
        mode: Mode,
    ) -> Result<Option<(B, u32)>, ProveError> {
        let mut best = None;
        while let Some(cell) = ranking.take_best(&mut open) {
            match visit(&mut self.search, node, cell, &mut self.arena, mode).map_err(|_| ProveError::Stopped)? {
                Verdict::Fails(_) if !node.attacking => return Ok(Some((cell, node.moves_left))),
                Verdict::Wins(moves) if node.attacking && mode != Mode::Recall => return Ok(Some((cell, moves + 1))),
                Verdict::Wins(moves) if node.attacking && best.is_none_or(|(_, fastest)| moves + 1 < fastest) => {
                    best = Some((cell, moves + 1));
                }
                _ => {}
            }
        }
        Ok(best)
    }
}
