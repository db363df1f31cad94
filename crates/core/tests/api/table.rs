use std::collections::{HashMap, HashSet};

use noughts_core::{Board, Census, Mark, Outcome, Position, Rules, Solver, Table, TableError, Unlimited};

use crate::naive::{reachable, rules};

pub const ENDS: [Outcome; 3] = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw];

fn small_games() -> impl Iterator<Item = (Rules, Mark)> {
    let games = [(3, 3, 3), (3, 3, 2), (3, 3, 1), (2, 2, 2), (2, 4, 3), (5, 2, 3), (3, 2, 2)];
    games.into_iter().flat_map(|(width, height, k)| [Mark::X, Mark::O].map(|first| (rules(width, height, k), first)))
}

/// The games from a position that end in each of `ENDS`, by playing them.
pub fn games(position: Position, known: &mut HashMap<Position, [u128; 3]>) -> [u128; 3] {
    if let Some(outcome) = position.outcome() {
        return ENDS.map(|end| u128::from(end == outcome));
    } else if let Some(&counts) = known.get(&position) {
        return counts;
    }
    let after: Vec<_> = position.successors().map(|(_, next)| games(next, known)).collect();
    *known.entry(position).or_insert([0, 1, 2].map(|end| after.iter().map(|counts| counts[end]).sum()))
}

#[test]
fn has_the_published_counts_of_3x3() {
    let census = Census::take(Rules::CLASSIC, Mark::X, 1, &Unlimited).unwrap();
    assert_eq!((census.positions(), census.unique(), census.finished()), (5_478, 765, 958));
    assert_eq!((census.games(), ENDS.map(|end| census.games_ending_in(end))), (255_168, [131_184, 77_904, 46_080]));
}

#[test]
fn lists_and_counts_what_play_reaches() {
    for (rules, first) in small_games() {
        let start = Position::start(rules, first);
        let (table, census) =
            (Table::build(rules, first, 1, &Unlimited).unwrap(), Census::take(rules, first, 1, &Unlimited).unwrap());
        let reached: HashSet<_> = reachable(start).into_iter().collect();
        assert_eq!(table.positions().collect::<HashSet<_>>(), reached, "{rules}");
        assert_eq!([table.positions().count(), census.positions() as usize], [reached.len(); 2], "{rules}");
        assert_eq!(table.unique_positions().count() as u64, census.unique(), "{rules}");
        assert_eq!(ENDS.map(|end| census.games_ending_in(end)), games(start, &mut HashMap::new()), "{rules}");
    }
}

#[test]
fn analyses_as_the_solver_does() {
    let mut solver = Solver::new();
    let sampled = [((rules(4, 3, 3), Mark::X), 97), ((rules(4, 4, 4), Mark::O), 19_997)];
    for ((rules, first), step) in small_games().map(|game| (game, 1)).chain(sampled) {
        let table = Table::build(rules, first, 16, &Unlimited).unwrap();
        for position in table.positions().step_by(step) {
            assert_eq!(table.analyze(&position), Some(solver.analyze(&position, &Unlimited)), "{position}, {rules}");
        }
        assert_eq!(table.analyze(&Position::start(rules, first.other())), None);
    }
}

#[test]
fn refuses_what_does_not_fit_and_stops_when_told() {
    let build = |rules, memory, stop: bool| Table::build(rules, Mark::X, memory, &move || stop).unwrap_err();
    assert!(matches!(build(rules(4, 4, 4), 8, false), TableError::NeedsMemory { mib: 11, .. }));
    assert!(matches!(build(rules(7, 7, 5), usize::MAX, false), TableError::TooLarge(_)));
    assert_eq!(build(Rules::CLASSIC, 1, true), TableError::Stopped);
}

#[test]
fn holds_exactly_the_boards_that_are_legal() {
    for (rules, first) in small_games() {
        let listed: HashSet<_> = Table::build(rules, first, 1, &Unlimited).unwrap().positions().collect();
        let filling = |mut number: usize| {
            Board::from_fn(rules.size(), |_| {
                let digit = number % 3;
                number /= 3;
                [None, Some(Mark::X), Some(Mark::O)][digit]
            })
        };
        let fillings = (0..3_usize.pow(rules.size().area() as u32)).map(filling);
        let legal: HashSet<_> = fillings.filter_map(|board| Position::new(board, rules, first).ok()).collect();
        assert_eq!(legal, listed, "{rules}");
    }
}
