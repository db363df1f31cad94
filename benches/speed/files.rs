//! The commands that read or write many positions.

use std::collections::BTreeMap;
use std::io::Write;

use noughts_core::{Mark, Position, Rules, Solver};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::measure::{self, expect_repeated, median};

const POSITIONS: &str = include_str!("../../crates/core/tests/data/positions.txt");

/// Every position of 3x3 with its score, shuffled so that no branch predictor learns the order.
fn classic() -> Vec<(Position, i32)> {
    let (mut found, mut solver) = (BTreeMap::new(), Solver::new());
    let mut open = vec![Position::start(Rules::CLASSIC, Mark::X)];
    while let Some(position) = open.pop() {
        if found.insert(position.to_string(), position).is_none() {
            open.extend(position.successors().map(|(_, next)| next));
        }
    }
    let mut scored: Vec<_> = found.into_values().map(|position| (position, solver.score(&position).get())).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut scored);
    scored
}

fn file(header: &str, block: &str, times: usize) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(header.as_bytes()).unwrap();
    (0..times).for_each(|_| file.write_all(block.as_bytes()).unwrap());
    file
}

fn path(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

pub fn judge() {
    let boards: Vec<_> = classic().into_iter().filter(|(position, _)| position.ply() % 2 == 0).collect();
    let digits = |position: &Position| -> String {
        let digit = |cell| position.board().get(cell).map_or('0', |mark| if mark == Mark::X { '1' } else { '2' });
        position.size().cells().flat_map(|cell| [digit(cell), if cell.column() == 2 { '\n' } else { ' ' }]).collect()
    };
    for (boards, times, runs) in [(&boards[..5], 1, 201), (&boards[..], 4000, 5)] {
        let count = boards.len() * times;
        let block: String = boards.iter().map(|(position, _)| digits(position)).collect();
        let scores: String = boards.iter().map(|(_, score)| format!("{score}\n")).collect();
        let input = file(&format!("{count}\n"), &block, times);
        let check = |output: &mut dyn std::io::BufRead| expect_repeated(output, scores.as_bytes(), times);
        let cost = median(runs, || measure::run(&["judge", path(&input)], check));
        println!("{count:9} boards {cost} {:12.0} a second", count as f64 / cost.seconds);
    }
}

pub fn rows() {
    const TIMES: usize = 400;
    let open: Vec<_> = classic().into_iter().filter(|(position, _)| position.outcome().is_none()).collect();
    let (count, mut solver) = (open.len() * TIMES, Solver::new());
    let best = |position| solver.best_move(position, &noughts_core::Unlimited).unwrap();
    let moves = open.iter().map(|(position, _)| position).map(best);
    let block: String = open.iter().zip(moves).map(|((position, _), cell)| format!("{position},{cell}\n")).collect();
    let log = file("board,move\n", &block, TIMES);
    let report = |name: &str, cost: measure::Cost| {
        println!("{name:22} {count} rows {cost} {:9.0} a second", count as f64 / cost.seconds);
    };
    for format in ["csv", "json"] {
        let check = |output: &mut dyn std::io::BufRead| {
            let (mut line, mut rows) = (Vec::new(), open.iter().cycle().take(count));
            if format == "csv" {
                output.skip_until(b'\n').unwrap();
            }
            while output.read_until(b'\n', &mut line).unwrap() > 0 {
                // The score is the sixth field in both formats.
                let field = line.split(|&byte| byte == b',').nth(5).unwrap();
                let score = std::str::from_utf8(field).unwrap().trim_start_matches("\"score\":").parse();
                assert_eq!(score, Ok(rows.next().unwrap().1));
                line.clear();
            }
            assert!(rows.next().is_none(), "rows are missing");
        };
        let cost = median(3, || measure::run(&["analyze", "--file", path(&log), "--format", format], check));
        report(&format!("analyze --format {format}"), cost);
    }
    let audit = || {
        let (cost, totals) = measure::record(&["audit", "moves", path(&log), "--format", "json"]);
        assert_eq!(totals["best"], count);
        cost
    };
    report("audit moves", median(3, audit));
}

pub fn table() {
    let check = |output: &mut dyn std::io::BufRead| {
        let rows = std::iter::from_fn(|| (output.skip_until(b'\n').unwrap() > 0).then_some(())).count();
        assert_eq!(rows - 1, 1_217_977);
    };
    println!("table 4x4 --unique {}", median(3, || measure::run(&["table", "4x4", "--unique"], check)));
}

pub fn positions() {
    let cases: Vec<Vec<&str>> = POSITIONS.lines().map(|line| line.split(' ').collect()).collect();
    let records = cases.iter().map(|case| json!({"board": case[0], "k": case[1].parse::<u8>().unwrap()}));
    let input = file("", &records.map(|record| format!("{record}\n")).collect::<String>(), 1);
    for threads in ["1", "2"] {
        let run = || {
            let mut text = String::new();
            let args = ["analyze", "--file", path(&input), "--format", "json", "--threads", threads];
            let cost = measure::run(&args, |output| _ = output.read_to_string(&mut text).unwrap());
            assert_eq!(text.lines().count(), cases.len());
            for (line, case) in text.lines().zip(&cases) {
                let record: Value = serde_json::from_str(line).unwrap();
                let scored = |entry: &Value| format!("{}:{}", entry["cell"].as_str().unwrap(), entry["score"]);
                let moves: Vec<String> = record["moves"].as_array().unwrap().iter().map(scored).collect();
                assert!(record["score"].as_i64() == case[2].parse().ok() && moves == case[3..], "{}", case[0]);
            }
            cost
        };
        println!("{} positions, {threads} thread(s) {}", cases.len(), median(5, run));
    }
}
