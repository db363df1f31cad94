use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;

use crate::support::noughts;

/// Sends commands that `;` divides, with no time to think, and gives the answers.
fn answers(commands: &str) -> Vec<String> {
    let run = noughts(&["gomocup", "--time-limit", "0.02"], commands.replace(';', "\r\n"));
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.stdout.lines().map(str::to_owned).collect()
}

/// The opponent has 8,2 to 11,2, which we have closed at 7,2.
const THEIR_FOUR: &str = "BOARD;8,2,2;7,2,1;9,2,2;0,0,1;10,2,2;0,4,1;11,2,2;DONE";

#[test]
fn blocks_and_wins_with_x_across_and_y_down() {
    for start in ["START 15", "start 20", "start 15 15", "RECTSTART 13, 5"] {
        assert_eq!(answers(&format!("{start};{THEIR_FOUR}")), ["OK", "12,2"]);
    }
    let both_fours = THEIR_FOUR.replace("DONE", "0,1,1;5,5,2;0,3,1;DONE");
    assert_eq!(answers(&format!("START 15;{both_fours}")), ["OK", "0,2"]);
}

#[test]
fn follows_a_game_through_turns_takebacks_and_restarts() {
    let said =
        answers(&format!("START 15;{THEIR_FOUR};TAKEBACK 12,2;TAKEBACK 11,2;TURN 12,2;RESTART;TURN 12,2;END;ABOUT"));
    assert_eq!(said[..6], ["OK", "12,2", "OK", "OK", "11,2", "OK"]);
    assert!(said.len() == 7 && said[6] != "12,2" && said[6].split(',').all(|number| number.parse::<u8>().is_ok()));
}

#[test]
fn a_bad_line_is_named_and_changes_nothing() {
    for (bad, message) in [
        ("HELLO", "UNKNOWN line 13: \"HELLO\""),
        ("TURN 8,2", "ERROR line 13: 8,2 is taken"),
        ("TURN 15,0", "ERROR line 13: 15,0 is off the board; use 0,0 to 14,14"),
        ("TURN -1,0", "ERROR line 13: \"-1,0\" is not a cell"),
        ("TURN h8", "ERROR line 13: \"h8\" is not a cell"),
        ("TAKEBACK 1,1", "ERROR line 13: 1,1 is empty"),
        ("BEGIN", "ERROR line 13: BEGIN opens a game"),
        ("DONE", "ERROR line 13: DONE ends a board"),
        ("START 4", "ERROR line 13: five in a row does not fit"),
        ("START 99", "ERROR line 13: a side of 99"),
        ("BOARD;1,1,1;1,1,2;2,2;DONE", "ERROR line 15: 1,1 is taken"),
        ("BOARD;1,1,3;DONE", "ERROR line 14: 3 is no player"),
        ("BOARD;1,1,2;2,2,2;DONE", "ERROR line 16: it is not our turn"),
        ("BOARD;0,0,2;0,1,2;0,2,2;0,3,2;0,4,2;5,0,1;5,1,1;5,2,1;5,3,1;DONE", "ERROR line 23: the game is over"),
        ("BOARD;1,1,2", "ERROR line 15: the board before this line has no end"),
        ("INFO timeout_turn soon", "MESSAGE line 13: timeout_turn can't be \"soon\""),
    ] {
        let said =
            answers(&format!("START 15;;INFO folder C:\\a b;{THEIR_FOUR};{bad};TAKEBACK 12,2;TAKEBACK 11,2;TURN 11,2"));
        assert!(said[2].starts_with(message), "{bad}: {said:?}");
        assert_eq!(said[3..], ["OK", "OK", "12,2"], "{bad}");
    }
    assert_eq!(answers("BEGIN"), ["ERROR line 1: there is no board yet; send START first"]);
}

#[test]
fn other_games_are_refused_by_name() {
    for (rule, name) in [("2", "continuous"), ("6", "continuous"), ("9", "caro"), ("16", "unknown"), ("x", "not known")]
    {
        let said = answers(&format!("INFO rule {rule};START 15;BEGIN;INFO rule 0;{THEIR_FOUR}"));
        assert!(said[1].starts_with("ERROR line 3") && said[1].contains(name), "{said:?}");
        assert_eq!(said[2], "12,2");
    }
}

/// A board with our stones and then theirs, each as `x,y` with spaces between.
fn board(word: &str, ours: &str, theirs: &str) -> String {
    let stones = |cells: &str, who| cells.split(' ').map(|cell| format!("{cell},{who};")).collect::<String>();
    format!("{word};{}{}DONE", stones(ours, 1), stones(theirs, 2))
}

#[test]
fn an_overline_wins_only_where_the_rule_says_so() {
    // 3,0 gives us six in a row, and 4,9 blocks their four.
    let (ours, theirs) = ("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14");
    let (as_black, as_white) = (board("BOARD", ours, theirs), board("BOARD", ours, &format!("{theirs} 14,7")));
    for (rule, black, white) in [(0, "3,0", "3,0"), (1, "4,9", "4,9"), (4, "4,9", "3,0"), (5, "4,9", "3,0")] {
        assert_eq!(
            answers(&format!("START 15;INFO rule {rule};{as_black};{as_white}")),
            ["OK", black, white],
            "{rule}"
        );
    }
}

#[test]
fn a_forbidden_cell_is_shown_and_never_played_even_to_block() {
    // 7,7 would make two threes, and is where their four ends.
    let (ours, theirs) = ("5,7 6,7 7,5 7,6 12,12", "8,8 9,9 10,10 11,11 0,0");
    let (set, asked) = (board("yxboard", ours, theirs), board("BOARD", ours, theirs));
    for rule in [2, 4] {
        let said = answers(&format!("start 15 15;INFO rule {rule};{set};yxshowforbid;{asked}"));
        assert_eq!(said[..2], ["OK", "FORBID 0707."]);
        assert!(said[2] != "7,7" && said[2].starts_with(char::is_numeric), "{said:?}");
    }
    assert_eq!(answers(&format!("START 15;{set};yxshowforbid;{asked}")), ["OK", "FORBID .", "7,7"]);
}

#[test]
fn a_block_that_is_not_known_gets_one_reply() {
    let said = answers(&format!("START 15;SWAP2BOARD;7,7;8,7;9,9;DONE;HELLO;AGAIN;{THEIR_FOUR}"));
    let words: Vec<&str> = said.iter().filter_map(|line| line.split(':').next()).collect();
    assert_eq!(words, ["OK", "UNKNOWN line 2", "UNKNOWN line 7", "UNKNOWN line 8", "12,2"]);
}

#[test]
fn it_listens_while_it_thinks() {
    // Only a search that never ends could keep the engine for this long.
    let question = "START 20\nINFO timeout_turn 99999999\nINFO thread_num 1\nTURN 7,7\n";
    assert_eq!(noughts(&["gomocup"], format!("{question}END\n")).stdout.lines().count(), 2);
    for (order, moves) in [("END\n", 0), ("YXSTOP\n", 1)] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_noughts"));
        let mut engine = command.arg("gomocup").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut said) =
            (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
        input.write_all(question.as_bytes()).unwrap();
        assert_eq!(said.next().unwrap().unwrap(), "OK");
        std::thread::sleep(std::time::Duration::from_millis(500));
        input.write_all(order.as_bytes()).unwrap();
        drop(input);
        assert_eq!((said.count(), engine.wait().unwrap().code()), (moves, Some(0)));
    }
}

#[test]
fn moves_under_extreme_limits() {
    for limit in ["timeout_turn 0", "time_left -5", "max_memory 1", "timeout_match 99999999999999999999"] {
        let said = answers(&format!("START 15;INFO {limit};TURN 7,7"));
        assert!(said.len() == 2 && said[1].starts_with(|c: char| c.is_ascii_digit()), "{limit}: {said:?}");
    }
}

#[test]
fn a_file_named_pbrain_needs_no_argument() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let brain = folder.path().join(format!("pbrain-noughts{}", std::env::consts::EXE_SUFFIX));
    fs::hard_link(Path::new(env!("CARGO_BIN_EXE_noughts")), &brain).unwrap();
    let about = format!("name=\"Noughts\", version=\"{}\"\n", env!("CARGO_PKG_VERSION"));
    Command::new(brain).write_stdin("ABOUT\nEND\n").assert().success().stdout(about);
}
