//! A class of hand-ins, a match between levels, and a log of several models.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use noughts_core::dataset::{Difficulty, Sample};
use noughts_core::{Mark, Outcome, Position, Rules};

use crate::measure::{self, median};

const HAND_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/hand_in.py");
const STUDENTS: usize = 30;
const MOVES: usize = 100_000;

pub fn run() {
    hand_ins();
    levels();
    for (size, flags) in [("3x3", &[][..]), ("15x15", &["--no-search"])] {
        log(Rules::standard(size.parse().unwrap()), flags);
    }
}

/// The positions that the hand-in is asked, and the seconds that it needs for them by itself.
fn own_work() -> (u64, f64) {
    let printed = String::from_utf8(Command::new("python3").arg(HAND_IN).output().unwrap().stdout).unwrap();
    let (positions, seconds) = printed.lines().next_back().unwrap().split_once(' ').unwrap();
    (positions.parse().unwrap(), seconds.parse().unwrap())
}

fn hand_ins() {
    let (class, mut runs) = (tempfile::tempdir().unwrap(), [(); 5].map(|()| own_work()));
    runs.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (positions, own_seconds) = (runs[2].0, runs[2].1 * STUDENTS as f64);
    for student in 0..STUDENTS {
        let folder = class.path().join(student.to_string());
        fs::create_dir(&folder).and_then(|()| fs::copy(HAND_IN, folder.join("tictactoe.py"))).unwrap();
    }
    for threads in ["1", "2"] {
        let args = ["audit", "bot", "--function", "tictactoe.py:minimax", "--threads", threads, "--folder"];
        let (cost, rows) = measure::records(0, &[&args[..], &[class.path().to_str().unwrap()]].concat());
        assert!(
            rows.len() == STUDENTS
                && rows.iter().all(|it| it["verdict"] == "unbeatable" && it["positions"] == positions)
        );
        let times = cost.seconds / own_seconds;
        println!("{STUDENTS} hand-ins, {threads} thread(s) {cost}, {times:.2} times their own {own_seconds:.1} s");
    }
}

fn levels() {
    let players = ["easy", "medium", "hard", "perfect"].map(|level| ["--player", level]);
    let cost = median(5, || {
        let (cost, rows) =
            measure::records(0, &[&["match", "3x3", "--games", "1668"], players.as_flattened()].concat());
        assert!(rows.iter().map(|row| &row["name"]).eq(players.iter().rev().map(|player| player[1])));
        assert!(rows[0]["losses"] == 0 && rows.iter().all(|row| row["games"] == 5004));
        cost
    });
    println!("10,008 games of 3x3      {cost}");
}

/// Two models take turns, and play at random on plausible boards, of which one in two has a win or a block to see.
fn log(rules: Rules, flags: &[&str]) {
    let sample = || Sample::plausible(rules, Mark::X, 0..=60, 1).unwrap();
    let urgent = sample().spread(Difficulty::new(1, 1).unwrap());
    let boards: Vec<Position> = sample().zip(urgent).take(500).flat_map(<[_; 2]>::from).collect();
    let wins = |position: &Position| -> Vec<_> {
        let is_win = |next: &Position| next.outcome() == Some(Outcome::Win(position.turn()));
        position.successors().filter(|(_, next)| is_win(next)).map(|it| it.0).collect()
    };
    let urgent_cells = |position: &Position| {
        let threats = wins(&Position::set_up(*position.board(), rules, position.turn().other()).unwrap());
        [wins(position), if threats.len() == 1 && wins(position).is_empty() { threats } else { Vec::new() }]
    };
    let rows: Vec<_> =
        boards.iter().map(|it| (it.to_string(), it.moves().collect::<Vec<_>>(), urgent_cells(it))).collect();
    let (mut text, mut missed, mut random) =
        ("model,board,move\n".to_owned(), [[0; 2]; 2], fastrand::Rng::with_seed(1));
    for (row, (board, moves, urgent)) in rows.iter().cycle().take(MOVES).enumerate() {
        let (model, cell) = (row / 2 % 2, random.choice(moves).unwrap());
        writeln!(text, "model {model},{board},{cell}").unwrap();
        (0..2).for_each(|kind| {
            missed[model][kind] += u64::from(!urgent[kind].is_empty() && !urgent[kind].contains(cell))
        });
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let cost = median(5, || {
        let args = [&["audit", "moves", file.path().to_str().unwrap(), "--by", "model"], flags].concat();
        let (cost, totals) = measure::records(1, &args);
        let found =
            totals.iter().map(|it| ["missed_wins_in_one", "missed_blocks"].map(|key| it[key].as_u64().unwrap()));
        assert_eq!(found.collect::<Vec<_>>(), missed);
        cost
    });
    println!("{MOVES} moves on {:5}    {cost} {}", rules.size().to_string(), flags.concat());
}
