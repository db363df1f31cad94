//! Opinions are well formed under every variant, and point the right way.

use std::collections::HashSet;

use fastrand::Rng;
use noughts_core::{Mark, Monitor, NodeBudget, Opinion, Outcome, Position, Solver, Unlimited, Variant};

use super::{every_game, random_game, rules};

fn nodes(limit: u64) -> impl Monitor {
    NodeBudget::new(limit, &Unlimited)
}

fn after(variant: Variant, size: &str, k: usize, moves: &str) -> Position {
    let start = Position::start(rules(variant, size, k), Mark::X);
    moves.split_whitespace().fold(start, |position, cell| position.play(cell.parse().unwrap()).unwrap())
}

fn assert_well_formed(opinion: &Opinion, count: usize) {
    let (position, moves) = (opinion.position(), opinion.moves());
    assert_eq!(moves.iter().map(|it| it.cell()).collect::<HashSet<_>>().len(), count, "{position}");
    let sign = if position.turn() == Mark::X { -1.0 } else { 1.0 };
    assert!(moves.is_sorted_by_key(|it| sign * it.x_chance().get()), "{opinion:?}");
    for candidate in moves {
        assert!((0.01..=0.99).contains(&candidate.x_chance().get()));
        assert!(candidate.line().iter().try_fold(*position, |at, &cell| at.play(cell)).is_ok(), "{opinion:?}");
    }
}

#[test]
fn every_unfinished_position_has_an_opinion_even_with_no_time() {
    let mut random = Rng::with_seed(1);
    for rules in every_game().chain([rules(Variant::Gravity, "26x19", 6), rules(Variant::Freestyle, "2x2", 1)]) {
        let game = random_game(&mut random, rules);
        assert_eq!(Opinion::new(game.last().unwrap(), 3, &Unlimited), None);
        for position in game.iter().rev().skip(1).step_by(game.len().div_ceil(4)) {
            for (top, budget) in [(0, 0), (3, 2000), (usize::MAX, 0)] {
                let opinion = Opinion::new(position, top, &nodes(budget)).unwrap();
                assert_well_formed(&opinion, top.clamp(1, position.moves().count()));
            }
        }
    }
}

#[test]
fn an_opinion_leaves_out_what_is_proven_to_lose() {
    let cases = [
        after(Variant::Freestyle, "15x15", 5, "h8 a1 i8 o1 j8"),
        after(Variant::Renju, "15x15", 5, "a1 h8 o1 i8 a15 j8"),
        after(Variant::Gravity, "9x7", 4, "d7 d6 e7"),
    ];
    let mut shown = 0;
    for position in cases {
        let analysis = Solver::new().analyze(&position, &nodes(3000));
        let Some(opinion) = Opinion::of_analysis(&analysis, 500, &nodes(2000)) else {
            assert!(analysis.value().outcome().is_some());
            continue;
        };
        let lost = Some(Outcome::Win(position.turn().other()));
        let left = analysis.moves().iter().filter(|(_, value)| value.outcome() != lost).count();
        assert_well_formed(&opinion, left);
        assert!(opinion.moves().iter().all(|it| analysis.value_of(it.cell()).unwrap().outcome() != lost));
        shown += usize::from(left < analysis.moves().len());
    }
    assert!(shown > 0);
    let proven = Solver::new().analyze(&"X../.../...".parse().unwrap(), &Unlimited);
    assert_eq!(Opinion::of_analysis(&proven, 3, &Unlimited), None);
}

#[test]
fn the_side_that_is_ahead_is_said_to_be() {
    let x_chance = |position: Position| Opinion::new(&position, 1, &nodes(50_000)).unwrap().x_chance().get();
    for variant in [Variant::Freestyle, Variant::Exact, Variant::Renju] {
        assert!(x_chance(after(variant, "15x15", 5, "h8 a1 i8 o1")) > 0.8, "{variant}");
        assert!(x_chance(after(variant, "15x15", 5, "a1 h8 o1 i8 a15")) < 0.2, "{variant}");
    }
    assert!(x_chance(after(Variant::Gravity, "7x6", 4, "d6 d5 e6 e5")) > 0.8);
    assert!(x_chance(after(Variant::Gravity, "7x6", 4, "a6 d6 a5 e6 d5")) < 0.2);
}

#[test]
fn an_opinion_completes_a_line_when_it_can() {
    for variant in [Variant::Freestyle, Variant::Exact, Variant::Renju] {
        let position = after(variant, "15x15", 5, "h8 a1 i8 o1 j8 a15 k8 o15");
        let best = Opinion::new(&position, 1, &nodes(1000)).unwrap().moves()[0].cell();
        assert_eq!(position.play(best).unwrap().outcome(), Some(Outcome::Win(Mark::X)), "{variant}");
    }
}
