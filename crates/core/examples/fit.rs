//! Fits the evaluation's weights to self-play, and writes them to the file named.
//!
//! ```sh
//! cargo run --release -p noughts-core --features fit --example fit -- crates/core/src/patterns/weights.bin
//! ```

use noughts_core::Fitting;

/// The positions of each generation, and the nodes that each of its moves may search.
const GENERATIONS: [(usize, u64); 7] =
    [(5_000, 200), (10_000, 200), (20_000, 300), (30_000, 400), (40_000, 500), (50_000, 700), (60_000, 1000)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name the file to write")?;
    let mut fitting = Fitting::new(1);
    for (positions, nodes) in GENERATIONS {
        let [value, moves] = fitting.generation(positions, nodes);
        println!("{positions} positions at {nodes} nodes: value loss {value:.4}, move loss {moves:.3}");
    }
    Ok(std::fs::write(path, fitting.bytes())?)
}
