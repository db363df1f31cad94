//! Runs the command and collects what it printed.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The JSON object on each line of stdout.
    pub fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

pub fn noughts(args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    let output = cargo_bin_cmd!("noughts").args(args).write_stdin(stdin).output().unwrap();
    Run {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Waits for a condition, for as long as the busiest machine could need.
#[cfg(unix)]
#[track_caller]
pub fn eventually(holds: impl Fn() -> bool) {
    assert!((0..6000).any(|_| holds() || (std::thread::sleep(std::time::Duration::from_millis(10)), false).1));
}

/// Lets children heed signals even if the tests were started with `nohup` or `&`: a handler is not inherited.
#[cfg(unix)]
pub fn heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT};

    for signal in [SIGINT, SIGHUP] {
        signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into())).unwrap();
    }
}
