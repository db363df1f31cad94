//! What the auction and the network say of one node, without a search.
//!
//! The size of a proof is counted in lemmas: its quiet nodes with the attacker to move that no pairing settles as they
//! stand. A *cost* is the logarithm of such a size.

use foldhash::HashMap;
use multiversion::multiversion;

use super::cover::{self, Cover, Listener};
use super::graph::{self, Graph};
use super::network::{self, Activations, Vector};
use crate::rules::bits::Bits;
use crate::solver::full_width::moves::{self, Ranking};
use crate::solver::full_width::node::{Node, child};
use crate::solver::full_width::static_eval::{StaticEval, static_eval};
use crate::solver::shared::table::Key;

/// The cost of a node that the attacker wins.
const LOST: f32 = 30.0;
/// A proof with no lemma still has a size.
const LEAF: f32 = 0.5;
/// A rough count takes this many of the best attacks to cost twice the mean.
const SAMPLED_ATTACKS: usize = 4;
/// How many replies a careful forecast checks.
const CHECKED_REPLIES: usize = 8;
/// About a megabyte of forecasts. A search needs a few dozen for each move of its line.
const MAX_SUSPENDED: usize = 1700;
/// Work is counted in nodes of the plain search, which take about as long as these.
const BIDS_PER_NODE: u64 = 24;
const NODES_PER_FORECAST: u64 = 4;

/// Whether boards of this word have a guide. Wider ones are too large for a proof that needs it, and the web page does
/// without the weights.
pub(in crate::solver) const fn guides<B: Bits>() -> bool {
    B::CAPACITY <= u128::CAPACITY && !cfg!(target_family = "wasm")
}

#[cfg(feature = "fit")]
pub(super) fn cost_of(lemmas: f32) -> f32 {
    (lemmas + LEAF).log2().min(LOST)
}

fn lemmas_at(cost: f32) -> f32 {
    (cost.exp2() - LEAF).max(0.0)
}

/// The defender's replies at a node, with the predicted proof of each.
pub(in crate::solver::full_width) struct Forecast<B: Bits> {
    pub replies: B,
    /// The smallest proof comes first.
    pub ranking: Ranking<B>,
}

impl<B: Bits> Forecast<B> {
    /// A score is the cost's distance below this, in so many steps to a unit.
    const DEAREST: f32 = 2.0 * LOST;
    const STEPS: f32 = 1024.0;

    #[inline(always)]
    fn score(cost: f32) -> u32 {
        ((Self::DEAREST - cost.clamp(-LOST, Self::DEAREST)) * Self::STEPS) as u32
    }

    pub fn lemmas(&self, reply: B) -> f32 {
        lemmas_at(Self::DEAREST - self.ranking.move_score(reply) as f32 / Self::STEPS)
    }

    pub fn set_lemmas(&mut self, reply: B, lemmas: f32) {
        self.ranking.set_score(reply, Self::score((lemmas + LEAF).log2()));
    }

    pub fn cheapest_first(&self) -> impl Iterator<Item = B> {
        let mut rest = self.replies;
        std::iter::from_fn(move || self.ranking.take_best(&mut rest))
    }

    pub fn least_lemmas(&self) -> f32 {
        self.cheapest_first().next().map_or(f32::MAX, |reply| self.lemmas(reply)).min(lemmas_at(LOST))
    }
}

pub(in crate::solver::full_width) struct Guide<'a, B: Bits> {
    weights: &'a [Vector],
    cover: Cover<B>,
    /// Of the last forecast.
    pub(super) graph: Graph,
    activations: Activations,
    forecasts: u64,
    /// The forecasts of nodes that the search will come back to. Forgetting one only loses work.
    suspended: HashMap<Key, Forecast<B>>,
}

impl<'a, B: Bits> Guide<'a, B> {
    pub fn new() -> Self {
        Self::with_weights(&network::FITTED)
    }

    pub(super) fn with_weights(weights: &'a [Vector]) -> Self {
        let (cover, graph, activations) = (Cover::new(), Graph::default(), Activations::new());
        Self { weights, cover, graph, activations, forecasts: 0, suspended: HashMap::default() }
    }

    /// The work since the last call, in nodes.
    pub fn take_work(&mut self) -> u64 {
        let bids = std::mem::take(&mut self.cover.auction.bids);
        bids.div_ceil(BIDS_PER_NODE) + std::mem::take(&mut self.forecasts) * NODES_PER_FORECAST
    }

    /// See [`cover::unanswered`].
    pub fn unanswered(&mut self, node: &Node<B>, listener: &mut Listener<B>) -> Option<B> {
        cover::unanswered(&mut self.cover, node, listener)
    }

    /// At the attacker's node: the lemmas that it costs itself, and the moves whose proofs come on top.
    pub(super) fn attacks(&mut self, node: &Node<B>) -> (f32, B) {
        match static_eval(node) {
            StaticEval::Wins(_) => (lemmas_at(LOST), B::NONE),
            StaticEval::Fails => (0.0, B::NONE),
            StaticEval::Forced(block) => (0.0, block),
            StaticEval::Unclear => self.unanswered(node, &mut |_, _| {}).map_or((0.0, B::NONE), |open| (1.0, open)),
        }
    }

    /// At the defender's node: its replies, or the node's lemmas if threats or the potential decide it.
    pub fn replies(node: &Node<B>) -> Result<B, f32> {
        match static_eval(node) {
            StaticEval::Wins(_) => Err(lemmas_at(LOST)),
            StaticEval::Fails => Err(0.0),
            StaticEval::Forced(block) => Ok(block),
            StaticEval::Unclear => Ok(moves::candidates(node)),
        }
    }

    pub fn forecast(&mut self, node: &Node<B>, replies: B) -> Forecast<B> {
        forecast(self, node, replies)
    }

    /// The forecast as it was left, or else a new one.
    pub fn resume(&mut self, key: Key, node: &Node<B>, replies: B) -> Forecast<B> {
        let left = self.suspended.remove(&key).filter(|forecast| forecast.replies == replies);
        left.unwrap_or_else(|| self.forecast(node, replies))
    }

    pub fn suspend(&mut self, key: Key, forecast: Forecast<B>) {
        if self.suspended.len() >= MAX_SUSPENDED {
            // Those with the largest proofs took the most work to correct.
            let mut sizes: Vec<u32> = self.suspended.values().map(|it| it.least_lemmas().to_bits()).collect();
            let middle = *sizes.select_nth_unstable(MAX_SUSPENDED / 2).1;
            self.suspended.retain(|_, forecast| forecast.least_lemmas().to_bits() > middle);
        }
        self.suspended.insert(key, forecast);
    }

    /// A forecast whose best replies are checked, by adding up the forecasts one level lower.
    pub fn careful_forecast(&mut self, node: &Node<B>, replies: B) -> Forecast<B> {
        let (mut forecast, mut lines) = (self.forecast(node, replies), Vec::new());
        for (rank, reply) in forecast.cheapest_first().enumerate().collect::<Vec<_>>() {
            let lemmas = match rank < CHECKED_REPLIES {
                true => self.lemmas(&child(node, reply, &mut lines), B::CAPACITY),
                false => forecast.lemmas(reply) * lemmas_at(LOST),
            };
            forecast.set_lemmas(reply, lemmas);
        }
        forecast
    }

    /// The lemmas of a node, from a few forecasts.
    pub fn rough_lemmas(&mut self, node: &Node<B>) -> f32 {
        self.lemmas(node, SAMPLED_ATTACKS)
    }

    /// The lemmas of a node, from the forecasts after at most so many attacks.
    pub(super) fn lemmas(&mut self, node: &Node<B>, sampled: usize) -> f32 {
        if !node.attacking {
            return Self::replies(node).map_or_else(|lemmas| lemmas, |cells| self.forecast(node, cells).least_lemmas());
        }
        let ((own, mut open), ranking, mut lines) = (self.attacks(node), Ranking::new(node), Vec::new());
        let times = (open.count() as f32 / (2 * sampled) as f32).max(1.0);
        let attacks = std::iter::from_fn(|| ranking.take_best(&mut open)).take(sampled);
        own + times * attacks.map(|cell| self.lemmas(&child(node, cell, &mut lines), 0)).sum::<f32>()
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn forecast<B: Bits>(guide: &mut Guide<B>, node: &Node<B>, replies: B) -> Forecast<B> {
    guide.forecasts += 1;
    graph::read(&mut guide.graph, node);
    network::evaluate(guide.weights, &guide.graph, &mut guide.activations);
    let (cost, mut scores) = (guide.activations.costs(guide.weights), B::per_cell(0));
    for reply in replies.indices() {
        scores.as_mut()[reply] = Forecast::<B>::score(cost(reply));
    }
    Forecast { replies, ranking: Ranking::of_scores(scores) }
}
