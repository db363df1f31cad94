//! Programs that are missing, hang, flood or leave children behind.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use super::{PATIENT, audit, report};
use crate::support::{eventually, heed_signals, noughts};

const BOTS: [&str; 2] = ["bot", "bot --keep-alive"];

#[track_caller]
pub fn assert_all_ended(pids: &Path) {
    let pids = fs::read_to_string(pids).unwrap();
    assert!(!pids.is_empty());
    for pid in pids.split_whitespace() {
        // An orphan stays a zombie where nothing reaps it, as in some containers.
        let is_zombie = || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
        eventually(|| test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err() || is_zombie());
    }
}

#[test]
fn a_command_without_its_dashes_is_refused_with_the_fix() {
    for subject in ["bot", "contest"] {
        let run = noughts(&["audit", subject, "python3", "mine.py"], "");
        assert!(run.code == Some(2) && run.stderr.contains("then --, then the command"), "{}", run.stderr);
        assert_eq!(noughts(&["audit", subject], "").code, Some(2));
    }
}

#[test]
fn a_program_that_cannot_start_is_bad_input_with_a_fix() {
    for (name, fix) in [("./absent", "check its name"), ("examples/python/bot.py", "python3"), ("echo b2", "no shell")]
    {
        for words in ["bot", "bot --keep-alive", "contest"] {
            let run = audit(words, &[name]);
            assert!(run.code == Some(2) && run.stderr.contains(fix), "{}", run.stderr);
            assert!(run.stdout.starts_with("Not audited"), "{}", run.stdout);
        }
    }
}

#[test]
fn arguments_reach_the_program_untouched() {
    assert_eq!(report("bot", &["echo", "$HOME; *"], "not_audited", 2)["example"]["got"], "$HOME; *\n");
}

#[test]
fn a_hang_ends_at_the_timeout_even_with_the_pipes_closed() {
    for script in ["sleep 600", "exec <&- >&- 2>&-; sleep 600", "yes >&2"] {
        for words in BOTS {
            let example = &report(&format!("{words} --timeout 0.1"), &["sh", "-c", script], "broken", 1)["example"];
            assert_eq!([&example["board"], &example["problem"]], [".../.../...", "ran out of time after 0.1 s"]);
        }
        let example = &report("contest --timeout 0.1", &["sh", "-c", script], "time_limit", 1)["example"];
        assert!(example["board"].is_string() && example["stderr"].as_str().unwrap().len() < 5000);
    }
}

#[test]
fn endless_output_is_capped() {
    for (words, verdict) in [(BOTS[0], "broken"), (BOTS[1], "broken"), ("contest", "wrong_answer")] {
        let report = report(words, &["cat", "/dev/zero"], verdict, 1);
        assert_eq!(report["example"]["problem"], "printed more than 1 MiB");
        assert!(report.to_string().len() < 10_000);
    }
}

#[test]
fn a_program_that_never_reads_is_judged_by_what_it_prints() {
    let example = &report("bot --keep-alive --as x", &["yes", "b2"], "broken", 1)["example"];
    assert_eq!(example["problem"], "played b2, which is taken by X");
}

#[test]
fn control_characters_are_spelled_out() {
    for words in ["bot", "contest"] {
        let run =
            audit(words, &["sh", "-c", r"printf '\033[2Jup\377\n'; seq 999 >&2; printf 'bell\a\r\033[0m' >&2; exit 7"]);
        assert!(run.stdout.contains(r"\u{1b}[2Jup") && run.stdout.contains(r"bell\u{7}\r\u{1b}[0m"), "{}", run.stdout);
        assert!(run.stdout.contains("exit code 7") && !run.stdout.contains("  900\n"), "{}", run.stdout);
    }
}

#[test]
fn a_fault_that_does_not_come_back_is_not_called_confirmed() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"mkdir "$1/once" 2>/dev/null && exit 1; exec "$0" judge"#;
    let command = ["sh", "-c", script, env!("CARGO_BIN_EXE_noughts"), folder.path().to_str().unwrap()];
    assert_eq!(report("contest --threads 1", &command, "runtime_error", 1)["example"]["confirmed"], false);
}

#[test]
fn each_position_is_asked_once_but_for_a_sample() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = r#"while read -r line; do echo "$line" >> "$1"; echo "$line"; done | "$0" bot --time-limit 300"#;
    let command = ["sh", "-c", script, env!("CARGO_BIN_EXE_noughts"), log.path().to_str().unwrap()];
    let report = report("bot --keep-alive", &command, "perfect", 0);
    let questions = fs::read_to_string(&log).unwrap();
    let distinct = questions.lines().collect::<std::collections::HashSet<_>>().len();
    assert_eq!([&report["positions"], &report["asked_again"]], [distinct, questions.lines().count() - distinct]);
}

#[test]
fn children_neither_delay_the_verdict_nor_outlive_it() {
    let daemon = cfg!(target_os = "linux").then_some("setsid");
    for launcher in ["env"].into_iter().chain(daemon) {
        let pids = tempfile::NamedTempFile::new().unwrap();
        // The program ends only once its child, which holds stderr open, has started and left the group.
        let script = r#"pid=$($0 sh -c 'echo $$; exec sleep 600 >&2' &); echo "$pid" >> "$1"; echo b2"#;
        let example =
            &report("bot", &["sh", "-c", script, launcher, pids.path().to_str().unwrap()], "broken", 1)["example"];
        assert_eq!(example["problem"], "played b2, which is taken by X");
        assert_all_ended(pids.path());
    }
}

#[test]
fn a_signal_ends_the_programs_and_then_the_audit() {
    heed_signals();
    for (words, signal) in
        [(BOTS[0], Signal::INT), (BOTS[1], Signal::TERM), ("contest", Signal::INT), ("contest", Signal::HUP)]
    {
        let pids = tempfile::NamedTempFile::new().unwrap();
        let script = r#"trap '' INT TERM HUP; sleep 600 & echo $$ $! >> "$0"; wait"#;
        let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
        command.arg("audit").args(words.split(' ')).args(["--timeout", PATIENT, "--", "sh", "-c", script]);
        let child = command.arg(pids.path()).stdout(Stdio::piped()).spawn().unwrap();
        eventually(|| fs::read(&pids).unwrap().ends_with(b"\n"));
        // An impatient second signal must not cut the clean-up short.
        (0..2).for_each(|_| kill_process(Pid::from_child(&child), signal).unwrap());
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        assert!(output.stdout.starts_with(b"Inconclusive"), "{}", output.stdout.escape_ascii());
        assert_all_ended(pids.path());
    }
}

#[test]
fn no_program_outlives_an_audit_that_is_killed() {
    for words in ["bot", "contest", "bot --as o --type {cell}"] {
        let pids = tempfile::NamedTempFile::new().unwrap();
        // Input comes only once the audit has noted the program.
        let script = r#"trap '' INT TERM HUP; read -r line; sleep 600 & echo $$ $! >> "$0"; wait"#;
        let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
        command.arg("audit").args(words.split(' ')).args([
            "--timeout",
            PATIENT,
            "--threads",
            "1",
            "--",
            "sh",
            "-c",
            script,
        ]);
        let mut child = command.arg(pids.path()).spawn().unwrap();
        eventually(|| fs::read(&pids).unwrap().ends_with(b"\n"));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_all_ended(pids.path());
    }
}

#[test]
fn an_interpreter_with_nothing_to_run_is_no_broken_bot() {
    let shells = [["sh", "absent"], ["bash", "absent"], ["env", "absent"]];
    for command in [["python3", "absent.py"], ["node", "absent.js"], ["java", "Absent"]].into_iter().chain(shells) {
        for words in ["bot", "contest", "bot --as o --type {cell}"] {
            let error = report(words, &command, "not_audited", 2)["error"].to_string();
            assert!(error.contains(command[1]), "{error}");
        }
    }
}
