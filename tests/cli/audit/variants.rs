//! Audits under gravity, exact and renju.

use serde_json::{Value, json};

use super::{PATIENT, audit, report};
use crate::support::noughts;

const SMALL: &str = "bot --rules gravity --size 4x3 -k 3";

/// A bot in Python, which counts columns from `base`.
fn first_open_column(base: usize) -> String {
    format!("import sys\nfor board in sys.stdin: print(board.index('.') + {base}, flush=True)")
}

fn counts(report: &Value) -> Vec<&Value> {
    ["games", "wins", "losses"].map(|key| &report[key]).into()
}

#[test]
fn moves_are_columns_under_gravity() {
    let (words, from_zero) = (format!("{SMALL} --keep-alive"), first_open_column(0));
    let found = report(&words, &["python3", "-c", &first_open_column(1)], "beatable", 1);
    let (example, mistake) = (&found["example"], &found["example"]["mistake"]);
    let column = |cell: &Value| json!(cell.as_str().unwrap().as_bytes()[0] - b'a' + 1);
    assert_eq!(example["columns"], example["moves"].as_array().unwrap().iter().map(column).collect::<Value>());
    assert_eq!(mistake["column"], column(&mistake["played"]));
    assert!(
        report(&words, &["python3", "-c", &from_zero], "not_audited", 2)["error"].to_string().contains("--notation")
    );
    let text = audit(&format!("{words} --notation column"), &["python3", "-c", &from_zero]).stdout;
    assert!(text.contains("the bot played column 2 (?)") && text.contains("Best (+): column"), "{text}");
    let full = report("bot --keep-alive --rules gravity --size 4x2 -k 4 --as x", &["yes", "2"], "broken", 1);
    assert_eq!(full["example"]["problem"], "played column 2, which is full");
}

#[test]
fn a_console_game_is_typed_to_by_column() {
    let sample = format!("{SMALL} --as o --games 4 --time-limit {PATIENT}");
    let expected = report(&format!("{sample} --keep-alive"), &["python3", "-c", &first_open_column(1)], "beatable", 1);
    let game = ["python3", "-S", "tests/cli/audit/consoles/four.py", "4", "3", "announces"];
    for (read, command) in [("", &game[..5]), ("--read dropsincolumn{col1}", &game)] {
        let found = report(&format!("{sample} --type {{col1}} {read}"), command, "beatable", 1);
        assert_eq!(counts(&found), counts(&expected), "{read}");
        assert_eq!(
            found["example"]["mistake"]["column"],
            1 + found["example"]["mistake"]["board"].as_str().unwrap().find('.').unwrap()
        );
    }
    let error = report(&format!("{sample} --type {{col}}"), &game[..5], "not_audited", 2)["error"].to_string();
    assert!(error.contains("--type '{col1}'"), "{error}");
    assert!(audit("bot --as o --type {col1}", &game).stderr.contains("--rules connect4"));
}

#[test]
fn a_weak_bot_at_connect_four_is_proven_beatable() {
    let bot = ["python3", "-c", &first_open_column(1)];
    let words = format!("bot --keep-alive --rules connect4 --size 5x4 --games 2 --time-limit {PATIENT}");
    assert_ne!(report(&words, &bot, "beatable", 1)["losing_moves"], 0);
    let usual = report("bot --rules connect4", &["echo", "8"], "broken", 1);
    assert_eq!((&usual["size"], &usual["k"]), (&json!("7x6"), &json!(4)));
}

#[test]
fn a_log_is_graded_under_its_rules() {
    let rows = |flags: &[&str], log: &str| {
        noughts(&[&["audit", "moves", "-", "--rows", "--format", "json"], flags].concat(), log).records()
    };
    let log = "board,move\n..../O.../XX.O,3\n..../O.../XX.O,c2\nX.../O.../X..O,1\n";
    let unnamed = noughts(&["audit", "moves", "-", "--rules", "gravity", "-k", "3"], log);
    assert!(unnamed.code == Some(2) && unnamed.stderr.contains("column or column1"), "{}", unnamed.stderr);
    let graded = rows(&["--rules", "gravity", "-k", "3", "--notation", "column1"], log);
    let seen: Vec<_> = graded.iter().map(|row| json!([row["grade"], row["column"], row["rules"]])).collect();
    assert_eq!(
        seen,
        [json!(["best", 3, "gravity"]), json!(["illegal", null, "gravity"]), json!(["illegal", null, "gravity"])]
    );
    assert!(graded[2]["reason"].as_str().unwrap().contains("column 1 is full"), "{graded:?}");
    // d1 makes six in a row.
    let overline = "board,move\nXXX.XX/....../OO.OO./....../O...../......,d1\n";
    for (rules, grade) in [("freestyle", "best"), ("exact", "blunder"), ("renju", "illegal")] {
        assert_eq!(rows(&["--rules", rules, "-k", "5", "--time-limit", "1"], overline)[0]["grade"], grade);
    }
}
