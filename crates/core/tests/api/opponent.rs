use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};

use noughts_core::{Basis, Cell, Level, Mark, Opponent, Outcome, Position, Rules, Solver, Unlimited};

use crate::naive::{Minimax, random_position, reachable, rules};

const START: Position = Position::start(Rules::CLASSIC, Mark::X);

/// Plays every line against an opponent.
struct Walk {
    opponent: Opponent,
    side: Mark,
    solver: Solver,
    known: HashMap<Position, [f64; 2]>,
}

impl Walk {
    /// The opponent's chances of winning and of losing against random play.
    fn chances(level: Level, seed: u64, side: Mark, solver: &Solver) -> [f64; 2] {
        Self { opponent: Opponent::new(level, seed), side, solver: solver.clone(), known: HashMap::new() }.from(START)
    }

    fn from(&mut self, position: Position) -> [f64; 2] {
        if let Some(outcome) = position.outcome() {
            return [self.side, self.side.other()].map(|winner| f64::from(outcome == Outcome::Win(winner)));
        }
        if let Some(&chances) = self.known.get(&position) {
            return chances;
        }
        let moves: Vec<Cell> = match position.to_move() == Some(self.side) {
            true => vec![self.opponent.reply(&mut self.solver, &position, &Unlimited).unwrap().cell()],
            false => position.moves().collect(),
        };
        let all: Vec<_> = moves.iter().map(|&cell| self.from(position.play(cell).unwrap())).collect();
        let chances = [0, 1].map(|end| all.iter().map(|chances| chances[end]).sum::<f64>() / all.len() as f64);
        *self.known.entry(position).or_insert(chances)
    }
}

fn assert_best(position: &Position, seed: u64, solver: &mut Solver, minimax: &mut Minimax) {
    let reply = Opponent::new(Level::Perfect, seed).reply(solver, position, &Unlimited).unwrap();
    let score = minimax.score(position);
    assert_eq!(minimax.score(&position.play(reply.cell()).unwrap()), score, "{} on {position}", reply.cell());
    assert_eq!((reply.basis(), reply.lesson().after().score().map(|it| it.get())), (Basis::Proof, Some(score)));
}

#[test]
fn perfect_is_best_in_every_3x3_position() {
    let (mut solver, mut minimax) = (Solver::new(), Minimax::default());
    for (seed, first) in [(0, Mark::X), (1, Mark::O)] {
        let open = reachable(Position::start(Rules::CLASSIC, first)).into_iter().filter(|it| it.outcome().is_none());
        assert_eq!(open.inspect(|position| assert_best(position, seed, &mut solver, &mut minimax)).count(), 4_520);
    }
}

#[test]
fn perfect_is_best_on_other_boards() {
    let mut random = fastrand::Rng::with_seed(2);
    for (width, height, k, empty) in [(2, 2, 1, 4), (4, 3, 3, 10), (4, 4, 4, 10), (6, 2, 3, 10), (9, 8, 5, 8)] {
        for seed in 0..8 {
            let position = random_position(&mut random, rules(width, height, k), empty);
            assert_best(&position, seed, &mut Solver::new(), &mut Minimax::default());
        }
    }
}

#[test]
fn perfect_never_loses_and_wins_all_that_traps_can() {
    let solver = Solver::new();
    for seed in 0..4 {
        for (side, most) in [(Mark::X, 191.0 / 192.0), (Mark::O, 866.0 / 945.0)] {
            let [wins, losses] = Walk::chances(Level::Perfect, seed, side, &solver);
            assert!((wins - most).abs() < 1e-12 && losses == 0.0, "seed {seed} as {side}: {wins}, {losses}");
        }
    }
}

#[test]
fn each_weaker_level_can_be_beaten_and_the_weakest_most() {
    let solver = Solver::new();
    let losses = [Level::Easy, Level::Medium, Level::Hard].map(|level| {
        let by_seed = (0..50).flat_map(|seed| [Mark::X, Mark::O].map(|side| (seed, side)));
        let by_seed = by_seed.map(|(seed, side)| (seed, side, Walk::chances(level, seed, side, &solver)[1]));
        by_seed
            .inspect(|(seed, side, losses)| assert!(*losses > 0.0, "{level} as {side}, seed {seed}"))
            .map(|it| it.2)
            .sum()
    });
    assert!(losses.is_sorted_by(|weaker: &f64, stronger| weaker > stronger), "{losses:?}");
}

#[test]
fn the_seed_varies_ties() {
    let opening = |seed| Opponent::new(Level::Perfect, seed).reply(&mut Solver::new(), &START, &Unlimited).unwrap();
    let openings: BTreeSet<String> = (0..24).map(|seed| opening(seed).cell().to_string()).collect();
    assert_eq!(Vec::from_iter(openings), ["a1", "a3", "c1", "c3"]);
}

#[test]
fn a_move_does_not_depend_on_what_the_solver_remembers() {
    let (mut random, mut used) = (fastrand::Rng::with_seed(3), Solver::new());
    for seed in 0..20 {
        let position = random_position(&mut random, rules(4, 4, 3 + seed as usize % 2), 12);
        for &level in Level::ALL {
            let opponent = Opponent::new(level, seed);
            let fresh = opponent.reply(&mut Solver::new(), &position, &Unlimited);
            assert_eq!(opponent.reply(&mut used, &position, &Unlimited), fresh, "{level} on {position}");
        }
    }
}

#[test]
fn with_no_time_it_still_wins_blocks_and_stops_an_open_three() {
    for (moves, answers) in
        [("a1 a9 b1 b9 c1 c9 d1 d9", "e1"), ("a1 a9 c5 b9 i1 c9 i3 d9", "e9"), ("a1 d5 i1 e5 a9 f5", "c5 g5")]
    {
        let start = Position::start(rules(9, 9, 5), Mark::X);
        let position = moves.split(' ').fold(start, |position, cell| position.play(cell.parse().unwrap()).unwrap());
        let reply = Opponent::new(Level::Perfect, 0).reply(&mut Solver::new(), &position, &|| true).unwrap();
        assert!(answers.contains(&reply.cell().to_string()), "{} on {position}", reply.cell());
    }
}

#[test]
fn a_move_that_ran_out_of_time_says_so() {
    let position = Position::start(rules(11, 11, 5), Mark::X);
    let asked = AtomicUsize::new(0);
    let soon = || asked.fetch_add(1, Ordering::Relaxed) >= 20;
    let reply = Opponent::new(Level::Perfect, 0).reply(&mut Solver::new(), &position, &soon).unwrap();
    assert_eq!((reply.basis(), reply.lesson().after().outcome()), (Basis::OutOfTime, None));
}

#[test]
fn a_finished_game_has_no_reply() {
    let position = "XXX/OO./...".parse().unwrap();
    assert_eq!(Opponent::new(Level::Easy, 0).reply(&mut Solver::new(), &position, &Unlimited), None);
}
