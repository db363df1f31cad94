//! The review of a 40-move game on 15x15, with default limits.

use noughts_core::{Game, Mark, Outcome};
use serde_json::Value;

use crate::measure;

/// Noughts against itself, at half a second a move. X's e5, move 33, lets O win by fours and threes.
const GAME: &str = "c9 e10 d11 e11 e9 d9 c8 c10 f10 f7 e8 d8 d7 e6 c6 b5 g8 g10 f8 c5 i8 h8 g7 h6 d10 c11 g6 g5 h7 f5 \
    f4 g12 e5 f11 h13 e12 d13 e13 e14 d12";
/// The exit code of a command that has left something unproven, as the opening always is.
const LIMIT: i32 = 3;

pub fn run() {
    for threads in [&["--threads", "1"][..], &[]] {
        let mut records: Vec<Value> = Vec::new();
        let args = [&["review", GAME, "--size", "15x15", "--format", "json"], threads].concat();
        let cost = measure::run_to(LIMIT, &args, |output| {
            records.extend(serde_json::Deserializer::from_reader(output).into_iter().map(Result::unwrap));
        });
        let proven = records.iter().filter(|record| record["result"] != "unknown").count();
        let label = if threads.is_empty() { "all cores" } else { "one thread" };
        println!("{label:10} {cost}  lost by move {}, {proven} of 40 results proven", check(&records));
    }
}

/// The number of the losing move, whose forcing line must end in a win for O.
fn check(records: &[Value]) -> usize {
    let blamed: Vec<usize> = (0..40).filter(|&place| records[place]["lost_by"] == true).collect();
    let [place @ ..=32] = blamed[..] else { panic!("lost_by marks the places {blamed:?}") };
    let why = &records[place]["why"];
    assert!(records[place]["player"] == "X" && why["instead"].is_string(), "{why}");
    let line = why["forcing_line"].as_array().unwrap().iter().map(|step| step["cell"].as_str().unwrap());
    let mut game = Game::new("15x15".parse().unwrap());
    GAME.split(' ').take(place + 1).chain(line).for_each(|cell| game.play(cell.parse().unwrap()).unwrap());
    assert_eq!(game.position().outcome(), Some(Outcome::Win(Mark::O)));
    place + 1
}
