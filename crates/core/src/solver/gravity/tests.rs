//! Each rule alone, and the whole search, against a naive minimax that knows nothing of bitboards.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use fastrand::Rng;

use super::settle::{Settled, last_ply, settle};
use super::*;
use crate::{Mark, Outcome, Preset, Unlimited};

/// Odd and even heights and widths, k from 2 to 5, and boards that fill each word to its last bit.
const SHAPES: [(&str, usize); 12] = [
    ("7x6", 4),
    ("6x5", 4),
    ("5x4", 4),
    ("4x6", 4),
    ("5x5", 3),
    ("7x2", 3),
    ("3x9", 3),
    ("2x4", 2),
    ("8x7", 5),
    ("9x7", 4),
    ("16x7", 5),
    ("4x26", 4),
];

fn rules(size: &str, k: usize) -> Rules {
    Preset::Of(Variant::Gravity).rules(size.parse().unwrap(), Some(k)).unwrap()
}

/// The mover's score, in this module's units.
#[derive(Default)]
struct Minimax(HashMap<Position, i32>);

impl Minimax {
    fn score(&mut self, position: &Position) -> i32 {
        match (position.outcome(), self.0.get(position)) {
            (Some(Outcome::Draw), _) => 0,
            (Some(Outcome::Win(_)), _) => -(position.board().empty_count() as i32 / 2 + 1),
            (None, Some(&score)) => score,
            (None, None) => {
                let score = position.successors().map(|(_, next)| -self.score(&next)).max().unwrap();
                self.0.insert(*position, score);
                score
            }
        }
    }
}

/// A position with so many empty cells and no playable threat, if this random game reaches one.
fn quiet_ending(random: &mut Rng, rules: Rules, empty: usize) -> Option<Position> {
    let (grid, mut position) = (grid::<u128>(rules), Position::start(rules, Mark::X));
    let mut at = node(&grid, &position);
    while position.board().empty_count() > empty {
        let safe: Vec<_> = at.safe_moves(&grid).singles().collect();
        // Long games need moves that make no threat.
        let tries = (0..rules.size().area() / 12 + 1).filter_map(|_| random.choice(&safe));
        let cell = *tries.min_by_key(|&&cell| at.play(&grid, cell).other_threats.count())?;
        at = at.play(&grid, cell);
        position = position.play(position.drop_cell(grid.column(cell) as usize).ok()?).ok()?;
    }
    (!((at.own_threats | at.other_threats) & at.playable(&grid)).any()).then_some(position)
}

/// Calls `check` on every position within three moves of some endings that has no playable threat, with its score.
fn for_each_ending(seed: u64, each: usize, mut check: impl FnMut(&Position, &Grid<u128>, &Node<u128>, i32)) {
    let mut random = Rng::with_seed(seed);
    for (size, k) in SHAPES {
        let (rules, grid) = (rules(size, k), grid::<u128>(rules(size, k)));
        let endings = (0..200 * each).filter_map(|turn| quiet_ending(&mut random, rules, 9 + turn % 4));
        let mut count = 0;
        for ending in endings.take(each) {
            let (mut minimax, mut positions) = (Minimax::default(), vec![ending]);
            while let Some(position) = positions.pop() {
                let at = node(&grid, &position);
                if position.outcome().is_none() && !((at.own_threats | at.other_threats) & at.playable(&grid)).any() {
                    check(&position, &grid, &at, minimax.score(&position));
                    let is_near = position.ply() < ending.ply() + 3;
                    positions.extend(position.successors().map(|(_, next)| next).filter(|_| is_near));
                }
            }
            count += 1;
        }
        assert!(count > 0, "no game of {rules} was long enough");
    }
}

#[test]
fn threats_and_keys_are_those_of_the_rules() {
    let mut keys = HashMap::new();
    for_each_ending(1, 4, |position, grid, at, score| {
        for cell in at.playable(grid).singles() {
            let next = position.play(position.drop_cell(grid.column(cell) as usize).unwrap()).unwrap();
            assert_eq!(at.play(grid, cell), node(grid, &next), "{position}");
            let loses = next.successors().any(|(_, end)| matches!(end.outcome(), Some(Outcome::Win(_))));
            assert_eq!(!(at.safe_moves(grid) & cell).any(), loses, "{position}");
        }
        assert_eq!(Node::new(grid, grid.mirror(at.own), grid.mirror(at.other)).key(grid), at.key(grid));
        let (known, own) = *keys.entry((position.rules(), at.key(grid))).or_insert((score, at.own));
        assert!(known == score && [own, grid.mirror(own)].contains(&at.own), "{position}");
    });
}

#[test]
fn no_rule_gives_a_false_bound() {
    let mut applied = HashMap::<&str, usize>::new();
    for_each_ending(2, 40, |position, grid, at, score| {
        let empty = position.board().empty_count() as i32;
        for goal in -empty / 2..=empty / 2 {
            let mut note = |rule| *applied.entry(rule).or_default() += usize::from(goal == score + 1);
            if let Some((bound, claims)) = claimeven::bound(grid, at, goal) {
                assert!(score <= bound && bound < goal, "claimeven: {position} at {goal}");
                note(if (claims & !grid.even).any() { "claimeven with a swap" } else { "claimeven" });
                note(if goal < 0 { "claimeven that wins early" } else { "claimeven" });
            }
            if goal > 0 && pairing::find(grid, at, last_ply(empty, goal)).is_some() {
                assert!(score < goal, "pairing: {position} at {goal}");
                note(if goal > 1 { "pairing that delays" } else { "pairing that holds" });
            }
            if let Settled::Bound(bound) = settle(grid, *at, goal) {
                assert!(if bound >= goal { score >= bound } else { score <= bound }, "{position} at {goal}");
            }
        }
    });
    // Only bounds that are exact count, since a loose one tests little.
    assert!(applied.len() == 5 && applied.values().all(|&count| count >= 100), "{applied:?}");
}

/// One table serves all the rules in turn, and three threads crowd a small one.
#[test]
fn every_question_has_the_answer_of_minimax() {
    let contexts = [(1, 1 << 24), (3, 1 << 16)];
    let mut contexts = contexts.map(|(threads, bytes)| SearchContext::new(NonZeroUsize::new(threads).unwrap(), bytes));
    let (search, mut count) = (GravitySearch::default(), 0);
    for_each_ending(3, 4, |position, _, _, score| {
        count += 1;
        let (empty, mover) = (position.board().empty_count() as u32, position.turn());
        for (attacker, score) in [(mover, score), (mover.other(), -score)] {
            let plies = |moves: u32| (2 * moves).saturating_sub(u32::from(attacker == mover));
            let needed =
                (1..=empty).find(|&moves| score > 0 && win_leaving(empty as i32 - plies(moves) as i32) == score);
            for moves in (0..=empty / 2 + 1).chain([1000]) {
                let (context, question) = (&mut contexts[usize::from(count % 16 == 0)], Question { attacker, moves });
                match search.ask(context, position, question, u64::MAX, &Unlimited).unwrap() {
                    Answer::Wins(found) => {
                        assert!(needed.is_some_and(|it| it <= found && found <= moves), "{position}")
                    }
                    Answer::Fails => assert!(needed.is_none_or(|it| it > moves), "{position}"),
                    Answer::Open => panic!("the budget has no end"),
                }
            }
        }
    });
}

/// Naive minimax can't reach these, so the general search stands in: it has none of this module's rules.
#[test]
fn middle_games_agree_with_the_general_search() {
    let (mut random, search) = (Rng::with_seed(4), GravitySearch::default());
    let [mut ours, mut theirs] = [2, 1].map(|threads| SearchContext::new(NonZeroUsize::new(threads).unwrap(), 1 << 26));
    for (size, count) in [("7x6", 40), ("6x5", 10), ("9x7", 5)] {
        let endings = (0..).filter_map(|turn| quiet_ending(&mut random, rules(size, 4), 19 + turn % 2));
        for position in endings.take(count) {
            for question in [Mark::X, Mark::O].map(|attacker| (3..=10).map(move |moves| Question { attacker, moves })) {
                for question in question {
                    let found = search.ask(&mut ours, &position, question, u64::MAX, &Unlimited).unwrap();
                    let wanted = crate::solver::general::ask(&mut theirs, &position, question, u64::MAX, &Unlimited);
                    assert_eq!(found == Answer::Fails, wanted == Ok(Answer::Fails), "{position}, {question:?}");
                }
            }
        }
    }
}
