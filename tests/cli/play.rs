use crate::support::noughts;

/// Asserts that the dialogue ends well, and says these things in this order.
fn assert_says(args: &[&str], input: &str, expected: &[&str]) -> String {
    let run = noughts(args, input);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    expected.iter().fold(run.stdout.as_str(), |rest, text| {
        rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in its place:\n{}", run.stdout)).1
    });
    run.stdout
}

#[test]
fn no_command_means_play() {
    assert_says(&[], "", &["3x3", "Your move (X)"]);
    assert_says(&["4x4", "--as", "both"], "", &["4x4", "X to move"]);
    assert_says(&["--as", "o", "--level", "easy"], "", &["easy", "The computer plays", "Your move (O)"]);
    assert_says(&["X../.../..."], "", &["Your move (O)"]);
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    let run = noughts(&["reveiw", "b2"], "");
    assert_eq!(run.code, Some(2));
    assert!(run.stderr.contains("'review'"), "{}", run.stderr);
}

#[test]
fn a_slip_costs_nothing() {
    let slips = ["is not a cell", "off the 3x3 board", "no move to undo", "plays b2", "b2 is taken", "plays c1"];
    assert_says(&["play", "--plain"], "what\nd4\nundo\n\n A1 \r\nb2\nb1\n", &slips);
}

#[test]
fn hint_undo_review_and_quit() {
    let expected = ["Hint: c1 wins", "computer (O) wins", "Your move", "You (X) win", "c1  best", "You 2"];
    let said = assert_says(&["XX./OO./..."], "hint\na3\nundo\nc1\nreview\nnew\nc1\nquit\nnew\nc1\n", &expected);
    assert!(!said.contains("You 3"));
}

#[test]
fn a_finished_board_is_refused() {
    assert_eq!(noughts(&["play", "XXX/OO./..."], "").code, Some(2));
}

#[test]
fn classic_games_follow_each_other() {
    let expected = ["computer plays (1,1)", "computer plays (2,0)", "computer plays (0,2)\n", "\nBob\n"].repeat(2);
    assert_says(&["play", "--classic"], "1\n0 0\n1\n0\n2 1 0 0 (1,0) 2\t1", &expected);
}

#[test]
fn classic_asks_again() {
    let expected = ["neither 1 nor 0", "x can't be \"a\"", "y can't be \"3\"", "plays (1,1)", "taken", "plays (2,0)"];
    assert_says(&["--classic"], "yes\n1\na 1\n0 3\n0 0\n1 1\n1 0\n", &expected);
}

#[test]
fn classic_ends_when_the_computer_wins_unopposed() {
    assert_says(&["--classic", "-k", "1"], "0\n", &["computer plays", "\nAlice\n"]);
}
