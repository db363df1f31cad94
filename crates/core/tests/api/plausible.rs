//! Samples and puzzles from plausible play, and spread by difficulty.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use noughts_core::dataset::{Difficulty, Puzzles, Sample};
use noughts_core::{Mark, Outcome, Position, Preset, Rules, Unlimited, Urgency, Variant};

use crate::naive::rules;

/// Whether a side can force a win within so many of its own moves, from the definition.
fn wins(position: &Position, side: Mark, moves: usize) -> bool {
    match position.to_move() {
        None => position.outcome() == Some(Outcome::Win(side)),
        Some(_) if moves == 0 => false,
        Some(mover) if mover == side => position.successors().any(|(_, next)| wins(&next, side, moves - 1)),
        Some(_) => position.successors().all(|(_, next)| wins(&next, side, moves)),
    }
}

fn difficulty(position: &Position) -> Option<usize> {
    let mover = position.turn();
    (1..=3).find(|&depth| {
        let fate = |(_, next)| (wins(&next, mover, depth - 1), wins(&next, mover.other(), depth));
        position.successors().map(fate).collect::<HashSet<_>>().len() > 1
    })
}

fn under(variant: Variant, size: &str, k: usize) -> Rules {
    Preset::Of(variant).rules(size.parse().unwrap(), Some(k)).unwrap()
}

#[test]
fn a_spread_has_each_difficulty_in_turn() {
    for rules in [Rules::CLASSIC, under(Variant::Gravity, "5x4", 4), under(Variant::Exact, "4x3", 3)] {
        for source in [Sample::new, Sample::plausible] {
            let sample = source(rules, Mark::O, 0..=99, 1).unwrap().spread(Difficulty::new(1, 3).unwrap());
            let found: Vec<_> = sample.take(12).map(|position| difficulty(&position)).collect();
            assert_eq!(found, [Some(1), Some(2), Some(3)].repeat(4), "{rules}");
        }
    }
}

#[test]
fn a_spread_ends_when_a_difficulty_runs_out() {
    let mut sample = Sample::new(Rules::CLASSIC, Mark::X, 0..=8, 1).unwrap().spread(Difficulty::new(3, 5).unwrap());
    assert!(sample.by_ref().count() == 1 && sample.is_exhaustive());
    assert!([(0, 1), (3, 2), (1, 6)].iter().all(|&(easiest, hardest)| Difficulty::new(easiest, hardest).is_err()));
}

#[test]
fn plausible_boards_are_distinct_and_close_knit_with_no_win_in_one() {
    for rules in [rules(15, 15, 5), under(Variant::Renju, "15x15", 5), under(Variant::Gravity, "7x6", 4)] {
        let boards: HashSet<Position> = Sample::plausible(rules, Mark::X, 10..=30, 1).unwrap().take(60).collect();
        let (mut marks, mut lonely) = (0, 0);
        for position in &boards {
            assert!((10..=30).contains(&position.ply()) && position.outcome().is_none());
            assert!(!matches!(position.urgent_moves(), Some((Urgency::Win, _))), "{position}");
            let taken: Vec<_> = rules.size().cells().filter(|&cell| position.board().get(cell).is_some()).collect();
            for cell in &taken {
                let near = taken
                    .iter()
                    .filter(|it| it.row().abs_diff(cell.row()).max(it.column().abs_diff(cell.column())) == 1);
                (marks, lonely) = (marks + 1, lonely + usize::from(near.count() == 0));
            }
        }
        assert!(boards.len() == 60 && 10 * lonely < marks, "{lonely} of {marks} marks stand alone on {rules}");
    }
}

#[test]
fn plausible_puzzles_have_each_length_in_turn_and_one_fastest_win() {
    let [one, two] = [1, 2].map(|number| NonZeroUsize::new(number).unwrap());
    for rules in [rules(5, 5, 4), rules(9, 9, 5)] {
        let mut puzzles = Puzzles::new(rules, Mark::X, one, 1).up_to(two).plausible(true);
        for length in [1, 2, 1, 2] {
            let puzzle = puzzles.next_within(&Unlimited).unwrap();
            let (position, mover) = (puzzle.position(), puzzle.position().turn());
            let fastest = position.successors().filter(|(_, next)| wins(next, mover, length - 1)).map(|it| it.0);
            assert_eq!(puzzle.best().unwrap(), fastest.collect::<Vec<_>>(), "{position}");
            assert!(puzzle.line().unwrap().len() == 2 * length - 1 && !wins(position, mover, length - 1));
            assert_eq!(puzzle.is_complete(), rules.size().area() <= 64);
        }
    }
}
