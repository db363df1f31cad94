//! The network in real numbers: its losses on a batch of samples, and their gradient.

use std::array::from_fn;

use multiversion::multiversion;

use super::samples::Sample;
use crate::patterns::kernels::{MAX_FEATURE, layer};
use crate::patterns::network::{OFFSETS, UNITS, WIDTH, dot, relu, squash};
use crate::patterns::outline::OUTLINES;
use crate::patterns::weights::{
    HIDDEN, HIDDEN_BIAS, MOVE_OFFSETS, OFFSET_GAIN, ONE, OUTPUT, TASTE, TASTE_BIAS, vector_parts,
};

/// How much the loss of the moves counts beside that of the value.
const MOVE_SHARE: f32 = 0.1;
const MAX_ACTIVE: f32 = MAX_FEATURE as f32 / ONE;

type Vector = [f32; WIDTH];

/// Each outline's vector as the mover's and as the waiter's, or the gradients of those.
#[repr(align(64))]
struct Vectors([[Vector; 2]; 256]);

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    for at in 0..N {
        sum[at] += factor * row[at];
    }
}

#[inline(always)]
fn rows<const N: usize>(weights: &[f32], start: usize) -> &[[f32; N]] {
    weights[start..].as_chunks().0
}

#[inline(always)]
fn rows_mut<const N: usize>(weights: &mut [f32], start: usize) -> &mut [[f32; N]] {
    weights[start..].as_chunks_mut().0
}

/// Returns the total losses of the value and of the moves, and adds their gradient. Both are cross-entropies, and
/// the value's is less the least possible.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn losses(weights: &[f32], samples: &[&Sample], gradient: &mut [f32]) -> [f32; 2] {
    let parts =
        || (0..2 * OUTLINES).flat_map(|at| vector_parts(at / 2, at % 2).map(move |start| (at / 2, at % 2, start)));
    let [mut vectors, mut errors] = [(); 2].map(|()| Box::new(Vectors([[[0.0; WIDTH]; 2]; 256])));
    for (outline, role, start) in parts() {
        add_scaled(&mut vectors.0[outline][role], &rows(weights, start)[0], 1.0);
    }
    let (mut pass, mut total) = (Pass { weights, gradient, features: Vec::new(), move_errors: Vec::new() }, [0.0; 2]);
    for sample in samples {
        add_scaled(&mut total, &pass.through(sample, &vectors, &mut errors), 1.0);
    }
    for (outline, role, start) in parts() {
        add_scaled(&mut rows_mut(gradient, start)[0], &errors.0[outline][role], 1.0);
    }
    total
}

struct Pass<'a> {
    weights: &'a [f32],
    gradient: &'a mut [f32],
    /// Of each cell, after the ReLU.
    features: Vec<Vector>,
    /// The slope of the loss by the score of each move.
    move_errors: Vec<f32>,
}

impl Pass<'_> {
    #[inline(always)]
    fn through(&mut self, sample: &Sample, vectors: &Vectors, vector_errors: &mut Vectors) -> [f32; 2] {
        let (weights, mut pool) = (self.weights, [0.0; WIDTH]);
        self.features.clear();
        for cell in &sample.cells {
            let mut features = [0.0; WIDTH];
            for role in 0..2 {
                for outline in cell.outlines[role] {
                    add_scaled(&mut features, &vectors.0[usize::from(outline)][role], 1.0);
                }
            }
            for feature in &mut features {
                *feature = if *feature < MAX_ACTIVE { relu(*feature) } else { MAX_ACTIVE };
            }
            add_scaled(&mut pool, &features, 1.0);
            self.features.push(features);
        }
        let inputs = pool.map(squash);
        let units: [f32; UNITS] =
            layer(&inputs, rows(weights, HIDDEN.start), &rows(weights, HIDDEN_BIAS.start)[0]).map(relu);
        let (output, tastes) = (&rows(weights, OUTPUT.start)[0], rows(weights, TASTE.start));
        let chance = (1.0 + (-dot(&units, output)).exp()).recip().clamp(1e-6, 1.0 - 1e-6);
        let taste = layer(&units, tastes, &rows(weights, TASTE_BIAS.start)[0]);
        let (move_loss, taste_errors) = self.choose(sample, &taste);

        let error = chance - sample.target;
        add_scaled(&mut rows_mut(self.gradient, OUTPUT.start)[0], &units, error);
        let unit_errors: [f32; UNITS] =
            from_fn(|at| if units[at] > 0.0 { error * output[at] + dot(&taste_errors, &tastes[at]) } else { 0.0 });
        self.blame([TASTE.start, TASTE_BIAS.start], &units, &taste_errors);
        self.blame([HIDDEN.start, HIDDEN_BIAS.start], &inputs, &unit_errors);
        let pool_errors: Vector =
            from_fn(|at| dot(&unit_errors, &rows(weights, HIDDEN.start)[at]) * 0.5 / (inputs[at] + 1.0));
        for (at, (cell, features)) in sample.cells.iter().zip(&self.features).enumerate() {
            let mut errors = pool_errors;
            add_scaled(&mut errors, &taste, self.move_errors.get(at).copied().unwrap_or(0.0));
            for at in 0..WIDTH {
                errors[at] = if (features[at] > 0.0) & (features[at] < MAX_ACTIVE) { errors[at] } else { 0.0 };
            }
            for role in 0..2 {
                for outline in cell.outlines[role] {
                    add_scaled(&mut vector_errors.0[usize::from(outline)][role], &errors, 1.0);
                }
            }
        }
        let surprise = |truth: f32, guess: f32| truth * (truth.max(1e-6) / guess).ln();
        [surprise(sample.target, chance) + surprise(1.0 - sample.target, 1.0 - chance), move_loss]
    }

    /// Adds the gradient of a layer's rows and of its bias.
    #[inline(always)]
    fn blame<const O: usize>(&mut self, [start, bias]: [usize; 2], inputs: &[f32], errors: &[f32; O]) {
        for (row, &input) in rows_mut(self.gradient, start).iter_mut().zip(inputs) {
            add_scaled(row, errors, input);
        }
        add_scaled(&mut rows_mut(self.gradient, bias)[0], errors, 1.0);
    }

    /// The loss of the moves under a softmax, and its slope by the taste.
    #[inline(always)]
    fn choose(&mut self, sample: &Sample, taste: &Vector) -> (f32, Vector) {
        let (cells, mut taste_errors) = (&sample.cells[..sample.choices], [0.0; WIDTH]);
        let offsets = |at: usize| {
            [0, 1].map(|recent| MOVE_OFFSETS.start + recent * OFFSETS + usize::from(cells[at].offsets[recent]))
        };
        self.move_errors.clear();
        for at in 0..cells.len() {
            let [last, earlier] = offsets(at).map(|offset| self.weights[offset]);
            self.move_errors.push(dot(&self.features[at], taste) + OFFSET_GAIN * (last + earlier));
        }
        let top = self.move_errors.iter().copied().fold(0.0, f32::max);
        self.move_errors.iter_mut().for_each(|score| *score = (*score - top).max(-20.0).exp());
        // One more choice stands for the cells in line with no mark, which score about 0.
        let total = self.move_errors.iter().sum::<f32>() + (-top).exp();
        let loss = self.move_errors.first().map_or(0.0, |odds| (total / odds).ln());
        for (at, error) in self.move_errors.iter_mut().enumerate() {
            *error = MOVE_SHARE * (*error / total - f32::from(at == 0));
            add_scaled(&mut taste_errors, &self.features[at], *error);
            offsets(at).into_iter().for_each(|offset| self.gradient[offset] += OFFSET_GAIN * *error);
        }
        (loss, taste_errors)
    }
}
