use crate::support::noughts;

#[test]
fn names_the_winner_and_a_move_that_keeps_the_win() {
    let run = noughts(&["solve", "XX./OO./...", "--format", "json"], "");
    let record = &run.records()[0];
    assert_eq!((run.code, &record["result"], &record["move"]), (Some(0), &"X".into(), &"c1".into()));
}

#[test]
fn hints_at_the_other_starter() {
    let run = noughts(&["solve", "O../.../..."], "");
    assert_eq!(run.code, Some(2));
    assert!(run.stderr.contains("--first o"), "{}", run.stderr);
}
