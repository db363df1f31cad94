use std::fs;
use std::path::Path;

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
    for start in ["START 15", "start 20", "RECTSTART 13, 5"] {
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
    for (rule, name) in [("1", "exactly five"), ("4", "renju"), ("9", "caro"), ("x", "not known")] {
        let said = answers(&format!("INFO rule {rule};START 15;BEGIN;INFO rule 0;{THEIR_FOUR}"));
        assert!(said[1].starts_with("ERROR line 3") && said[1].contains(name), "{said:?}");
        assert_eq!(said[2], "12,2");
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
