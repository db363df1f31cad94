//! Tables, censuses and best responses against playing every game.

use std::collections::{HashMap, HashSet};

use noughts_core::policy::{Exploit, ExploitError, PolicyError};
use noughts_core::{Board, Census, Mark, Outcome, Position, Rules, Table, Unlimited, Variant};

use super::rules;
use crate::naive::{Minimax, reachable};
use crate::table::{ENDS, games};

/// Games that are small enough to play out, with overlines and fouls where the variant has them.
pub fn small_games() -> impl Iterator<Item = Position> {
    let shapes = |variant| match variant {
        Variant::Freestyle => &[("4x2", 3)][..],
        Variant::Gravity => &[("2x2", 1), ("3x3", 2), ("4x3", 3), ("3x4", 3), ("2x5", 3), ("5x2", 4)],
        Variant::Exact => &[("2x2", 1), ("4x2", 2), ("3x3", 2), ("5x2", 3)],
        Variant::Renju => &[("6x2", 5)],
    };
    let games =
        Variant::ALL.into_iter().flat_map(move |it| shapes(it).iter().map(move |&(size, k)| rules(it, size, k)));
    games.flat_map(|rules| [Mark::X, Mark::O].map(|first| Position::start(rules, first)))
}

fn table(start: &Position) -> Table {
    Table::build(start.rules(), start.first(), 16, &Unlimited).unwrap()
}

#[test]
fn a_table_lists_scores_and_counts_what_play_reaches() {
    for start in small_games() {
        let (rules, table, mut minimax) = (start.rules(), table(&start), Minimax::default());
        let (listed, reached) = (Vec::from_iter(table.positions()), reachable(start));
        assert_eq!(listed.len(), reached.len(), "{rules}");
        assert!(HashSet::<&Position>::from_iter(&listed) == HashSet::from_iter(&reached), "{rules}");
        for position in &listed {
            let (analysis, score) = (table.analyze(position).unwrap(), minimax.score(position));
            let moves = analysis.moves().iter().map(|&(cell, value)| (cell, value.score().unwrap().get()));
            assert!(moves.eq(position.successors().map(|(cell, next)| (cell, minimax.score(&next)))), "{position}");
            let end = analysis.line().unwrap().iter().fold(*position, |at, &cell| at.play(cell).unwrap());
            assert_eq!([analysis.value().score(), end.final_score()].map(|it| it.unwrap().get()), [score; 2]);
        }
        let census = Census::take(rules, start.first(), 16, &Unlimited).unwrap();
        let finished = listed.iter().filter(|position| position.outcome().is_some()).count();
        let counts = [census.positions(), census.unique(), census.finished()].map(|count| count as usize);
        assert_eq!(counts, [listed.len(), table.unique_positions().count(), finished], "{rules}");
        assert_eq!(ENDS.map(|end| census.games_ending_in(end)), games(start, &mut HashMap::new()), "{rules}");
    }
}

#[test]
fn a_table_knows_when_x_has_only_forbidden_cells() {
    let (table, mut minimax) = (table(&Position::start(rules(Variant::Renju, "7x2", 5), Mark::O)), Minimax::default());
    let mut stuck = 0;
    for position in table.unique_positions().filter(|position| position.ply() >= 10) {
        assert_eq!(table.analyze(&position).unwrap().value().score().unwrap().get(), minimax.score(&position));
        stuck += usize::from(position.outcome() == Some(Outcome::Win(Mark::O)) && position.winning_cells().is_empty());
    }
    assert!(stuck > 0);
}

/// The numbers of games are Robin Jehn's, in OEIS A342329.
#[test]
fn connect_four_has_its_published_counts() {
    for (size, games) in [("4x3", 356_232), ("5x4", 152_505_051_772)] {
        let census = Census::take(rules(Variant::Gravity, size, 4), Mark::X, 64, &Unlimited).unwrap();
        assert_eq!(census.games(), games, "{size}");
    }
}

#[test]
fn a_table_answers_only_for_its_own_positions() {
    for start in small_games().filter(|start| start.size().area() <= 9) {
        let (rules, table, reached) = (start.rules(), table(&start), HashSet::<Position>::from_iter(reachable(start)));
        for number in 0..3_usize.pow(rules.size().area() as u32) {
            let mut digits = (0..).map(|place| number / 3_usize.pow(place) % 3);
            let board = Board::from_fn(rules.size(), |_| [None, Some(Mark::X), Some(Mark::O)][digits.next().unwrap()]);
            for position in [Mark::X, Mark::O].into_iter().flat_map(|turn| Position::set_up(board, rules, turn)) {
                assert_eq!(table.analyze(&position).is_some(), reached.contains(&position), "{position}, {rules}");
            }
        }
    }
    let start = Position::start(rules(Variant::Renju, "6x2", 5), Mark::X);
    let moves = "a1 a2 b1 b2 c1 c2 e1 e2 f1 f2 d1".split(' ');
    let fouled = moves.fold(start, |position, cell| position.record(cell.parse().unwrap()).unwrap());
    assert_eq!(table(&start).analyze(&fouled), None);
}

/// What the best opponent of a side that plays at random expects, in wins minus losses.
fn best_response(position: Position, side: Mark, known: &mut HashMap<Position, f64>) -> f64 {
    match (position.outcome(), known.get(&position)) {
        (Some(Outcome::Win(winner)), _) => return if winner == side { -1.0 } else { 1.0 },
        (Some(Outcome::Draw), _) => return 0.0,
        (None, Some(&value)) => return value,
        (None, None) => {}
    }
    let values = Vec::from_iter(position.successors().map(|(_, next)| best_response(next, side, known)));
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    *known.entry(position).or_insert(if position.turn() == side {
        mean
    } else {
        values.into_iter().fold(-1.0, f64::max)
    })
}

#[test]
fn a_best_response_agrees_with_playing_every_game() {
    let row = |position: &Position| {
        let moves = Vec::from_iter(position.moves());
        position.size().cells().map(move |cell| f64::from(moves.contains(&cell)) / moves.len() as f64)
    };
    for start in small_games() {
        let at_random = |positions: &[Position]| Ok::<_, ()>(positions.iter().flat_map(row).collect());
        let exploit = Exploit::measure(start.rules(), start.first(), 64, &Unlimited, at_random).unwrap();
        for side in [Mark::X, Mark::O] {
            let (weakness, expected) = (exploit.side(side), best_response(start, side, &mut HashMap::new()));
            assert!((weakness.best_response - expected).abs() < 1e-9, "{}", start.rules());
            if let Some(line) = &weakness.worst_line {
                let end = line.iter().fold(start, |position, &cell| position.play(cell).unwrap());
                assert_eq!(end.outcome(), Some(Outcome::Win(side.other())));
            }
        }
    }
}

#[test]
fn a_policy_may_not_float_a_disc() {
    let row = |position: &Position| {
        let board = *position.board();
        board.size().cells().map(move |cell| f64::from(board.get(cell).is_none()) / board.empty_count() as f64)
    };
    let on_any_cell = |positions: &[Position]| Ok::<_, ()>(positions.iter().flat_map(row).collect());
    let rules: Rules = rules(Variant::Gravity, "3x3", 3);
    let error = Exploit::measure(rules, Mark::X, 16, &Unlimited, on_any_cell).unwrap_err();
    assert!(matches!(error, ExploitError::Probabilities { error: PolicyError::Illegal(..), .. }), "{error:?}");
}
