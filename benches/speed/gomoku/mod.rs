//! Five in a row on open boards: forced wins, analyses and matches. One thread throughout.

mod matches;

use std::time::{Duration, Instant};

pub use matches::{ladder, matches};
use noughts_core::{Analysis, Cell, Game, Mark, Monitor, Outcome, Position, Preset, Rules, Size, Solver, Variant};

use crate::measure;

const WINS: &str = include_str!("../../data/wins.txt");
const WINS_BY_RULES: &str = include_str!("../../data/wins-by-rules.txt");
const SECONDS_FOR_A_WIN: f64 = 5.0;

/// The lines of a data file that start with a word, without that word.
fn records<'a>(file: &'a str, word: &str) -> impl Iterator<Item = Vec<&'a str>> {
    let lines = file.lines().filter_map(|line| line.split_once(' '));
    lines.filter(move |(first, _)| *first == word).map(|(_, rest)| rest.split(' ').collect())
}

fn five_in_a_row(variant: Variant, side: usize) -> Rules {
    Preset::Of(variant).rules(Size::new(side, side).unwrap(), Some(5)).unwrap()
}

fn game(rules: Rules, moves: &[&str]) -> Game {
    let mut game = Game::new(Position::start(rules, Mark::X));
    moves.iter().for_each(|cell| game.play(cell.parse::<Cell>().unwrap()).unwrap());
    game
}

pub fn wins() {
    let free = [11, 15, 20].map(|side| (five_in_a_row(Variant::Freestyle, side), WINS, side.to_string()));
    let others = [Variant::Exact, Variant::Renju].map(|it| (five_in_a_row(it, 15), WINS_BY_RULES, it.to_string()));
    for (rules, file, word) in free.into_iter().chain(others) {
        let (mut proven, mut ours, mut theirs) = (0, Vec::new(), 0.0);
        for record in records(file, &word) {
            let position = *game(rules, &record[2..]).position();
            let (board, limit, name) = (position.to_string(), SECONDS_FOR_A_WIN.to_string(), rules.variant().as_str());
            let flags = ["--rules", name, "--threads", "1", "--time-limit", &limit, "--format", "json"];
            let (seconds, output) = measure::limited(&[&["solve", &board], &flags[..]].concat());
            let result = &serde_json::from_str::<serde_json::Value>(&output).unwrap()["result"];
            assert!(result == "unknown" || result == position.to_move().unwrap().as_str(), "{result} for {board}");
            proven += usize::from(result != "unknown");
            ours.push(seconds);
            theirs += record[0].parse::<f64>().unwrap();
        }
        ours.sort_by(f64::total_cmp);
        let (count, total) = (ours.len(), ours.iter().sum::<f64>());
        let (median, slowest) = (ours[count / 2], ours[count - 1]);
        println!(
            "{rules}: {proven} of {count} proven in {total:.2} s, median {median:.3}, slowest {slowest:.2}; \
             Rapfi's recorded time {theirs:.1} s"
        );
    }
}

/// Stops an analysis once every move's result is known.
#[derive(Default)]
struct UntilAllResults(std::sync::OnceLock<Analysis>);

impl Monitor for UntilAllResults {
    fn should_stop(&self) -> bool {
        self.0.get().is_some()
    }

    fn settled(&self, analysis: &Analysis) {
        if analysis.moves().iter().all(|(_, value)| value.outcome().is_some()) {
            self.0.get_or_init(|| analysis.clone());
        }
    }
}

pub fn analysis() {
    let (rules, start) = (Rules::new("11x11".parse().unwrap(), 4).unwrap(), Instant::now());
    let analysis = Solver::new().analyze(&Position::start(rules, Mark::X), &UntilAllResults::default());
    let wins = analysis.moves().iter().filter(|(_, value)| value.outcome() == Some(Outcome::Win(Mark::X)));
    assert_eq!(wins.count(), 101);
    println!("11x11 k4, every move's result  {:.2?}", start.elapsed());

    let (open, mut solver) = (*game(five_in_a_row(Variant::Freestyle, 20), &["k10", "k11"]).position(), Solver::new());
    let lateness = [10, 100, 1000, 3000].map(|milliseconds| {
        let end = Instant::now() + Duration::from_millis(milliseconds);
        assert!(!solver.analyze(&open, &|| Instant::now() >= end).is_complete());
        end.elapsed()
    });
    println!("20x20, the slowest stop        {:.2?}", lateness.iter().max().unwrap());
}
