use serde_json::json;

use crate::support::{Run, noughts};

fn review(args: &str) -> Run {
    noughts(&["review"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn a_blunder_comes_with_its_reason_as_words_and_data() {
    let mut record = review("a1 b2 c3 c1 a3 a2 b3 --format json").records().swap_remove(3);
    let better = record["why"].as_object_mut().unwrap().remove("better").unwrap();
    assert!(record["best"].as_array().unwrap().contains(&better));
    let expected = json!({
        "ply": 4, "player": "O", "cell": "c1", "grade": "blunder", "best": ["b1", "a2", "c2", "b3"],
        "reason": "c1 loses: X must block at a3, and that makes two threats, a2 and b3. Any edge holds the draw.",
        "why": {
            "kind": "allows_fork", "fork": "a3", "refutation": "a3", "line": ["a3", "a2", "b3"],
            "threats": [{"cell": "a2", "line": ["a1", "a2", "a3"]}, {"cell": "b3", "line": ["a3", "b3", "c3"]}],
        },
        "deciding": true, "lost_by": true, "missed_win": false, "board": "X../.O./..X", "k": 3, "first": "X", "result": "X", "score": 3,
        "rules": "freestyle",
    });
    assert_eq!(record, expected);
}

#[test]
fn text_ends_with_the_deciding_move() {
    assert!(review("a1 b2 c3 c1 a3 a2 b3 --first o").stdout.ends_with("O won. Move 4 decided it: X's c1.\n"));
}

#[test]
fn text_shows_a_line_of_play_only_for_mistakes() {
    let text = review("a1 b1 b2").stdout;
    assert!(text.contains("a1 holds the draw.\n") && text.contains("After b1"), "{text}");
    assert_eq!(text.matches("After").count(), 1, "{text}");
}

#[test]
fn reads_every_notation_on_a_board_that_is_not_square() {
    for moves in [
        "6 --notation index",
        "7 --notation index1",
        "1,2 --notation row-col",
        "(2,3) --notation row-col1",
        "2,1 --notation col-row",
        "3,2 --notation col-row1",
        "7 --notation col-index",
        "C2 --notation index",
    ] {
        assert_eq!(review(&format!("{moves} --size 4x3 --format json")).records()[0]["cell"], "c2", "{moves}");
    }
}

#[test]
fn reads_a_pasted_list() {
    for (list, notation) in [
        ("b2, a1", "index"),
        ("1.b2 2.a1?", "index"),
        ("1. b2! a1", "index"),
        ("b2，a1", "index"),
        ("[4. 0.]", "index"),
        ("[4, 0]", "index"),
        ("4 0", "index"),
        ("[(1, 1), (0, 0)]", "row-col"),
    ] {
        let records = noughts(&["review", list, "--notation", notation, "--format", "json"], "").records();
        assert_eq!(records.iter().map(|record| &record["cell"]).collect::<Vec<_>>(), ["b2", "a1"], "{list}");
    }
}

#[test]
fn a_bad_move_is_refused_by_its_number() {
    for (moves, message) in [
        ("b2 b2", "move 2: b2 is taken"),
        ("b2 a1 d1", "move 3: d1 is off the 3x3 board"),
        ("a1 a2 b1 b2 c1 c2", "move 6: c2 comes after the end"),
        ("b2 0", "--notation"),
        ("b2 what", "move 2: \"what\" is not a cell"),
        ("1,2 --notation index", "move 1: \"1,2\" does not fit"),
        ("4 -1 --notation index", "move 2: \"-1\" is off"),
    ] {
        let run = review(moves);
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn an_unproven_move_has_no_grade() {
    let run = review("f6 g7 --size 11x11 --time-limit 0.01 --format json");
    let record = &run.records()[0];
    assert_eq!((run.code, &record["grade"], &record["best"]), (Some(3), &json!("unknown"), &json!(null)));
}

#[test]
fn an_open_board_gets_the_move_that_it_was_lost_by_and_one_to_try() {
    // O ignores an open three at move 6. The opening is beyond proof.
    let game = "h8 h9 i8 i9 j8 g9 g8 f8 k8 --size 15x15 --time-limit 0.01";
    let run = review(&format!("{game} --format json"));
    let blamed: Vec<_> = run.records().into_iter().filter(|record| record["lost_by"] == true).collect();
    let [record] = &blamed[..] else { panic!("{}", run.stdout) };
    assert_eq!((run.code, &record["player"], &record["deciding"]), (Some(3), &json!("O"), &json!(false)));
    assert!(record["why"]["instead"].is_string());
    assert_eq!(record["why"]["forcing_line"].as_array().unwrap().last().unwrap()["makes"], "five");
    assert_eq!(run.records()[4]["why"]["makes"], "open_three");
    let text = review(game).stdout;
    assert!(text.contains("at the latest: O's") && text.contains("instead: it is not found to lose"), "{text}");
}

#[test]
fn row_1_can_be_drawn_at_the_bottom() {
    let text = review("a1 c3 --first-row bottom").stdout;
    let rows: Vec<_> = text.lines().filter(|line| line.contains('│')).collect();
    assert_eq!(rows, ["3 │   │   │ O │", "2 │   │   │   │", "1 │ X │   │   │"]);
}

#[test]
fn reads_a_game_file_by_its_name_or_from_standard_input() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "Piskvorky 4x3, 11:11, 0\r\n4,1,0\r\n1,3,20\r\n");
    let path = folder.path().join("game.psq");
    std::fs::write(&path, text).unwrap();
    for source in [&[path.to_str().unwrap()][..], &["--file", "-"], &["-"]] {
        let records = noughts(&[&["review", "--format", "json"], source].concat(), text).records();
        assert_eq!(records.iter().map(|record| &record["cell"]).collect::<Vec<_>>(), ["d1", "a3"]);
    }
}
