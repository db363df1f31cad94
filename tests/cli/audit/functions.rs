//! Python functions, as a class hands them in.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::PATIENT;
use super::folder::folder;
use crate::support::{Run, noughts};

const PERFECT: &str = include_str!("../../../examples/python/tictactoe.py");
const MARKS: &str = "X, O, EMPTY = 'X', 'O', None\n";
const FIRST_FREE: &str = "next((r, c) for r in range(3) for c in range(3) if board[r][c] is EMPTY)";

fn audit(class: &TempDir, flags: &str) -> Run {
    let args = ["audit", "bot", "--function", "tictactoe.py:minimax", "--folder", class.path().to_str().unwrap()];
    let patience = if flags.contains("--timeout") { &[][..] } else { &["--timeout", PATIENT] };
    noughts(&[&args[..], patience, &flags.split_whitespace().collect::<Vec<_>>()].concat(), "")
}

/// The report on each source, as a hand-in of its own.
fn reports<const N: usize>(sources: [&str; N], flags: &str) -> [Value; N] {
    let names: Vec<String> = (0..N).map(|place| format!("{place:02}/tictactoe.py")).collect();
    let class = folder(&names.iter().map(String::as_str).zip(sources).collect::<Vec<_>>());
    audit(&class, &format!("{flags} --format json")).records().try_into().unwrap()
}

/// A perfect player behind a function with this body, in which `best(board)` is the move.
fn around(before: &str, body: &str) -> String {
    format!("{}\n{MARKS}{before}\ndef minimax(board):\n    {body}\n", PERFECT.replace("def minimax", "def best"))
}

#[test]
fn a_class_gets_one_table() {
    let first_free = format!("{MARKS}def minimax(board):\n    return {FIRST_FREE}\n");
    let class = folder(&[
        ("ada/runner.py", "import pygame\n"),
        ("ada/tictactoe.py", PERFECT),
        ("=bo,\"b\"/project0/TicTacToe.py", &first_free),
        ("cy_late_1234.py", &format!("{MARKS}def minimax(board):\n    raise NotImplementedError\n")),
        ("di/runner.py", ""),
        ("ed/a/tictactoe.py", PERFECT),
        ("ed/b/tictactoe.py", PERFECT),
        ("fay.zip", ""),
        ("marks.csv", ""),
    ]);
    let run = audit(&class, "");
    assert_eq!(run.code, Some(2));
    insta::assert_snapshot!("table", run.stdout.replace('\\', "/"));
    let csv = audit(&class, "--format csv").stdout;
    let row = csv::Reader::from_reader(csv.as_bytes()).into_records().next().unwrap().unwrap();
    assert_eq!([&row[0], &row[16], &row[17]], ["'=bo,\"b\"", "O", "a1 b1 a2 c1 a3"]);
}

#[test]
fn habits_that_do_no_harm_cost_no_marks() {
    let sources = [
        around(
            "import os, sys",
            "print('a1 \\udc80' * 999); print(1, file=sys.stderr); os.write(1, b'a1\\n'); return best(board)",
        ),
        around("", "move = best(board); board[0][:] = 'XXX'; board.clear(); return list(move)"),
        around("", "row, column = best(board); return 3 * row + column"),
        around("", "return best(board)") + "while True:\n    try: input()\n    except Exception: pass\n",
        around("", "return best(board)") + "if __name__ == '__main__':\n    1 / 0\nraise SystemExit\n",
        format!("\u{feff}{}", around("import functools", "return best(board)").replace('\n', "\r\n")),
    ];
    for report in reports(sources.each_ref().map(String::as_str), "") {
        assert_eq!(report["verdict"], "perfect", "{report}");
    }
}

#[test]
fn the_board_comes_in_the_module_s_own_symbols() {
    let speaking = |header: &str, [x, o, empty]: [&str; 3]| {
        let rows = format!("[[None if c == {empty} else {{{x}: 'X', {o}: 'O'}}[c] for c in row] for row in board]");
        around(&format!("del X, O, EMPTY\n{header}"), &format!("return best({rows})"))
    };
    let played = "def initial_state(): return [[0] * 3 for _ in range(3)]\n\
                  def result(b, a): return [[b[0][0] or 7, b[0][0] and 8]]";
    let sources = [
        speaking("X, O, EMPTY = 1, -1, 0", ["1", "-1", "0"]),
        speaking("PLAYER_X, PLAYER_O, blank = '❌', '⭕', ' '", ["'❌'", "'⭕'", "' '"]),
        speaking("import enum\nX, O, EMPTY = enum.Enum('Mark', 'X O EMPTY')", ["X", "O", "EMPTY"]),
        speaking(played, ["7", "8", "0"]),
        speaking("", ["'X'", "'O'", "' '"]),
    ];
    for (place, report) in reports(sources.each_ref().map(String::as_str), "").iter().enumerate() {
        assert_eq!((&report["verdict"], report["assumed"].is_string()), (&json!("perfect"), place == 4), "{report}");
    }
    let unstated = speaking("", ["2", "'o'", "-1"]);
    assert_eq!(reports([&unstated], "--symbols 2,o,-1")[0]["verdict"], "perfect");
    assert!(reports([&unstated], "")[0]["assumed"].as_str().unwrap().contains("--symbols"));
}

#[test]
fn each_fault_is_named() {
    let cases = [
        ("def minimax(board): return None", "broken", "returned None, which is not a cell"),
        ("def minimax(board): return 0, (1, 1)", "broken", "returned (0, (1, 1)), which"),
        ("def minimax(board): return -1, -1", "broken", "off the board"),
        ("def minimax(board): return 1, 1", "broken", "played b2, which is taken"),
        ("def minimax(board): return minimax(board)", "broken", "raised RecursionError"),
        ("def minimax(board): raise ValueError('\\x1b[2J\\n\\t')", "broken", r"raised ValueError: \\u{1b}[2J"),
        ("def minimax(board): return input()", "broken", "asked for input"),
        ("def minimax(board) return", "broken", "raised SyntaxError as it was loaded"),
        ("def minimax(board): raise SystemExit(3)", "broken", "exit code 1"),
        ("def minimax(board): raise SystemExit", "not_audited", "no move and no error"),
        ("import no_such_library", "not_audited", "needs the module no_such_library"),
        ("input()\ndef minimax(board): pass", "not_audited", "asks for input as it is loaded"),
        ("def minmax(board): pass", "not_audited", "defines no function minimax"),
        ("def minimax(board, depth, is_max): pass", "not_audited", "needs 3 arguments"),
    ];
    for (report, (_, verdict, words)) in reports(cases.map(|case| case.0), "").iter().zip(cases) {
        assert!(report["verdict"] == verdict && report.to_string().contains(words), "{words}: {report}");
    }
}

#[test]
fn a_slow_answer_is_asked_again_only_if_it_drew_on_chance() {
    let opening = |choice: &str| {
        let body = format!("return (time.sleep(0.2), {choice})[1] if board == [[None] * 3] * 3 else best(board)");
        around("import random, time\nrandom.seed(1)\ncorners = [(0, 0), (0, 2), (2, 0), (2, 2)]", &body)
    };
    let [steady, random] = reports([&opening("corners.pop()"), &opening("random.choice(corners)")], "--as x");
    assert_eq!(
        (&steady["verdict"], &random["verdict"], &random["all_best"]),
        (&json!("perfect"), &json!("inconclusive"), &json!(true))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn one_that_hangs_floods_or_forks_costs_only_its_own_row() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let forks = format!(
        "import os, time\nif not os.fork():\n    os.setsid()\n    print(os.getpid(), file=open({:?}, 'a'), flush=True)\n    \
         time.sleep(600)\nwhile not os.path.getsize({0:?}): time.sleep(0.01)",
        pids.path()
    );
    let twins = around("import os", "board == [[None] * 3] * 3 and os.fork(); return best(board)");
    let greedy = "def minimax(board): return bytearray(1 << 33)";
    let [daemon, twins, greedy, right] =
        reports([&around(&forks, "return best(board)"), &twins, greedy, PERFECT], "--threads 4");
    assert_eq!([&daemon["verdict"], &twins["verdict"], &right["verdict"]], ["perfect"; 3]);
    assert_eq!(greedy["example"]["problem"], "raised MemoryError");
    super::misbehaving::assert_all_ended(pids.path());
    for report in reports(["while True: pass", "def minimax(board):\n    while True: print(board)"], "--timeout 0.2") {
        assert_eq!((&report["verdict"], &report["too_slow"]), (&json!("broken"), &json!(true)));
    }
}

#[test]
fn a_function_alone_gets_the_whole_report() {
    let source = "from helper import *\ndef drop(board, mark):\n    return board[0].index(EMPTY)\n";
    let class = folder(&[("four.py", source), ("helper.py", "X, O, EMPTY = 1, 2, 0")]);
    let function = format!("{}:drop", class.path().join("four.py").display());
    let run = noughts(&["audit", "bot", "--function", &function, "--rules", "gravity", "--size", "3x3"], "");
    assert!(
        run.code == Some(1) && run.stdout.starts_with("Beatable") && run.stdout.contains("drop([[0, 0, 0], ["),
        "{}",
        run.stdout
    );
    assert_eq!(std::fs::read_dir(class.path()).unwrap().count(), 2);
    for (function, fix) in [("absent.py:minimax", "--folder"), ("tictactoe.py", "tictactoe.py:minimax")] {
        let run = noughts(&["audit", "bot", "--function", function], "");
        assert!(run.code == Some(2) && run.stderr.contains(fix), "{}", run.stderr);
    }
}
