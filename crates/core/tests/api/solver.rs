use std::num::NonZeroUsize;

use noughts_core::{Analysis, Mark, Outcome, Position, Rules, Solver, Unlimited, Value};

use crate::naive::{Minimax, NodeLimit, random_position, reachable, rules};

/// `BOARD K SCORE CELL:SCORE...`, on which two independent solvers agree.
const POSITIONS: &str = include_str!("../data/positions.txt");
/// The same, on boards above 64 cells.
const WIDE_POSITIONS: &str = include_str!("../data/positions-wide.txt");

pub fn recorded() -> impl Iterator<Item = (Position, i32, Vec<&'static str>)> {
    POSITIONS.lines().chain(WIDE_POSITIONS.lines()).map(|line| {
        let fields: Vec<&str> = line.split(' ').collect();
        let position = noughts_core::notation::Reader::new().k(fields[1].parse().ok()).position(fields[0]).unwrap();
        (position, fields[2].parse().unwrap(), fields[3..].to_vec())
    })
}

fn scored_moves(analysis: &Analysis) -> Vec<String> {
    analysis.moves().iter().map(|(cell, value)| format!("{cell}:{}", value.score().unwrap())).collect()
}

fn empty(width: usize, height: usize, k: usize) -> Position {
    Position::start(rules(width, height, k), Mark::X)
}

fn limited(threads: usize, memory_mib: usize) -> Solver {
    Solver::with_limits(NonZeroUsize::new(threads).unwrap(), memory_mib)
}

fn assert_agrees(solver: &mut Solver, minimax: &mut Minimax, position: &Position) {
    let (score, analysis) = (minimax.score(position), solver.analyze(position, &Unlimited));
    assert_eq!(analysis.value().score().unwrap().get(), score, "{position}");
    let mut best = Vec::new();
    for (cell, next) in position.successors() {
        assert_eq!(analysis.value_of(cell).unwrap().score().unwrap().get(), minimax.score(&next), "{next}");
        assert_eq!(solver.is_best(position, cell, &Unlimited), Some(minimax.score(&next) == score), "{next}");
        best.extend((minimax.score(&next) == score).then_some(cell));
    }
    assert_eq!(analysis.best(), Some(&best[..]), "{position}");
    let end = analysis.line().unwrap().iter().fold(*position, |now, &cell| {
        assert_eq!(minimax.score(&now), score, "the line of {position}");
        now.play(cell).unwrap()
    });
    assert_eq!(end.final_score().unwrap().get(), score, "the line of {position}");

    assert_eq!(Solver::new().score(position).get(), score, "{position}");
    let solution = Solver::new().solve(position, &Unlimited);
    assert_eq!(solution.outcome(), analysis.value().outcome(), "{position}");
    let kept = solution.keeping_move().map(|cell| minimax.score(&position.play(cell).unwrap()).signum());
    assert_eq!(kept, position.to_move().map(|_| score.signum()), "{position}");
}

#[test]
fn agrees_with_minimax_on_all_of_3x3() {
    let (mut solver, mut minimax) = (Solver::new(), Minimax::default());
    for first in [Mark::X, Mark::O] {
        let positions = reachable(Position::start(Rules::CLASSIC, first));
        assert_eq!(positions.len(), 5_478);
        positions.iter().for_each(|position| assert_agrees(&mut solver, &mut minimax, position));
    }
}

#[test]
fn agrees_with_minimax_on_small_empty_boards() {
    for (width, height) in [(2, 2), (3, 2), (2, 4), (5, 2), (3, 3), (4, 3)] {
        for k in 1..=width.max(height) {
            assert_agrees(&mut Solver::new(), &mut Minimax::default(), &empty(width, height, k));
        }
    }
}

#[test]
fn agrees_with_minimax_on_other_shapes() {
    let (mut solver, mut random) = (Solver::new(), fastrand::Rng::with_seed(1));
    for (width, height, k) in
        [(4, 4, 3), (5, 4, 4), (3, 7, 4), (26, 2, 4), (8, 8, 5), (13, 5, 5), (16, 8, 6), (11, 11, 7)]
    {
        for _ in 0..12 {
            let position = random_position(&mut random, rules(width, height, k), 8);
            assert_agrees(&mut solver, &mut Minimax::default(), &position);
        }
    }
}

#[test]
fn wins_within_counts_the_winners_own_moves() {
    let (mut solver, start) = (Solver::new(), empty(6, 5, 4));
    let mut wins = |side, moves| solver.wins_within(&start, side, moves, &Unlimited).unwrap();
    assert_eq!([0, 5, 6, usize::MAX].map(|moves| wins(Mark::X, moves)), [false, false, true, true]);
    assert!(!wins(Mark::O, usize::MAX));
}

#[test]
fn matches_the_recorded_positions() {
    let mut solver = Solver::new();
    for (position, score, moves) in recorded() {
        let analysis = solver.analyze(&position, &Unlimited);
        assert_eq!(analysis.value().score().unwrap().get(), score, "{position}");
        assert_eq!(scored_moves(&analysis), moves, "{position}");
    }
}

#[test]
fn finds_the_published_results() {
    let x = Outcome::Win(Mark::X);
    for (width, height, k, outcome) in [
        (4, 3, 3, x),
        (5, 5, 4, Outcome::Draw),
        (6, 5, 4, x),
        (7, 4, 4, Outcome::Draw),
        (8, 6, 5, Outcome::Draw),
        (7, 7, 5, Outcome::Draw),
        (10, 5, 5, Outcome::Draw),
        (9, 9, 4, x),
        (9, 9, 9, Outcome::Draw),
    ] {
        let solution = Solver::new().solve(&empty(width, height, k), &Unlimited);
        assert_eq!(solution.outcome(), Some(outcome), "{width}x{height} k{k}");
    }
}

#[test]
fn finds_the_long_win_of_9x4() {
    let (mut solver, start) = (limited(2, 64), empty(9, 4, 4));
    let solution = solver.solve(&start, &Unlimited);
    assert_eq!(solution.outcome(), Some(Outcome::Win(Mark::X)));
    let next = start.play(solution.keeping_move().unwrap()).unwrap();
    assert_eq!(solver.solve(&next, &Unlimited).outcome(), solution.outcome());
}

#[test]
fn a_tiny_table_and_several_threads_change_no_answer() {
    for (threads, memory_mib) in [(1, 0), (1, 1), (4, 1), (3, 64)] {
        let mut solver = limited(threads, memory_mib);
        for (position, _, _) in recorded().step_by(23) {
            assert_eq!(solver.analyze(&position, &Unlimited), Solver::new().analyze(&position, &Unlimited));
        }
        assert_eq!(solver.solve(&empty(7, 4, 4), &Unlimited).outcome(), Some(Outcome::Draw));
        assert_eq!(solver.score(&empty(6, 6, 4)).get(), 26);
    }
}

#[test]
fn clones_search_side_by_side() {
    let solver = limited(2, 1);
    std::thread::scope(|scope| {
        for offset in 0..3 {
            let mut solver = solver.clone();
            scope.spawn(move || {
                for (position, _, moves) in recorded().skip(offset % 2).step_by(7) {
                    assert_eq!(scored_moves(&solver.analyze(&position, &Unlimited)), moves, "{position}");
                }
            });
        }
    });
}

#[test]
fn one_thread_visits_the_same_nodes_every_time() {
    let solve = || Solver::new().solve(&empty(7, 4, 4), &Unlimited);
    assert_eq!(solve(), solve());
}

#[test]
fn a_stopped_search_claims_only_truths_and_spoils_no_later_one() {
    let start = empty(6, 5, 4);
    let truth = Solver::new().analyze(&start, &Unlimited);
    let is_true = |claim: Value, truth: Value| match claim {
        Value::Exact(_) => claim == truth,
        Value::Won(_) => claim.outcome() == truth.outcome(),
        Value::Unknown => true,
    };
    for threads in [1, 2] {
        let mut solver = limited(threads, 16);
        for polls in [0, 1, 3, 10, 30] {
            let partial = solver.analyze(&start, &NodeLimit::new(polls * 256));
            assert!(!partial.is_complete());
            assert!(partial.line().is_none_or(|line| Some(line) == truth.line()));
            assert!(is_true(partial.value(), truth.value()));
            assert!(partial.moves().iter().zip(truth.moves()).all(|(claim, truth)| is_true(claim.1, truth.1)));
            assert!(partial.best().is_none_or(|best| Some(best) == truth.best()));
        }
        assert_eq!(solver.analyze(&start, &Unlimited), truth);
    }
}

#[test]
fn a_quick_win_has_its_best_moves_and_line_though_other_moves_stay_open() {
    let moves = ["e5", "d4", "e4", "e3", "f5", "c5", "g5"];
    let position = moves.iter().fold(empty(9, 9, 5), |position, cell| position.play(cell.parse().unwrap()).unwrap());
    let analysis = Solver::new().analyze(&position, &NodeLimit::new(50_000));
    assert!(!analysis.is_complete());
    assert_eq!(analysis.best().unwrap(), ["f2".parse().unwrap(), "b6".parse().unwrap()]);
    assert_eq!(analysis.line().unwrap().len(), 3);
}

#[test]
fn a_board_out_of_reach_is_unknown() {
    let solution = limited(2, 16).solve(&empty(10, 10, 5), &NodeLimit::new(5_000));
    assert_eq!((solution.outcome(), solution.keeping_move()), (None, None));
}

#[test]
fn a_search_of_the_largest_board_fits_a_default_stack() {
    let search = || [5, 7].map(|k| Solver::new().solve(&empty(26, 19, k), &NodeLimit::new(7_500)).outcome());
    assert_eq!(std::thread::Builder::new().stack_size(2 << 20).spawn(search).unwrap().join().unwrap(), [None; 2]);
}
