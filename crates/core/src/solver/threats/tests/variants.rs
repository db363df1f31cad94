//! The threat search under exact and renju, on crowded boards with overlines and false threes in the making.

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use fastrand::Rng;

use super::holds;
use crate::patterns::{PatternBoard, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::solver::general;
use crate::solver::proof::header;
use crate::solver::shared::{Answer, Question, SearchContext};
use crate::solver::threats::zone::Marks;
use crate::solver::threats::{Attack, Proof, ThreatSearch};
use crate::{Board, Mark, Outcome, Position, Preset, Rules, Unlimited, Variant};

fn patterns(position: &Position) -> Box<PatternBoard> {
    let mut board = PatternBoard::fitted(position.rules());
    board.set_up(position.board());
    board
}

fn position_of(board: &PatternBoard, turn: Mark) -> Option<Position> {
    let marks = Board::from_masks(board.rules().size(), board.marks(Mark::X), board.marks(Mark::O));
    Position::set_up(marks, board.rules(), turn).ok().filter(|position| position.outcome().is_none())
}

fn pick(random: &mut Rng, cells: CellSet) -> Option<usize> {
    random.choice(Vec::from_iter(cells.indices()))
}

/// Marks go in line with their own kind, and mostly stop short of a fork. Some are planted to make an overline near.
fn crowded(random: &mut Rng, rules: Rules) -> Option<Position> {
    let (mut board, size, k) = (PatternBoard::fitted(rules), rules.size(), rules.k());
    for side in [Mark::X, Mark::O].into_iter().take(random.usize(..3)) {
        let start = random.usize(..size.height()) * size.width() + random.usize(..size.width() - k);
        let cells = (start..=start + k).filter(|&cell| cell == start || cell == start + k || random.bool());
        let cells: CellSet = cells.take(k - 1).collect();
        (cells & board.empty()).indices().for_each(|cell| board.play(cell, side));
    }
    for _ in 0..random.usize(2 * k..2 * k * k - k) {
        let side = if random.bool() { Mark::X } else { Mark::O };
        let near = board.cells(side, if random.bool() { Threat::Three } else { Threat::Two });
        let cells = if near.any() { near } else { board.empty() } & !board.cells(side, Threat::Four);
        let Some(cell) = pick(random, cells) else { break };
        board.play(cell, side);
        if board.has_fork(side) && random.u8(..16) > 0 {
            board.undo();
        }
    }
    position_of(&board, if random.bool() { Mark::X } else { Mark::O })
}

/// Proven wins of either side, each with its attacker.
fn wins(variant: Variant, seed: u64, tries: usize) -> impl Iterator<Item = (Position, Mark, Proof)> {
    let shapes = match variant {
        Variant::Renju => [("8x8", 5), ("9x9", 5), ("11x9", 5)],
        _ => [("6x4", 3), ("7x6", 4), ("9x9", 5)],
    };
    let games = shapes.map(|(size, k)| Preset::Of(variant).rules(size.parse().unwrap(), Some(k)).unwrap());
    let (mut random, mut context) = (Rng::with_seed(seed), SearchContext::new(NonZeroUsize::MIN, 0));
    games.into_iter().cycle().take(tries).filter_map(move |rules| {
        let position = crowded(&mut random, rules)?;
        let attacker = if random.u8(..4) > 0 { position.turn() } else { position.turn().other() };
        let attack = Attack::new(&position, attacker);
        let proof = ThreatSearch::new(1 << 24).prove(&mut context, attack, 600, &Unlimited).unwrap()?;
        Some((position, attacker, proof))
    })
}

/// Adds and removes marks, by preference those that matter, for as long as the zone says that the proof holds.
fn moved(position: &Position, attacker: Mark, proof: &Proof, random: &mut Rng) -> Option<Position> {
    let (mut position, defender) = (*position, attacker.other());
    for _ in 0..12 {
        let board = patterns(&position);
        let Marks { attacker: mut own, defender: mut other } = Marks::of(&board, attacker);
        let near = |side, random: &mut Rng| board.cells(side, if random.bool() { Threat::Three } else { Threat::Two });
        let (changed, cells) = match random.u8(..4) {
            0 => (&mut own, near(attacker, random)),
            1 => (&mut other, near(attacker, random)),
            2 => (&mut other, near(defender, random)),
            _ => (&mut other, board.marks(defender)),
        };
        *changed = *changed ^ CellSet::single(pick(random, cells)?);
        if holds(proof, &Marks { attacker: own, defender: other }, &board) {
            let [x, o] = if attacker == Mark::X { [own, other] } else { [other, own] };
            let next = Position::set_up(Board::from_masks(position.size(), x, o), position.rules(), position.turn());
            position = next.ok().filter(|next| next.outcome().is_none())?;
        }
    }
    Some(position)
}

/// Follows a proof under the real rules, against a defender that blocks and threatens. Returns whether a foul decided.
fn play_out(mut position: Position, attacker: Mark, proof: &Proof, random: &mut Rng) -> bool {
    let (start, defender, mut board) = (position, attacker.other(), patterns(&position));
    let (mut attack, mut strategy) = proof.0.strategy();
    let (mut moves, mut forced_a_foul) = (0, false);
    while let Some(mover) = position.to_move() {
        let cell = if mover == attacker {
            moves += 1;
            attack.take().unwrap_or_else(|| {
                let (cell, next) = strategy.unwrap().next(&board, attacker);
                strategy = next;
                cell
            })
        } else {
            let kinds = [
                (defender, Threat::Four),
                (defender, Threat::Three),
                (attacker, Threat::Four),
                (attacker, Threat::Three),
            ];
            let fives = [(defender, Threat::Five), (attacker, Threat::Five)];
            let (legal, kinds) = (position.legal(), fives.iter().chain(&kinds[random.usize(..kinds.len())..]));
            forced_a_foul |= (board.cells(attacker, Threat::Five) & !legal).any();
            let cells = kinds.map(|&(side, least)| board.cells(side, least) & legal).find(|cells| cells.any());
            pick(random, cells.unwrap_or(legal)).unwrap()
        };
        let next = position.play(position.size().cell_at(cell));
        position = next.unwrap_or_else(|error| panic!("{error} in {position}, from {start}"));
        board.play(cell, mover);
    }
    assert_eq!(position.outcome(), Some(Outcome::Win(attacker)), "{position}, from {start}");
    assert!(moves <= proof.moves(), "{start}");
    forced_a_foul
}

#[test]
fn a_proof_wins_by_the_real_rules_wherever_its_zone_says() {
    for variant in [Variant::Exact, Variant::Renju] {
        let (mut random, mut long, mut changed, mut fouls) = (Rng::with_seed(1), 0, 0, 0);
        for (position, attacker, proof) in wins(variant, 1, 900).filter(|(_, _, proof)| proof.moves() > 1) {
            for _ in 0..6 {
                let start = moved(&position, attacker, &proof, &mut random).unwrap_or(position);
                fouls += (0..3).filter(|_| play_out(start, attacker, &proof, &mut random)).count();
                changed += usize::from(start != position);
            }
            long += usize::from(proof.moves() > 4);
        }
        assert!(long >= 50 && changed >= 500, "{variant}: {long} long proofs, {changed} moved");
        assert!(fouls >= 20 || variant != Variant::Renju, "only {fouls} games were won by a foul");
    }
}

#[test]
fn the_general_search_confirms_the_wins() {
    for variant in [Variant::Exact, Variant::Renju] {
        let (mut random, mut confirmed) = (Rng::with_seed(2), 0);
        let mut context = SearchContext::new(NonZeroUsize::MIN, 1 << 26);
        for (position, attacker, proof) in wins(variant, 2, 300).filter(|(_, _, proof)| proof.moves() > 2) {
            for position in moved(&position, attacker, &proof, &mut random).into_iter().chain([position]) {
                let question = Question { attacker, moves: proof.moves() };
                let answer = general::ask(&mut context, &position, question, 3000, &Unlimited).unwrap();
                assert_ne!(answer, Answer::Fails, "{attacker} in {position}, {}", position.rules());
                confirmed += usize::from(answer != Answer::Open);
            }
        }
        assert!(confirmed >= 50, "only {confirmed} wins were confirmed under {variant}");
    }
}

#[test]
fn the_checker_accepts_every_win() {
    for variant in [Variant::Exact, Variant::Renju] {
        let mut long = 0;
        for (position, attacker, proof) in wins(variant, 3, 450) {
            let text = Mutex::new(header(&position, Outcome::Win(attacker)).into_bytes());
            let sink = |lemmas: &[u8]| text.lock().unwrap().write_all(lemmas);
            ThreatSearch::new(0).write_witness(Attack::new(&position, attacker), &proof, &Unlimited, &sink).unwrap();
            let checked = noughts_verify::Proof::open(&text.lock().unwrap()[..]).unwrap().check(Default::default());
            assert!(checked.is_ok(), "{attacker} in {position}, {}: {checked:?}", position.rules());
            long += usize::from(proof.moves() > 4);
        }
        assert!(long >= 25, "only {long} long proofs under {variant}");
    }
}
