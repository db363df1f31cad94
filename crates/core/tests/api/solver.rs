use noughts_core::{Mark, Position, Rules, Solver};

use crate::naive::{Minimax, random_position, reachable, rules};

#[test]
fn scores_all_of_3x3() {
    let (mut solver, mut minimax) = (Solver::new(), Minimax::default());
    for first in [Mark::X, Mark::O] {
        let positions = reachable(Position::start(Rules::CLASSIC, first));
        assert_eq!(positions.len(), 5_478);
        for position in positions {
            assert_eq!(solver.score(&position).get(), minimax.score(&position), "{position}");
        }
    }
}

#[test]
fn scores_random_positions() {
    let (mut solver, mut random) = (Solver::new(), fastrand::Rng::with_seed(1));
    for _ in 0..20 {
        let position = random_position(&mut random, rules(5, 4, 4), 9);
        assert_eq!(solver.score(&position).get(), Minimax::default().score(&position), "{position}");
    }
}
