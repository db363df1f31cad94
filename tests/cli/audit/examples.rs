//! The adapters in `examples/`.

use std::process::Command;

use super::{build, report};

/// Kept alive on every line of play, and then started afresh for the questions of one game.
fn assert_perfect(command: &[&str]) {
    report("bot --keep-alive", command, "perfect", 0);
    assert_eq!(report("bot --as o --games 1", command, "inconclusive", 3)["games"], 1);
}

#[test]
fn python() {
    assert_perfect(&["python3", "-B", "examples/python/bot.py"]);
}

#[test]
fn javascript() {
    assert_perfect(&["node", "examples/javascript/bot.mjs"]);
}

#[test]
fn java() {
    let folder = tempfile::tempdir().unwrap();
    let classes = folder.path().to_str().unwrap();
    let sources = ["examples/java/Bot.java", "examples/java/Minimax.java"];
    build(Command::new("javac").args(["-Xlint:all", "-Werror", "-d", classes]).args(sources));
    assert_perfect(&["java", "-cp", classes, "Bot"]);
}

#[test]
fn cpp() {
    let folder = tempfile::tempdir().unwrap();
    let bot = folder.path().join("bot");
    build(Command::new("g++").args(["-O2", "-Wall", "-Wextra", "-Werror", "examples/cpp/bot.cpp", "-o"]).arg(&bot));
    assert_perfect(&[bot.to_str().unwrap()]);
}
