//! The solver's proofs, put to the checker.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use noughts_core::proof::{self, Claim, ProveError, Split};
use noughts_core::{Mark, Outcome, Position, Rules, Solver, Unlimited};
use noughts_verify::{Limits, Proof};

use crate::naive::{random_position, reachable, rules};
use crate::open_boards::after;
use crate::solver::recorded;

pub fn lemmas(solver: &mut Solver, claim: &Claim) -> Vec<u8> {
    let text = Mutex::new(Vec::new());
    let collect = |lemmas: &[u8]| {
        text.lock().unwrap().extend(lemmas);
        Ok(())
    };
    solver.prove(claim, &Unlimited, &collect).unwrap_or_else(|error| panic!("{}: {error}", claim.header()));
    text.into_inner().unwrap()
}

fn assert_valid(header: &str, lemmas: &[u8]) {
    let checked = Proof::open(&[header.as_bytes(), lemmas].concat()[..]).unwrap().check(Limits::default());
    assert!(checked.is_ok(), "{header}{checked:?}");
}

pub fn proven(solver: &mut Solver, position: &Position) -> Outcome {
    let outcome = solver.solve(position, &Unlimited).outcome().unwrap();
    let text: Vec<u8> = Claim::behind(position, outcome).iter().flat_map(|claim| lemmas(solver, claim)).collect();
    assert_valid(&proof::header(position, outcome), &text);
    outcome
}

#[test]
fn every_position_of_3x3_has_a_proof() {
    let mut solver = Solver::new();
    for position in reachable(Position::start(Rules::CLASSIC, Mark::O)) {
        proven(&mut solver, &position);
    }
}

#[test]
fn every_recorded_position_has_a_proof_of_its_recorded_result() {
    for (threads, memory_mib, step) in [(1, 64, 1), (3, 0, 17)] {
        let mut solver = Solver::with_limits(NonZeroUsize::new(threads).unwrap(), memory_mib);
        for (position, score, _) in recorded().step_by(step) {
            let expected = [Outcome::Win(Mark::O), Outcome::Draw, Outcome::Win(Mark::X)][(score.signum() + 1) as usize];
            assert_eq!(proven(&mut solver, &position), expected, "{position}");
        }
    }
}

fn seeded_positions() -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(3);
    let shapes =
        [(5, 4, 4, 16), (9, 2, 3, 14), (6, 4, 4, 20), (7, 7, 5, 36), (26, 3, 5, 50), (14, 14, 7, 70), (26, 19, 9, 99)];
    let shapes = shapes.into_iter().flat_map(|shape| [shape; 12]);
    shapes.map(move |(width, height, k, empty)| random_position(&mut random, rules(width, height, k), empty))
}

#[test]
fn positions_of_every_word_size_have_proofs() {
    let mut solver = Solver::new();
    let draws = seeded_positions().filter(|position| proven(&mut solver, position) == Outcome::Draw).count();
    assert!((10..74).contains(&draws), "{draws} of 84 were draws");
}

#[test]
fn wins_on_open_boards_have_proofs() {
    let mut solver = Solver::new();
    for (side, k, moves) in [
        (9, 4, ""),
        (11, 4, "b1"),
        (11, 5, "d4 f7 e4 b5"),
        (11, 5, "f7 f3 i7 g6 g8 i6 h7 g7 h9 e6 h6 h8 g5 f4 f5"),
        (15, 5, "h8 a1 i8 a15 j8 o1 i9"),
        (15, 5, "h10 d9 c12 f14 i10 e10 h9 a1"),
        (15, 5, "f8 d7 f9 h10"),
        (20, 5, "m13 k17 l12 m16"),
        (14, 6, "f7 a1 g7 a14 h7 n1 i8 n14 i9 a3 i10 n3"),
    ] {
        assert_ne!(proven(&mut solver, &after(side, k, moves)), Outcome::Draw);
    }
}

#[test]
fn the_proofs_of_a_split_join_into_one() {
    let (mut solver, mut joined) = (Solver::new(), [0; 2]);
    for (position, attacker) in
        seeded_positions().take(48).flat_map(|position| [(position, Mark::X), (position, Mark::O)])
    {
        let Some(split) = Split::new(&position, attacker, &Unlimited) else { continue };
        let mut claim = |position: &Position| {
            Claim::answering(
                position,
                attacker,
                solver.wins_within(position, attacker, usize::MAX, &Unlimited).unwrap(),
            )
        };
        let (whole, parts) = (claim(&position), split.positions().iter().map(claim).collect::<Vec<_>>());
        let chosen = parts.iter().position(|part| position.to_move() == Some(part.prover));
        let needed = chosen.map_or(&parts[..], |chosen| &parts[chosen..=chosen]);
        let text: Vec<u8> =
            needed.iter().flat_map(|part| lemmas(&mut solver, part)).chain(split.lemma(chosen)).collect();
        assert_valid(&whole.header(), &text);
        joined[usize::from(chosen.is_some())] += 1;
    }
    assert!(joined.iter().all(|&count| count >= 10), "{joined:?}");
}

#[test]
fn a_false_claim_a_stop_and_a_failed_write_are_errors() {
    let (mut solver, start) =
        (Solver::with_limits(NonZeroUsize::new(2).unwrap(), 16), Position::start(rules(7, 4, 4), Mark::X));
    let [holds, wins] = [false, true].map(|wins| Claim::answering(&start, Mark::X, wins));
    assert!(matches!(solver.prove(&wins, &Unlimited, &|_| Ok(())), Err(ProveError::Refuted)));
    assert!(matches!(solver.prove(&holds, &|| true, &|_| Ok(())), Err(ProveError::Stopped)));
    let full = |_: &[u8]| Err(std::io::ErrorKind::StorageFull.into());
    assert!(matches!(solver.prove(&holds, &Unlimited, &full), Err(ProveError::Sink(_))));
}
