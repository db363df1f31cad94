use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::noughts;

#[test]
fn the_mark_tells_who_started() {
    let run = noughts(&["bot"], "XX./OO./... X\r\nXX./OO./... o\nOO./.X./... X");
    assert_eq!((run.code, run.stdout.as_str()), (Some(0), "c1\nc2\nc1\n"));
}

#[test]
fn a_bad_line_gets_one_line_of_error_and_the_bot_goes_on() {
    let long = [&vec![b'X'; 3 << 20][..], b" X"].concat();
    let bad: [&[u8]; 7] =
        [b"", b"X../.../...", b"X../.../... X", b"XXX/OO./... O", b"XX./.../... O", b"\xff\x1b X", &long];
    let run = noughts(&["bot"], [&bad.join(&b'\n')[..], b"\nXX./OO./... X\n"].concat());
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!((run.code, &lines[bad.len()..]), (Some(2), &["c1"][..]));
    for (number, line) in (1..).zip(&lines[..bad.len()]) {
        assert!(line.starts_with(&format!("error: line {number}: ")) && !line.contains('\x1b'), "{line}");
    }
}

#[test]
fn answers_before_the_input_ends() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    let mut bot = command.arg("bot").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(bot.stdin.as_mut().unwrap(), "X../.../... O").unwrap();
    assert_eq!(BufReader::new(bot.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "b2");
    assert!(bot.wait().unwrap().success());
}

#[test]
fn warns_of_an_unproven_move() {
    let run = noughts(&["bot", "--time-limit", "0.01"], "11x11 X\n");
    assert_eq!((run.code, run.stdout.lines().count()), (Some(0), 1));
    assert!(run.stderr.contains("unproven"), "{}", run.stderr);
}

#[test]
fn a_finished_board_is_called_so_whichever_mark_is_sent() {
    let run = noughts(&["bot"], "XXX/OO./... X\nXXX/OO./... O\nX../.../... X\n");
    assert_eq!(run.stdout.matches("the game is over").count(), 2, "{}", run.stdout);
    assert!(run.stdout.ends_with("it is O's turn; send O\n"), "{}", run.stdout);
}

#[test]
fn obeys_the_rules_that_a_record_states() {
    assert_eq!(noughts(&["bot"], r#"{"board":"XX../..../OO../O..X","k":3} X"#).stdout, "c1\n");
}

#[test]
fn answers_in_the_notation_asked_for() {
    for (notation, answer) in [("index", "5\n"), ("row-col1", "2,3\n"), ("col-row", "2,1\n")] {
        assert_eq!(noughts(&["bot", "--notation", notation], "XX./OO./... O").stdout, answer);
    }
}
