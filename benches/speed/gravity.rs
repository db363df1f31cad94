//! Connect Four, and four in a row under gravity on other boards.

use std::io::BufRead;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::measure::{self, Cost};

/// From John Tromp's table of results.
const BOARDS: [(&str, &str); 5] = [("6x5", "draw"), ("8x4", "O"), ("6x6", "O"), ("7x5", "draw"), ("7x6", "X")];
/// Pascal Pons's test sets, and how many of their last positions are timed.
const SETS: [(&str, usize); 4] = [("L1_R1", 1000), ("L2_R2", 1000), ("L1_R2", 100), ("L1_R3", 10)];

fn score_empty_board(threads: &str) -> (Cost, Value) {
    let (cost, record) = measure::record(&["solve", "7x6", "--rules=connect4", "--score", "--format=json", threads]);
    assert!(record["result"] == "X" && record["plies"] == 41 && record["column"] == 4, "{record}");
    (cost, record["nodes"].clone())
}

pub fn run() {
    for (size, result) in BOARDS {
        let (cost, record) = measure::record(&["solve", size, "--rules=connect4", "--threads=1", "--format=json"]);
        assert_eq!(record["result"], result, "{size}");
        println!("{size:>4} {result:4} {cost} {} nodes", record["nodes"]);
    }
    for threads in ["--threads=1", "--threads=2"] {
        let (cost, nodes) = score_empty_board(threads);
        println!(" 7x6 --score {threads} {cost} {nodes} nodes");
    }
    match std::env::var_os("PONS_SETS") {
        Some(folder) => SETS.into_iter().for_each(|(name, count)| score_set(Path::new(&folder), name, count)),
        None => println!("To time Pascal Pons's test sets, set PONS_SETS to the folder that holds them."),
    }
}

/// A line holds columns and a score: the winner's discs left, for the side to move.
fn score_set(folder: &Path, name: &str, count: usize) {
    let text = std::fs::read_to_string(folder.join(format!("Test_{name}"))).unwrap();
    let cases: Vec<_> = text.lines().rev().take(count).map(|line| line.split_once(' ').unwrap()).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, cases.iter().rev().map(|(moves, _)| format!("{moves}\n")).collect::<String>()).unwrap();
    let path = file.path().to_str().unwrap();
    let args = ["solve", "--file", path, "--rules=connect4", "--score", "--threads=1", "--format=json"];
    let cost = measure::run(&args, |output| {
        let scores = output.lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()["score"].clone());
        let wanted = cases.iter().rev().map(|(moves, score)| {
            let for_x = score.parse::<i32>().unwrap() * if moves.len() % 2 == 0 { 1 } else { -1 };
            2 * for_x + i32::from(for_x < 0)
        });
        assert!(scores.eq(wanted), "wrong scores in {name}");
    });
    println!("{name} {count:4} positions {cost}");
}

/// The proof of the empty 7x6 board.
pub fn long() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("proof").to_str().unwrap().to_owned();
    let (written, summary) =
        measure::record(&["prove", "7x6", "--rules=connect4", "-o", &file, "--no-verify", "--format=json"]);
    let (checked, verdict) = measure::record(&["verify", &file, "--format=json"]);
    assert!(verdict["valid"] == true && verdict["result"] == "X", "{verdict}");
    println!("{} bytes, {} lemmas\nprove  {written}\nverify {checked}", summary["bytes"], verdict["lemmas"]);
}
