//! Bots and contest solutions with the faults of learners: `learner bot|solve NAME`.
//!
//! The tests compile this file by itself, since an audit starts a program hundreds of times.

use std::collections::HashMap;
use std::io;

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// 0 is empty, 1 is X and 2 is O.
pub type Cells = [u8; 9];

pub fn has_line(cells: Cells) -> bool {
    LINES.iter().any(|&[a, b, c]| cells[a] != 0 && cells[a] == cells[b] && cells[a] == cells[c])
}

pub fn empty(cells: Cells) -> Vec<usize> {
    (0..9).filter(|&index| cells[index] == 0).collect()
}

pub fn put(mut cells: Cells, index: usize) -> Cells {
    cells[index] = 2 - empty(cells).len() as u8 % 2;
    cells
}

/// For the side to move, looking `depth` moves ahead.
fn score(cells: Cells, depth: usize, known: &mut HashMap<Cells, i32>) -> i32 {
    if let Some(&score) = known.get(&cells) {
        return score;
    }
    let score = match depth {
        _ if has_line(cells) => -1 - empty(cells).len() as i32,
        0 => 0,
        _ => empty(cells).into_iter().map(|index| -score(put(cells, index), depth - 1, known)).max().unwrap_or(0),
    };
    known.insert(cells, score);
    score
}

pub fn choose(name: &str, cells: Cells) -> usize {
    let (free, mut known) = (empty(cells), HashMap::new());
    let mut best = |depth, worth: fn(i32) -> i32| {
        free.iter().copied().min_by_key(|&index| worth(score(put(cells, index), depth, &mut known))).unwrap()
    };
    match name {
        "short-sighted" => best(1, |score| score),
        "unhurried" => best(9, i32::signum),
        "content-with-draws" => best(9, |score| score.max(0)),
        // Its one fault is in a position whose rotations and mirrors it plays well.
        "lopsided" if cells == [0, 0, 0, 0, 0, 0, 0, 0, 1] => 0,
        "overwrites" if free.len() == 4 => (0..9).find(|index| !free.contains(index)).unwrap(),
        "crashes" if free.len() == 2 => free[2],
        "careless" => free[if free.len() == 6 { 6 } else { 1 }],
        _ => best(9, |score| score),
    }
}

fn bot(name: &str) {
    for (count, line) in io::stdin().lines().map(Result::unwrap).enumerate() {
        if name == "first-free-cell" {
            let (row, column) =
                line.split('/').enumerate().find_map(|(row, cells)| Some((row, cells.find('.')?))).unwrap();
            println!("{}{}", char::from(b'a' + column as u8), row + 1);
            continue;
        }
        let marks: Vec<u8> =
            line.bytes().filter_map(|byte| Some(b".XO".iter().position(|&it| it == byte)? as u8)).collect();
        let cells: Cells = marks[..9].try_into().unwrap();
        let index = if name == "takes-turns" && cells == [0; 9] { count.min(1) * 4 } else { choose(name, cells) };
        match name {
            "row-col" => println!("({}, {})", index / 3, index % 3),
            "chatty" => print!("thinking...\r\n{}{}\r\n\r\n", ["A", "B", "C"][index % 3], index / 3 + 1),
            _ => println!("{}{}", ["a", "b", "c"][index % 3], index / 3 + 1),
        }
    }
}

fn solve(name: &str) {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<u8> = input.split_whitespace().skip(1).map(|word| word.parse::<u8>().unwrap()).collect();
    let (mut known, mut saw_winner) = (HashMap::new(), false);
    for (place, cells) in numbers.chunks(9).enumerate() {
        let cells: Cells = cells.try_into().unwrap();
        let right = score(cells, 9, &mut known);
        let answer = match name {
            "ignores-winner" if has_line(cells) => 0,
            "no-plus-one" => right - right.signum(),
            "hasty-draw" if right == 1 => 0,
            "negated" => -right,
            "winner-only" => right.signum(),
            "stale-flag" if saw_winner => -1,
            "short-array" if place == 4 => right + 7,
            "crashes" if empty(cells).len() == 5 => empty(cells)[5] as i32,
            _ => right,
        };
        saw_winner |= has_line(cells);
        let ending = match name {
            "one-line" => " ",
            "windows" => " \r\n",
            _ => "\n",
        };
        print!("{answer}{ending}");
    }
}

#[cfg_attr(test, expect(dead_code))]
fn main() {
    let args: Vec<String> = std::env::args().collect();
    if args[1] == "bot" { bot(&args[2]) } else { solve(&args[2]) }
}
