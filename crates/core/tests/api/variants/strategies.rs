//! Playing by a proof keeps its result against every defence.

use std::collections::HashSet;

use fastrand::Rng;
use noughts_core::proof::{Claim, header};
use noughts_core::{Mark, Outcome, Position, Solver, Unlimited, Variant};
use noughts_verify::{Limits, Strategy};

use super::{random_game, rules};
use crate::proof::lemmas;

fn strategy(position: &Position) -> (Strategy, Outcome) {
    let mut solver = Solver::new();
    let outcome = solver.solve(position, &Unlimited).outcome().unwrap();
    let claims = Claim::behind(position, outcome);
    let text = claims
        .iter()
        .fold(header(position, outcome).into_bytes(), |text, claim| [text, lemmas(&mut solver, claim)].concat());
    (Strategy::new(&text, Limits::default()).unwrap(), outcome)
}

/// One of the strategy's moves, at random, or a win at once.
fn follow(strategy: &Strategy, position: &Position, random: &mut Rng) -> Position {
    let win = position.successors().find(|(_, next)| next.outcome() == Some(Outcome::Win(position.turn())));
    win.map(|(_, next)| next).unwrap_or_else(|| {
        let moves = strategy.moves(&position.to_string(), position.turn().as_str());
        let moves = moves.unwrap_or_else(|| panic!("no move at {position}, under {}", position.rules()));
        let legal = moves.into_iter().filter_map(|index| position.play(position.size().cell(index)?).ok());
        random.choice(legal.collect::<Vec<_>>()).unwrap_or_else(|| panic!("no legal move at {position}"))
    })
}

fn assert_reached(end: &Position, side: Mark, proven: Outcome) {
    assert!(
        [Some(proven), Some(Outcome::Win(side))].contains(&end.outcome()),
        "{side} at {end}, under {}",
        end.rules()
    );
}

fn provers(outcome: Outcome) -> impl Iterator<Item = Mark> + Clone {
    [Mark::X, Mark::O].into_iter().filter(move |&side| outcome != Outcome::Win(side.other()))
}

#[test]
fn on_small_boards_no_defence_escapes() {
    let mut random = Rng::with_seed(1);
    for (variant, size, k) in [
        (Variant::Freestyle, "3x3", 3),
        (Variant::Freestyle, "4x3", 3),
        (Variant::Freestyle, "5x2", 3),
        (Variant::Gravity, "4x4", 3),
        (Variant::Gravity, "4x4", 4),
        (Variant::Exact, "4x3", 3),
    ] {
        let start = Position::start(rules(variant, size, k), Mark::X);
        let (strategy, outcome) = strategy(&start);
        // The strategy also serves the game that O starts, with the sides swapped.
        for (first, swap) in [(Mark::X, false), (Mark::O, true)] {
            for prover in provers(outcome) {
                let side = if swap { prover.other() } else { prover };
                let proven = if outcome == Outcome::Draw { outcome } else { Outcome::Win(side) };
                let (mut open, mut seen) = (vec![Position::start(start.rules(), first)], HashSet::new());
                while let Some(position) = open.pop() {
                    match position.to_move() {
                        None => assert_reached(&position, side, proven),
                        Some(mover) if mover == side => open.push(follow(&strategy, &position, &mut random)),
                        _ => open.extend(position.successors().map(|(_, next)| next).filter(|&next| seen.insert(next))),
                    }
                }
            }
        }
    }
}

/// Plays so many games by the proof of a position. The defence wins or blocks where it can, and is otherwise random.
fn play_out(start: &Position, games: usize, random: &mut Rng) {
    let (strategy, outcome) = strategy(start);
    for side in provers(outcome).cycle().take(games) {
        let mut position = *start;
        while let Some(mover) = position.to_move() {
            position = if mover == side { follow(&strategy, &position, random) } else { defend(&position, random) };
        }
        assert_reached(&position, side, outcome);
    }
}

fn defend(position: &Position, random: &mut Rng) -> Position {
    let win = |position: &Position| position.successors().find(|(_, next)| next.outcome().is_some()).map(|(at, _)| at);
    let any = position.play(random.choice(position.moves().collect::<Vec<_>>()).unwrap()).unwrap();
    win(position).or_else(|| win(&any)).and_then(|cell| position.play(cell).ok()).unwrap_or(any)
}

#[test]
fn pairings_potentials_domination_and_following_are_played() {
    let mut random = Rng::with_seed(2);
    for (variant, size, k) in [
        (Variant::Freestyle, "5x5", 4),
        (Variant::Freestyle, "6x5", 4),
        (Variant::Freestyle, "7x7", 5),
        (Variant::Gravity, "5x4", 4),
        (Variant::Gravity, "4x6", 4),
        (Variant::Exact, "4x4", 4),
    ] {
        play_out(&Position::start(rules(variant, size, k), Mark::X), 150, &mut random);
    }
}

#[test]
fn wins_by_threats_are_played_through_their_zones() {
    let mut random = Rng::with_seed(3);
    for variant in [Variant::Freestyle, Variant::Exact, Variant::Renju] {
        let start = Position::start(rules(variant, "9x9", 5), Mark::X);
        let moves = "e5 a1 f5 i1 e4 a9".split(' ').map(|cell| cell.parse().unwrap());
        play_out(&moves.fold(start, |position, cell| position.play(cell).unwrap()), 40, &mut random);
    }
    play_out(&Position::start(rules(Variant::Freestyle, "9x9", 4), Mark::X), 60, &mut random);
}

#[test]
fn whatever_it_offers_off_its_own_lines_keeps_the_result() {
    let (mut random, mut solver, mut offered) = (Rng::with_seed(4), Solver::new(), 0);
    for (variant, size, k) in
        [(Variant::Freestyle, "4x4", 3), (Variant::Freestyle, "5x4", 4), (Variant::Gravity, "5x4", 4)]
    {
        let rules = rules(variant, size, k);
        let (strategy, outcome) = strategy(&Position::start(rules, Mark::X));
        for position in (0..150).flat_map(|_| random_game(&mut random, rules)) {
            let moves = position.to_move().and_then(|mover| strategy.moves(&position.to_string(), mover.as_str()));
            for next in moves.into_iter().flatten().filter_map(|index| position.play(rules.size().cell(index)?).ok()) {
                let kept = solver.solve(&next, &Unlimited).outcome().unwrap();
                assert!(
                    kept == Outcome::Win(position.turn()) || (kept, outcome) == (Outcome::Draw, Outcome::Draw),
                    "{next}"
                );
                offered += 1;
            }
        }
    }
    assert!(offered > 1000, "{offered}");
}
