//! Under every variant the solver's proofs verify, and no altered one proves what minimax denies.

use std::collections::HashMap;

use fastrand::Rng;
use noughts_core::proof::{Claim, Split};
use noughts_core::{Mark, Outcome, Position, Solver, Unlimited, Variant};

use super::forgeries::{check, is_true, minimax};
use super::{every_game, random_game, rules};
use crate::proof::{lemmas, proven};

/// Positions from the last few moves of random games, and the ends of those games.
fn endgames(games: usize, empty_cells: &[usize]) -> Vec<Position> {
    let mut random = Rng::with_seed(11);
    let games = every_game().flat_map(|rules| vec![rules; games]).map(|rules| random_game(&mut random, rules));
    let is_late = |it: &Position| it.outcome().is_some() || empty_cells.contains(&it.board().empty_count());
    games.flatten().filter(is_late).collect()
}

#[test]
fn every_endgame_has_a_proof_of_its_minimax_outcome() {
    let (mut solver, mut seen) = (Solver::new(), HashMap::new());
    for position in endgames(12, &[1, 4, 7, 9]) {
        let outcome = proven(&mut solver, &position);
        assert_eq!(outcome, minimax(&position, &mut HashMap::new()), "{position}, {}", position.rules());
        *seen.entry((position.rules().variant(), outcome.as_str())).or_insert(0) +=
            usize::from(position.outcome().is_none());
    }
    assert!(seen.len() == 3 * Variant::ALL.len() && seen.values().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn empty_boards_have_proofs() {
    for (variant, size, k, outcome) in [
        (Variant::Gravity, "5x4", 4, Outcome::Draw),
        (Variant::Gravity, "6x4", 4, Outcome::Win(Mark::O)),
        (Variant::Exact, "4x4", 4, Outcome::Draw),
        (Variant::Exact, "4x3", 3, Outcome::Win(Mark::X)),
        (Variant::Renju, "6x2", 5, Outcome::Draw),
    ] {
        assert_eq!(proven(&mut Solver::new(), &Position::start(rules(variant, size, k), Mark::X)), outcome, "{size}");
    }
}

fn claim(solver: &mut Solver, position: &Position, attacker: Mark) -> Claim {
    Claim::answering(position, attacker, solver.can_win(position, attacker, &Unlimited).unwrap())
}

#[test]
fn the_proofs_of_a_split_join_into_one() {
    let (mut solver, mut joined) = (Solver::new(), [0; 2]);
    for (position, attacker) in endgames(4, &[3, 8]).into_iter().flat_map(|it| [(it, Mark::X), (it, Mark::O)]) {
        let Some(split) = Split::new(&position, attacker, &Unlimited) else { continue };
        let parts: Vec<Claim> = split.positions().iter().map(|next| claim(&mut solver, next, attacker)).collect();
        let chosen = parts.iter().position(|part| part.prover == position.turn());
        let needed = chosen.map_or(&parts[..], |chosen| &parts[chosen..=chosen]);
        let text = needed.iter().flat_map(|part| lemmas(&mut solver, part)).chain(split.lemma(chosen)).collect();
        let text = claim(&mut solver, &position, attacker).header() + &String::from_utf8(text).unwrap();
        assert!(check(&text).is_ok(), "{text}{:?}", check(&text));
        joined[usize::from(chosen.is_some())] += 1;
    }
    assert!(joined.iter().all(|&count| count >= 30), "{joined:?}");
}

/// Other rules, another result, or two cells swapped on every board.
fn alter(text: &str, claim: &Claim, random: &mut Rng) -> String {
    match random.u8(..8) {
        0 | 1 => {
            text.replacen(claim.position.rules().variant().as_str(), random.choice(Variant::ALL).unwrap().as_str(), 1)
        }
        2 => text.replacen("result not-", "result ", 1).replacen(
            ["result X", "result O"][random.usize(..2)],
            "result draw",
            1,
        ),
        _ => {
            let board = claim.position.to_string();
            let cells: Vec<usize> = board.match_indices(['X', 'O', '.']).map(|(at, _)| at).collect();
            let [from, to] = [(); 2].map(|()| cells[random.usize(..cells.len())]);
            let swap = |word: &str| {
                let mut word = word.as_bytes().to_vec();
                if word.contains(&b'/') {
                    word.swap(from, to);
                }
                String::from_utf8(word).unwrap()
            };
            text.split(' ').map(swap).collect::<Vec<_>>().join(" ")
        }
    }
}

#[test]
fn no_altered_proof_proves_what_minimax_denies() {
    let (mut solver, mut random, mut counts) = (Solver::new(), Rng::with_seed(5), [0; 2]);
    for position in endgames(6, &[3, 6]).iter().filter(|position| position.outcome().is_none()) {
        let claim = claim(&mut solver, position, if random.bool() { Mark::X } else { Mark::O });
        let text = claim.header() + &String::from_utf8(lemmas(&mut solver, &claim)).unwrap();
        for altered in (0..40).map(|_| alter(&text, &claim, &mut random)).filter(|altered| *altered != text) {
            let is_valid = check(&altered).is_ok();
            assert!(!is_valid || is_true(&altered) != Some(false), "{altered}");
            counts[usize::from(is_valid)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?} were refused and accepted");
}
