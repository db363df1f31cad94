//! The threat search's rules against a naive minimax on small boards, and against the full-width search on larger.
//!
//! Every test counts how often its rule applied, so that it can't pass by never applying.

mod samples;
mod variants;

use std::num::NonZeroUsize;

use fastrand::Rng;
use samples::{Naive, Sample, centre_mark, first_marks, large, small};

use super::proof::{self, Counter, Defences, Loss, Win, replies_up_to_symmetry};
use super::strategy::Strategy;
use super::zone::Marks;
use super::{Attack, Proof, Start, ThreatSearch};
use crate::patterns::{PatternBoard, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::solver::bounds::UNBOUNDED;
use crate::solver::full_width::FullWidthSearch;
use crate::solver::shared::{Answer, Question, SearchContext};
use crate::{Mark, Unlimited};

/// X attacks in every sample.
fn prove_on(threads: usize, bytes: usize, sample: &Sample, budget: u64) -> Option<Proof> {
    let mut context = SearchContext::new(NonZeroUsize::new(threads).unwrap(), 0);
    let (position, mut prover) = (sample.position(), ThreatSearch::new(bytes));
    prover.prove(&mut context, Attack::new(&position, Mark::X), budget, &Unlimited).unwrap()
}

fn prove(sample: &Sample, budget: u64) -> Option<Proof> {
    prove_on(1, 1 << 24, sample, budget)
}

/// Whether a proof's zone says that it holds with other marks.
fn holds(proof: &Proof, marks: &Marks, board: &PatternBoard) -> bool {
    match &proof.0 {
        Start::Five(_) => false,
        Start::Win(win) => win.holds(marks, board.rows()),
        Start::Loss(loss) => loss.holds(marks, board.rows()),
    }
}

/// Adds defending marks for as long as the zone allows. They go next to the defender's own, to make threats.
fn with_harmless_marks(sample: &Sample, proof: &Proof, random: &mut Rng) -> Option<Sample> {
    let (mut board, mut cells) = (sample.board(), Vec::from_iter(sample.empty().indices()));
    for _ in 0..random.usize(1..=4) {
        let ranks = [Threat::Five, Threat::Four, Threat::Three, Threat::Two].map(|least| board.cells(Mark::O, least));
        random.shuffle(&mut cells);
        cells.sort_by_key(|&cell| ranks.iter().position(|cells| cells.has(cell)).unwrap_or(ranks.len()));
        let marks = Marks::of(&board, Mark::X);
        let is_harmless =
            |&&cell: &&usize| board.empty().has(cell) && holds(proof, &marks.defended(Some(cell)), &board);
        let Some(&cell) = cells.iter().find(is_harmless) else { break };
        assert!(!ranks[0].has(cell), "a mark that completes a line is called harmless in {sample}");
        board.play(cell, Mark::O);
    }
    Some(Sample { marks: Marks::of(&board, Mark::X), ..*sample })
        .filter(|more| more.marks.defender != sample.marks.defender)
}

#[test]
fn a_chain_of_fours_wins_in_its_length() {
    let mut long = 0;
    for sample in small(1, 4000).filter(|sample| sample.attacking) {
        let mut board = sample.board();
        if board.count(Mark::X, Threat::Five) == 0
            && let Some(chain) = board.four_chain(Mark::X)
        {
            let moves = Win::by_fours(&mut board, Mark::X, &chain, &Counter::default()).unwrap().moves();
            assert!(Naive::new(&sample).wins_within(moves), "{sample}");
            assert_eq!(board.value(Mark::X), sample.board().value(Mark::X));
            long += usize::from(moves > 2);
        }
    }
    assert!(long >= 50, "only {long} chains had a forced block");
}

#[test]
fn every_reply_that_a_threat_leaves_out_loses_to_it() {
    let mut applied = 0;
    for sample in small(2, 2000).filter(|sample| !sample.attacking && sample.marks.taken().several()) {
        let Some(Defences { replies, moves, .. }) = Defences::of(&sample.board(), Mark::X) else { continue };
        for reply in (sample.empty() & !replies).indices() {
            let after = Sample { marks: sample.marks.defended(Some(reply)), attacking: true, ..sample };
            assert!(!after.has_line() && Naive::new(&after).wins_within(moves.into()), "{reply} in {sample}");
            applied += usize::from(moves == 2);
        }
    }
    assert!(applied >= 200, "only {applied} replies lost to a fork");
}

#[test]
fn proofs_and_their_zones_hold_against_naive_minimax() {
    let (mut random, mut long, mut moved) = (Rng::with_seed(3), 0, 0);
    for sample in small(3, 3000) {
        let Some(proof) = prove(&sample, 2000) else { continue };
        assert!(Naive::new(&sample).wins_within(proof.moves()), "{sample}");
        long += usize::from(proof.moves() > 3);
        for more in (0..3).filter_map(|_| with_harmless_marks(&sample, &proof, &mut random)) {
            assert!(Naive::new(&more).wins_within(proof.moves()), "{sample} with more marks: {more}");
            moved += 1;
        }
    }
    assert!(long >= 50 && moved >= 500, "{long} long proofs, {moved} moved");
}

#[test]
fn a_win_is_not_claimed_once_the_defender_has_a_four_or_a_mark_is_missing() {
    let mut lost = [0; 2];
    for sample in small(7, 1500) {
        let (Some(proof), board) = (prove(&sample, 500), sample.board()) else { continue };
        for four in board.cells(Mark::O, Threat::Four).indices().take(1) {
            let planted = Sample { marks: sample.marks.defended(Some(four)), ..sample };
            if !planted.has_line() && !Naive::new(&planted).wins_within(UNBOUNDED) {
                assert!(prove(&planted, 500).is_none(), "{planted}");
                lost[0] += 1;
            }
        }
        for cell in sample.marks.attacker.indices().take(1) {
            let marks = Marks { attacker: sample.marks.attacker & !CellSet::single(cell), ..sample.marks };
            if !Naive::new(&Sample { marks, ..sample }).wins_within(proof.moves()) {
                assert!(!holds(&proof, &marks, &board), "{sample} without {cell}");
                lost[1] += 1;
            }
        }
    }
    assert!(lost.iter().all(|&count| count >= 20), "only {lost:?} wins were lost");
}

#[test]
fn one_reply_of_each_symmetry_class_is_enough() {
    let (mut referee, mut wins) = (SearchContext::new(NonZeroUsize::MIN, 1 << 26), 0);
    for sample in first_marks().filter(|sample| replies_up_to_symmetry(&sample.board()).is_some()) {
        let Some(proof) = prove(&sample, 20_000) else { continue };
        if sample.empty().count() < 16 {
            assert!(Naive::new(&sample).wins_within(proof.moves()), "{sample}");
        }
        let question = Question { attacker: Mark::X, moves: UNBOUNDED };
        let answer = FullWidthSearch::new(1 << 23)
            .ask(&mut referee, &sample.position(), question, u64::MAX, &Unlimited)
            .unwrap();
        assert!(matches!(answer, Answer::Wins(_)), "{sample}");
        wins += 1;
    }
    assert!(wins >= 20, "only {wins} first marks won");
}

/// The proof is built by hand, since one with a pass has the whole board in its zone anyway.
#[test]
fn a_proof_by_symmetry_holds_with_no_further_mark() {
    let sample = centre_mark();
    let answer = |reply| {
        let after = Sample { marks: sample.marks.defended(Some(reply)), attacking: true, ..sample };
        let Some(Proof(Start::Win(win))) = prove(&after, 1000) else { panic!("no win in {after}") };
        proof::Answer { reply: Some(reply as u16), win }
    };
    let board = sample.board();
    let answers = Vec::from_iter(replies_up_to_symmetry(&board).unwrap().indices().map(answer));
    let loss = Loss::new(&board, Mark::X, &answers, &Counter::default()).unwrap();
    assert!(loss.holds(&sample.marks, board.rows()));
    for cell in sample.empty().indices() {
        assert!(!loss.holds(&sample.marks.defended(Some(cell)), board.rows()), "{cell} in {sample}");
    }
}

#[test]
fn proofs_and_their_zones_hold_against_the_full_width_search() {
    let (mut random, mut referee, mut confirmed) =
        (Rng::with_seed(4), SearchContext::new(NonZeroUsize::MIN, 1 << 26), 0);
    for sample in large(4, 300) {
        let Some(proof) = prove(&sample, 1000).filter(|proof| proof.moves() > 2) else { continue };
        for sample in with_harmless_marks(&sample, &proof, &mut random).into_iter().chain([sample]) {
            let question = Question { attacker: Mark::X, moves: proof.moves() };
            let answer = FullWidthSearch::new(1 << 23)
                .ask(&mut referee, &sample.position(), question, 3000, &Unlimited)
                .unwrap();
            assert_ne!(answer, Answer::Fails, "{sample}");
            confirmed += usize::from(answer != Answer::Open);
        }
    }
    assert!(confirmed >= 50, "only {confirmed} wins were confirmed");
}

/// Plays a strategy against a defender that favours its own threats, and panics unless it wins in time.
fn play_out(board: &mut PatternBoard, mut strategy: Option<Strategy>, mut moves: u32, random: &mut Rng) {
    while let Some(current) = strategy {
        assert!(board.count(Mark::O, Threat::Five) == 0 && moves > 0, "the defender escapes");
        let kinds =
            [(Mark::X, Threat::Five), (Mark::O, Threat::Four), (Mark::O, Threat::Three), (Mark::X, Threat::Four)];
        let kinds = kinds.map(|(side, least)| board.cells(side, least));
        let first = if kinds[0].any() { 0 } else { random.usize(1..kinds.len()) };
        let cells = kinds[first..].iter().copied().find(|cells| cells.any()).unwrap_or(board.empty());
        board.play(cells.indices().nth(random.usize(..cells.count() as usize)).unwrap(), Mark::O);
        let (cell, next) = current.next(board, Mark::X);
        assert!(board.empty().has(cell));
        board.play(cell, Mark::X);
        (strategy, moves) = (next, moves - 1);
    }
}

#[test]
fn a_proof_beats_planted_counter_threats_within_its_zone() {
    let (mut random, mut games) = (Rng::with_seed(5), 0);
    for sample in large(5, 600) {
        let Some(proof) = prove(&sample, 3000).filter(|proof| proof.moves() > 2) else { continue };
        for _ in 0..40 {
            let mut board = with_harmless_marks(&sample, &proof, &mut random).unwrap_or(sample).board();
            let (first, strategy) = proof.0.strategy();
            first.into_iter().for_each(|cell| board.play(cell, Mark::X));
            play_out(&mut board, strategy, proof.moves() - u32::from(first.is_some()), &mut random);
            games += usize::from(proof.moves() > 5);
        }
    }
    assert!(games >= 1000, "only {games} long games");
}

#[test]
fn threads_and_a_small_store_find_the_same_wins() {
    let mut hard = 0;
    for sample in large(6, 150).filter(|sample| prove(sample, 100).is_none() && prove(sample, 3000).is_some()) {
        assert!(prove_on(3, 1 << 24, &sample, 1 << 20).is_some(), "{sample}");
        assert!(prove_on(1, 1 << 20, &sample, 1 << 20).is_some(), "{sample}");
        hard += 1;
    }
    assert!(hard >= 5, "only {hard} wins needed a search");
}
