//! What the depth-first and the proof-number order of search have in common.

use multiversion::multiversion;

use super::frontier::{Costs, Frontier};
use super::key::Keys;
use super::moves::Ranking;
use super::node::Node;
use super::pairing::Pairing;
use crate::rules::bits::Bits;
use crate::solver::shared::parallel::Worker;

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
    /// Expand nothing: give up with `Taken` unless the table or forced moves decide.
    Recall,
}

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
    pub k: u32,
    pub root_cells: u32,
}

/// Evaluates an expression, on a wide board in a call of its own. Inlined, the temporaries of its 64-byte sets would
/// stay on the stack for every move of a line of play, and 512 moves must fit a thread's 2 MiB.
macro_rules! off_frame {
    ($work:expr) => {
        if B::CAPACITY > u128::CAPACITY {
            $crate::solver::full_width::search::call(
                #[inline(always)]
                || $work,
            )
        } else {
            $work
        }
    };
}
pub(super) use off_frame;

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub(super) fn call<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}

impl<B: Bits> Search<'_, B> {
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
