//! `noughts audit`, on programs and logs whose faults are known.

mod bot;
#[cfg(unix)]
mod console;
mod contest;
mod examples;
#[cfg(unix)]
mod fairness;
mod folder;
mod functions;
mod learner;
#[cfg(unix)]
pub mod misbehaving;
mod moves;
#[cfg(unix)]
mod variants;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Run, noughts};

/// Long enough for the busiest machine. No test waits for it.
const PATIENT: &str = "300";

static LEARNER: LazyLock<String> = LazyLock::new(|| {
    kept_program("learner", Command::new(rustc()).args(["--edition=2024", "-O", "tests/cli/audit/learner.rs", "-o"]))
});

/// The path of what a compiler builds, once that path is added to its arguments.
fn kept_program(name: &str, compiler: &mut Command) -> String {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let (built, kept) = (folder.path().join(&name), Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name));
    build(compiler.arg(&built));
    // Another test process may be running the old file, which a rename leaves alone.
    std::fs::rename(built, &kept).unwrap();
    kept.to_str().unwrap().to_owned()
}

/// The compiler that cargo would use, which need not be on the `PATH`.
fn rustc() -> PathBuf {
    let beside_cargo = Path::new(env!("CARGO")).with_file_name(format!("rustc{}", std::env::consts::EXE_SUFFIX));
    let named = std::env::var_os("RUSTC").map(PathBuf::from);
    named.or(beside_cargo.exists().then_some(beside_cargo)).unwrap_or_else(|| "rustc".into())
}

fn build(compiler: &mut Command) {
    let output = compiler.output().unwrap_or_else(|error| panic!("can't run {compiler:?}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Runs `noughts audit WORDS -- COMMAND`.
fn audit(words: &str, command: &[&str]) -> Run {
    let mut args: Vec<&str> = ["audit"].into_iter().chain(words.split_whitespace()).collect();
    if !words.contains("--timeout") {
        args.extend(["--timeout", PATIENT]);
    }
    noughts(&[&args[..], &["--"], command].concat(), "")
}

/// The JSON report, once its verdict and the exit code are as expected.
#[track_caller]
fn report(words: &str, command: &[&str], verdict: &str, code: i32) -> Value {
    let run = audit(&format!("{words} --format json"), command);
    let report = run.records().pop().expect(&run.stderr);
    assert_eq!((report["verdict"].as_str(), run.code), (Some(verdict), Some(code)), "{command:?}: {report}");
    report
}

/// The text report of a learner's program, with no path of this machine in it.
fn text(words: &str, kind: &str, name: &str) -> String {
    audit(words, &[&LEARNER, kind, name]).stdout.lines().map(without_path).collect()
}

fn without_path(line: &str) -> String {
    line.split_once("' | ").map_or_else(|| format!("{line}\n"), |(question, _)| format!("{question}' | ./bot\n"))
}
