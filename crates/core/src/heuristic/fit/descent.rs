//! Gradient descent (AdamW). The gradient is taken at the weights as they will be stored, so rounding costs little.

use fastrand::Rng;

use super::gradient::losses;
use super::samples::Sample;
use crate::patterns::network::WIDTH;
use crate::patterns::shape::Shape;
use crate::patterns::weights::{DETAILS, HIDDEN, ONE, OUTPUT, SHAPE_VECTORS, TASTE_BIAS, Weights};

const BATCH: usize = 256;
/// The weights of the shapes that no mark is part of, which must not be positive.
const IDLE: usize = SHAPE_VECTORS.start + Shape::Two1 as usize * 2 * WIDTH;
/// How fast unneeded weights fade: the details, and the rest.
const DECAYS: [f32; 2] = [0.1, 0.01];

pub(super) struct Learner {
    weights: Vec<f32>,
    /// Only so many of the first weights may change.
    free: usize,
    rate: f32,
}

impl Learner {
    pub fn random(random: &mut Rng) -> Self {
        let mut weights = vec![0.0; DETAILS.end];
        for (layer, spread) in [(SHAPE_VECTORS, 0.5), (HIDDEN, 0.3), (OUTPUT, 0.3), (TASTE_BIAS, 0.5)] {
            weights[layer].fill_with(|| (random.f32() - 0.5) * spread);
        }
        weights[..IDLE].fill(-0.03);
        Self { weights, free: DETAILS.end, rate: 0.005 }
    }

    /// Goes on from other weights, and leaves their details as they are.
    pub fn adapting(weights: &[i8]) -> Self {
        Self {
            weights: weights.iter().map(|&weight| f32::from(weight) / ONE).collect(),
            free: DETAILS.start,
            rate: 0.002,
        }
    }

    /// Those that it fits.
    pub fn weights(&self) -> Weights {
        self.rounded()[..self.free].iter().map(|weight| (weight * ONE) as i8).collect()
    }

    fn rounded(&self) -> Vec<f32> {
        self.weights.iter().map(|weight| ((weight * ONE + 256.5) as i32 - 256) as f32 / ONE).collect()
    }

    /// The mean losses of the value and of the moves.
    pub fn losses(&self, samples: &[&Sample]) -> [f32; 2] {
        losses(&self.rounded(), samples, &mut vec![0.0; DETAILS.end]).map(|loss| loss / samples.len() as f32)
    }

    pub fn learn(&mut self, samples: &mut [&Sample], epochs: usize, random: &mut Rng) {
        let (batches, mut done) = (epochs * samples.len().div_ceil(BATCH), 0);
        let (mut means, mut squares) = (vec![0.0_f32; self.free], vec![0.0_f32; self.free]);
        for _ in 0..epochs {
            random.shuffle(samples);
            for batch in samples.chunks(BATCH) {
                let mut gradient = vec![0.0; DETAILS.end];
                losses(&self.rounded(), batch, &mut gradient);
                done += 1;
                // The rate climbs while the running means settle, and then falls to nothing.
                let rate = self.rate * (done as f32 / 300.0).min(1.0 - done as f32 / batches as f32);
                let correction = 1.0 - 0.995_f32.powi(done);
                for (at, (((weight, mean), square), slope)) in
                    self.weights.iter_mut().zip(&mut means).zip(&mut squares).zip(gradient).enumerate()
                {
                    // The tiny terms keep unused weights out of the slow subnormal numbers.
                    *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
                    *square = 0.995 * *square + 0.005 * slope * slope + 1e-20;
                    let decay = if at >= DETAILS.start { DECAYS[0] } else { DECAYS[1] };
                    let step = *mean / ((*square / correction).sqrt() + 1e-2) + decay * *weight;
                    *weight = (*weight - rate * step).clamp(-127.0 / ONE, if at < IDLE { 0.0 } else { 127.0 / ONE });
                }
            }
        }
    }
}
