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
