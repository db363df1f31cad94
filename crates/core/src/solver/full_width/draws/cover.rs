//! Answers as many of the attacker's moves as it can with a reply and a pairing.
//!
//! It asks first which replies leave a pairing if the attacker passes, since no other can leave one after a move.
//! Each of those answers every move outside its zone. For each move that is left, it tries to mend those pairings.

use multiversion::multiversion;

use super::auction::{Auction, Holdings, Pair, settle};
use super::spares;
use crate::ranking;
use crate::rules::bits::Bits;
use crate::solver::full_width::moves::{self, Ranking};
use crate::solver::full_width::node::Node;

/// The bids allowed for a node, beyond one for each run; then after a reply; and after a move as well.
const BIDS: [usize; 3] = [50, 45, 25];
/// The most replies that are tried, and that are kept.
const REPLIES: usize = 12;
const GOOD_REPLIES: usize = 8;
/// The search for replies ends when this many more have failed than have succeeded.
const FAILED_REPLIES: usize = 4;
/// The worth of blocking a line that needs 2, 3, 4, or more cells, for each unit of its pair's price.
const BLOCKING: [u32; 4] = [8, 5, 3, 2];

/// Hears of each reply and its pairs.
pub(in crate::solver) type Listener<'a, B> = dyn FnMut(B, &[Pair<B>]) + 'a;

pub(super) struct Cover<B: Bits> {
    pub auction: Auction<B>,
    /// For each good reply, its finished auction.
    good: Vec<Holdings<B>>,
    pairs: Vec<Pair<B>>,
}

impl<B: Bits> Cover<B> {
    pub fn new() -> Self {
        Self { auction: Auction::new(), good: Vec::new(), pairs: Vec::new() }
    }

    /// Finishes an auction, and strikes the moves that its pairing answers from `open`.
    #[inline(always)]
    fn answers(&mut self, holdings: &mut Holdings<B>, bids: usize, open: &mut B, listener: &mut Listener<B>) -> bool {
        if !settle(&mut self.auction, holdings, bids) || !self.auction.read_pairs(holdings, &mut self.pairs) {
            return false;
        }
        listener(holdings.reply(), &self.pairs);
        *open &= spares::zone(&self.pairs) | holdings.reply();
        true
    }
}

/// The moves at a quiet node of the attacker's that still need a search. `None` if a pairing holds as things stand,
/// of which the listener hears with no reply.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn unanswered<B: Bits>(cover: &mut Cover<B>, node: &Node<B>, listener: &mut Listener<B>) -> Option<B> {
    let mut open = moves::candidates(node);
    let Some(mut base) = cover.auction.open(node.attacker.masks, node.empty) else { return Some(open) };
    if cover.answers(&mut base, cover.auction.runs() + BIDS[0], &mut open, listener) {
        return None;
    }
    let mut worth = B::per_cell(0);
    for &line in node.attacker.masks {
        let needs = line & node.empty;
        let weight = BLOCKING[needs.count().clamp(2, 5) as usize - 2] * base.price_of_pair(needs);
        ranking::credit(worth.as_mut(), needs, weight);
    }
    let (order, mut replies) = (Ranking::<B>::of_scores(worth), node.attacker.cells & node.empty);
    let mut good = std::mem::take(&mut cover.good);
    good.clear();
    for tried in 0..REPLIES {
        let is_futile = tried >= FAILED_REPLIES + 2 * good.len();
        let wants_more = open.any() && good.len() < GOOD_REPLIES && !is_futile;
        let Some(reply) = order.take_best(&mut replies.when(wants_more)) else { break };
        replies &= !reply;
        let mut holdings = cover.auction.after_reply(&base, reply);
        if cover.answers(&mut holdings, BIDS[1], &mut open, listener) {
            good.push(holdings);
        }
    }
    if open.any() && !good.is_empty() {
        let (order, mut untried) = (Ranking::new(node), open);
        while let Some(cell) = order.take_best(&mut untried) {
            if moves::is_dominated(node, cell, node.empty & !untried & !cell) {
                open &= !cell;
                continue;
            }
            for holdings in good.iter().filter(|holdings| holdings.reply() != cell) {
                if cover.answers(&mut holdings.without(cell), BIDS[2], &mut open, listener) {
                    break;
                }
            }
            untried &= open;
        }
    }
    cover.good = good;
    Some(open)
}
