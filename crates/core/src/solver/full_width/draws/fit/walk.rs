//! Random paths down a proof, which label the defender's nodes on the way.

use fastrand::Rng;

use super::super::graph::Graph;
use super::super::guide::{Guide, cost_of};
use super::super::network::Vector;
use crate::Rules;
use crate::random::{below, mix};
use crate::rules::bits::Bits;
use crate::rules::geometry;
use crate::solver::bounds::UNBOUNDED;
use crate::solver::full_width::moves::Ranking;
use crate::solver::full_width::node::{Node, child};

/// A node's labels are for this many of the network's favourites, and for a few other replies.
const FAVOURITES: usize = 4;
/// So many of the best attacks are added up in full. Of the rest, one in `SKIPPED` stands for the others.
const FULL_ATTACKS: usize = 6;
const SKIPPED: u64 = 4;

pub(super) struct Sample {
    pub graph: Graph,
    /// Some replies, and the cost of each.
    pub costs: Vec<(usize, f32)>,
}

impl Sample {
    pub fn least_cost(&self) -> f32 {
        self.costs.iter().map(|&(_, cost)| cost).fold(f32::MAX, f32::min)
    }
}

fn any_of(cells: u128, random: &mut Rng) -> u128 {
    cells.indices().nth(below(cells.count() as usize, random)).map_or(0, u128::single)
}

pub(super) struct Walker<'a>(Guide<'a, u128>);

impl<'a> Walker<'a> {
    pub fn new(weights: &'a [Vector]) -> Self {
        Self(Guide::with_weights(weights))
    }

    /// Plays good replies against random attacks, until a pairing or a win ends the game.
    pub fn walk(&mut self, rules: Rules, random: &mut Rng, samples: &mut Vec<Sample>) {
        let (lines, all) = (geometry::lines::<u128>(rules), u128::narrow(rules.size().full_mask()));
        // Some walks start from scattered marks, as users' positions do.
        let (scattered, mut marks) = (if random.f32() < 0.25 { random.usize(1..9) } else { 0 }, [0; 2]);
        for side in (0..=scattered).rev().map(|left| left % 2) {
            marks[side] |= any_of(all & !marks[0] & !marks[1], random);
        }
        let mut arena = vec![0; 2 * lines.len() + 1];
        for depth in 0.. {
            let cells = [all & !marks[0] & !marks[1], marks[0], marks[1]];
            let node = Node::from_cells(cells, false, &lines, UNBOUNDED, &mut arena);
            // The first nodes come up in every walk, so most walks pass them by.
            let is_labelled = random.f32() < 0.15 + 0.4 * depth as f32;
            let Some((reply, attack)) = self.step(&node, is_labelled.then_some(&mut *samples), random) else { return };
            marks = [marks[0] | attack, marks[1] | reply];
        }
    }

    /// Chooses a reply and the next attack, and labels the node if given somewhere to keep it.
    fn step(&mut self, node: &Node<u128>, samples: Option<&mut Vec<Sample>>, random: &mut Rng) -> Option<(u128, u128)> {
        let forecast = self.0.forecast(node, Guide::replies(node).ok()?);
        let cheapest = |count| forecast.cheapest_first().take(count).fold(0, |cells, cell| cells | cell);
        let mut tried = cheapest(1);
        if samples.is_some() {
            let by_lines = Ranking::new(node).take_best(&mut { forecast.replies })?;
            let at_random = any_of(if random.bool() { cheapest(3 * FAVOURITES) } else { forecast.replies }, random);
            tried = cheapest(FAVOURITES) | by_lines | at_random;
        }
        let (mut sample, seed) = (Sample { graph: self.0.graph.clone(), costs: Vec::new() }, random.u64(..));
        let mut best = (f32::MAX, 0, Vec::new());
        for reply in tried.indices() {
            let (lemmas, attacks) = self.add_up(&child(node, u128::single(reply), &mut Vec::new()), seed);
            sample.costs.push((reply, cost_of(lemmas)));
            let noisy = cost_of(lemmas) + 0.7 * random.f32();
            if noisy < best.0 {
                best = (noisy, u128::single(reply), attacks);
            }
        }
        if let Some(samples) = samples {
            samples.push(sample);
        }
        // An attack is drawn by its share of the proof, or by less than that, so that cheap nodes are seen too.
        let power = [0.0, 0.5, 1.0, 1.0][below(4, random)];
        let mut race = best.2.iter().map(|&(cell, lemmas)| (cell, -random.f32().ln() / (lemmas + 0.1).powf(power)));
        let first = race.next()?;
        Some((best.1, race.fold(first, |first, other| if other.1 < first.1 { other } else { first }).0))
    }

    /// The lemmas of the attacker's node, and those after each attack that was counted.
    ///
    /// One seed skips the same cells after every reply, so that the replies compare fairly.
    fn add_up(&mut self, node: &Node<u128>, seed: u64) -> (f32, Vec<(u128, f32)>) {
        let ((own, mut open), ranking) = (self.0.attacks(node), Ranking::new(node));
        let (mut attacks, mut arena, is_short) = (Vec::new(), Vec::new(), open.count() as usize <= 2 * FULL_ATTACKS);
        while let Some(cell) = ranking.take_best(&mut open) {
            let times = if is_short || attacks.len() < FULL_ATTACKS { 1 } else { SKIPPED };
            if mix(seed ^ cell.first() as u64).is_multiple_of(times) {
                attacks.push((cell, times as f32 * self.0.lemmas(&child(node, cell, &mut arena), 0)));
            }
        }
        (own + attacks.iter().map(|&(_, lemmas)| lemmas).sum::<f32>(), attacks)
    }
}
