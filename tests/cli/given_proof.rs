//! `bot --proof` and `play --proof`.

use std::fs;

use crate::support::{Run, noughts};

/// X wins by b2, which is not the search's choice of move.
const PROOF: &str = "noughts-proof 2 XO./.../... rules freestyle k 3 first X result X
lemma XO./.../... X moves X wins play b2 pass play c3 if c3 play a3 pass play a2 if a2 play c1 end end
";

fn with_proof(proof: &[u8], command: &str, stdin: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, proof).unwrap();
    noughts(&command.split(' ').chain(["--proof", file.path().to_str().unwrap()]).collect::<Vec<_>>(), stdin)
}

#[test]
fn the_bot_follows_it_under_any_symmetry_and_searches_elsewhere() {
    let run = with_proof(PROOF.as_bytes(), "bot", "XO./.X./..O X\nO../.X./.OX X\nX../.../... O\nXO./.X./O.. X\n");
    assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (Some(0), "a3\nc1\nb2\nc3\n", ""));
}

#[test]
fn play_starts_at_its_board_and_gives_the_computer_the_winning_side() {
    let run = with_proof(PROOF.as_bytes(), "play --plain", "c3\na2\n");
    let moves: Vec<&str> = run.stdout.lines().filter_map(|line| line.strip_prefix("The computer plays ")).collect();
    assert_eq!((run.code, moves), (Some(0), vec!["b2.", "a3.", "c1."]), "{}", run.stdout);
}

#[test]
fn a_draw_is_held_with_no_time_to_search() {
    let proof = noughts(&["prove", "7x4", "-k", "4", "--text", "-o", "-"], "").stdout;
    let run = with_proof(proof.as_bytes(), "bot -k 4 --time-limit 0.000001", "......./...X.../......./....... O\n");
    let after = noughts(&["solve", "7x4", "-k", "4", "--moves", &format!("d2 {}", run.stdout), "--format", "json"], "");
    assert_eq!((run.stderr.as_str(), &after.records()[0]["result"]), ("", &"draw".into()));
}

#[test]
fn a_damaged_proof_or_one_of_another_game_is_refused_before_any_move() {
    let (forged, cut) = (PROOF.replace("if a2 play c1", ""), &PROOF[..PROOF.len() - 9]);
    for (proof, command, cause) in [
        (forged.as_str(), "bot", "not valid"),
        (cut, "play --plain", "not a proof"),
        ("", "bot", "not a proof"),
        (PROOF, "bot --rules exact", "but the game is"),
        (PROOF, "bot -k 2", "but the game is"),
        (PROOF, "bot --level easy", "perfect level"),
        (PROOF, "play 4x4 -k 3 --plain", "but the game is"),
        (PROOF, "play OX./.../... --plain", "can't reach"),
    ] {
        let run = with_proof(proof.as_bytes(), command, "XO./.../... X\n");
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{command}");
        assert!(run.stderr.contains(cause), "{command}: {}", run.stderr);
    }
    let run = with_proof(PROOF.as_bytes(), "bot", "4x4 X\n");
    assert!(run.code == Some(2) && run.stdout.starts_with("error: line 1: the proof is for 3x3"), "{}", run.stdout);
}
