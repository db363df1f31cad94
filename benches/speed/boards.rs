//! `noughts solve` on empty boards.

use noughts_core::{Mark, Outcome, Rules};

use crate::measure::{self, Cost};
use crate::peer;

const X: Outcome = Outcome::Win(Mark::X);
pub const DRAW: Outcome = Outcome::Draw;

pub type Case = (&'static str, usize, Outcome);

pub const TIMED: [Case; 9] = [
    ("5x4", 4, DRAW),
    ("5x5", 4, DRAW),
    ("6x5", 4, X),
    ("6x6", 4, X),
    ("7x4", 4, DRAW),
    ("8x4", 4, DRAW),
    ("8x6", 5, DRAW),
    ("7x7", 5, DRAW),
    ("10x5", 5, DRAW),
];
const THREADED: [Case; 2] = [("8x4", 4, DRAW), ("11x5", 5, DRAW)];
pub const LONG: [Case; 10] = [
    ("9x4", 4, X),
    ("8x7", 5, DRAW),
    ("9x6", 5, DRAW),
    ("11x5", 5, DRAW),
    ("9x7", 5, DRAW),
    ("10x6", 5, DRAW),
    ("8x8", 5, DRAW),
    ("12x5", 5, DRAW),
    ("10x10", 6, DRAW),
    ("9x8", 5, DRAW),
];

pub fn solve((size, k, outcome): Case, threads: usize) -> (Cost, u64) {
    let (k, threads) = (k.to_string(), threads.to_string());
    let (cost, record) = measure::record(&["solve", size, "-k", &k, "--threads", &threads, "--format", "json"]);
    assert_eq!(record["result"], outcome.as_str(), "{size} k{k}");
    (cost, record["nodes"].as_u64().unwrap())
}

pub fn timed() {
    let ours = TIMED.map(|case| (measure::median(5, || solve(case, 1).0), solve(case, 1).1));
    for ((size, k, outcome), (cost, nodes)) in TIMED.into_iter().zip(ours) {
        let peer = match peer::solve(Rules::new(size.parse().unwrap(), k).unwrap()) {
            Some((answer, seconds)) => {
                assert_eq!(answer, outcome, "the peer on {size} k{k}");
                format!("{seconds:.3} s ({:.0} times ours)", seconds / cost.seconds)
            }
            None => format!("over {} s", peer::LIMIT.as_secs()),
        };
        println!("{size:>4} k{k} {outcome:4} {cost} {nodes:9} nodes   minimax crate: {peer}");
    }
}

pub fn threads() {
    for case @ (size, k, _) in THREADED {
        // In turns, so that a slow spell of the machine hits both alike.
        let (one, two): (Vec<Cost>, Vec<Cost>) = (0..51).map(|_| (solve(case, 1).0, solve(case, 2).0)).unzip();
        let fastest = |costs: &[Cost]| costs.iter().map(|cost| cost.seconds).fold(f64::INFINITY, f64::min);
        let at_best = fastest(&one) / fastest(&two);
        let (one, two) = (measure::middle(one).seconds, measure::middle(two).seconds);
        println!(
            "{size:>4} k{k}  one thread {one:.3} s, two {two:.3} s: {:.2} times; fastest runs {at_best:.2}",
            one / two
        );
    }
}

pub fn long() {
    for case @ (size, k, outcome) in LONG {
        let (cost, nodes) = solve(case, 2);
        println!("{size:>4} k{k} {outcome:4} {cost} {nodes:11} nodes, two threads");
    }
}
