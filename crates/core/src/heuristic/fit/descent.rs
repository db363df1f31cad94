//! Gradient descent (Adam) on the cross-entropy of the value and of the moves.

use fastrand::Rng;

use super::self_play::{Choice, Sample};
use crate::Mark;
use crate::patterns::network::{
    COMBINATIONS, FIRST_OF_O, HIDDEN, HIDDEN_BIAS, MOVE_OFFSETS, MOVE_PAIRS, Network, O_MOVE_PAIRS, O_VECTORS, OFFSETS,
    OUTPUT, PAIRS, SUM_BIAS, UNIT, VECTORS, WIDTH, is_valued,
};

const BATCH: usize = 256;
const EPOCHS: usize = 8;
const RATE: f32 = 0.004;
/// Moves have few weights, and are slow to score, so they learn from one sample in this many.
const MOVE_STRIDE: usize = 4;

pub(super) struct Learner {
    weights: Vec<f32>,
    /// The running means of each gradient and of its square.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

fn add_scaled(sum: &mut [f32], row: &[f32], factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Learner {
    pub fn random(random: &mut Rng) -> Self {
        let mut weights = vec![0.0; MOVE_OFFSETS.end];
        for (layer, spread) in [(VECTORS, 0.01), (HIDDEN, 0.5), (OUTPUT, 0.3)] {
            weights[layer].fill_with(|| (random.f32() - 0.5) * spread);
        }
        weights[SUM_BIAS].fill(0.3);
        Self { moments: vec![[0.0; 2]; weights.len()], weights, steps: 0 }
    }

    /// Goes on from weights that treat both sides alike. With `is_sided`, O may learn to differ.
    pub fn from(weights: &[i16], is_sided: bool) -> Self {
        let mut weights: Vec<f32> = weights.iter().map(|&weight| f32::from(weight) / UNIT).collect();
        weights.resize(if is_sided { O_MOVE_PAIRS.end } else { MOVE_OFFSETS.end }, 0.0);
        Self { moments: vec![[0.0; 2]; weights.len()], weights, steps: 0 }
    }

    /// Where the layers start that hold a side's vectors.
    fn vectors(&self, side: Mark) -> &'static [usize] {
        &[VECTORS.start, O_VECTORS.start][..1 + usize::from(side == Mark::O && self.weights.len() > O_VECTORS.start)]
    }

    pub fn weights(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| (weight * UNIT).round() as i16).collect()
    }

    pub fn losses(&self, samples: &[Sample], network: &Network) -> [f32; 2] {
        let (gradient, samples) = (&mut vec![0.0; self.weights.len()], samples.iter().collect::<Vec<_>>());
        let value: f32 = samples.iter().map(|sample| self.value_loss(sample, gradient)).sum();
        [value, self.move_loss(samples.iter().copied(), network, gradient)].map(|loss| loss / samples.len() as f32)
    }

    /// `network` only supplies the pairs of each combination.
    pub fn learn(&mut self, samples: &[Sample], network: &Network, random: &mut Rng) {
        // A common pair is added up hundreds of times, so its vector takes smaller steps.
        let mut rates = vec![RATE; self.weights.len()];
        for pair in 0..PAIRS {
            let squares: f32 = samples.iter().map(|sample| f32::from(sample.pairs[0][pair]).powi(2)).sum();
            for start in self.vectors(Mark::O) {
                rates[start + pair * WIDTH..][..WIDTH]
                    .fill(RATE / (2.0 + 4.0 * (squares / samples.len() as f32).sqrt()));
            }
        }
        let (mut order, batches) = (samples.iter().collect::<Vec<_>>(), EPOCHS * samples.len().div_ceil(BATCH));
        let mut left = batches;
        for _ in 0..EPOCHS {
            random.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                let mut gradient = vec![0.0; self.weights.len()];
                for sample in batch {
                    self.value_loss(sample, &mut gradient);
                }
                self.move_loss(batch.iter().copied().step_by(MOVE_STRIDE), network, &mut gradient);
                self.step(&gradient, &rates, left as f32 / batches as f32);
                left -= 1;
            }
        }
    }

    fn step(&mut self, gradient: &[f32], rates: &[f32], share: f32) {
        self.steps += 1;
        let corrections = [0.9_f32, 0.999].map(|decay| 1.0 - decay.powi(self.steps));
        for (at, [mean, square]) in self.moments.iter_mut().enumerate() {
            // The tiny terms keep unused weights out of the slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * gradient[at] + 1e-20;
            *square = 0.999 * *square + 0.001 * gradient[at] * gradient[at] + 1e-20;
            self.weights[at] -=
                share * rates[at] * (*mean / corrections[0]) / ((*square / corrections[1]).sqrt() + 1e-3);
        }
    }

    /// Returns the loss beyond the least possible, and adds its gradient.
    fn value_loss(&self, sample: &Sample, gradient: &mut [f32]) -> f32 {
        let weights = &self.weights;
        let row = |start: usize, at: usize| start + at * WIDTH..start + (at + 1) * WIDTH;
        // The vectors of the mover's pairs or the waiter's, each with its count.
        let counts = |side: usize| {
            let pairs = (0..PAIRS).filter(move |&pair| is_valued(pair) && sample.pairs[side][pair] > 0);
            let starts = self.vectors([sample.mover, sample.mover.other()][side]);
            pairs.flat_map(move |pair| starts.iter().map(move |&at| (row(at, pair), sample.pairs[side][pair].into())))
        };
        let mut inputs: [f32; 2 * WIDTH] = std::array::from_fn(|at| weights[SUM_BIAS.start + at]);
        for (side, sum) in inputs.chunks_mut(WIDTH).enumerate() {
            counts(side).for_each(|(vector, count)| add_scaled(sum, &weights[vector], count));
        }
        let inputs = inputs.map(|input| input.max(0.0));
        let mut units: [f32; WIDTH] = std::array::from_fn(|at| weights[HIDDEN_BIAS.start + at]);
        (0..2 * WIDTH).for_each(|at| add_scaled(&mut units, &weights[row(HIDDEN.start, at)], inputs[at]));
        let units = units.map(|unit| unit.max(0.0));
        let chance = (1.0 + (-dot(&units, &weights[OUTPUT])).exp()).recip().clamp(1e-6, 1.0 - 1e-6);

        let error = chance - sample.target;
        add_scaled(&mut gradient[OUTPUT], &units, error);
        let unit_errors: [f32; WIDTH] =
            std::array::from_fn(|at| if units[at] > 0.0 { error * weights[OUTPUT.start + at] } else { 0.0 });
        add_scaled(&mut gradient[HIDDEN_BIAS], &unit_errors, 1.0);
        let mut input_errors = [0.0; 2 * WIDTH];
        for at in (0..2 * WIDTH).filter(|&at| inputs[at] > 0.0) {
            add_scaled(&mut gradient[row(HIDDEN.start, at)], &unit_errors, inputs[at]);
            input_errors[at] = dot(&unit_errors, &weights[row(HIDDEN.start, at)]);
        }
        add_scaled(&mut gradient[SUM_BIAS], &input_errors, 1.0);
        for (side, errors) in input_errors.chunks(WIDTH).enumerate() {
            counts(side).for_each(|(vector, count)| add_scaled(&mut gradient[vector], errors, count));
        }
        let surprise = |truth: f32, guess: f32| truth * (truth.max(1e-6) / guess).ln();
        surprise(sample.target, chance) + surprise(1.0 - sample.target, 1.0 - chance)
    }

    /// Returns the samples' total loss under a softmax, and adds its gradient.
    fn move_loss<'a>(&self, samples: impl Iterator<Item = &'a Sample>, network: &Network, gradient: &mut [f32]) -> f32 {
        let pairs = |side: usize, number: usize| {
            let pairs = network.combination(number as u16).pairs();
            let starts = [MOVE_PAIRS.start, O_MOVE_PAIRS.start].into_iter().take(1 + number / usize::from(FIRST_OF_O));
            starts.flat_map(move |start| pairs.map(|pair| start + side * PAIRS + pair))
        };
        let offset = |choice: &Choice, at: usize| MOVE_OFFSETS.start + at * OFFSETS + usize::from(choice.offsets[at]);
        let score = |side, number| pairs(side, number).map(|at| self.weights[at]).sum::<f32>();
        let used = usize::from(FIRST_OF_O) * self.vectors(Mark::O).len();
        let scores = [0, 1].map(|side| (0..used).map(|number| score(side, number)).collect::<Vec<_>>());
        let (mut errors, mut loss) = ([[0.0; COMBINATIONS]; 2], 0.0);
        for Sample { choices, .. } in samples.filter(|sample| sample.choices.len() > 1) {
            let share = |choice: &Choice, at: usize| {
                scores[at][usize::from(choice.combinations[at])] + self.weights[offset(choice, at)]
            };
            let odds: Vec<f32> = choices.iter().map(|choice| (share(choice, 0) + share(choice, 1)).exp()).collect();
            let total: f32 = odds.iter().sum();
            loss -= (odds[0] / total).ln();
            for (rank, (choice, odds)) in choices.iter().zip(odds).enumerate() {
                let error = odds / total - f32::from(rank == 0);
                for at in 0..2 {
                    errors[at][usize::from(choice.combinations[at])] += error;
                    gradient[offset(choice, at)] += error;
                }
            }
        }
        for (side, errors) in errors.iter().enumerate() {
            for (number, error) in errors.iter().enumerate().filter(|(_, error)| **error != 0.0) {
                pairs(side, number).for_each(|at| gradient[at] += error);
            }
        }
        loss
    }
}
