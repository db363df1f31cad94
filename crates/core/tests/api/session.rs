use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use noughts_core::session::{Attempt, Defence, Ending, Puzzle, ReviewBudget, Seats, Session, Tally, first_stop};
use noughts_core::{Game, Lesson, Mark, Position, Review, Solver, Unlimited};

pub fn game(start: &str, moves: &str) -> Game {
    let mut game = Game::new(start.parse().unwrap());
    moves.split_whitespace().for_each(|cell| game.play(cell.parse().unwrap()).unwrap());
    game
}

fn review(start: &str, moves: &str) -> Review {
    Review::new(&mut Solver::new(), &game(start, moves), || Unlimited)
}

#[test]
fn undo_and_redo_stop_at_a_persons_turn() {
    for (seats, stops) in [(Seats::X, &[2, 0][..]), (Seats::O, &[3, 1]), (Seats::Both, &[3, 2, 1, 0])] {
        let mut session = Session::new(game("3x3", "a1 b2 c3 c1"), seats);
        let undone: Vec<_> = std::iter::from_fn(|| session.undo().then(|| session.game().moves().len())).collect();
        assert_eq!(undone, stops);
        let redone: Vec<_> = std::iter::from_fn(|| session.redo().then(|| session.game().moves().len())).collect();
        assert_eq!(redone, stops.iter().rev().skip(1).copied().chain([4]).collect::<Vec<_>>());
    }
}

#[test]
fn a_game_counts_as_it_stands() {
    for (seats, ending) in [(Seats::X, Ending::Lost), (Seats::O, Ending::Won), (Seats::Both, Ending::Lost)] {
        let mut session = Session::new(game("XX./OO./...", "a3 c2"), seats);
        assert_eq!(Tally::default().with(session.ending()).count(ending), 1);
        assert!(session.undo());
        assert_eq!(Tally::default().with(session.ending()), Tally::default());
    }
}

#[test]
fn a_persons_mistakes_are_puzzles_and_the_review_opens_on_the_worst() {
    for (moves, seats, puzzles, stop) in [
        ("a1 b2 c3 c1 a3 a2 b3", Seats::O, &[3][..], 3),
        ("a1 b2 c3 c1 a3 a2 b3", Seats::X, &[], 3),
        ("b2 b1 b3 a1 c3 c1", Seats::O, &[1], 1),
        ("b2 b1 b3 a1 c3 c1", Seats::Both, &[1, 2, 4], 4),
        ("b2 a1 c1 a3 a2 c2 b3 b1 c3", Seats::Both, &[], 0),
    ] {
        let review = review("3x3", moves);
        let is_puzzle = |&place: &usize| Puzzle::of(&review.lessons()[place], seats).is_some();
        assert_eq!((0..review.lessons().len()).filter(is_puzzle).collect::<Vec<_>>(), puzzles, "{moves}");
        assert_eq!(first_stop(&review, seats), stop, "{moves}");
    }
}

#[test]
fn a_game_whose_result_is_open_does_not_open_on_its_last_move() {
    // X leaves a four uncompleted with move 9, and O then blocks it.
    let game = game("15x15", "b2 a1 c3 o1 d4 a15 e5 o15 m3 f6");
    let review = Review::new(&mut Solver::new(), &game, || || true);
    assert_eq!(review.lessons()[9].after().outcome(), None);
    assert!(first_stop(&review, Seats::X) < 9);
}

#[test]
fn a_review_builds_on_the_winners_that_it_is_given() {
    let (budget, game) = (ReviewBudget::new(Duration::ZERO), game("15x15", "h8 a1 i9 o1 i7"));
    let lost_by = |won: &[(usize, Mark)]| {
        budget.review_knowing(&mut Solver::new(), &game, won, &Duration::default, &Unlimited).lost_by()
    };
    assert_eq!(
        [lost_by(&[]), lost_by(&[(5, Mark::X)]), lost_by(&[(3, Mark::X), (5, Mark::X)])],
        [None, Some(3), Some(1)]
    );
}

#[test]
fn a_try_is_judged_by_what_is_proven() {
    let tried = |position: &Position, cell: &str, stopped: bool| {
        Lesson::search(&mut Solver::new(), position, cell.parse().unwrap(), &|| stopped).unwrap()
    };
    let small = *game("3x3", "a1 b2 c3").position();
    let puzzle = Puzzle::of(&tried(&small, "c1", false), Seats::O).unwrap();
    assert_eq!(["b3", "a3"].map(|cell| puzzle.judge(&tried(&small, cell, false))), [Attempt::Solved, Attempt::Missed]);

    let won = *game("3x3", "a1 b1 b2 a2").position();
    let judged = |played| Puzzle::of(&tried(&won, played, false), Seats::X).unwrap().judge(&tried(&won, "c1", false));
    assert_eq!(["b3", "a3"].map(judged), [Attempt::SolvedSlowly, Attempt::Missed], "a blunder, and a slower win");

    let large = *game("9x9", "e5 a1 e4 i1 e6").position();
    let puzzle = Puzzle::of(&tried(&large, "a9", true), Seats::O).unwrap();
    assert_eq!(["e3", "i9"].map(|cell| puzzle.judge(&tried(&large, cell, true))), [Attempt::MayHold, Attempt::Missed]);
    assert_eq!(Puzzle::new(None, "e7".parse().ok()).judge(&tried(&large, "e3", true)), Attempt::Unproven);
}

#[test]
fn a_defence_is_sought_among_the_moves_that_are_not_known_to_lose() {
    let seek = |moves: &str, lost: &str| {
        let lost: Vec<_> = lost.split(' ').map(|cell| cell.parse().unwrap()).collect();
        let (budget, game) = (ReviewBudget::new(Duration::from_secs(9)), game("3x3", moves));
        budget.defence(&mut Solver::new(), game.position(), &lost, &[], &Duration::default, &Unlimited)
    };
    assert_eq!(seek("a1", "b1 c3"), Defence::Move("b2".parse().unwrap()));
    assert_eq!(seek("a1 b2 c3", "c1 b1 a2 c2"), Defence::Move("b3".parse().unwrap()));
    assert_eq!(seek("a1 b1 b2", "c1"), Defence::Hopeless);
}

#[test]
fn a_review_keeps_to_its_budget() {
    // Each look at this clock takes a millisecond, so the test does not depend on the machine's speed.
    let looks = AtomicU64::new(0);
    let clock = || Duration::from_millis(looks.fetch_add(1, Ordering::Relaxed));
    let game = game("9x9", "e5 a1 e4 i1 e6 a9 e3 e2 e7");
    let review = ReviewBudget::new(Duration::from_millis(600)).review(&mut Solver::new(), &game, &clock, &Unlimited);
    assert!(review.lessons()[8].grade().is_some() && review.lessons()[0].grade().is_none());
    assert!(looks.into_inner() <= 700);
}
