//! Games of five in a row from random openings, as positions to learn from.

use std::sync::Arc;

use fastrand::Rng;

use crate::heuristic::alpha_beta::{AlphaBeta, PER_LOG_ODDS, SURE, WIN};
use crate::patterns::network::{Network, PAIRS, UNIT};
use crate::patterns::{PatternBoard, Threat};
use crate::rules::bits::Bits;
use crate::{Mark, Preset, Size, Unlimited, Variant};

/// A win counts this much less for each move until it, so the value also tells how far off a win is.
const DISCOUNT: f32 = 0.99;
/// The share of a target that comes from the rest of the game, and not from the search: TD(λ).
const LAMBDA: f32 = 0.6;
const MAX_PLIES: usize = 90;

/// A move, as the network sees it.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub combinations: [u16; 2],
    pub offsets: [u8; 2],
}

pub(super) struct Sample {
    pub mover: Mark,
    /// How often the mover and the waiter have each pair of shapes.
    pub pairs: [[u16; PAIRS]; 2],
    /// The mover's chance to win, with a draw as a half.
    pub target: f32,
    /// The plausible moves, with the search's choice first. There are none where all moves lose.
    pub choices: Box<[Choice]>,
}

/// One move of a game.
struct Step {
    sample: Option<Sample>,
    /// The search's opinion, from -1 to 1 for the mover.
    outlook: f32,
    /// Whether the move played was the search's choice.
    followed: bool,
}

pub(super) fn game(variant: Variant, network: &Arc<Network>, nodes: u64, random: &mut Rng) -> Vec<Sample> {
    // Tournaments play the other rules on 15x15 alone.
    let side = if variant == Variant::Freestyle { [11, 15, 15, 15, 20][random.usize(..5)] } else { 15 };
    let rules = Size::new(side, side).and_then(|size| Preset::Of(variant).rules(size, None)).expect("five fit");
    let mut search = AlphaBeta::new(PatternBoard::new(rules, Arc::clone(network)), 14);
    let (mut mover, centre) = (Mark::X, [(); 2].map(|()| random.usize(3..side - 3)));
    for _ in 0..random.usize(2..=7) {
        let [x, y] = centre.map(|middle| middle + random.usize(..7) - 3);
        if search.board.empty().has(y * side + x) {
            search.board.play(y * side + x, mover);
            mover = mover.other();
        }
    }
    let mut steps = Vec::new();
    while steps.len() < MAX_PLIES {
        if search.board.count(mover, Threat::Five) > 0 || search.board.four_chain(mover).is_some() {
            steps.push(Step { sample: None, outlook: DISCOUNT.powi(4), followed: true });
            break;
        }
        let (step, cell) = think(&mut search, mover, network, nodes, random);
        search.board.play(cell, mover);
        steps.push(step);
        mover = mover.other();
    }
    with_targets(steps)
}

fn think(search: &mut AlphaBeta, mover: Mark, network: &Network, nodes: u64, random: &mut Rng) -> (Step, usize) {
    let is_forced = search.board.count(mover.other(), Threat::Five) > 0;
    search.start(mover, |_| 0);
    search.deepen(nodes, &Unlimited);
    let (score, best) = (search.score(), search.ranked().next().expect("the board is not full"));
    let outlook = if score.abs() >= SURE {
        score.signum() as f32 * DISCOUNT.powi(WIN - score.abs())
    } else {
        (score as f32 / PER_LOG_ODDS / 2.0).tanh() * DISCOUNT * DISCOUNT
    };
    let sample = (!is_forced).then(|| sample(search, mover, network));
    // Searches meet many poor moves, so the games need some too.
    let cell = if !is_forced && random.u8(..8) == 0 {
        let (mut moves, margin) = (Vec::new(), (random.f32() * 7.0 * UNIT) as i32);
        search.board.rank(mover, search.board.allowed(mover, search.board.plausible_moves(mover)), margin, &mut moves);
        random.choice(moves).map_or(best, |scored| scored.cell.into())
    } else {
        best
    };
    (Step { sample, outlook, followed: cell == best }, cell)
}

fn sample(search: &AlphaBeta, mover: Mark, network: &Network) -> Sample {
    let (board, mut pairs) = (&search.board, [[0; PAIRS]; 2]);
    for cell in board.empty().indices() {
        for (counts, number) in pairs.iter_mut().zip(board.combinations(cell, mover)) {
            network.combination(number).pairs().into_iter().for_each(|pair| counts[pair] += 1);
        }
    }
    let offsets = board.offsets();
    let choice =
        |cell| Choice { combinations: board.combinations(cell, mover), offsets: offsets(cell).map(|at| at as u8) };
    Sample {
        mover,
        pairs,
        target: 0.5,
        choices: search.ranked().filter(|_| search.score() > -SURE).map(choice).collect(),
    }
}

fn with_targets(steps: Vec<Step>) -> Vec<Sample> {
    let (mut samples, mut later) = (Vec::new(), None);
    for Step { sample, outlook, followed } in steps.into_iter().rev() {
        let outlook = match later.filter(|_| followed) {
            Some(later) => (1.0 - LAMBDA) * outlook - LAMBDA * DISCOUNT * later,
            None => outlook,
        };
        later = Some::<f32>(outlook);
        samples.extend(sample.map(|sample| Sample { target: 0.5 + outlook / 2.0, ..sample }));
    }
    samples
}
