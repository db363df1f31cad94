//! Samples, labels and puzzles.

use std::collections::{BTreeSet, HashSet};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use noughts_core::dataset::{MarksError, Puzzles, Sample};
use noughts_core::{Cell, Detail, Label, Mark, Outcome, Position, Rules, Solver, Unlimited, Value};

use crate::naive::{Minimax, random_position, reachable, rules};

const DETAILS: [Detail; 2] = [Detail { moves: true, distances: true }, Detail { moves: true, distances: false }];

fn outcome(score: i32) -> Outcome {
    [Outcome::Win(Mark::O), Outcome::Draw, Outcome::Win(Mark::X)][(score.signum() + 1) as usize]
}

/// Checks whatever a label claims, given the score of the position and of each move.
fn check(position: &Position, label: &Label, detail: Detail, score: i32, moves: &[(Cell, i32)]) {
    let is_complete = label.is_complete();
    assert!(label.value().outcome().map_or(!is_complete, |it| it == outcome(score)), "{position:?}");
    assert!(label.value().score().map_or(!(is_complete && detail.distances), |it| it.get() == score), "{position:?}");
    assert!(label.moves().map(|it| it.cell).eq(moves.iter().map(|it| it.0)), "{position:?}");
    for (got, &(cell, after)) in label.moves().zip(moves) {
        let is_best = if detail.distances { after == score } else { outcome(after) == outcome(score) };
        assert!(got.outcome.map_or(!is_complete, |it| it == outcome(after)), "{cell} in {position:?}");
        assert!(got.is_best == is_best || is_best && !is_complete, "{cell} in {position:?}");
    }
}

#[test]
fn labels_agree_with_minimax() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut positions = reachable(Position::start(Rules::CLASSIC, Mark::O));
    for rules in [rules(2, 2, 1), rules(5, 2, 2), rules(4, 4, 3), rules(5, 4, 4), rules(6, 6, 4), rules(12, 11, 6)] {
        let empty = |round| if rules.k() < 3 { rules.size().area() - round % rules.k() } else { 8 + round % 2 };
        positions.extend((0..40).map(|round| random_position(&mut random, rules, empty(round))));
    }
    let (mut solver, mut minimax) = (Solver::new(), Minimax::default());
    for position in positions {
        let moves: Vec<_> = position.successors().map(|(cell, next)| (cell, minimax.score(&next))).collect();
        for detail in DETAILS {
            let label = solver.label(&position, detail, &Unlimited);
            assert!(label.is_complete());
            check(&position, &label, detail, minimax.score(&position), &moves);
        }
    }
}

#[test]
fn labels_agree_with_analyses_and_claim_only_what_is_proven_when_stopped() {
    let (mut solver, mut stopped) = (Solver::new(), 0);
    for (rules, marks) in [(rules(5, 5, 4), 4..=14), (rules(6, 6, 4), 8..=24), (rules(7, 6, 5), 14..=30)] {
        for (number, position) in Sample::new(rules, Mark::X, marks, 2).unwrap().take(250).enumerate() {
            let (analysis, detail) = (solver.analyze(&position, &Unlimited), DETAILS[number % 2]);
            let score = |value: Value| value.score().unwrap().get();
            let moves: Vec<_> = analysis.moves().iter().map(|&(cell, value)| (cell, score(value))).collect();
            let polls = AtomicUsize::new(0);
            let soon = || polls.fetch_add(1, Ordering::Relaxed) >= number % 3;
            let (partial, whole) =
                (Solver::new().label(&position, detail, &soon), Solver::new().label(&position, detail, &Unlimited));
            stopped += usize::from(!partial.is_complete());
            assert!(whole.is_complete());
            for label in [partial, whole] {
                check(&position, &label, detail, score(analysis.value()), &moves);
            }
        }
    }
    assert!(stopped > 20, "only {stopped} searches were stopped");
}

#[test]
fn a_sample_of_a_small_board_ends_with_every_unfinished_position() {
    for (rules, first) in [(Rules::CLASSIC, Mark::O), (rules(4, 2, 2), Mark::X), (rules(2, 2, 1), Mark::X)] {
        let mut sample = Sample::new(rules, first, 0..=usize::MAX, 3).unwrap();
        let drawn: Vec<Position> = sample.by_ref().collect();
        let open: HashSet<_> =
            reachable(Position::start(rules, first)).into_iter().filter(|it| it.outcome().is_none()).collect();
        assert!(sample.is_exhaustive() && drawn.len() == open.len(), "{rules}");
        assert_eq!(HashSet::from_iter(drawn), open);
    }
}

#[test]
fn a_sample_is_legal_and_has_every_number_of_marks() {
    for (rules, marks) in [(rules(6, 5, 4), 6..=20), (rules(20, 20, 5), 396..=399), (rules(26, 2, 3), 30..=31)] {
        let drawn: Vec<Position> = Sample::new(rules, Mark::X, marks.clone(), 1).unwrap().take(150).collect();
        assert_eq!(drawn.iter().collect::<HashSet<_>>().len(), 150);
        assert!(drawn.iter().map(Position::ply).collect::<BTreeSet<_>>().into_iter().eq(marks));
        for position in drawn {
            assert_eq!(Position::new(*position.board(), rules, Mark::X), Ok(position));
            assert_eq!(position.outcome(), None);
        }
    }
}

#[test]
fn a_sample_gives_up_on_a_board_too_crowded_and_refuses_an_impossible_range() {
    let mut sample = Sample::new(rules(12, 12, 2), Mark::X, 140..=140, 1).unwrap();
    assert_eq!(sample.next(), None);
    let error = |fewest, most| Sample::new(Rules::CLASSIC, Mark::X, fewest..=most, 0).unwrap_err();
    assert_eq!(error(5, 4), MarksError::Backwards(5, 4));
    assert_eq!(error(9, 12).to_string(), "9 marks leave no move on 3x3; use at most 8");
}

fn puzzles(rules: Rules, win_in: usize, threads: usize, count: usize) -> (Vec<(Position, Cell)>, bool) {
    let [win_in, threads] = [win_in, threads].map(|number| NonZeroUsize::new(number).unwrap());
    let mut puzzles = Puzzles::new(rules, Mark::X, win_in, 7).threads(threads);
    let found = std::iter::from_fn(|| puzzles.next_within(&Unlimited)).take(count);
    (found.map(|it| (*it.position(), it.best().unwrap()[0])).collect(), puzzles.is_exhaustive())
}

/// The least spelling of a board among its rotations and mirrors.
fn class(position: &Position) -> Vec<Vec<u8>> {
    let mut rows: Vec<Vec<u8>> = position.to_string().split('/').map(Vec::from).collect();
    let turn = |step| {
        match step % 2 {
            0 => rows.reverse(),
            _ => rows = (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect(),
        }
        rows.clone()
    };
    (0..8).map(turn).min().unwrap()
}

#[test]
fn puzzles_of_a_small_board_are_all_that_minimax_finds() {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let (mut minimax, mut total) = (Minimax::default(), 0);
    let positions = reachable(Position::start(Rules::CLASSIC, Mark::X));
    for win_in in 1..=6 {
        let mut answer = |position: &Position| {
            let (mover, board) = (position.to_move()?, position.board());
            let wins = |next: &Position, minimax: &mut Minimax| outcome(minimax.score(next)) == Outcome::Win(mover);
            let winning: Vec<_> = position.successors().filter(|(_, next)| wins(next, &mut minimax)).collect();
            let [(cell, _)] = winning[..] else { return None };
            let plies = board.empty_count() + 1 - minimax.score(position).unsigned_abs() as usize;
            let holds = |at: usize| board.get(board.size().cell(at).unwrap());
            let is_threat = |line: &[usize; 3]| {
                let theirs = line.iter().filter(|&&at| holds(at) == Some(mover.other())).count();
                theirs == 2 && line.iter().any(|&at| holds(at).is_none())
            };
            (plies == 2 * win_in - 1 && !LINES.iter().any(is_threat)).then_some(cell)
        };
        let wanted: BTreeSet<_> = positions.iter().filter(|it| answer(it).is_some()).map(class).collect();
        let (found, is_exhaustive) = puzzles(Rules::CLASSIC, win_in, 1, usize::MAX);
        assert!(is_exhaustive && found.len() == wanted.len(), "{} of {} wins in {win_in}", found.len(), wanted.len());
        assert_eq!(found.iter().map(|it| class(&it.0)).collect::<BTreeSet<_>>(), wanted);
        assert!(found.iter().all(|(position, cell)| answer(position) == Some(*cell)));
        total += found.len();
    }
    assert!(total > 20);
}

#[test]
fn puzzles_do_not_depend_on_the_threads() {
    let found = puzzles(rules(6, 5, 4), 3, 1, 60);
    assert_eq!((found.0.len(), &found), (60, &puzzles(rules(6, 5, 4), 3, 3, 60)));
}
