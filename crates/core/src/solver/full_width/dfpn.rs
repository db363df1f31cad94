//! Proof-number search (Nagai's df-pn, with Pawlewicz and Lew's 1 + ε threshold).
//!
//! Depth-first search stays with its first choice, however costly that turns out. This search moves
//! to whichever choice looks cheapest to prove, which finds long wins far sooner. Costs only steer it.

use multiversion::multiversion;

use super::frontier::{Costs, Suspended};
use super::lines::CERTAIN;
use super::moves::{self, Ranking};
use super::node::{Node, child};
use super::search::{Mode, Search, Verdict, Visit};
use crate::rules::bits::Bits;
use crate::solver::shared::parallel::Halt;

/// Smaller nodes are cheaper to finish depth-first.
pub(super) const CELLS_WORTH_GUESSING: u32 = if cfg!(test) { 5 } else { 16 };
/// Symmetric nodes are rare after this many moves.
const OPENING_PLIES: u32 = 6;

/// Works on a node until it is decided, or one of its costs reaches its limit.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn expand<B: Bits>(
    search: &mut Search<B>,
    node: &Node<B>,
    limits: Costs,
    arena: &mut [B],
    visit: Visit<B>,
) -> Result<Verdict<B>, Halt> {
    let (key, start) = (search.keys.as_it_stands(node), search.worker.nodes());
    let mut state = match search.frontier.resume(key) {
        Some(state) => state,
        None => {
            let (open, ranking) = (moves::candidates(node), Ranking::new(node));
            if let Some(zone) = search.paired_reply(node, open, &ranking) {
                return Ok(Verdict::Fails(zone));
            }
            Suspended { moves: first_guesses(search, node, open, &ranking), slowest_win: 2, work: 0 }
        }
    };
    // The mover needs one move to succeed; its opponent needs them all to fail.
    let (one, all) = if node.attacking { (0, 1) } else { (1, 0) };
    let unfinished = loop {
        let (mut best, mut costs, mut runner_up) = (None, [0.0; 2], f32::INFINITY);
        costs[one] = f32::INFINITY;
        for (index, (_, guess)) in state.moves.iter().enumerate() {
            costs[all] += guess[all];
            runner_up = runner_up.min(guess[one].max(costs[one]));
            if guess[one] < costs[one] || best.is_none() {
                (best, costs[one]) = (Some(index), guess[one]);
            }
        }
        let Some(best) = best else {
            return Ok(if node.attacking { Verdict::Fails(B::ALL) } else { Verdict::Wins(state.slowest_win) });
        };
        if costs[0] >= limits[0] || costs[1] >= limits[1] {
            break Ok(Verdict::Costs(costs));
        }
        let (cell, mut share) = state.moves[best];
        share[one] = limits[one].min(2.0 * runner_up);
        // The margin keeps rounding from handing the move a limit that it has already reached.
        share[all] = (limits[all] - costs[all] + share[all]) * 1.001;
        match visit(search, node, B::single(cell.into()), arena, Mode::BestFirst(share)) {
            Ok(Verdict::Wins(moves)) if node.attacking => return Ok(Verdict::Wins(moves + 1)),
            Ok(Verdict::Wins(moves)) => {
                state.slowest_win = state.slowest_win.max(moves);
                state.moves.remove(best);
            }
            Ok(Verdict::Fails(zone)) if node.attacking => {
                state.moves.retain(|&(other, _)| other != cell && zone.has(other.into()));
            }
            Ok(Verdict::Fails(_)) => return Ok(Verdict::Fails(B::ALL)),
            Ok(Verdict::Costs(costs)) => state.moves[best].1 = costs,
            other => break other,
        }
    };
    state.work += search.worker.nodes() - start;
    search.frontier.suspend(key, state);
    unfinished
}

/// A low-ranked move looks costly to succeed with, and cheap to refute. Potential favours the attacker.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn first_guesses<B: Bits>(search: &Search<B>, node: &Node<B>, mut open: B, ranking: &Ranking<B>) -> Vec<(u16, Costs)> {
    let potential = node.attacker.potential as f32 / CERTAIN as f32;
    let (mut guesses, mut kept, mut keys, mut top) = (Vec::new(), B::NONE, Vec::new(), None);
    while let Some(cell) = ranking.take_best(&mut open) {
        if moves::is_dominated(node, cell, kept) {
            continue;
        }
        // Mirror images would each be worked on in turn, since they share nothing until one is decided.
        if node.empty.count() + OPENING_PLIES > search.root_cells {
            let key = search.keys.of(&child(node, cell, &mut Vec::new()));
            if keys.contains(&key) {
                continue;
            }
            keys.push(key);
        }
        kept |= cell;
        let (rank, move_score) = (guesses.len() as f32, ranking.move_score(cell) as f32 + 8.0);
        let gap = *top.get_or_insert(move_score) / move_score;
        let doubt = if node.attacking { (1.0 + rank) * gap } else { (1.0 + 4.0 * rank) * gap * gap };
        let (succeed, refute) = (4.0 * doubt, doubt.sqrt().recip());
        let [win, fail] = if node.attacking { [succeed, refute] } else { [refute, succeed] };
        guesses.push((cell.first() as u16, [win / (potential * potential), fail * potential * potential]));
    }
    guesses
}
