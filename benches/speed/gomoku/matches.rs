//! Matches from level openings, each played from both sides. Every move must be legal.

use std::process::Command;

use noughts_core::{Mark, Outcome, Rules, Variant};

use super::player::{MILLISECONDS_A_MOVE, Player, Protocol};
use super::{five_in_a_row, game, records};
use crate::measure::NOUGHTS;

const OPENINGS: &str = include_str!("../../data/openings.txt");

type Entrant<'a> = &'a dyn Fn(Rules) -> Player;

fn noughts(level: &str, rules: Rules) -> Player {
    let (seconds, name) = ((f64::from(MILLISECONDS_A_MOVE) / 1000.0).to_string(), rules.variant().as_str());
    let args = ["bot", "--rules", name, "--level", level, "--time-limit", &seconds, "--threads", "1"];
    Player::start(NOUGHTS, &args, Protocol::Bot, rules)
}

fn play(title: &str, rules: Rules, entrants: [Entrant; 2]) {
    let ([mut won, mut drawn, mut lost], side) = ([0_u32; 3], rules.size().width().to_string());
    for (opening, ours) in records(OPENINGS, &side).flat_map(|opening| [(opening.clone(), Mark::X), (opening, Mark::O)])
    {
        let (mut game, mut players) = (game(rules, &opening), entrants.map(|start| start(rules)));
        while let Some(mover) = game.position().to_move() {
            game.play(players[usize::from(mover != ours)].choose(&game)).unwrap();
        }
        match game.position().outcome() {
            Some(Outcome::Win(winner)) if winner == ours => won += 1,
            Some(Outcome::Win(_)) => lost += 1,
            _ => drawn += 1,
        }
    }
    let points = f64::from(100 * won + 50 * drawn) / f64::from(won + drawn + lost);
    println!("{rules}, {title}: won {won}, drew {drawn}, lost {lost}; {points:.0}% of the points");
}

/// Against the sparring bot, or against the Gomocup engine whose path is in `PEER`.
pub fn matches() {
    let (folder, peer) = (tempfile::tempdir().unwrap(), std::env::var("PEER").ok());
    let (program, protocol) = match &peer {
        Some(path) => (path.into(), Protocol::Gomocup),
        None => {
            let (source, program) =
                (concat!(env!("CARGO_MANIFEST_DIR"), "/benches/data/sparring.c"), folder.path().join("sparring"));
            assert!(Command::new("cc").args(["-O2", source, "-o"]).arg(&program).status().unwrap().success());
            (program, Protocol::Bot)
        }
    };
    let title = format!("against {}", program.file_name().unwrap().display());
    // The sparring bot knows only freestyle.
    let games = [(Variant::Freestyle, 11), (Variant::Freestyle, 15), (Variant::Exact, 15), (Variant::Renju, 15)];
    for (variant, side) in games.into_iter().take(if peer.is_some() { 4 } else { 2 }) {
        let theirs = |rules| Player::start(&program, &[], protocol, rules);
        play(&title, five_in_a_row(variant, side), [&|rules| noughts("perfect", rules), &theirs]);
    }
}

/// Each level against the one below.
pub fn ladder() {
    for [stronger, weaker] in [["medium", "easy"], ["hard", "medium"], ["perfect", "hard"]] {
        play(
            &format!("{stronger} against {weaker}"),
            five_in_a_row(Variant::Freestyle, 15),
            [&|rules| noughts(stronger, rules), &|rules| noughts(weaker, rules)],
        );
    }
}
