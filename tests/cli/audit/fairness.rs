//! Right programs with odd habits, none of which may be convicted.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::{LEARNER, audit, report};
use crate::support::eventually;

/// In a script, `$0` is the learner.
fn script(text: &str) -> [&str; 4] {
    ["sh", "-c", text, &LEARNER]
}

#[test]
fn copies_that_share_a_scratch_file_are_run_one_at_a_time() {
    let scratch = tempfile::NamedTempFile::new().unwrap();
    // Its first runs linger, so that they are sure to overlap.
    let start = r#"cat > "$1"; test $(echo >> "$1.runs"; wc -l < "$1.runs") -gt 24 || sleep 0.1; exec "$0""#;
    for (words, task, verdict) in [("bot --as x", "bot", "perfect"), ("contest", "solve", "accepted")] {
        let text = format!(r#"{start} {task} perfect < "$1""#);
        let command = [&script(&text)[..], &[scratch.path().to_str().unwrap()]].concat();
        let run = audit(&format!("{words} --threads 4"), &command);
        assert!(run.stdout.to_lowercase().starts_with(verdict) && run.stdout.contains("share"), "{}", run.stdout);
        fs::remove_file(format!("{}.runs", scratch.path().display())).unwrap();
    }
}

#[test]
fn a_program_that_misses_a_file_beside_it_is_run_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let bot = folder.path().join("bot.sh");
    fs::write(folder.path().join("book.txt"), "perfect").unwrap();
    fs::write(&bot, format!(r#"name=$(cat book.txt) && exec '{}' bot "$name""#, *LEARNER)).unwrap();
    report("bot --keep-alive --as x", &["sh", bot.to_str().unwrap()], "perfect", 0);
}

#[test]
fn a_bot_is_kept_alive_or_restarted_as_it_needs() {
    report("bot --as x", &script(r#""$0" bot perfect; echo 'EOFError' >&2; exit 1"#), "perfect", 0);
    report("bot --keep-alive --as x", &script(r#"read -r line; echo "$line" | "$0" bot perfect"#), "perfect", 0);
    if cfg!(target_os = "linux") {
        report("bot --keep-alive --as x", &script(r#""$0" bot perfect | cat | tail -n 1"#), "perfect", 0);
        let report = report("bot --keep-alive", &script("while read -r line; do :; done; exit 1"), "broken", 1);
        assert_eq!(report["too_slow"], false);
    }
}

#[test]
fn a_module_or_a_missing_library_is_not_audited() {
    for words in ["bot", "bot --keep-alive", "contest"] {
        assert!(report(words, &["true"], "not_audited", 2)["error"].as_str().unwrap().contains("no main"));
        let report = report(words, &["python3", "-c", "import absent_library"], "not_audited", 2);
        assert!(report["error"].as_str().unwrap().contains("absent_library"), "{report}");
    }
}

#[test]
fn an_answer_that_we_cannot_read_is_our_failure_but_no_answer_is_the_bots() {
    report("bot", &["echo", "top left"], "not_audited", 2);
    report("bot", &["echo", "None"], "broken", 1);
    report("bot", &["echo", "z9"], "broken", 1);
    report("bot --as x", &script("grep -qF .../.../... && echo b2; true"), "broken", 1);
}

#[test]
fn running_out_of_time_is_told_from_other_faults() {
    for (words, verdict) in [("bot", "broken"), ("bot --as x --type {cell}", "broken"), ("contest", "time_limit")] {
        assert_eq!(report(&format!("{words} --timeout 0.1"), &["sleep", "600"], verdict, 1)["too_slow"], true);
    }
    assert_eq!(report("bot", &["false"], "broken", 1)["too_slow"], false);
}

#[test]
fn a_suspended_audit_charges_the_program_nothing() {
    for words in ["bot", "bot --type {cell} --read plays_{cell}"] {
        let folder = tempfile::tempdir().unwrap();
        let file = |name| folder.path().join(name);
        // It answers only after the audit has woken, as one does that was suspended with it.
        let text = r#"touch "$0/began"; until test -e "$0/woke"; do sleep 0.05; done; exit 7"#;
        let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
        command.arg("audit").args(words.split(' ')).args(["--as", "x", "--timeout", "2", "--", "sh", "-c", text]);
        let audit = command.arg(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        eventually(|| file("began").exists());
        for (signal, milliseconds) in [(Signal::STOP, 2200), (Signal::CONT, 100)] {
            kill_process(Pid::from_child(&audit), signal).unwrap();
            sleep(Duration::from_millis(milliseconds));
        }
        fs::write(file("woke"), "").unwrap();
        let said = String::from_utf8(audit.wait_with_output().unwrap().stdout).unwrap();
        assert!(said.contains("exit code 7"), "{said}");
    }
}
