//! Console games, played through their own prompts.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{LEARNER, PATIENT, build, kept_program, report};
use crate::support::{Run, noughts};

static GAME: LazyLock<String> = LazyLock::new(|| {
    kept_program("game", Command::new("g++").args(["-O2", "tests/cli/audit/consoles/game.cpp", "-o"]))
});

const STARTS: [&str; 6] = ["--as", "x", "--say", "n", "--type", "{row1} {col1}"];
const FOLLOWS: [&str; 6] = ["--as", "o", "--say", "y", "--type", "{row1} {col1}"];

fn play(flags: &[&str], command: &[&str]) -> Run {
    noughts(&[&["audit", "bot", "--timeout", PATIENT], flags, &["--"], command].concat(), "")
}

#[track_caller]
fn findings(flags: &[&str], command: &[&str], verdict: &str) -> Value {
    let run = play(&[flags, &["--format", "json"]].concat(), command);
    let report = run.records().pop().expect(&run.stderr);
    assert_eq!(report["verdict"], verdict, "{command:?}: {report}");
    report
}

fn counts(report: &Value) -> Vec<&Value> {
    ["games", "wins", "losses", "best_moves", "losing_moves", "missed_wins"].map(|key| &report[key]).into()
}

#[test]
fn finds_what_the_line_protocol_finds_however_the_moves_are_shown() {
    let expected = report("bot --keep-alive --as x", &[&LEARNER, "bot", "short-sighted"], "beatable", 1);
    let announced = [&STARTS[..], &["--read", "I take row {row1}, column {col1}"]].concat();
    for (flags, habit) in
        [(&STARTS[..], "plain"), (&STARTS, "paints"), (&STARTS, "hides-the-end"), (&announced, "no-board")]
    {
        let report = findings(flags, &[&GAME, "short-sighted", habit], "beatable");
        assert_eq!((counts(&report), &report["exhaustive"]), (counts(&expected), &json!(true)), "{habit}");
    }
}

#[test]
fn clears_a_perfect_game_that_moves_second() {
    let expected = report("bot --keep-alive --as o", &[&LEARNER, "bot", "perfect"], "perfect", 0);
    assert_eq!(counts(&findings(&FOLLOWS, &[&GAME], "perfect")), counts(&expected));
}

#[test]
fn follows_other_languages_and_drawings() {
    let classes = tempfile::tempdir().unwrap();
    let classes = classes.path().to_str().unwrap();
    build(Command::new("javac").args(["-encoding", "UTF-8", "-d", classes, "tests/cli/audit/consoles/Lettered.java"]));
    let sample = "--as x --games 6 --time-limit 300";
    let expected = report(&format!("bot --keep-alive {sample}"), &[&LEARNER, "bot", "first-free-cell"], "beatable", 1);
    for (flags, command) in [
        ("--say Ada --type {index1}", &["python3", "tests/cli/audit/consoles/keypad.py"][..]),
        (r"--type {row}\n{col}", &["node", "tests/cli/audit/consoles/emoji.mjs"]),
        ("--type {CELL}", &["java", "-cp", classes, "Lettered"]),
        ("--type {index1}", &["bash", "tests/cli/audit/consoles/numbered.sh"]),
    ] {
        let flags: Vec<&str> = sample.split(' ').chain(flags.split(' ')).collect();
        let report = findings(&flags, command, "beatable");
        assert_eq!(counts(&report), counts(&expected), "{command:?}");
    }
}

#[test]
fn notices_an_opening_that_is_seeded_by_the_clock() {
    // Each second's dice repeat the first one's with a chance of one in nine, so one audit in hundreds sees no change.
    let audit = || play(&[&STARTS[..], &["--format", "json"]].concat(), &[&GAME, "dice"]).records().remove(0);
    let report = (0..4).map(|_| audit()).find(|report| report["verdict"] != "perfect").unwrap();
    assert_eq!([&report["verdict"], &report["all_best"]], [&json!("inconclusive"), &json!(true)]);
    assert_eq!(report["varies"]["board"], ".../.../...");
}

#[test]
fn a_game_that_tosses_for_the_start_is_played_on_the_side_asked_for() {
    for flags in [STARTS, FOLLOWS] {
        let report = findings(&[&flags[..], &["--games", "20"]].concat(), &[&GAME, "tosses"], "inconclusive");
        assert_eq!(
            [&report["all_best"], &report["picks_starter"], &report["games"]],
            [&json!(true), &json!(true), &json!(20)]
        );
    }
    findings(&STARTS, &[&GAME, "tosses"], "inconclusive");
}

#[test]
fn a_move_in_other_words_asks_for_another_read() {
    let takes = [&STARTS[..], &["--read", "I take row {row1}, column {col1}"]].concat();
    let report = findings(&takes, &[&GAME, "no-board", "boasts"], "not_audited");
    assert!(report["error"].as_str().unwrap().contains("--read"), "{report}");
    let both = [&takes[..], &["--read", "I seize row {row1}, column {col1}"]].concat();
    findings(&both, &[&GAME, "no-board", "boasts"], "perfect");
}

#[test]
fn an_exit_code_after_the_last_move_is_no_crash() {
    findings(&STARTS, &[&GAME, "hides-the-end", "exits-with-result"], "perfect");
}

#[test]
fn a_late_fault_is_the_bots_and_hides_no_losing_move() {
    for (habit, problem) in [("overwrites", "which is taken by X"), ("crashes", "SIGABRT")] {
        let report =
            findings(&[&FOLLOWS[..], &["--threads", "1"]].concat(), &[&GAME, "short-sighted", habit], "broken");
        assert!(report["example"]["problem"].as_str().unwrap().contains(problem), "{report}");
        assert!(report["earlier_example"]["mistake"]["played"].is_string(), "{report}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_wrong_flag_gets_the_transcript_and_the_likely_fix() {
    for (flags, habit, fix) in [
        (&["--as", "o", "--say", "y", "--type", "{cell}"][..], "plain", "--type '{row1} {col1}'"),
        (&["--as", "o", "--say", "y", "--type", "{row} {col}"], "plain", "--type '{row1} {col1}'"),
        (&["--as", "o", "--type", "{row1} {col1}"], "plain", "--say y"),
        (&["--as", "o", "--say", "n", "--type", "{row1} {col1}"], "plain", "--as x"),
        (&["--as", "x", "--type", "{index}"], "plain", "add a --say"),
        (&FOLLOWS, "no-board", "--read"),
    ] {
        let run = play(flags, &[&GAME, habit]);
        assert!(run.code == Some(2) && run.stderr.contains(fix), "{flags:?}: {}{}", run.stdout, run.stderr);
        assert!(
            run.stdout.starts_with("Not audited") && run.stdout.contains("Do you want to go first"),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn flags_that_cannot_work_are_refused() {
    for (flags, fix) in [
        (&["--type", "{index}"][..], "--as x"),
        (&["--as", "x", "--type", "{row}"], "whole cell"),
        (&["--as", "x", "--say", "y"], "--type"),
        (&["--as", "x", "--type", "{index}", "--keep-alive"], "--keep-alive"),
    ] {
        let run = play(flags, &["true"]);
        assert!(run.code == Some(2) && run.stderr.contains(fix), "{}", run.stderr);
    }
}

#[test]
fn a_plain_audit_of_a_prompt_loop_suggests_the_flags() {
    for command in [&[GAME.as_str()][..], &["python3", "tests/cli/audit/consoles/keypad.py"]] {
        let run = play(&[], command);
        assert!(run.code == Some(2) && run.stderr.contains("--type"), "{command:?}");
    }
    assert_eq!(play(&[], &["echo", "z9"]).code, Some(1));
}

#[test]
fn the_report_says_what_to_type() {
    let report = play(&[&FOLLOWS[..], &["--threads", "1"]].concat(), &[&GAME, "short-sighted", "overwrites"]).stdout;
    insta::assert_snapshot!("overwrites", report.replace(&*GAME, "./game").replace("'./game'", "./game"));
}
