//! Wins on open boards, and the opponent's moves where nothing is proven.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};

use noughts_core::{Basis, Cell, Level, Mark, Monitor, Opponent, Outcome, Position, Solver, Unlimited, Value};

use crate::naive::{NodeLimit, rules};

pub fn after(side: usize, k: usize, moves: &str) -> Position {
    let start = Position::start(rules(side, side, k), Mark::X);
    moves.split_whitespace().fold(start, |position, cell| position.play(cell.parse().unwrap()).unwrap())
}

/// Stops after so many looks, which come every few dozen nodes.
fn looks(count: u32) -> impl Monitor {
    let taken = AtomicU32::new(0);
    move || taken.fetch_add(1, Ordering::Relaxed) >= count
}

#[test]
fn proves_long_wins_and_plays_them_out() {
    for (side, k, moves, winner) in [
        (11, 5, "d4 f7 e4 b5", Mark::X),
        (15, 5, "f8 d7 f9 h10", Mark::X),
        (15, 5, "h8 h9 i8 i9 j8 g9", Mark::X),
        (15, 5, "a1 h8 a15 i8 o1 h9", Mark::O),
        (20, 5, "e6 g6 f8 i5", Mark::X),
        (22, 5, "a1 t20 a22 s19 v1", Mark::O),
        (13, 4, "", Mark::X),
        (14, 6, "f7 a1 g7 a14 h7 n1 i8 n14 i9 a3 i10 n3", Mark::X),
    ] {
        let (start, mut solver) = (after(side, k, moves), Solver::new());
        assert_eq!(solver.solve(&start, &Unlimited).outcome(), Some(Outcome::Win(winner)), "{moves}");
        let line = solver.winning_line(&start, &Unlimited).unwrap();
        let end = line.into_iter().fold(start, |position, cell| position.play(cell).unwrap());
        assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{moves}");
    }
}

#[test]
fn a_short_win_on_a_large_board_gets_its_exact_score() {
    let position = after(20, 5, "p18 a1 q18 a3 r18 a5");
    assert_eq!(Solver::new().score(&position).moves_from(&position), Some(2));
}

#[test]
fn an_analysis_finds_every_move_that_ignores_an_open_three() {
    let analysis = Solver::new().analyze(&after(15, 5, "h8 h9 i8 i9 j8"), &NodeLimit::new(50_000));
    for (cell, value) in analysis.moves().iter().filter(|(cell, _)| !["g8", "k8"].contains(&&*cell.to_string())) {
        assert_eq!(value.outcome(), Some(Outcome::Win(Mark::X)), "{cell}");
    }
}

#[test]
fn a_level_opening_stays_unknown() {
    assert_eq!(Solver::new().value(&after(15, 5, "c9 e10 d11"), &NodeLimit::new(25_000)), Value::Unknown);
}

#[test]
fn an_unproven_move_says_so_and_varies_with_the_seed() {
    let reply = |seed| Opponent::new(Level::Perfect, seed).reply(&mut Solver::new(), &after(15, 5, "h8"), &looks(300));
    let replies: Vec<_> = (0..8).map(|seed| reply(seed).unwrap()).collect();
    assert!(replies.iter().all(|reply| reply.basis() == Basis::OutOfTime && reply.lesson().after() == Value::Unknown));
    let cells: HashSet<Cell> = replies.iter().map(|reply| reply.cell()).collect();
    assert!(
        cells.len() > 1 && cells.iter().all(|cell| cell.row().abs_diff(7).max(cell.column().abs_diff(7)) <= 2),
        "{cells:?}"
    );
}

#[test]
fn the_perfect_level_beats_the_hard_one_from_both_sides() {
    for perfect in [Mark::X, Mark::O] {
        let (mut position, mut solver) = (after(15, 5, "c9 e10 d11"), Solver::new());
        let opponents = [Level::Hard, Level::Perfect].map(|level| Opponent::new(level, 1));
        while let Some(mover) = position.to_move() {
            let reply = opponents[usize::from(mover == perfect)].reply(&mut solver, &position, &looks(600));
            position = position.play(reply.unwrap().cell()).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(perfect)));
    }
}
