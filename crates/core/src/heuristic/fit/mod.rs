//! Fits the network's weights to self-play, from no knowledge of the game. `examples/fit.rs` runs it.

mod descent;
mod self_play;

use std::sync::Arc;

use descent::Learner;
use fastrand::Rng;

use crate::Variant;
use crate::patterns::network::{Network, fitted_weights};

/// Self-play and learning in turns. The same seed and calls give the same weights.
pub struct Fitting {
    variant: Variant,
    learner: Learner,
    samples: Vec<self_play::Sample>,
    random: Rng,
}

impl Fitting {
    /// Starts from random weights under freestyle, and from freestyle's under other rules.
    pub fn new(variant: Variant, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let learner = match variant {
            Variant::Freestyle | Variant::Gravity => Learner::random(&mut random),
            Variant::Exact | Variant::Renju => {
                Learner::from(&fitted_weights(Variant::Freestyle), variant == Variant::Renju)
            }
        };
        Self { variant, learner, samples: Vec::new(), random }
    }

    /// Plays until it has `positions` more, at `nodes` a move, and learns from the latest three times as many.
    /// Returns the losses of the value and of the moves on the new positions, before it learnt from them.
    pub fn generation(&mut self, positions: usize, nodes: u64) -> [f32; 2] {
        let network = Arc::new(Network::new(&self.learner.weights()));
        let old = self.samples.len();
        while self.samples.len() < old + positions {
            self.samples.extend(self_play::game(self.variant, &network, nodes, &mut self.random));
        }
        let losses = self.learner.losses(&self.samples[old..], &network);
        self.samples.drain(..self.samples.len().saturating_sub(3 * positions));
        self.learner.learn(&self.samples, &network, &mut self.random);
        losses
    }

    /// The contents of a file in `patterns/weights`.
    pub fn bytes(&self) -> Vec<u8> {
        self.learner.weights().into_iter().flat_map(i16::to_le_bytes).collect()
    }
}
