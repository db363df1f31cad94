//! Predicts how large a proof each of the defender's replies needs (after Wu and others' proof cost network, 2022).
//!
//! It is a small graph network. Each cell starts from how it lies in its runs. In each round, every run sums up its
//! cells, and every cell hears from its runs and from the whole board. A prediction only orders the search.

use std::sync::LazyLock;

use multiversion::multiversion;

use super::graph::{Graph, Link, PLACES, ROLES};
use crate::rules::bits::Bits;

pub(super) const WIDTH: usize = 16;
pub(super) const ROUNDS: usize = 3;
/// The sum over the board is scaled down to the size of a few cells.
pub(super) const POOLING: f32 = 1.0 / 16.0;
/// The file holds each weight times this, as a little-endian `i16`.
pub(super) const SCALE: f32 = 1024.0;

pub(super) type Vector = [f32; WIDTH];
pub(super) type Cells = [Vector; u128::CAPACITY];

// The weights are rows of one table. First comes a row for each role and place. Then come the outputs,
pub(super) const FROM_CELL: usize = ROLES * PLACES;
pub(super) const FROM_BOARD: usize = FROM_CELL + 1;
pub(super) const OFFSET: usize = FROM_BOARD + 1;
pub(super) const FIRST_ROUND: usize = OFFSET + 1;
// and then each round. It has two gates for each role, and three matrices, of which two end in a row of biases.
pub(super) const INTO_RUN: usize = 0;
pub(super) const OUT_OF_RUN: usize = INTO_RUN + ROLES;
pub(super) const RUN: usize = OUT_OF_RUN + ROLES;
pub(super) const BOARD: usize = RUN + WIDTH + 1;
pub(super) const CELL: usize = BOARD + WIDTH + 1;
pub(super) const ROUND_ROWS: usize = CELL + WIDTH;
pub(super) const ROWS: usize = FIRST_ROUND + ROUNDS * ROUND_ROWS;

pub(super) static FITTED: LazyLock<Vec<Vector>> = LazyLock::new(|| {
    let weights = include_bytes!("weights.bin").as_chunks::<2>().0;
    let row = |row: &[[u8; 2]; WIDTH]| row.map(|weight| f32::from(i16::from_le_bytes(weight)) / SCALE);
    weights.as_chunks().0.iter().map(row).collect()
});

/// All that the network worked out for one graph.
pub(super) struct Activations {
    /// At the start, and after each round.
    pub cells: Vec<Cells>,
    pub board: [Vector; ROUNDS + 1],
    /// In each round, what each run heard and what it said.
    pub runs: [Vec<[Vector; 2]>; ROUNDS],
}

impl Activations {
    pub fn new() -> Self {
        let cells = vec![[[0.0; WIDTH]; u128::CAPACITY]; ROUNDS + 1];
        Self { cells, board: [[0.0; WIDTH]; ROUNDS + 1], runs: Default::default() }
    }

    /// The cost of a reply, for each cell.
    #[inline(always)]
    pub fn costs(&self, weights: &[Vector]) -> impl Fn(usize) -> f32 {
        let shared = dot(weights[FROM_BOARD], self.board[ROUNDS]) + weights[OFFSET][0];
        move |cell| shared + dot(weights[FROM_CELL], self.cells[ROUNDS][cell])
    }
}

impl Link {
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.cell) % u128::CAPACITY
    }

    #[inline(always)]
    pub fn first_row(self) -> usize {
        usize::from(self.role) * PLACES + usize::from(self.place)
    }

    #[inline(always)]
    pub fn gate(self, gates: usize) -> usize {
        gates + usize::from(self.role)
    }
}

/// `sum + one * other` in each lane. Vectors go by value, which lets the compiler use its widest instructions.
#[inline(always)]
pub(super) fn plus_product(mut sum: Vector, one: Vector, other: Vector) -> Vector {
    for lane in 0..WIDTH {
        sum[lane] += one[lane] * other[lane];
    }
    sum
}

#[inline(always)]
pub(super) fn plus(sum: Vector, vector: Vector, times: f32) -> Vector {
    plus_product(sum, vector, [times; WIDTH])
}

/// The lanes of a vector in which `signs` is positive.
#[inline(always)]
pub(super) fn where_positive(mut vector: Vector, signs: Vector) -> Vector {
    for lane in 0..WIDTH {
        vector[lane] = if signs[lane] > 0.0 { vector[lane] } else { 0.0 };
    }
    vector
}

#[inline(always)]
pub(super) fn dot(one: Vector, other: Vector) -> f32 {
    let mut sums = [0.0; 4];
    for lane in 0..WIDTH {
        sums[lane % 4] += one[lane] * other[lane];
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// Two sums run side by side, so that neither waits for the other.
#[inline(always)]
fn plus_image(sum: Vector, matrix: &[Vector], vector: &Vector) -> Vector {
    let (matrix, mut sums) = (&matrix[..WIDTH], [sum, [0.0; WIDTH]]);
    for row in 0..WIDTH / 2 {
        sums =
            [plus(sums[0], matrix[2 * row], vector[2 * row]), plus(sums[1], matrix[2 * row + 1], vector[2 * row + 1])];
    }
    plus(sums[0], sums[1], 1.0)
}

/// Clears the negative lanes of each cell, and returns the board's sum.
#[inline(always)]
fn rectify(cells: &mut Cells, present: u128) -> Vector {
    let mut board = [0.0; WIDTH];
    for cell in present.indices() {
        cells[cell] = where_positive(cells[cell], cells[cell]);
        board = plus(board, cells[cell], POOLING);
    }
    board
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn evaluate(weights: &[Vector], graph: &Graph, state: &mut Activations) {
    let first = &mut state.cells[0];
    graph.cells.indices().for_each(|cell| first[cell] = [0.0; WIDTH]);
    for link in &graph.links {
        first[link.index()] = plus(first[link.index()], weights[link.first_row()], 1.0);
    }
    state.board[0] = rectify(first, graph.cells);
    for (round, weights) in weights[FIRST_ROUND..ROWS].chunks_exact(ROUND_ROWS).enumerate() {
        let [cells, next, ..] = &mut state.cells[round..] else { unreachable!("there is a layer after each round") };
        let from_board = plus_image(weights[BOARD + WIDTH], &weights[BOARD..], &state.board[round]);
        for cell in graph.cells.indices() {
            next[cell] = plus_image(from_board, &weights[CELL..], &cells[cell]);
        }
        let runs = &mut state.runs[round];
        runs.clear();
        for run in graph.runs() {
            let mut heard = [0.0; WIDTH];
            for link in run {
                heard = plus_product(heard, weights[link.gate(INTO_RUN)], cells[link.index()]);
            }
            runs.push([heard; 2]);
        }
        for [heard, said] in runs.iter_mut() {
            let sum = plus_image(weights[RUN + WIDTH], &weights[RUN..], heard);
            *said = where_positive(sum, sum);
        }
        for (run, &[_, said]) in graph.runs().zip(runs.iter()) {
            for link in run {
                next[link.index()] = plus_product(next[link.index()], weights[link.gate(OUT_OF_RUN)], said);
            }
        }
        state.board[round + 1] = rectify(next, graph.cells);
    }
}
