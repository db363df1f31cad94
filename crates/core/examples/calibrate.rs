//! Holds `x_chance` against the results of new games on 15x15, in each tenth of its range.
//!
//! ```sh
//! cargo run --release -p noughts-core --example calibrate -- freestyle 1000 1000
//! ```
//!
//! Each game starts with a few random marks. Then every move is the best of an opinion of so many nodes.

use std::error::Error;

use fastrand::Rng;
use noughts_core::{Mark, NodeBudget, Opinion, Outcome, Position, Preset, Rules, Unlimited};

/// No game of the fit has this seed.
const SEED: u64 = 1_000_003;
const SIDE: usize = 15;

/// Sums over the positions whose chance lies in one tenth.
#[derive(Clone, Copy, Default)]
struct Tenth {
    positions: f64,
    chances: f64,
    points: f64,
}

fn opening(rules: Rules, random: &mut Rng) -> Position {
    let (corner, marks) = ([(); 2].map(|()| random.usize(..=SIDE - 7)), random.usize(2..=5));
    let mut position = Position::start(rules, Mark::X);
    while position.ply() < marks {
        let [x, y] = corner.map(|least| least + random.usize(..7));
        position = rules.size().cell(y * SIDE + x).and_then(|cell| position.play(cell).ok()).unwrap_or(position);
    }
    position
}

fn game(mut position: Position, nodes: u64) -> Result<[Tenth; 10], Box<dyn Error>> {
    let mut tenths = [Tenth::default(); 10];
    while let Some(opinion) = Opinion::new(&position, 1, &NodeBudget::new(nodes, &Unlimited)) {
        let chance = opinion.x_chance().get();
        let tenth = &mut tenths[((chance * 10.0 + 1e-4) as usize).min(9)];
        (tenth.positions, tenth.chances) = (tenth.positions + 1.0, tenth.chances + chance);
        position = position.play(opinion.moves()[0].cell())?;
    }
    let points = match position.outcome() {
        Some(Outcome::Win(winner)) => f64::from(winner == Mark::X),
        _ => 0.5,
    };
    Ok(tenths.map(|tenth| Tenth { points: points * tenth.positions, ..tenth }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, rules, games, nodes] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("name the rules, the number of games, and the nodes for each move".into());
    };
    let (rules, nodes) = (rules.parse::<Preset>()?.rules(format!("{SIDE}x{SIDE}").parse()?, None)?, nodes.parse()?);
    let mut random = Rng::with_seed(SEED);
    let games = (0..games.parse()?).map(|_: usize| game(opening(rules, &mut random), nodes));
    let games = games.collect::<Result<Vec<_>, _>>()?;
    println!("| Tenth | Positions | Mean `x_chance` | X's points | Standard error |\n|---|---|---|---|---|");
    for at in 0..10 {
        let sum = |term: &dyn Fn(Tenth) -> f64| games.iter().map(|game| term(game[at])).sum::<f64>();
        let positions = sum(&|tenth| tenth.positions);
        let (chance, points) = (sum(&|tenth| tenth.chances) / positions, sum(&|tenth| tenth.points) / positions);
        // The positions of a game share its result, so games are the independent draws.
        let error = sum(&|tenth| (tenth.points - points * tenth.positions).powi(2)).sqrt() / positions;
        println!("| {} | {positions} | {chance:.3} | {points:.3} | {error:.3} |", at + 1);
    }
    Ok(())
}
