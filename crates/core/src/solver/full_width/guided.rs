//! Seeks the smallest proof that the attacker fails, by the predictions of `draws/` (Korf's recursive best-first search).
//!
//! A reply is given a limit on the lemmas that its proof still needs. Below it the attacker's dearest move goes first,
//! so a prediction that was too low soon shows. The search then turns to another reply, and seldom has to prove that
//! the first one loses. Predictions only steer it.

use super::draws::{Forecast, Guide};
use super::lines::CERTAIN;
use super::moves::{self, Ranking};
use super::node::{Node, child};
use super::search::{Mode, Search, Verdict, Visit};
use crate::rules::bits::Bits;
use crate::solver::shared::parallel::Halt;
use crate::sorting::sort_short_list;

/// Smaller searches are left to the plain order, whose nodes are cheaper.
const LEAST_BUDGET: u64 = 1 << 12;
/// With shorter lines threats count for more than pairings, and the plain order is the faster.
pub(super) const LEAST_K: usize = 5;
/// No draw is in reach above this potential, of which the empty 9x9 has 4.4 with five in a row, or with so many lemmas.
const HOPELESS_POTENTIAL: u32 = 5 * CERTAIN;
const HOPELESS_LEMMAS: f32 = 2.5e8;
const NODES_PER_LEMMA: f32 = 8.0;
/// The search that is expected to finish gets this many times the other's work.
const LEAD: u64 = 16;

/// A reply is left once it needs this many times the lemmas of the next best, and so many more.
const SLACK: f32 = 1.25;
const SPARE_LEMMAS: f32 = 4.0;
/// How many of the cheapest replies are looked up in the table, where a proof costs nothing.
const RECALLED_REPLIES: usize = 4;

pub(super) fn suits<B>(node: &Node<B>, k: usize) -> bool {
    k >= LEAST_K && node.attacker.potential <= HOPELESS_POTENTIAL
}

/// Splits a round's budget between this search and the plain ones.
///
/// It gets nothing while its proof is far out of reach, and then nearly all. If it needs much more than was predicted,
/// the attacker may well win, which the plain searches find sooner.
pub(super) fn split<B: Bits>(budget: u64, root: &Node<B>, k: usize) -> [u64; 2] {
    if budget < LEAST_BUDGET || !suits(root, k) {
        return [0, budget];
    }
    let lemmas = Guide::new().rough_lemmas(root);
    let expected = (NODES_PER_LEMMA * lemmas) as u64;
    if lemmas > HOPELESS_LEMMAS || budget < expected / (4 * LEAD) {
        [0, budget]
    } else if budget / LEAD <= expected {
        [budget, budget / LEAD]
    } else {
        [budget / LEAD, budget]
    }
}

/// Works on a quiet node until it is decided, or its proof is predicted to need more lemmas than the limit.
pub(super) fn expand<B: Bits>(
    search: &mut Search<B>,
    node: &Node<B>,
    limit: f32,
    arena: &mut [B],
    visit: Visit<B>,
) -> Result<Verdict<B>, Halt> {
    match node.attacking {
        true => attack(search, node, limit, arena, visit),
        false => Ok(defend(search, node, limit, arena, visit)?.0),
    }
}

fn attack<B: Bits>(
    search: &mut Search<B>,
    node: &Node<B>,
    limit: f32,
    arena: &mut [B],
    visit: Visit<B>,
) -> Result<Verdict<B>, Halt> {
    let mut open = search.guide().unanswered(node, &mut |_, _| {}).unwrap_or(B::NONE);
    let (mut moves, mut lines, mut total) = (Vec::new(), Vec::new(), 0.0);
    search.count_guides_work()?;
    let (ranking, mut unseen) = (Ranking::new(node), open);
    while let Some(cell) = ranking.take_best(&mut unseen) {
        let lemmas = search.lemmas_of_defence(&child(node, cell, &mut lines));
        search.count_guides_work()?;
        moves.push((cell, lemmas));
        total += lemmas;
        // The weaker moves are taken to cost half as much.
        if total > limit {
            return Ok(Verdict::Costs([f32::MAX, total * (1.0 + 0.5 * unseen.count() as f32 / moves.len() as f32)]));
        }
    }
    sort_short_list(&mut moves, |&(_, lemmas)| u32::MAX - lemmas.to_bits());
    let mut failed = B::NONE;
    for may_defer in [true, false] {
        for &(cell, _) in &moves {
            if !cell.within(open) || failed.any() && moves::is_dominated(node, cell, failed) {
                open &= !cell;
                continue;
            }
            let others: f32 = moves.iter().filter(|(other, _)| other.within(open & !cell)).map(|it| it.1).sum();
            match visit(search, node, cell, arena, Mode::Guided { limit: limit - others, may_defer })? {
                Verdict::Wins(moves) => return Ok(Verdict::Wins(moves + 1)),
                Verdict::Fails(zone) => (open, failed) = (open & zone & !cell, failed | cell),
                Verdict::Costs([win, fail]) => return Ok(Verdict::Costs([win, (fail + others).max(limit)])),
                Verdict::Taken => {}
            }
        }
    }
    Ok(if open.any() { Verdict::Taken } else { Verdict::Fails(B::ALL) })
}

/// The verdict at the defender's node, and the reply that holds if one does.
pub(super) fn defend<B: Bits>(
    search: &mut Search<B>,
    node: &Node<B>,
    limit: f32,
    arena: &mut [B],
    visit: Visit<B>,
) -> Result<(Verdict<B>, B), Halt> {
    let key = search.keys.as_it_stands(node);
    let mut forecast = search.guide().resume(key, node, moves::candidates(node));
    search.count_guides_work()?;
    if let Some(reply) = search.known_reply(node, &forecast) {
        return Ok((Verdict::Fails(B::ALL), reply));
    }
    // The replies left out lose to a fork, in two moves.
    let (mut open, mut failed, mut slowest) = (moves::candidates(node), B::NONE, 2);
    while let Some(reply) = forecast.ranking.take_best(&mut open) {
        if failed.any() && moves::is_dominated(node, reply, failed) {
            continue;
        }
        let lemmas = forecast.lemmas(reply);
        if lemmas > limit {
            search.guide().suspend(key, forecast);
            return Ok((Verdict::Costs([f32::MAX, lemmas]), B::NONE));
        }
        let next_best = forecast.ranking.take_best(&mut { open }).map_or(f32::INFINITY, |next| forecast.lemmas(next));
        // Once every reply looks lost, each is searched to its end.
        let own = if lemmas > HOPELESS_LEMMAS { limit } else { limit.min(SLACK * next_best + SPARE_LEMMAS) };
        match visit(search, node, reply, arena, Mode::Guided { limit: own, may_defer: false })? {
            Verdict::Fails(_) => return Ok((Verdict::Fails(B::ALL), reply)),
            Verdict::Wins(moves) => {
                (failed, slowest) = (failed | reply, slowest.max(moves));
                forecast.set_lemmas(reply, f32::INFINITY);
            }
            Verdict::Costs([_, lemmas]) => {
                forecast.set_lemmas(reply, 1.01 * lemmas.max(own) + 0.1);
                open |= reply;
            }
            Verdict::Taken => return Ok((Verdict::Taken, B::NONE)),
        }
    }
    Ok((Verdict::Wins(slowest), B::NONE))
}

impl<B: Bits> Search<'_, B> {
    fn count_guides_work(&mut self) -> Result<(), Halt> {
        (0..self.guide().take_work()).try_for_each(|_| self.worker.count_node().map(drop))
    }

    fn is_known_to_fail(&self, node: &Node<B>) -> bool {
        self.worker.table().get(self.keys.of(node)).is_some_and(|entry| entry.fails >= node.moves_left)
    }

    fn known_reply(&self, node: &Node<B>, forecast: &Forecast<B>) -> Option<B> {
        let mut lines = Vec::new();
        let mut cheapest = forecast.cheapest_first().take(RECALLED_REPLIES);
        cheapest.find(|&reply| self.is_known_to_fail(&child(node, reply, &mut lines)))
    }

    /// The lemmas that are predicted for the defender's node. Its forecast is kept for the visit.
    fn lemmas_of_defence(&mut self, node: &Node<B>) -> f32 {
        let replies = match Guide::replies(node) {
            Ok(_) if self.is_known_to_fail(node) => return 0.0,
            Ok(replies) => replies,
            Err(lemmas) => return lemmas,
        };
        let key = self.keys.as_it_stands(node);
        let forecast = self.guide().resume(key, node, replies);
        let lemmas = forecast.least_lemmas();
        self.guide().suspend(key, forecast);
        lemmas
    }
}
