//! Fits the evaluation's weights to self-play under some rules, and writes them to the file named.
//!
//! ```sh
//! cargo run --release -p noughts-core --features fit --example fit -- renju crates/core/src/patterns/weights/renju.bin
//! ```

use noughts_core::{Fitting, Preset, Variant};

/// The positions of each generation, and the nodes that each of its moves may search.
const GENERATIONS: [(usize, u64); 7] =
    [(5_000, 200), (10_000, 200), (20_000, 300), (30_000, 400), (40_000, 500), (50_000, 700), (60_000, 1000)];
/// Other rules start from freestyle's weights, and so skip this many.
const FIRST_STEPS: usize = 4;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, rules, path] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("name the rules, and the file to write".into());
    };
    let variant = rules.parse::<Preset>()?.variant();
    let skipped = match variant {
        Variant::Freestyle => 0,
        Variant::Exact | Variant::Renju => FIRST_STEPS,
        Variant::Gravity => return Err("gravity has no such evaluation; name freestyle, exact or renju".into()),
    };
    let mut fitting = Fitting::new(variant, 1);
    for (positions, nodes) in GENERATIONS.into_iter().skip(skipped) {
        let [value, moves] = fitting.generation(positions, nodes);
        println!("{positions} positions at {nodes} nodes: value loss {value:.4}, move loss {moves:.3}");
    }
    Ok(std::fs::write(path, fitting.bytes())?)
}
