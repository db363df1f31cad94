//! One suite that runs over every variant.

mod datasets;
mod forgeries;
mod opinions;
mod proofs;
pub mod referee;
mod renju;
mod rules;
mod search;
mod strategies;
mod tables;
mod tutor;
mod zones;

use fastrand::Rng;
use noughts_core::{Mark, Position, Preset, Rules, Variant};

/// Boards that reach every word size. The match makes a new variant join the suite.
fn shapes(variant: Variant) -> &'static [(&'static str, usize)] {
    match variant {
        Variant::Freestyle => &[("3x3", 3), ("4x4", 3), ("5x4", 4), ("7x2", 3), ("9x8", 5), ("12x11", 5)],
        Variant::Gravity => &[("3x3", 2), ("4x4", 3), ("5x4", 4), ("7x6", 4), ("3x9", 3), ("9x8", 5), ("12x11", 5)],
        Variant::Exact => &[("4x2", 2), ("5x3", 3), ("6x4", 3), ("7x5", 4), ("9x8", 5), ("12x11", 5)],
        Variant::Renju => &[("6x6", 5), ("7x7", 5), ("11x3", 5), ("9x8", 5), ("12x11", 5)],
    }
}

pub fn rules(variant: Variant, size: &str, k: usize) -> Rules {
    Preset::Of(variant).rules(size.parse().unwrap(), Some(k)).unwrap()
}

pub fn every_game() -> impl Iterator<Item = Rules> {
    Variant::ALL.into_iter().flat_map(|variant| shapes(variant).iter().map(move |&(size, k)| rules(variant, size, k)))
}

/// The positions of a random game. Most moves keep it going, so that boards fill up with near misses.
pub fn random_game(random: &mut Rng, rules: Rules) -> Vec<Position> {
    let mut game = vec![Position::start(rules, if random.u8(..4) > 0 { Mark::X } else { Mark::O })];
    while let Some(position) = game.last().filter(|position| position.outcome().is_none()) {
        let mut moves: Vec<_> = position.moves().collect();
        random.shuffle(&mut moves);
        let mut nexts = moves.iter().map(|&cell| position.play(cell).unwrap());
        let first = nexts.clone().next().unwrap();
        game.push(nexts.find(|next| next.outcome().is_none() && random.u8(..64) > 0).unwrap_or(first));
    }
    game
}

pub fn recorded(file: &str) -> impl Iterator<Item = Vec<&str>> {
    file.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(' ').collect())
}
