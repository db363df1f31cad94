//! The command as a Unix process: signals, closed and blocked pipes, and limits on memory.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::heed_signals;

/// Starts a line of bash, in which `$0` is the command.
fn shell(line: &str) -> Child {
    heed_signals();
    let mut bash = Command::new("bash");
    bash.args(["-c", line, env!("CARGO_BIN_EXE_noughts")]);
    bash.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(line: &str) -> Output {
    shell(line).wait_with_output().unwrap()
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// The second thread starts once the signals are caught.
#[cfg(target_os = "linux")]
fn wait_until_signals_are_caught(child: &Child) {
    let status = || std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    crate::support::eventually(|| status().starts_with("Name:\tnoughts") && !status().contains("Threads:\t1\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_proof_stopped_by_a_signal_does_not_blame_the_time_limit() {
    let folder = tempfile::tempdir().unwrap();
    let child = shell(&format!(r#"exec "$0" prove 9x9 --threads 1 --output '{}/9x9.proof'"#, folder.path().display()));
    wait_until_signals_are_caught(&child);
    send(&child, Signal::TERM);
    let stderr = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(stderr.contains("add --work DIR") && !stderr.contains("--time-limit"), "{stderr}");
}

#[cfg(target_os = "linux")]
#[test]
fn sigterm_and_sighup_print_what_is_proven() {
    for signal in [Signal::TERM, Signal::HUP] {
        let child = shell(r#"exec "$0" solve 11x11 --threads 1"#);
        wait_until_signals_are_caught(&child);
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        assert!(String::from_utf8_lossy(&output.stdout).contains("O can't win."), "{output:?}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let mut child = shell(r#"trap '' INT TERM HUP; exec "$0" analyze --file - --format json"#);
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        writeln!(input, "3x3").unwrap();
        answers.next().unwrap().unwrap();
        send(&child, signal);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn an_audit_under_nohup_outlasts_a_hang_up() {
    let output = run(
        r#"exec nohup "$0" audit bot --keep-alive --timeout 300 -- sh -c 'kill -HUP $PPID; exec "$0" bot --time-limit 300' "$0""#,
    );
    assert!(output.status.success() && output.stdout.starts_with(b"Perfect"), "{output:?}");
}

#[test]
fn exit_codes_count_though_sigchld_was_ignored() {
    let ignoring =
        "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); os.execv(sys.argv[1], sys.argv[1:])";
    let output =
        run(&format!(r#"python3 -c '{ignoring}' "$0" audit contest --timeout 300 -- sh -c '"$0" judge; exit 7' "$0""#));
    assert!(output.stdout.starts_with(b"Runtime error: the solution failed with exit code 7"), "{output:?}");
}

#[test]
fn a_closed_stderr_stops_a_stream_of_errors() {
    let output = run(r#"yes XXX/XXX/... | "$0" analyze --file - 2>&1 | head -1; exit "${PIPESTATUS[1]}""#);
    assert_eq!(output.status.code(), Some(2), "{output:?}");
}

#[test]
fn one_signal_is_enough_though_nobody_reads_the_output() {
    let mut child = shell(r#"exec "$0" analyze --format json --file <(yes 3x3)"#);
    let mut unread = child.stdout.take().unwrap();
    // A whole group of answers is on its way, which is more than a pipe holds.
    unread.read_exact(&mut [0]).unwrap();
    send(&child, Signal::INT);
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_fits_itself_into_a_limit_on_memory() {
    for (words, code) in [("solve 9x9 --time-limit 3", 3), ("solve 6x5 -k 4", 0), ("analyze --file - <<< 4x4", 0)] {
        let output = run(&format!(r#"ulimit -v 60000; "$0" {words} --threads 64"#));
        assert_eq!(output.status.code(), Some(code), "{words}: {output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error_that_names_the_flags() {
    let analyze = |kib: u32| {
        run(&format!(r#"ulimit -d {kib}; "$0" table 3x3 | "$0" analyze --file - --format json > /dev/null"#))
    };
    let failures: Vec<Output> =
        (4..256).step_by(2).map(|mib| analyze(mib << 10)).take_while(|output| !output.status.success()).collect();
    assert!(!failures.is_empty());
    for output in failures {
        assert!(
            output.status.code() == Some(3) && String::from_utf8_lossy(&output.stderr).contains("--threads"),
            "{output:?}"
        );
    }
}
