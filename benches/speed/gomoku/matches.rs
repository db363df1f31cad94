//! Matches from level openings, each played from both sides. Nobody may forfeit a game.

use std::process::Command;

use noughts_core::{Rules, Variant};

use super::{five_in_a_row, records};
use crate::measure;

const OPENINGS: &str = include_str!("../../data/openings.txt");
const SECONDS_A_MOVE: &str = "0.1";

/// One game at a time, so that each player has a core to itself.
fn play(title: &str, rules: Rules, [ours, theirs]: [&str; 2]) {
    let openings: Vec<String> = records(OPENINGS, &rules.size().width().to_string()).map(|it| it.join(" ")).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, openings.join("\n")).unwrap();
    let (size, games) = (rules.size().to_string(), 2 * openings.len());
    let (_, rows) = measure::records(
        0,
        &[
            ["match", &size],
            ["--rules", rules.variant().as_str()],
            ["--player", &format!("ours={ours}")],
            ["--player", &format!("theirs={theirs}")],
            ["--openings", file.path().to_str().unwrap()],
            ["--games", &games.to_string()],
            ["--time-limit", SECONDS_A_MOVE],
            ["--threads", "1"],
        ]
        .concat(),
    );
    assert!(rows.iter().all(|row| row["games"] == games && row["forfeits"] == 0), "{rows:?}");
    let row = rows.iter().find(|row| row["name"] == "ours").unwrap();
    let [won, drawn, lost, points] = ["wins", "draws", "losses", "points"].map(|key| row[key].as_f64().unwrap());
    println!(
        "{rules}, {title}: won {won}, drew {drawn}, lost {lost}; {:.0}% of the points",
        100.0 * points / games as f64
    );
}

/// Against the sparring bot, or against the Gomocup engine whose path is in `PEER`.
pub fn matches() {
    let (folder, peer) = (tempfile::tempdir().unwrap(), std::env::var("PEER").ok());
    let (program, prefix) = match &peer {
        Some(path) => (path.into(), "gomocup:"),
        None => {
            let (source, program) =
                (concat!(env!("CARGO_MANIFEST_DIR"), "/data/sparring.c"), folder.path().join("sparring"));
            assert!(Command::new("cc").args(["-O2", source, "-o"]).arg(&program).status().unwrap().success());
            (program, "")
        }
    };
    let title = format!("against {}", program.file_name().unwrap().display());
    let theirs = format!("{prefix}{}", shlex::try_quote(program.to_str().unwrap()).unwrap());
    // The sparring bot knows only freestyle.
    let games = [(Variant::Freestyle, 11), (Variant::Freestyle, 15), (Variant::Exact, 15), (Variant::Renju, 15)];
    for (variant, side) in games.into_iter().take(if peer.is_some() { 4 } else { 2 }) {
        play(&title, five_in_a_row(variant, side), ["perfect", &theirs]);
    }
}

/// Each level against the one below.
pub fn ladder() {
    for levels @ [stronger, weaker] in [["medium", "easy"], ["hard", "medium"], ["perfect", "hard"]] {
        play(&format!("{stronger} against {weaker}"), five_in_a_row(Variant::Freestyle, 15), levels);
    }
}
