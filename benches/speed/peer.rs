//! The `minimax` crate at its best: MTD(f), a 64 MiB table, bitboard rules and central moves first.

use std::time::{Duration, Instant};

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};
use noughts_core::{Mark, Outcome, Rules};

pub const LIMIT: Duration = Duration::from_secs(15);

struct Layout {
    /// Each row has a spare bit after it, so that shifted lines don't wrap.
    stride: usize,
    k: usize,
    cells: Vec<u8>,
}

#[derive(Clone, Copy)]
struct State {
    layout: &'static Layout,
    mover: u64,
    waiter: u64,
}

struct Mnk;

impl Game for Mnk {
    type S = State;
    type M = u8;

    fn generate_moves(state: &State, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            moves.extend(state.layout.cells.iter().filter(|&&cell| (state.mover | state.waiter) >> cell & 1 == 0));
        }
        winner
    }

    fn apply(state: &mut State, cell: u8) -> Option<State> {
        Some(State { mover: state.waiter, waiter: state.mover | 1 << cell, ..*state })
    }

    fn get_winner(state: &State) -> Option<Winner> {
        let Layout { stride, k, ref cells } = *state.layout;
        let has_line = |step: usize| (1..k).fold(state.waiter, |run, _| run & run >> step) != 0;
        if [1, stride - 1, stride, stride + 1].into_iter().any(has_line) {
            return Some(Winner::PlayerJustMoved);
        }
        ((state.mover | state.waiter).count_ones() as usize == cells.len()).then_some(Winner::Draw)
    }

    fn zobrist_hash(state: &State) -> u64 {
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mix(mix(mix(mix(state.mover + 1)) ^ state.waiter));
        hash ^ hash >> 32
    }
}

impl Evaluator for Mnk {
    type G = Self;

    fn evaluate(&self, _: &State) -> Evaluation {
        0
    }
}

/// The result of the empty board and the seconds taken, unless the limit came first.
pub fn solve(rules: Rules) -> Option<(Outcome, f64)> {
    let (size, stride) = (rules.size(), rules.size().width() + 1);
    let mut cells: Vec<_> = size.cells().collect();
    let off_centre = |at: usize, side: usize| (2 * at + 1).abs_diff(side).pow(2);
    cells.sort_by_key(|cell| off_centre(cell.column(), size.width()) + off_centre(cell.row(), size.height()));
    let cells = cells.iter().map(|cell| (cell.row() * stride + cell.column()) as u8).collect();
    let layout = Box::leak(Box::new(Layout { stride, k: rules.k(), cells }));

    let start = Instant::now();
    let mut search = IterativeSearch::new(Mnk, IterativeOptions::new().with_table_byte_size(64 << 20).with_mtdf());
    search.set_depth_or_timeout(size.area() as u8, LIMIT);
    search.choose_move(&State { layout, mover: 0, waiter: 0 });
    let outcome = if search.root_value() > 0 { Outcome::Win(Mark::X) } else { Outcome::Draw };
    (start.elapsed() < LIMIT).then(|| (outcome, start.elapsed().as_secs_f64()))
}
