//! Fits the network by value iteration: the cost of a reply is what the network itself adds up to one level lower.
//!
//! The lowest level is exact, since there pairings end the proof, and each generation carries that further up.

mod gradient;
mod walk;

use fastrand::Rng;

use self::gradient::Adam;
use self::walk::{Sample, Walker};
use super::graph::{PLACES, ROLES};
use super::network::{self, Activations, FIRST_ROUND, FROM_CELL, ROUND_ROWS, ROWS, RUN, SCALE, Vector, WIDTH};
use crate::{Rules, Size};

/// The width, height and k of the boards that the fit sees. 8x8, 9x7, 10x6 and 11x5 are kept out, as its test.
const BOARDS: [(usize, usize, usize); 12] = [
    (8, 7, 5),
    (9, 6, 5),
    (10, 5, 5),
    (13, 5, 5),
    (11, 6, 5),
    (10, 7, 5),
    (9, 8, 5),
    (9, 8, 5),
    (9, 8, 5),
    (9, 9, 5),
    (8, 4, 4),
    (11, 10, 6),
];
/// The new samples of a generation, and its steps of gradient descent, each on a batch of samples.
const SAMPLES: usize = 1000;
const STEPS: usize = 300;
const BATCH: usize = 32;
const RATE: f32 = 0.004;

/// A seeded run that fits the network which predicts the size of a proof.
pub struct ProofSizeFitting {
    weights: Vec<Vector>,
    adam: Adam,
    samples: Vec<Sample>,
    random: Rng,
}

impl ProofSizeFitting {
    /// Starts from random weights.
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut row = |mean: f32, spread: f32| std::array::from_fn(|_| mean + spread * (2.0 * random.f32() - 1.0));
        // The places of one role start alike.
        let mut weights: Vec<Vector> = (0..ROLES).flat_map(|_| [row(0.05, 0.3); PLACES]).collect();
        weights.extend((FROM_CELL..FIRST_ROUND).map(|_| row(0.0, 0.1)));
        weights.extend(
            (0..ROWS - FIRST_ROUND).map(|at| if at % ROUND_ROWS < RUN { row(0.35, 0.1) } else { row(0.0, 0.3) }),
        );
        Self { weights, adam: Adam::new(), samples: Vec::new(), random }
    }

    /// Labels new samples and learns from the latest, more gently as `progress` goes from 0 to 1.
    ///
    /// Returns how much more the network's choice cost than the best labelled reply, on samples that it had not seen.
    pub fn generation(&mut self, progress: f32) -> f32 {
        let (old, mut walker) = (self.samples.len(), Walker::new(&self.weights));
        while self.samples.len() < old + SAMPLES {
            let (width, height, k) = BOARDS[crate::random::below(BOARDS.len(), &mut self.random)];
            let rules = Size::new(width, height).and_then(|size| Rules::new(size, k)).expect("a board of the list");
            walker.walk(rules, &mut self.random, &mut self.samples);
        }
        let mut state = Activations::new();
        let regret = |sample: &Sample| {
            network::evaluate(&self.weights, &sample.graph, &mut state);
            let cost = state.costs(&self.weights);
            let chosen = sample.costs.iter().min_by(|one, other| cost(one.0).total_cmp(&cost(other.0)));
            chosen.map_or(0.0, |chosen| (chosen.1 - sample.least_cost()).min(4.0))
        };
        let regret = self.samples[old..].iter().map(regret).sum::<f32>() / (self.samples.len() - old) as f32;
        // Older samples were labelled by a worse network.
        let recent = &self.samples[old * 2 / 3..];
        for _ in 0..STEPS {
            let mut slopes = vec![[0.0; WIDTH]; ROWS];
            for _ in 0..BATCH {
                let sample = &recent[crate::random::below(recent.len(), &mut self.random)];
                gradient::add(&mut slopes, &self.weights, sample, &mut state);
            }
            self.adam.step(&mut self.weights, &slopes, RATE * (1.7 * (1.01 - progress)).min(1.0));
        }
        regret
    }

    /// The weights, as `weights.bin` holds them.
    pub fn bytes(&self) -> Vec<u8> {
        self.weights.iter().flatten().flat_map(|weight| ((weight * SCALE).round() as i16).to_le_bytes()).collect()
    }
}
