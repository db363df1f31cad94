use serde_json::{Value, json};

use super::{LEARNER, report, text};
use crate::support::noughts;

/// The report on a faulty solution, once its example is seen to fail as it says.
#[track_caller]
fn faulty(name: &str, verdict: &str) -> Value {
    let report = report("contest", &[&LEARNER, "solve", name], verdict, 1);
    let part = |key: &str| report["example"][key].as_str().unwrap();
    let again = assert_cmd::Command::new(&*LEARNER).args(["solve", name]).write_stdin(part("input")).output().unwrap();
    assert_eq!(noughts(&["judge"], part("input")).stdout, part("expected"));
    assert_eq!(again.stdout, part("got").as_bytes());
    assert_ne!(part("got"), part("expected"));
    assert_eq!(report["example"]["confirmed"], true);
    report
}

fn boards_in_example(report: &Value) -> usize {
    report["example"]["expected"].as_str().unwrap().lines().count()
}

#[test]
fn accepts_a_right_solution_whatever_ends_its_lines() {
    let report = report("contest", &[&LEARNER, "solve", "windows"], "accepted", 0);
    assert_eq!((&report["boards"], &report["wrong"]), (&json!(2739), &json!(0)));
}

#[test]
fn says_what_the_failures_share() {
    for (name, shared) in [("no-plus-one", "off_by_one"), ("negated", "wrong_sign"), ("winner-only", "right_winner")] {
        let report = faulty(name, "wrong_answer");
        assert_eq!((&report["shared"], boards_in_example(&report)), (&json!([shared]), 1), "{name}");
    }
}

#[test]
fn a_win_on_the_last_cell_is_not_taken_for_a_slip_of_one() {
    assert_eq!(faulty("hasty-draw", "wrong_answer")["shared"], json!(["last_cell", "same_answer"]));
}

#[test]
fn a_fault_of_layout_is_counted_in_runs() {
    assert!(text("contest", "solve", "one-line").starts_with("Wrong answer: the solution fails 548 of 548 runs."));
}

#[test]
fn counts_the_wrong_boards() {
    let report = faulty("ignores-winner", "wrong_answer");
    // O wins 316 of the 958 endings.
    assert_eq!((&report["wrong"], &report["shared"]), (&json!(316), &json!(["finished", "same_answer"])));
}

#[test]
fn finds_the_fewest_boards_that_fail_together() {
    for (name, boards, shared) in
        [("stale-flag", 2, "carried_over"), ("one-line", 2, "layout"), ("short-array", 5, "carried_over")]
    {
        let report = faulty(name, "wrong_answer");
        assert_eq!((boards_in_example(&report), &report["shared"][0]), (boards, &json!(shared)), "{name}");
    }
}

#[test]
fn pins_a_crash_on_one_board() {
    let report = faulty("crashes", "runtime_error");
    assert_eq!(report["example"]["board"], "XOX/O../...");
    assert!(report["example"]["stderr"].as_str().unwrap().contains("index out of bounds"));
}

#[test]
fn the_report_reads_well() {
    insta::assert_snapshot!("no-plus-one", text("contest", "solve", "no-plus-one"));
}
