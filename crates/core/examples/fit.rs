//! Fits the evaluation's weights to self-play, in two steps. `docs/evaluation.md` has the whole recipe.
//!
//! ```sh
//! alias fit='cargo run --release -p noughts-core --features fit --example fit --'
//! fit play freestyle 5000 2000 1 > 1.games
//! fit learn freestyle 12 crates/core/src/patterns/weights/freestyle.bin 1.games
//! ```

use std::error::Error;
use std::io::Write;

use noughts_core::{Preset, Variant, fit};

const USAGE: &str = "use `play RULES GAMES NODES SEED`, or `learn RULES EPOCHS WEIGHTS_FILE GAMES_FILE...`";
const LEARNING_SEED: u64 = 1;

fn variant(rules: &str) -> Result<Variant, Box<dyn Error>> {
    match rules.parse::<Preset>()?.variant() {
        variant @ (Variant::Freestyle | Variant::Renju) => Ok(variant),
        _ => Err("name freestyle, whose weights exact shares, or renju".into()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", rules, games, nodes, seed] => {
            let mut games = fit::play(variant(rules)?, nodes.parse()?, seed.parse()?).take(games.parse()?);
            Ok(games.try_for_each(|game| writeln!(std::io::stdout(), "{game}"))?)
        }
        ["learn", rules, epochs, weights, ref files @ ..] if !files.is_empty() => {
            let mut games = Vec::new();
            for file in files {
                for line in std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?.lines() {
                    games.push(line.parse().map_err(|error| format!("{file}: {error}"))?);
                }
            }
            let fitted = fit::learn(variant(rules)?, &games, epochs.parse()?, LEARNING_SEED);
            for [value, moves] in fitted.losses {
                println!("on the games held out: value loss {value:.4}, move loss {moves:.3}");
            }
            Ok(std::fs::write(weights, fitted.bytes)?)
        }
        _ => Err(USAGE.into()),
    }
}
