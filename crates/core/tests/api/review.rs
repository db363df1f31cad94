use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use noughts_core::session::ReviewBudget;
use noughts_core::{
    Game, Grade, Lesson, Mark, Monitor, NodeBudget, Outcome, Position, Review, Shape, Solver, Unlimited, Value,
};

use crate::naive::rules;
use crate::session::game;
use crate::tutor::assert_true;

/// Stops a search when it has been asked so many times, which does not depend on the machine's speed.
fn after_questions(most: usize) -> impl Monitor {
    let asked = AtomicUsize::new(0);
    move || asked.fetch_add(1, Ordering::Relaxed) >= most
}

#[test]
fn the_last_blunder_decides() {
    for (moves, deciding, sentence) in [
        ("a1 b2 c3 c1 a3 a2 b3", Some(3), "X won. Move 4 decided it: O's c1."),
        ("b2 b1 b3 a1 c3 c1", Some(4), "O won. Move 5 decided it: X's c3. X threw away a win at move 3 (a1 wins)."),
        ("b2 a1 c1 a3 a2 c2 b3 b1 c3", None, "The game was a draw. Neither side blundered."),
        ("a1 b1", Some(1), "The game is not over: X wins with best play. Move 2 decided it: O's b1."),
        ("", None, "No move has been made."),
    ] {
        let review = Review::new(&mut Solver::new(), &game("3x3", moves), || Unlimited);
        assert_eq!((review.deciding(), review.lost_by(), review.to_string().as_str()), (deciding, deciding, sentence));
    }
}

#[test]
fn no_move_is_blamed_for_a_draw_or_for_a_game_lost_from_its_start() {
    for (start, moves) in [("3x3", "a1 b1 c1"), ("XO./.../...", "b2 c3"), ("4x3", "b2 a1")] {
        assert_eq!(Review::new(&mut Solver::new(), &game(start, moves), || Unlimited).lost_by(), None, "{moves}");
    }
}

#[test]
fn a_stopped_review_names_no_move() {
    let review = Review::new(&mut Solver::new(), &game("9x9", "e5 a1 e6 a9"), || after_questions(0));
    assert_eq!((review.deciding(), review.lost_by()), (None, None));
    assert!(review.lessons().iter().all(|lesson| lesson.after() == Value::Unknown && lesson.instead().is_none()));
}

#[test]
fn on_an_open_board_it_names_the_last_losing_move_and_one_to_try_instead() {
    // O ignores an open three at move 6.
    let game = game("12x10", "h8 h9 i8 i9 j8 g9 g8 f8 k8");
    let review = Review::new(&mut Solver::new(), &game, || after_questions(4));
    assert_eq!((review.deciding(), review.lost_by()), (None, Some(5)));
    assert_eq!(review.to_string(), "X won. The game was lost by move 6 at the latest: O's g9.");
    let (lesson, line) = (&review.lessons()[5], review.lessons()[5].forcing_line());
    let other = lesson.instead().unwrap();
    assert_eq!((other.after(), other.step().blocks()), (Value::Unknown, Some(Shape::OpenThree)));
    assert!(lesson.to_string().ends_with(&format!("Try {} instead, which is not found to lose.", other.cell())));
    assert_eq!(
        line.iter().map(|step| step.makes()).collect::<Vec<_>>(),
        [Some(Shape::OpenFour), None, Some(Shape::Five)]
    );
}

/// Time is counted in nodes here, so that the test does not depend on the machine's speed.
#[test]
fn a_review_holds_every_quick_result_and_advises_no_quick_loss() {
    const NODE: Duration = Duration::from_micros(40);
    let moves = "h8 i9 h9 h10 g11 i7 i8 j8 k7 k9 l10 a1 g8 f8 g9 g10 a15 f10 e10 i10 j10 h6 g5 o15 o1";
    let (game, nodes) = (game("15x15", moves), NodeBudget::new(u64::MAX, &Unlimited));
    let budget = ReviewBudget::standard(game.position().size());
    let review = budget.review(&mut Solver::new(), &game, &|| NODE * nodes.spent() as u32, &nodes);
    let quick = |lesson: &Lesson| {
        let limit = NodeBudget::new((Duration::from_millis(200).as_micros() / NODE.as_micros()) as u64, &Unlimited);
        Solver::new().solve(&lesson.position().play(lesson.cell()).unwrap(), &limit).outcome()
    };
    for (place, lesson) in review.lessons().iter().enumerate() {
        assert!(quick(lesson).is_none_or(|outcome| lesson.after().outcome() == Some(outcome)), "{lesson}");
        let lost = Some(Outcome::Win(lesson.mover().other()));
        assert!(lesson.instead().is_none_or(|other| quick(other) != lost), "{lesson}");
        assert_eq!(review.x_chance(place).is_some(), lesson.after() == Value::Unknown);
        assert_wins(lesson);
    }
    assert!(review.missed_wins().count() > 0 && review.x_chance(0).is_some(), "{review}");
    for lesson in review.missed_wins().map(|place| &review.lessons()[place]) {
        let win = lesson.better().or(lesson.instead()).unwrap().cell();
        assert!(review.to_string().contains(&format!(" {} ({win} wins)", lesson.position().ply() + 1)), "{review}");
    }
}

#[test]
fn the_summary_lists_the_wins_that_each_side_let_go() {
    let review = Review::new(&mut Solver::new(), &game("3x3", "a1 a2 b1 b2 a3 b3 c3"), || Unlimited);
    assert_eq!(review.missed_wins().collect::<Vec<_>>(), [4, 5, 6]);
    let lists = "X threw away a win at moves 5 (c1 wins) and 7 (c1 wins). O threw away a win at move 6 (c2 wins).";
    assert!(review.to_string().ends_with(lists), "{review}");
}

fn assert_wins(lesson: &Lesson) {
    let start = lesson.position().play(lesson.cell()).unwrap();
    let end = lesson.forcing_line().iter().fold(start, |position, step| position.play(step.cell()).unwrap());
    assert!(end == start || end.outcome() == lesson.after().outcome(), "{lesson}");
}

/// A full search is the judge, since a position that minimax can score is solved before a monitor is first asked.
#[test]
fn all_that_a_hurried_review_says_is_true() {
    let (mut random, mut judge) = (fastrand::Rng::with_seed(7), Solver::new());
    let (mut unproven, mut lost_by, mut offered) = (0, 0, 0);
    for round in 0..40 {
        let mut game = Game::new(Position::start(rules(5 + round % 2, 5, 4), Mark::X));
        for _ in 0..9 {
            let cell = random.choice(game.position().moves().collect::<Vec<_>>());
            cell.into_iter().for_each(|cell| game.play(cell).unwrap());
        }
        let review = Review::new(&mut Solver::new(), &game, || after_questions(round % 3));
        for lesson in review.lessons() {
            assert_true(lesson, &mut |position| judge.score(position).get());
            assert_wins(lesson);
            for (position, value) in [Some(lesson), lesson.instead()].into_iter().flatten().flat_map(claims) {
                assert!(
                    value.outcome().is_none_or(|outcome| outcome == judge.score(&position).outcome()),
                    "{position}"
                );
                assert!(value.score().is_none_or(|score| score == judge.score(&position)), "{position}");
            }
            unproven += usize::from(lesson.grade().is_none());
            offered += usize::from(lesson.instead().is_some());
        }
        assert!(review.lessons().windows(2).all(|pair| pair[0].after() == pair[1].before()));
        if let Some(lesson) = review.lost_by().map(|place| &review.lessons()[place]) {
            assert_eq!(lesson.after().outcome(), Some(Outcome::Win(lesson.mover().other())));
            assert_eq!(review.deciding() == review.lost_by(), lesson.grade() == Some(Grade::Blunder));
            lost_by += 1;
        }
    }
    assert!(unproven >= 30 && lost_by >= 10 && offered >= 3, "{unproven}, {lost_by}, {offered}");
}

fn claims(lesson: &Lesson) -> [(Position, Value); 2] {
    [(*lesson.position(), lesson.before()), (lesson.position().play(lesson.cell()).unwrap(), lesson.after())]
}
