//! Fits the order of moves to the solver's own searches of random openings.
//!
//! A sample is a node where the mover reaches its goal, with the nodes that each move's proof takes. Each round gathers
//! samples with the network so far, by walking down proofs, and then fits a new network to the samples of all rounds.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use fastrand::Rng;
use multiversion::multiversion;

use super::policy::{Features, Policy, ROWS, WIDTH};
use super::{ConnectFour, GRID, Table};
use crate::Unlimited;
use crate::rules::bits::Bits;
use crate::solver::gravity::game::{Child, Game};
use crate::solver::gravity::grid::Word;
use crate::solver::gravity::node::Node;
use crate::solver::gravity::search;
use crate::solver::gravity::settle::{Settled, Turn, settle};
use crate::solver::shared::parallel::{NodeCounts, ThreadPool, Worker};

/// For each round: the discs of its openings, the most nodes for a question about one, and its nodes in all.
const ROUNDS: [(RangeInclusive<usize>, u64, u64); 3] =
    [(12..=22, 10_000, 40_000_000), (9..=18, 30_000, 150_000_000), (5..=14, 100_000, 500_000_000)];
const STEPS_PER_SAMPLE: usize = 20;
const LEARNING_RATE: f32 = 0.008;
/// A weight of 1, as a byte.
const SCALE: f32 = 96.0;

/// The bytes of `weights.bin`. `report` is told each round's samples and mean loss.
pub fn fit_connect_four(mut report: impl FnMut(usize, f32)) -> Vec<u8> {
    let (counts, random) = (NodeCounts::default(), Rng::with_seed(1));
    let (mut sampler, mut bytes) = (Sampler { policy: None, counts, random, samples: Vec::new() }, Vec::new());
    for (discs, budget, nodes) in ROUNDS {
        let end = sampler.counts.nodes + nodes;
        while sampler.counts.nodes < end {
            let discs = sampler.random.usize(discs.clone());
            sampler.sample_opening(discs, budget);
        }
        let (rows, loss) = train(&sampler.samples, &mut sampler.random);
        bytes = rows.as_flattened().iter().map(|weight| (weight * SCALE).round() as i8 as u8).collect();
        sampler.policy = Some(Policy::new(&bytes));
        report(sampler.samples.len(), loss);
    }
    bytes
}

#[derive(Clone, Copy)]
struct Sample {
    node: Node<u64>,
    goal: i32,
    /// For each column that needs a search, the nodes of its proof: `u32::MAX` if it fails or is far from the least.
    costs: [Option<u32>; 7],
}

impl Sample {
    fn mirrored(mut self) -> Self {
        self.costs.reverse();
        Self { node: Node::new(&GRID, GRID.mirror(self.node.own), GRID.mirror(self.node.other)), ..self }
    }
}

struct Sampler {
    policy: Option<Policy>,
    counts: NodeCounts,
    random: Rng,
    samples: Vec<Sample>,
}

impl Sampler {
    /// The bound and the nodes that it took; `None` if the budget is too small.
    fn search(&mut self, table: &Table, node: &Node<u64>, goal: i32, budget: u64) -> Option<(i32, u64)> {
        let (game, start) = (ConnectFour { table, policy: self.policy.as_ref() }, self.counts.nodes);
        let run = |worker: Worker| search::bound(&game, worker, node, goal);
        let bound =
            ThreadPool::new(NonZeroUsize::MIN, 1 << 30).run(&mut self.counts, &Unlimited, budget, run, run).ok()?;
        Some((bound, self.counts.nodes - start))
    }

    /// Walks down the proofs of both bounds on the score of a random opening, and at times that of its result.
    fn sample_opening(&mut self, discs: usize, budget: u64) -> Option<()> {
        let mut node = Node::new(&GRID, 0, 0);
        for _ in 0..discs {
            let moves: Vec<_> = node.safe_moves(&GRID).singles().collect();
            node = node.play(&GRID, self.random.choice(moves)?);
        }
        let (table, mut lower, mut upper, mut goal, mut nodes) = (Table::new(), -21, 21, 1, 0);
        while lower < upper {
            let (bound, cost) = self.search(&table, &node, goal, budget)?;
            (lower, upper, goal) = if bound >= goal { (bound, upper, bound + 1) } else { (lower, bound, bound) };
            nodes += cost;
        }
        self.walk(node, lower, true, nodes);
        self.walk(node, lower + 1, false, nodes);
        if lower.abs() > 1 && self.random.bool() {
            self.walk(node, i32::from(lower > 0), lower > 0, nodes);
        }
        Some(())
    }

    /// Follows the smallest proof, which takes about `nodes`, and most of the replies to it.
    fn walk(&mut self, node: Node<u64>, goal: i32, is_reached: bool, nodes: u64) {
        let Settled::Choice(node, turn) = settle(&GRID, node, goal) else { return };
        let (goal, mut moves) = (turn.goal(goal), children(&node).collect::<Vec<_>>());
        let after = |child: &Child<u64>| node.play(&GRID, child.cell);
        if is_reached != (turn == Turn::Same) {
            self.random.shuffle(&mut moves);
            return moves.iter().take(5).for_each(|child| self.walk(after(child), 1 - goal, true, nodes));
        }
        let settled = |child: &Child<u64>| match settle(&GRID, after(child), 1 - goal) {
            Settled::Bound(bound) => Some(-bound >= goal),
            Settled::Choice(..) => None,
        };
        if moves.iter().any(|child| settled(child) == Some(true)) {
            return;
        }
        moves.retain(|child| settled(child).is_none());
        ConnectFour { table: &Table::new(), policy: self.policy.as_ref() }.rank(&node, goal, usize::MAX, &mut moves);
        moves.sort_by_key(|child| Reverse(child.rank));
        let (mut costs, mut best, mut budget) = ([None; 7], None::<(u64, Node<u64>)>, 8 + nodes / 8);
        while best.is_none() {
            for child in &moves {
                let limit = best.map_or(budget, |(least, _)| 3 + least * 5 / 2);
                let proof = self.search(&Table::new(), &after(child), 1 - goal, limit).filter(|proof| -proof.0 >= goal);
                costs[column(child)] = Some(proof.map_or(u32::MAX, |(_, cost)| cost as u32));
                if let Some((_, cost)) = proof.filter(|proof| best.is_none_or(|(least, _)| proof.1 < least)) {
                    best = Some((cost, after(child)));
                }
            }
            budget *= 4;
        }
        if moves.len() > 1 {
            self.samples.push(Sample { node, goal, costs });
        }
        if let Some((cost, next)) = best.filter(|&(cost, _)| cost > 6) {
            self.walk(next, 1 - goal, false, cost);
        }
    }
}

fn column(child: &Child<u64>) -> usize {
    GRID.column(child.cell) as usize
}

fn children(node: &Node<u64>) -> impl Iterator<Item = Child<u64>> {
    node.safe_moves(&GRID).singles().map(|cell| {
        let next = node.play(&GRID, cell);
        let (mut node, mut turn) = (next, Turn::Other);
        while node.safe_moves(&GRID).count() == 1 {
            (node, turn) = (node.play(&GRID, node.safe_moves(&GRID)), turn.next());
        }
        Child { cell, threats: next.other_threats, node, turn, key: 0, rank: 0 }
    })
}

type Row = [f32; WIDTH];

/// The weights, and their mean loss near the end.
fn train(samples: &[Sample], random: &mut Rng) -> (Vec<Row>, f32) {
    let mut rows: Vec<Row> = (0..ROWS).map(|_| std::array::from_fn(|_| (random.f32() - 0.5) * 0.1)).collect();
    // Large proofs are rare among the samples and matter as much, so they are drawn more often.
    let copies = |sample: &Sample| sample.costs.into_iter().flatten().min().unwrap_or(1).isqrt().isqrt() as usize;
    let mut draws: Vec<&Sample> = samples.iter().flat_map(|sample| vec![sample; copies(sample)]).collect();
    random.shuffle(&mut draws);
    let (steps, mut loss) = (STEPS_PER_SAMPLE * samples.len(), 0.0);
    for (step, &&sample) in draws.iter().cycle().take(steps).enumerate() {
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
        loss += (learn(&mut rows, &if random.bool() { sample } else { sample.mirrored() }, rate) - loss) * 1e-5;
        if step % 1024 == 0 {
            let (decay, limit) = (1.0 - rate / 10.0, f32::from(i8::MAX) / SCALE);
            rows.as_flattened_mut().iter_mut().for_each(|weight| *weight = (*weight * decay).clamp(-limit, limit));
        }
    }
    (rows, loss)
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row, factor: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}

/// One step of gradient descent on the cross-entropy to a choice of moves in inverse proportion to their squared costs.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn learn(rows: &mut [Row], sample: &Sample, rate: f32) -> f32 {
    let (features, mut state) = (Features::new(&sample.node, sample.goal), [0.0; WIDTH]);
    features.of_node(|row| add(&mut state, &rows[row], 1.0));
    let (state, mut moves) = (state.map(|unit| unit.max(0.0)), Vec::with_capacity(7));
    for child in children(&sample.node) {
        let Some(cost) = sample.costs[column(&child)] else { continue };
        let (mut weights, mut sums) = ([0.0; WIDTH], [0.0; 8]);
        features.of_move(&child, |row| add(&mut weights, &rows[row], 1.0));
        for unit in 0..WIDTH {
            sums[unit % 8] += state[unit] * weights[unit];
        }
        moves.push((child, weights, sums.iter().sum::<f32>().clamp(-40.0, 40.0).exp(), (cost as f32 + 1.0).powi(-2)));
    }
    let (guessed, wanted) = moves.iter().fold((0.0, 0.0), |sums, each| (sums.0 + each.2, sums.1 + each.3));
    let (mut slope, mut loss) = ([0.0; WIDTH], 0.0);
    for (child, weights, guess, want) in &moves {
        let step = rate * (want / wanted - guess / guessed);
        loss -= want / wanted * (guess / guessed).ln();
        add(&mut slope, weights, step);
        features.of_move(child, |row| add(&mut rows[row], &state, step));
    }
    let slope = std::array::from_fn(|unit| if state[unit] > 0.0 { slope[unit] } else { 0.0 });
    features.of_node(|row| add(&mut rows[row], &slope, 1.0));
    loss
}
