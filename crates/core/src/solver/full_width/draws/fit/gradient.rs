//! Backpropagation through the network, and Kingma and Ba's Adam.

use multiversion::multiversion;

use super::super::network::{
    self, Activations, BOARD, CELL, Cells, FIRST_ROUND, FROM_BOARD, FROM_CELL, INTO_RUN, OFFSET, OUT_OF_RUN, POOLING,
    ROUND_ROWS, ROUNDS, ROWS, RUN, Vector, WIDTH, dot, plus, plus_product, where_positive,
};
use super::walk::Sample;
use crate::rules::bits::Bits;

const ZERO: Vector = [0.0; WIDTH];

/// The slope of the loss at each labelled reply.
///
/// The order of the good replies matters most. So the error that all share counts apart from the rest, a reply far
/// worse than the best need only look so, and large errors are capped as in Huber's loss.
fn errors(sample: &Sample, predicted: impl Fn(usize) -> f32) -> Vec<(usize, f32)> {
    let least = sample.least_cost();
    let weigh = |&(cell, cost): &(usize, f32)| {
        (cell, predicted(cell) - cost, 1.0 / (1.0 + 0.5 * (cost.min(predicted(cell)) - least).max(0.0).powi(2)))
    };
    let replies: Vec<_> = sample.costs.iter().map(weigh).collect();
    let total: f32 = replies.iter().map(|&(_, _, weight)| weight).sum();
    let mean = |of: &dyn Fn(f32) -> f32| replies.iter().map(|&(_, error, weight)| of(error) * weight / total).sum();
    let shared: f32 = mean(&|error| error);
    let own = |error: f32| (error - shared).clamp(-1.0, 1.0);
    let for_all = 0.7 * shared.clamp(-1.5, 1.5) / total - mean(&own);
    replies.iter().map(|&(cell, error, weight)| (cell, weight * (own(error) + for_all))).collect()
}

/// Takes the slope at a matrix's output back to its weights, and returns the slope at its input.
#[inline(always)]
fn through_matrix(matrix: &[Vector], slopes: &mut [Vector], input: &Vector, at_output: Vector) -> Vector {
    let mut at_input = ZERO;
    for row in 0..WIDTH {
        slopes[row] = plus(slopes[row], at_output, input[row]);
        at_input[row] = dot(matrix[row], at_output);
    }
    at_input
}

/// Adds the slopes of one sample's loss.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn add(slopes: &mut [Vector], weights: &[Vector], sample: &Sample, state: &mut Activations) {
    let graph = &sample.graph;
    network::evaluate(weights, graph, state);
    let (mut at_cells, mut at_board): (Cells, _) = ([ZERO; u128::CAPACITY], ZERO);
    for (cell, error) in errors(sample, state.costs(weights)) {
        at_cells[cell] = plus(ZERO, weights[FROM_CELL], error);
        at_board = plus(at_board, weights[FROM_BOARD], error);
        slopes[FROM_CELL] = plus(slopes[FROM_CELL], state.cells[ROUNDS][cell], error);
        slopes[FROM_BOARD] = plus(slopes[FROM_BOARD], state.board[ROUNDS], error);
        slopes[OFFSET][0] += error;
    }
    for layer in (0..=ROUNDS).rev() {
        for cell in graph.cells.indices() {
            at_cells[cell] = where_positive(plus(at_cells[cell], at_board, POOLING), state.cells[layer][cell]);
        }
        let Some(round) = layer.checked_sub(1) else { break };
        let start = FIRST_ROUND + round * ROUND_ROWS;
        let (weights, slopes, cells) = (&weights[start..], &mut slopes[start..], &state.cells[round]);
        let (mut earlier, mut at_all) = ([ZERO; u128::CAPACITY], ZERO);
        for cell in graph.cells.indices() {
            earlier[cell] = through_matrix(&weights[CELL..], &mut slopes[CELL..], &cells[cell], at_cells[cell]);
            at_all = plus(at_all, at_cells[cell], 1.0);
        }
        slopes[BOARD + WIDTH] = plus(slopes[BOARD + WIDTH], at_all, 1.0);
        at_board = through_matrix(&weights[BOARD..], &mut slopes[BOARD..], &state.board[round], at_all);
        for (run, &[heard, said]) in graph.runs().zip(&state.runs[round]) {
            let mut at_said = ZERO;
            for link in run {
                let (gate, at_cell) = (link.gate(OUT_OF_RUN), at_cells[link.index()]);
                at_said = plus_product(at_said, weights[gate], at_cell);
                slopes[gate] = plus_product(slopes[gate], said, at_cell);
            }
            at_said = where_positive(at_said, said);
            slopes[RUN + WIDTH] = plus(slopes[RUN + WIDTH], at_said, 1.0);
            let at_heard = through_matrix(&weights[RUN..], &mut slopes[RUN..], &heard, at_said);
            for link in run {
                let (gate, cell) = (link.gate(INTO_RUN), link.index());
                earlier[cell] = plus_product(earlier[cell], weights[gate], at_heard);
                slopes[gate] = plus_product(slopes[gate], cells[cell], at_heard);
            }
        }
        at_cells = earlier;
    }
    for link in &graph.links {
        slopes[link.first_row()] = plus(slopes[link.first_row()], at_cells[link.index()], 1.0);
    }
}

pub(super) struct Adam {
    /// For each weight, the running means of its slope and of the slope's square.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    const KEPT: [f32; 2] = [0.9, 0.995];
    const WARM_UP_STEPS: f32 = 200.0;

    pub fn new() -> Self {
        Self { moments: vec![[0.0; 2]; ROWS * WIDTH], steps: 0 }
    }

    pub fn step(&mut self, weights: &mut [Vector], slopes: &[Vector], rate: f32) {
        self.steps += 1;
        let [first, second] = Self::KEPT.map(|kept| 1.0 - kept.powi(self.steps));
        let rate = rate * second.sqrt() / first * (self.steps as f32 / Self::WARM_UP_STEPS).min(1.0);
        let all = weights.as_flattened_mut().iter_mut().zip(slopes.as_flattened()).zip(&mut self.moments);
        for ((weight, slope), [mean, square]) in all {
            // The nudge keeps the means of unused weights out of the slow subnormal numbers.
            let slope = slope + 1e-9;
            *mean += (1.0 - Self::KEPT[0]) * (slope - *mean);
            *square += (1.0 - Self::KEPT[1]) * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-3);
        }
    }
}
