//! Exit codes when the output can't be written.

use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, Stdio};

const VALID: &str = "noughts-proof 1 XXX/OO./... k 3 first X result X\n";
const INVALID: &str = "noughts-proof 1 XXX/OO./... k 3 first X result O\n";

fn code(words: &str, input: &str, output: impl Into<Stdio>) -> Option<i32> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    let command = command.args(words.split(' ')).stdin(Stdio::piped()).stdout(output).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    // A command that reads nothing may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait().unwrap().code()
}

#[test]
fn a_full_disk_fails_every_command() {
    for (words, input) in [
        ("--help", ""),
        ("--version", ""),
        ("man", ""),
        ("completions bash", ""),
        ("analyze 3x3", ""),
        ("analyze 3x3 --format svg", ""),
        ("analyze --file - --format csv", "3x3\n"),
        ("solve 3x3", ""),
        ("prove 3x3 -o -", ""),
        ("prove 3x3 --estimate", ""),
        ("verify -", VALID),
        ("verify -", INVALID),
        ("judge", "1\n0 0 0\n0 0 0\n0 0 0\n"),
        ("table 3x3", ""),
        ("table 3x3 --count", ""),
        ("sample 3x3 --count 1", ""),
        ("puzzles 3x3 --count 1 --win-in 2", ""),
        ("review b2 a1", ""),
        ("bot", ".../.../... X\n"),
        ("gomocup", "START 15\nEND\n"),
        ("play", ""),
        ("audit moves -", "{\"board\":\"3x3\",\"move\":\"b2\"}\n"),
        ("audit moves - --rows", "{\"board\":\"3x3\",\"move\":\"b2\"}\n"),
    ] {
        assert_ne!(code(words, input, Stdio::null()), Some(2), "{words}");
        assert_eq!(code(words, input, File::options().append(true).open("/dev/full").unwrap()), Some(2), "{words}");
    }
}

#[test]
fn a_closed_pipe_hides_no_fault() {
    for (words, input, expected) in [
        ("table 3x3", "", 0),
        ("verify -", VALID, 0),
        ("verify -", INVALID, 1),
        ("prove 3x3 -o -", "", 2),
        ("analyze --file - --format json", "XXX/XXX/...\n", 2),
        ("solve --file - --format json", "XXX/XXX/...\n", 2),
        ("bot", "XXX/XXX/... O\n", 2),
        ("judge", "2\n0 0 0\n0 0 0\n0 0 0\n7\n", 2),
        ("solve 9x9 --time-limit 0.01", "", 3),
        ("review --size 9x9 e5 e4 --time-limit 0.01", "", 3),
    ] {
        let (reader, closed) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(code(words, input, closed), Some(expected), "{words}");
    }
}
