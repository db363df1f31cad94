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

#[test]
fn an_unfinished_search_gives_its_bounds() {
    let record = &noughts(&["solve", "11x11", "--time-limit", "0.2", "--format", "json"], "").records()[0];
    assert_eq!((&record["result"], &record["cannot_win"]), (&"unknown".into(), &"O".into()));
    assert!(record["no_win_within"]["X"].is_u64() && record["no_win_within"].get("O").is_none(), "{record}");
    let solved = &noughts(&["solve", "3x3", "--format", "json"], "").records()[0];
    assert!(solved["no_win_within"].is_null() && solved["cannot_win"].is_null(), "{solved}");
}

#[test]
fn solves_each_board_of_a_file_and_the_end_of_some_moves() {
    let run = noughts(
        &["solve", "--file", "-", "--keep", "id", "--format", "json"],
        "id,board\na,XX./OO./...\nb,XX\nc,3x3\n",
    );
    let results: Vec<_> = run.records().iter().map(|record| format!("{} {}", record["id"], record["result"])).collect();
    assert_eq!((run.code, results.join(", ")), (Some(2), r#""a" "X", "b" null, "c" "draw""#.to_owned()));
    assert_eq!(noughts(&["solve", "--moves", "b2b1", "--format", "json"], "").records()[0]["result"], "X");
}

#[test]
fn a_win_by_threats_is_played_out_from_the_move_given() {
    for (size, rules, moves, winner) in [
        ("15x15", "freestyle", "h8 a1 i8 o1 h9 a15", "X"),
        ("15x15", "renju", "a1 h8 o1 i8 a15 j8 o15", "O"),
        ("15x15", "exact", "h8 a1 i8 o1 j8 a15 k8", "X"),
        ("8x8", "freestyle", "c4 a1 d4 h1 e4 a8", "X"),
    ] {
        let solve = |moves: &str| noughts(&["solve", size, "--rules", rules, "--moves", moves, "--format", "json"], "");
        let record = &solve(moves).records()[0];
        let steps = record["forcing_line"].as_array().expect(moves);
        assert!(record["to_move"] != winner || steps[0]["cell"] == record["move"], "{record}");
        let line: Vec<&str> = steps.iter().map(|step| step["cell"].as_str().unwrap()).collect();
        let end = &solve(&format!("{moves} {}", line.join(" "))).records()[0];
        assert!(end["to_move"].is_null() && end["result"] == winner, "{end}");
    }
    let text = noughts(&["solve", "15x15", "--moves", "h8 a1 i8 o1 j8 a15", "--first-row", "bottom"], "").stdout;
    assert!(text.contains("One winning line: X ") && text.find("\n15 │") < text.find("\n 1 │"), "{text}");
}
