//! The solver and the opponent against naive minimax.

use std::num::NonZeroUsize;

use fastrand::Rng;
use noughts_core::notation::Reader;
use noughts_core::{Board, Cell, Detail, Level, Mark, Opponent, Position, Solver, Unlimited, Variant};

use super::{every_game, random_game, recorded, rules};
use crate::naive::Minimax;

/// Late positions of every game, few of which are won at once, and as many of them again with the other side to move.
fn endings(seed: u64, each: usize) -> Vec<Position> {
    let (mut random, mut positions) = (Rng::with_seed(seed), Vec::new());
    for rules in every_game() {
        let empty = if rules.variant() == Variant::Gravity { 11 } else { 7 };
        let games = std::iter::repeat_with(|| random_game(&mut random, rules)).take(40 * each);
        let late = games.filter_map(|game| game.into_iter().find(|it| it.board().empty_count() <= empty));
        let found: Vec<Position> = late.filter(|position| position.outcome().is_none()).take(each).collect();
        assert!(!found.is_empty(), "no game of {rules} was long enough");
        let passed = found.iter().map(|it| Position::set_up(*it.board(), rules, it.turn().other()).unwrap());
        positions.extend(passed.filter(|position| position.outcome().is_none()).chain(found.clone()));
    }
    positions
}

/// One solver serves all the rules in turn, so an entry of one that served another would show.
#[test]
fn every_answer_agrees_with_naive_minimax() {
    let mut solvers = [Solver::new(), Solver::with_limits(NonZeroUsize::new(3).unwrap(), 1)];
    for (number, position) in endings(1, 5).iter().enumerate() {
        let (solver, mut minimax, context) = (&mut solvers[number % 2], Minimax::default(), position.rules());
        let score = minimax.score(position);
        let scores: Vec<_> = position.successors().map(|(cell, next)| (cell, minimax.score(&next))).collect();
        let after = |cell: Cell| scores.iter().find(|(other, _)| *other == cell).unwrap().1;

        let keeping = solver.solve(position, &Unlimited).keeping_move().unwrap();
        assert_eq!(after(keeping).signum(), score.signum(), "{position}, {context}");
        let scored = solver.solve_with_score(position, &Unlimited);
        assert!(scored.is_complete() && scored.value().unwrap().score().unwrap().get() == score, "{position}");
        assert_eq!(after(scored.keeping_move().unwrap()), score, "{position}, {context}");
        let label = solver.label(position, Detail { moves: true, distances: true }, &Unlimited);
        assert!(label.moves().map(|it| (it.cell, it.is_best)).eq(scores.iter().map(|&(cell, it)| (cell, it == score))));
        let analysis = solver.analyze(position, &Unlimited);
        let analysed = analysis.moves().iter().map(|&(cell, value)| (cell, value.score().unwrap().get()));
        assert_eq!(analysed.collect::<Vec<_>>(), scores, "{position}, {context}");
        assert!(label.moves().all(|it| it.outcome == analysis.value_of(it.cell).unwrap().outcome()));
        let end = analysis.line().unwrap().iter().fold(*position, |at, &cell| at.play(cell).unwrap());
        assert_eq!(end.final_score().unwrap().get(), score, "{position}, {context}");
        let reply = Opponent::new(Level::Perfect, number as u64).reply(solver, position, &Unlimited).unwrap();
        assert_eq!(after(reply.cell()), score, "{position}, {context}");
    }
}

#[test]
fn small_empty_boards_agree_with_naive_minimax() {
    let games = [
        (Variant::Gravity, "4x3", 3),
        (Variant::Gravity, "3x4", 3),
        (Variant::Exact, "5x2", 2),
        (Variant::Exact, "5x2", 3),
    ];
    for (variant, size, k) in games {
        let (start, mut minimax) = (Position::start(rules(variant, size, k), Mark::X), Minimax::default());
        for &(cell, value) in Solver::new().analyze(&start, &Unlimited).moves() {
            assert_eq!(value.score().unwrap().get(), minimax.score(&start.play(cell).unwrap()), "{}", start.rules());
        }
    }
}

#[test]
fn the_recorded_positions_have_their_scores() {
    let mut solver = Solver::new();
    for fields in recorded(include_str!("../../data/positions-by-rules.txt")) {
        let reader = Reader::new().rules(fields[0].parse().ok()).k(fields[2].parse().ok());
        let analysis = solver.analyze(&reader.position(fields[1]).unwrap(), &Unlimited);
        let moves = analysis.moves().iter().map(|(cell, value)| format!("{cell}:{}", value.score().unwrap()));
        let scores = [analysis.value().score().unwrap().to_string()].into_iter().chain(moves);
        assert_eq!(scores.collect::<Vec<_>>(), fields[3..], "{}", fields[1]);
    }
}

#[test]
fn a_mirror_keeps_every_score() {
    for position in endings(2, 2) {
        let (rules, size) = (position.rules(), position.size());
        let flips = if rules.variant() == Variant::Gravity { &[false][..] } else { &[false, true] };
        for &upside_down in flips {
            let image = |cell: Cell| {
                let row = if upside_down { size.height() - 1 - cell.row() } else { cell.row() };
                Cell::new(size.width() - 1 - cell.column(), row).unwrap()
            };
            let board = Board::from_fn(size, |cell| position.board().get(image(cell)));
            let mirrored = Position::set_up(board, rules, position.turn()).unwrap();
            let [one, other] = [position, mirrored].map(|it| Solver::new().analyze(&it, &Unlimited));
            assert!(one.moves().iter().all(|&(cell, value)| other.value_of(image(cell)) == Some(value)), "{position}");
        }
    }
}

#[test]
fn every_level_plays_a_legal_move_even_with_no_time() {
    let (mut random, mut solver) = (Rng::with_seed(3), Solver::new());
    let opponents = Vec::from_iter(Level::ALL.iter().map(|&level| Opponent::new(level, 1)));
    for rules in every_game() {
        for position in random_game(&mut random, rules).iter().rev().skip(1).step_by(rules.size().area() / 6) {
            for opponent in &opponents {
                let cell = opponent.reply(&mut solver, position, &|| true).unwrap().cell();
                assert!(position.play(cell).is_ok(), "{cell} in {position}, {rules}");
            }
        }
    }
}
