//! The perfect opponent's slowest reply, with its reason, in seeded games on both sides.

use std::hint::black_box;
use std::time::{Duration, Instant};

use noughts_core::{Basis, Level, Mark, Opponent, Outcome, Position, Rules, Solver, Unlimited};

const GAMES: u64 = 100;

pub fn run() {
    for (size, k) in [("3x3", 3), ("4x4", 4), ("5x5", 4), ("6x6", 4)] {
        let start = Position::start(Rules::new(size.parse().unwrap(), k).unwrap(), Mark::X);
        let mut times: Vec<Duration> = (0..GAMES).flat_map(|seed| game(start, seed)).collect();
        times.sort();
        let (middle, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{size} k{k}  {:4} replies, median {middle:.2?}, slowest {slowest:.2?}", times.len());
    }
}

/// The other side moves at random in half of the games, and at the hard level in the rest.
fn game(mut position: Position, seed: u64) -> Vec<Duration> {
    let side = if seed.is_multiple_of(2) { Mark::X } else { Mark::O };
    let (mut solver, mut referee) = (Solver::new(), Solver::new());
    let (mut random, mut times) = (fastrand::Rng::with_seed(seed), Vec::new());
    let can_hold = referee.score(&position).seen_by(side) >= 0;
    while let Some(mover) = position.to_move() {
        let cell = if mover == side {
            let start = Instant::now();
            let reply = Opponent::new(Level::Perfect, seed).reply(&mut solver, &position, &Unlimited).unwrap();
            black_box(reply.lesson().to_string());
            times.push(start.elapsed());
            assert_eq!(reply.basis(), Basis::Proof);
            assert_eq!(referee.is_best(&position, reply.cell(), &Unlimited), Some(true), "{position}");
            reply.cell()
        } else if seed % 4 < 2 {
            random.choice(position.moves().collect::<Vec<_>>()).unwrap()
        } else {
            Opponent::new(Level::Hard, seed).reply(&mut referee, &position, &Unlimited).unwrap().cell()
        };
        position = position.play(cell).unwrap();
    }
    assert!(!can_hold || position.outcome() != Some(Outcome::Win(side.other())));
    times
}
