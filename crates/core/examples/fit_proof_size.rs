//! Fits the network that predicts the size of a draw's proof, and writes its weights to the file named.
//!
//! ```sh
//! cargo run --release -p noughts-core --features fit --example fit_proof_size -- \
//!     crates/core/src/solver/full_width/draws/weights.bin
//! ```

use noughts_core::ProofSizeFitting;

const GENERATIONS: u16 = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name the file to write")?;
    let mut fitting = ProofSizeFitting::new(1);
    for generation in 0..GENERATIONS {
        let regret = fitting.generation(f32::from(generation) / f32::from(GENERATIONS));
        println!("generation {generation}: the choice needs {:.2} times the best reply's proof", regret.exp2());
    }
    Ok(std::fs::write(path, fitting.bytes())?)
}
