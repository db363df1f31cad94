//! What the depth-first and the proof-number order of search have in common.

use super::draws::Guide;
use super::frontier::{Costs, Frontier};
use super::key::Keys;
use super::moves::Ranking;
use super::node::Node;
use super::pairing::Pairing;
use crate::rules::bits::Bits;
use crate::solver::shared::parallel::{Halt, Worker};

/// How many of the best replies are tried for an immediate pairing before any is searched.
pub(super) const PAIRED_REPLIES: usize = 6;
/// With fewer moves left, searching is quicker than looking for a pairing. Unit tests lower it, so that
/// positions small enough for a naive minimax reach the rule.
const MOVES_WORTH_A_PAIRING: u32 = if cfg!(test) { 3 } else { 5 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    /// Search to a verdict.
    DepthFirst,
    /// The same, but give up with `Taken` on a node that another thread is in.
    UnlessTaken,
    /// Give up with `Costs` when one of them reaches its limit.
    BestFirst(Costs),
    /// Give up with `Costs` when a proof that the attacker fails is predicted to need more lemmas than the limit.
    Guided { limit: f32, may_defer: bool },
    /// Expand nothing: give up with `Taken` unless the table or forced moves decide.
    Recall,
}

impl Mode {
    pub const GUIDED: Self = Self::Guided { limit: f32::INFINITY, may_defer: false };

    #[inline(always)]
    pub fn may_defer(self) -> bool {
        matches!(self, Self::UnlessTaken | Self::Guided { may_defer: true, .. })
    }
}

/// Searches the node after a cell.
pub(super) type Visit<B> = fn(&mut Search<B>, &Node<B>, B, &mut [B], Mode) -> Result<Verdict<B>, Halt>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict<B> {
    /// The attacker wins within this many moves.
    Wins(u32),
    /// The attacker can't win in time, nor could it had its last move been any cell outside this zone.
    Fails(B),
    /// The node is left for later, as when another thread is at work on it.
    Taken,
    /// The node looks too costly for now.
    Costs(Costs),
}

pub(super) struct Search<'a, B: Bits> {
    pub worker: Worker<'a>,
    pub keys: &'a Keys<B>,
    pub pairing: Pairing<B>,
    pub frontier: &'a mut Frontier,
    /// Made when it is first needed.
    pub guide: Option<Box<Guide<'static, B>>>,
    pub k: u32,
    pub root_cells: u32,
}

impl<B: Bits> Search<'_, B> {
    pub fn guide(&mut self) -> &mut Guide<'static, B> {
        self.guide.get_or_insert_with(|| Box::new(Guide::new()))
    }

    /// Tries the defender's best replies for an immediate pairing, and returns its zone.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn paired_reply(&mut self, node: &Node<B>, open: B, ranking: &Ranking<B>) -> Option<B> {
        let mut replies =
            (open & node.attacker.cells).when(!node.attacking && node.moves_left >= MOVES_WORTH_A_PAIRING);
        for _ in 0..PAIRED_REPLIES {
            if let Some(zone) = self.pairing_zone(node, ranking.take_best(&mut replies)?) {
                return Some(zone);
            }
        }
        None
    }

    /// The zone of a defence that replies and then follows a pairing.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn pairing_zone(&mut self, node: &Node<B>, reply: B) -> Option<B> {
        if node.attacking || node.moves_left < MOVES_WORTH_A_PAIRING {
            return None;
        }
        let pairs = self.pairing.find(node.attacker.masks, node.empty, reply)?;
        // With fewer moves, the attacker's last move may have put lines out of reach that another would not.
        Some(if node.moves_left >= self.k { pairs | reply } else { B::ALL })
    }
}
