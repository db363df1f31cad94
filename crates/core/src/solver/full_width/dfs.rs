//! Can the attacker win within so many of its own moves? A depth-first search with exact pruning.

use multiversion::multiversion;

use super::dfpn::{self, CELLS_WORTH_GUESSING};
use super::draws::guides;
use super::guided;
use super::moves::{self, Ranking};
use super::node::Node;
use super::search::{Mode, Search, Verdict};
use super::static_eval::{StaticEval, static_eval};
use crate::rules::bits::Bits;
use crate::solver::shared::parallel::Halt;
use crate::solver::shared::table::Entry;

/// Searches the node after `cell`, or `parent` itself if that is no cell. Lines are written to `spare`.
///
/// The attacker needs one move that wins, and the defender one that holds:
///
/// ```text
/// attacker to move             defender to move
///   ├─ a1: Fails                 ├─ a1: Wins(2)
///   └─ b1: Wins(3)               └─ b1: Wins(3)
///   = Wins(4); the rest          = Wins(3), the slowest; one Fails
///     are not tried                would have made it Fails
/// ```
///
/// `Wins(n)` is an upper bound, and never above `moves_left`. A halted search stores nothing about its open nodes.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn visit<B: Bits>(
    search: &mut Search<B>,
    parent: &Node<B>,
    cell: B,
    spare: &mut [B],
    mode: Mode,
) -> Result<Verdict<B>, Halt> {
    let (mut arena, mut larger_arena);
    // A wide board starts with a small arena, since its worst case is tens of megabytes and never met.
    let lines = parent.attacker.masks.len() + parent.defender.masks.len() + 1;
    if B::CAPACITY > u128::CAPACITY && spare.len() < 2 * lines {
        larger_arena = vec![B::NONE; 8 * lines];
        arena = &mut larger_arena[..];
    } else {
        arena = spare;
    }
    let start = search.worker.count_node()?;
    let node = if cell.any() { parent.after(cell, &mut arena) } else { *parent };
    match static_eval(&node) {
        StaticEval::Wins(moves) => return Ok(Verdict::Wins(moves)),
        StaticEval::Fails => return Ok(Verdict::Fails(B::ALL)),
        StaticEval::Forced(block) => {
            if let Some(zone) = search.pairing_zone(&node, block) {
                return Ok(Verdict::Fails(zone));
            }
            return Ok(match visit(search, &node, block, arena, mode)? {
                Verdict::Wins(moves) => Verdict::Wins(moves + u32::from(node.attacking)),
                Verdict::Fails(_) => Verdict::Fails(B::ALL),
                undecided => undecided,
            });
        }
        StaticEval::Unclear => {}
    }
    let key = search.keys.of(&node);
    match search.worker.table().get(key) {
        Some(Entry { wins: Some(moves), .. }) if moves <= node.moves_left => return Ok(Verdict::Wins(moves)),
        Some(Entry { fails, .. }) if fails >= node.moves_left => return Ok(Verdict::Fails(B::ALL)),
        _ if mode == Mode::Recall => return Ok(Verdict::Taken),
        _ => {}
    }
    let Some(_reserved) = search.worker.reserve(key, node.empty.count(), mode.may_defer()) else {
        return Ok(Verdict::Taken);
    };
    let verdict = match mode {
        Mode::BestFirst(limits) if node.empty.count() >= CELLS_WORTH_GUESSING => {
            dfpn::expand(search, &node, limits, arena, visit)?
        }
        Mode::Guided { limit, .. } if const { guides::<B>() } => guided::expand(search, &node, limit, arena, visit)?,
        _ => search.expand(&node, arena)?,
    };
    let work = (search.worker.nodes() - start + 1).ilog2() + 1;
    let entry = match verdict {
        Verdict::Wins(moves) => Entry { fails: 0, wins: Some(moves), work },
        Verdict::Fails(_) => Entry { fails: node.moves_left, wins: None, work },
        Verdict::Taken | Verdict::Costs(_) => return Ok(verdict),
    };
    search.worker.store(key, entry);
    Ok(verdict)
}

impl<B: Bits> Search<'_, B> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn expand(&mut self, node: &Node<B>, arena: &mut [B]) -> Result<Verdict<B>, Halt> {
        let (mut open, ranking) = (moves::candidates(node), Ranking::new(node));
        if let Some(zone) = self.paired_reply(node, open, &ranking) {
            return Ok(Verdict::Fails(zone));
        }
        // The replies left out lose to a fork, in two moves.
        let (mut failed, mut slowest) = (B::NONE, 2);
        for may_defer in [true, false] {
            let mut deferred = B::NONE;
            while let Some(cell) = ranking.take_best(&mut open) {
                if failed.any() && moves::is_dominated(node, cell, failed) {
                    continue;
                }
                let mode = if may_defer && failed.any() { Mode::UnlessTaken } else { Mode::DepthFirst };
                match visit(self, node, cell, arena, mode)? {
                    Verdict::Wins(moves) if node.attacking => return Ok(Verdict::Wins(moves + 1)),
                    Verdict::Wins(moves) => slowest = slowest.max(moves),
                    Verdict::Fails(zone) if node.attacking => (open, deferred) = (open & zone, deferred & zone),
                    Verdict::Fails(_) => return Ok(Verdict::Fails(B::ALL)),
                    Verdict::Taken | Verdict::Costs(_) => {
                        deferred |= cell;
                        continue;
                    }
                }
                failed |= cell;
            }
            open = deferred;
        }
        Ok(if node.attacking { Verdict::Fails(B::ALL) } else { Verdict::Wins(slowest) })
    }
}
