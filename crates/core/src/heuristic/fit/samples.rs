//! Games as positions to learn from.

use super::game::{Game, Move};
use crate::Mark;
use crate::heuristic::alpha_beta::{PER_LOG_ODDS, SURE, WIN};
use crate::patterns::{PatternBoard, Threat};
use crate::rules::bits::Bits;

/// A win counts this much less for each move until it, so the value also tells how far off a win is.
const DISCOUNT: f32 = 0.99;
/// The share of a target that comes from the rest of the game, and not from the search: TD(λ).
const LAMBDA: f32 = 0.7;

/// An empty cell in line with a mark, as the network sees it.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// The mover's, and then the waiter's.
    pub outlines: [[u8; 4]; 2],
    pub offsets: [u8; 2],
}

pub(super) struct Sample {
    pub mover: Mark,
    /// The plausible moves come first, and the search's choice before them all.
    pub cells: Box<[Prospect]>,
    /// How many moves are plausible, or 0 where the choice teaches nothing.
    pub choices: usize,
    /// The mover's expected points.
    pub target: f32,
}

/// For each move of a game, how it looks for the mover in hindsight, from -1 to 1.
fn outlooks(game: &Game) -> Vec<f32> {
    let (mut later, mut outlooks) = (game.is_decided.then(|| DISCOUNT.powi(4)), Vec::new());
    for &Move { cell, best, score } in game.moves.iter().rev() {
        let searched = if score.abs() >= SURE {
            score.signum() as f32 * DISCOUNT.powi(WIN - score.abs())
        } else {
            (score as f32 / PER_LOG_ODDS / 2.0).tanh() * DISCOUNT * DISCOUNT
        };
        let followed = later.filter(|_| cell == best && score.abs() < SURE);
        later = Some(followed.map_or(searched, |later| (1.0 - LAMBDA) * searched - LAMBDA * DISCOUNT * later));
        outlooks.extend(later);
    }
    outlooks.reverse();
    outlooks
}

/// Plays a game over on an empty board.
pub(super) fn of(game: &Game, board: &mut PatternBoard) -> Vec<Sample> {
    let (mut mover, mut samples) = (game.open(board), Vec::new());
    for (step, outlook) in game.moves.iter().zip(outlooks(game)) {
        // No search asks the network about a forced block.
        if board.count(mover.other(), Threat::Five) == 0 {
            let active = board.cells(mover, Threat::Two) | board.cells(mover.other(), Threat::Two);
            let plausible = board.allowed(mover, board.plausible_moves(mover)) & active;
            let mut cells: Vec<usize> = active.indices().collect();
            cells.sort_by_key(|&cell| (cell != step.best, !plausible.has(cell)));
            let prospect = |cell| Prospect { outlines: board.outlines(cell, mover), offsets: board.offsets(cell) };
            let choices = if plausible.has(step.best) && step.score > -SURE { plausible.count() as usize } else { 0 };
            samples.push(Sample {
                mover,
                cells: cells.into_iter().map(prospect).collect(),
                choices,
                target: 0.5 + outlook / 2.0,
            });
        }
        board.play(step.cell, mover);
        mover = mover.other();
    }
    samples
}
