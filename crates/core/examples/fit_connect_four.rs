//! Fits the order of moves for Connect Four to the solver's own searches, and writes it to the file named.
//!
//! ```sh
//! cargo run --release -p noughts-core --features fit --example fit_connect_four -- \
//!     crates/core/src/solver/gravity/connect_four/weights.bin
//! ```

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name the file to write")?;
    let bytes = noughts_core::fit_connect_four(|samples, loss| println!("{samples} samples: loss {loss:.3}"));
    Ok(std::fs::write(path, bytes)?)
}
