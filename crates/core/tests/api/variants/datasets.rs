//! Samples and puzzles against playing every game.

use std::collections::HashSet;

use noughts_core::dataset::{Puzzles, Sample};
use noughts_core::{Mark, Position, Solver, Unlimited, Variant};

use super::tables::small_games;
use super::{every_game, rules};
use crate::naive::{Minimax, reachable};

#[test]
fn a_whole_sample_is_what_play_reaches() {
    for start in small_games().filter(|start| start.first() == Mark::X) {
        let mut sample = Sample::new(start.rules(), start.first(), 0..=usize::MAX, 1).unwrap();
        let drawn = Vec::from_iter(sample.by_ref());
        let open = HashSet::<Position>::from_iter(reachable(start).into_iter().filter(|it| it.outcome().is_none()));
        assert!(drawn.iter().all(|position| open.contains(position)), "{}", start.rules());
        assert_eq!(HashSet::<&Position>::from_iter(&drawn).len(), drawn.len());
        assert_eq!(sample.is_exhaustive(), drawn.len() == open.len(), "{}", start.rules());
        assert!(sample.is_exhaustive() || open.len() > 100_000, "{}", start.rules());
    }
}

#[test]
fn samples_of_large_boards_are_legal_and_unfinished() {
    for rules in every_game().filter(|rules| rules.size().area() > 30) {
        let marks = rules.size().area() - 6;
        let drawn = Vec::from_iter(Sample::new(rules, Mark::O, marks..=marks, 2).unwrap().take(10));
        assert_eq!(drawn.len(), 10, "{rules}");
        for position in drawn {
            assert_eq!(Position::new(*position.board(), rules, Mark::O), Ok(position));
            assert_eq!((position.ply(), position.outcome()), (marks, None));
        }
    }
}

#[test]
fn the_puzzles_are_those_that_minimax_finds() {
    let mut total = 0;
    for start in small_games().filter(|start| start.first() == Mark::X && start.rules().variant() != Variant::Renju) {
        let (mut minimax, positions) = (Minimax::default(), reachable(start));
        for win_in in 1..=3_usize {
            let is_puzzle = |position: &&Position| {
                let Some(mover) = position.to_move() else { return false };
                let sign = if mover == Mark::X { 1 } else { -1 };
                let passed = Position::set_up(*position.board(), start.rules(), mover.other()).unwrap();
                sign * minimax.score(position) == position.board().empty_count() as i32 + 2 - 2 * win_in as i32
                    && position.successors().filter(|(_, next)| sign * minimax.score(next) > 0).count() == 1
                    && passed.successors().all(|(_, next)| next.winning_cells().is_empty())
            };
            let expected = HashSet::<&Position>::from_iter(positions.iter().filter(is_puzzle));
            let mut puzzles = Puzzles::new(start.rules(), Mark::X, win_in.try_into().unwrap(), 3);
            let found = Vec::from_iter(std::iter::from_fn(|| puzzles.next_within(&Unlimited)));
            let images = if start.rules().variant() == Variant::Gravity { 2 } else { 8 };
            assert!(found.iter().all(|puzzle| expected.contains(puzzle.position())), "{}", start.rules());
            assert!(puzzles.is_exhaustive() && images * found.len() >= expected.len(), "{}", start.rules());
            total += found.len();
        }
    }
    assert!(total > 100, "only {total} puzzles");
}

#[test]
fn connect_four_and_renju_have_puzzles() {
    for rules in [rules(Variant::Gravity, "7x6", 4), rules(Variant::Renju, "6x6", 5)] {
        let puzzle = Puzzles::new(rules, Mark::X, 2.try_into().unwrap(), 4).next_within(&Unlimited).unwrap();
        let (position, mut solver) = (puzzle.position(), Solver::new());
        let wins = |(_, next): &(_, Position)| solver.score(next).seen_by(position.turn()) > 0;
        let answers = Vec::from_iter(position.successors().filter(wins).map(|(cell, _)| cell));
        assert_eq!((Some(&answers[..]), answers.len(), puzzle.line().unwrap().len()), (puzzle.best(), 1, 3));
    }
}
