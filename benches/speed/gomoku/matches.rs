//! Matches from level openings, each played from both sides. Every move must be legal.

use std::process::Command;

use noughts_core::{Mark, Outcome};

use super::player::{MILLISECONDS_A_MOVE, Player, Protocol};
use super::{game, records};
use crate::measure::NOUGHTS;

const OPENINGS: &str = include_str!("../../data/openings.txt");

type Entrant<'a> = &'a dyn Fn(usize) -> Player;

fn noughts(level: &str, side: usize) -> Player {
    let seconds = (f64::from(MILLISECONDS_A_MOVE) / 1000.0).to_string();
    Player::start(NOUGHTS, &["bot", "--level", level, "--time-limit", &seconds, "--threads", "1"], Protocol::Bot, side)
}

fn play(title: &str, side: usize, entrants: [Entrant; 2]) {
    let [mut won, mut drawn, mut lost] = [0_u32; 3];
    for (opening, ours) in records(OPENINGS, side).flat_map(|opening| [(opening.clone(), Mark::X), (opening, Mark::O)])
    {
        let (mut game, mut players) = (game(side, &opening), entrants.map(|start| start(side)));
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
    println!("{side}x{side}  {title}: won {won}, drew {drawn}, lost {lost}; {points:.0}% of the points");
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
    for side in [11, 15] {
        play(&title, side, [&|side| noughts("perfect", side), &|side| Player::start(&program, &[], protocol, side)]);
    }
}

/// Each level against the one below.
pub fn ladder() {
    for [stronger, weaker] in [["medium", "easy"], ["hard", "medium"], ["perfect", "hard"]] {
        play(
            &format!("{stronger} against {weaker}"),
            15,
            [&|side| noughts(stronger, side), &|side| noughts(weaker, side)],
        );
    }
}
