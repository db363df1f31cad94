//! Fits the network's weights to self-play. `examples/fit.rs` runs it. The same seeds give the same weights.

mod descent;
mod game;
mod gradient;
mod samples;

use descent::Learner;
use fastrand::Rng;
pub use game::Game;
use samples::Sample;

use crate::patterns::network::Network;
use crate::patterns::{PatternBoard, weights};
use crate::{Mark, Variant};

/// One game in this many is kept from the learner, to measure it by.
const HELD_OUT: usize = 25;

/// Endless games of the present network against itself, at so many nodes a move.
pub fn play(variant: Variant, nodes: u64, seed: u64) -> impl Iterator<Item = Game> {
    let (network, mut random) = (Network::fitted(variant), Rng::with_seed(seed));
    std::iter::repeat_with(move || Game::play(variant, &network, nodes, &mut random))
}

/// The contents of a file in `patterns/weights`, and what they lose on the games that were held out.
pub struct Fitted {
    /// The weights.
    pub bytes: Vec<u8>,
    /// The cross-entropy of the value, less the least possible, and that of the moves. Renju has them for each turn.
    pub losses: Vec<[f32; 2]>,
}

/// Fits freestyle's weights from random ones, or renju's from freestyle's present ones.
pub fn learn(variant: Variant, games: &[Game], epochs: usize, seed: u64) -> Fitted {
    let (mut random, mut fitted) = (Rng::with_seed(seed), Fitted { bytes: Vec::new(), losses: Vec::new() });
    let board = |game: &Game| Some(PatternBoard::fitted(game::rules(variant, game.side)?));
    let samples: Vec<Vec<Sample>> =
        games.iter().filter_map(|game| Some(samples::of(game, &mut *board(game)?))).collect();
    let turns: &[&[Mark]] = if variant == Variant::Renju { &[&[Mark::X], &[Mark::O]] } else { &[&[Mark::X, Mark::O]] };
    for movers in turns {
        let [mut seen, held_out] = [false, true].map(|is_held_out| {
            let games = samples.iter().enumerate().filter(|(at, _)| at.is_multiple_of(HELD_OUT) == is_held_out);
            games.flat_map(|(_, game)| game).filter(|sample| movers.contains(&sample.mover)).collect::<Vec<_>>()
        });
        let mut learner = match variant {
            Variant::Renju => Learner::adapting(&weights::fitted(Variant::Freestyle)[0]),
            _ => Learner::random(&mut random),
        };
        learner.learn(&mut seen, epochs, &mut random);
        fitted.bytes.extend(learner.weights().into_iter().map(i8::cast_unsigned));
        fitted.losses.push(learner.losses(&held_out));
    }
    fitted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_fit_learns_and_repeats() {
        let text: Vec<String> = play(Variant::Freestyle, 50, 1).take(110).map(|game| game.to_string()).collect();
        let games: Vec<Game> = text.iter().map(|line| line.parse().unwrap()).collect();
        assert!(games.iter().map(Game::to_string).eq(text));
        let [untaught, again, taught] = [1, 1, 25].map(|epochs| learn(Variant::Freestyle, &games, epochs, 1));
        assert_eq!((taught.bytes.len(), &untaught.bytes), (weights::DETAILS.end, &again.bytes));
        assert!(
            (0..2).all(|loss| taught.losses[0][loss] < 0.9 * untaught.losses[0][loss]),
            "{:?}",
            [taught.losses, untaught.losses]
        );
    }
}
