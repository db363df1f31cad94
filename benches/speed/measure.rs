//! Times the whole `noughts` process.

use std::fmt;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

pub static COMMAND: OnceLock<&str> = OnceLock::new();

/// The path of the command.
pub fn noughts() -> &'static str {
    COMMAND.get().expect("the benchmark sets it first")
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mib: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:9.4} s {:7.1} MiB", self.seconds, self.mib)
    }
}

/// Runs the command to a clean exit, handing its output to `check` as it comes.
pub fn run(args: &[&str], check: impl FnOnce(&mut dyn BufRead)) -> Cost {
    run_to(0, args, check)
}

/// Likewise, to some exit code.
pub fn run_to(code: i32, args: &[&str], check: impl FnOnce(&mut dyn BufRead)) -> Cost {
    let start = Instant::now();
    let mut child = Command::new(noughts()).args(args).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    check(&mut BufReader::with_capacity(1 << 16, child.stdout.take().unwrap()));
    let usage = child.wait4().unwrap();
    assert!(usage.status.code() == Some(code), "{args:?} ended with {}", usage.status);
    Cost { seconds: start.elapsed().as_secs_f64(), mib: usage.rusage.maxrss as f64 / f64::from(1 << 20) }
}

/// Runs a command that prints one JSON object.
pub fn record(args: &[&str]) -> (Cost, Value) {
    let mut record = Value::Null;
    (run(args, |output| record = serde_json::from_reader(output).unwrap()), record)
}

/// Runs a command to some exit code with `--format json`, and gives its records.
pub fn records(code: i32, args: &[&str]) -> (Cost, Vec<Value>) {
    let mut records = Vec::new();
    let read =
        |output: &mut dyn BufRead| records.extend(output.lines().map(|it| it.unwrap().parse::<Value>().unwrap()));
    (run_to(code, &[args, &["--format", "json"]].concat(), read), records)
}

pub fn median(runs: usize, run: impl FnMut() -> Cost) -> Cost {
    middle(std::iter::repeat_with(run).take(runs).collect())
}

pub fn middle(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs[costs.len() / 2]
}

/// Checks that the output is `block`, so many times over.
pub fn expect_repeated(output: &mut dyn BufRead, block: &[u8], times: usize) {
    let mut got = vec![0; block.len()];
    for _ in 0..times {
        output.read_exact(&mut got).unwrap();
        assert!(got == block, "wrong answers");
    }
    assert!(output.fill_buf().unwrap().is_empty(), "too many answers");
}

/// Runs a command that a time limit may end, and returns its seconds and its output.
pub fn limited(args: &[&str]) -> (f64, String) {
    let start = Instant::now();
    let output = Command::new(noughts()).args(args).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 3)), "{args:?} ended with {}", output.status);
    (start.elapsed().as_secs_f64(), String::from_utf8(output.stdout).unwrap())
}
