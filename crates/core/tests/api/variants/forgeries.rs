//! The checker's copy of each variant, held against the core's. It must accept no result that minimax denies.

use std::collections::HashMap;

use noughts_core::{Board, Mark, Outcome, Position, Preset};
use noughts_verify::{Error, Limits, Proof};

pub fn check(text: &str) -> Result<u64, Error> {
    Proof::open(text.as_bytes())?.check(Limits::default())
}

/// The outcome by plain minimax, which asks only the rules.
pub fn minimax(position: &Position, known: &mut HashMap<Position, Outcome>) -> Outcome {
    if let Some(outcome) = position.outcome().or_else(|| known.get(position).copied()) {
        return outcome;
    }
    let mut best = Outcome::Win(position.turn().other());
    for (_, next) in position.successors() {
        match minimax(&next, known) {
            Outcome::Draw => best = Outcome::Draw,
            won if won == Outcome::Win(position.turn()) => return *known.entry(*position).or_insert(won),
            Outcome::Win(_) => {}
        }
    }
    *known.entry(*position).or_insert(best)
}

/// Whether the result on the first line of a proof of a set-up position is true; `None` if the rules refuse the board.
pub fn is_true(proof: &str) -> Option<bool> {
    let words: Vec<&str> = proof.split_whitespace().take(11).collect();
    let [_, _, board, _, rules, _, k, "turn", turn, _, result] = words[..] else { panic!("no header in {proof}") };
    let board: Board = board.parse().unwrap();
    let rules = rules.parse::<Preset>().unwrap().rules(board.size(), k.parse().ok()).unwrap();
    let outcome = minimax(&Position::set_up(board, rules, turn.parse().unwrap()).ok()?, &mut HashMap::new());
    Some(result.strip_prefix("not-").map_or(outcome.as_str() == result, |side| outcome.as_str() != side))
}

/// The header's words are the rules, the board, k, the side to move and the result. `@` stands for that board.
pub fn proof(header: &str, lemmas: &str) -> String {
    let [rules, board, k, turn, result] = header.split(' ').collect::<Vec<_>>()[..] else { panic!("{header}") };
    format!("noughts-proof 2 {board} rules {rules} k {k} turn {turn} result {result}\n{}\n", lemmas.replace('@', board))
}

#[track_caller]
fn assert_stopped_by(rule: &str, proof: &str) {
    match check(proof) {
        Err(Error::Invalid { reason, .. }) => assert!(reason.contains(rule), "{reason}"),
        other => panic!("{other:?}"),
    }
}

/// Proofs of false results, each of which breaks one rule only.
macro_rules! forgeries {
    ($($name:ident: $rule:expr, $header:expr, $lemmas:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(is_true(&proof($header, $lemmas)), Some(false));
            assert_stopped_by($rule, &proof($header, $lemmas));
        }
    )*};
}

forgeries! {
    a_floating_move: "below is empty", "gravity XX./OO. 3 X X", "lemma @ X moves X wins play c1";
    a_threat_out_of_reach: "d1 is not answered", "gravity XX../OX.O 3 O X", "lemma @ O moves X wins end";
    a_board_upside_down: "no lemma", "gravity XX./OO. 3 X X", "lemma OO./XX. X moves X wins play c2";
    a_dead_cell_that_gains_a_turn: "no lemma", "gravity XX../OX.O 3 O X", "lemma XX.O/OX.O O moves X wins end";
    a_pair_out_of_reach: "may not answer", "gravity X../OX. 3 X not-X", "lemma @ X moves O holds pairs b1-c1";
    a_potential_out_of_reach: "may not answer", "gravity X../OX. 3 X not-X", "lemma @ X moves O holds potential";

    following_with_the_move: "is to move", "gravity XX./XO. 3 O not-X", "lemma @ O moves O holds follow c1";
    a_claim_on_a_playable_cell: "under it", "gravity X../O.O 3 X O", "lemma @ X moves O wins follow b2";
    a_pair_side_by_side_in_the_air: "neither", "gravity X../OX. 3 X not-X", "lemma @ X moves O holds follow b1-c1";
    a_pair_under_a_claim: "twice", "gravity O../X.. 3 X O", "lemma @ X moves O wins follow b1,c1,b2-c2";
    a_win_by_pairs: "complete no line", "gravity .../.XO 3 X O", "lemma @ X moves O wins follow b1-c1";
    a_line_with_half_a_pair: "not stopped", "gravity X../O.X 3 X not-X", "lemma @ X moves O holds follow c1-b2";
    a_claim_that_wins_too_late: "not stopped", "gravity OO./XX. 3 X O", "lemma @ X moves O wins follow c1";
    a_zugzwang: "may have to play", "gravity X../O.X 3 X not-X", "lemma @ X moves O holds follow b1";
    a_zugzwang_past_a_claim: "may have to play", "gravity .../.../O.X 3 X O", "lemma @ X moves O wins follow c1,b2";

    threats_of_overlines: "not answered", "exact X.XX.X/OXOOXO 3 O X", "lemma @ O moves X wins end";
    a_game_won_by_an_overline: "no lemma", "exact XXXX/OO.. 3 O X", "";
    a_dead_mark_that_spoils_a_line: "no lemma", "exact XX.X/OXOX 3 X X", "lemma XX.O/OXOX X moves X wins play c1";
    a_reply_that_wins: "can complete a line", "exact X.X/OO./X.X 3 O X", "lemma @ O moves X wins end";
    a_full_board_with_empty_cells: "not full", "exact XX./OO. 3 X not-X", "lemma @ X moves O holds full";
    a_win_by_a_full_board: "proves no win", "exact XOX/OXO 3 O X", "lemma @ O moves X wins full";
    a_win_for_want_of_replies: "is full", "exact XOX/OXO 3 O X", "lemma @ O moves X wins end";

    a_zone_without_the_provers_move: "c1 is not answered", "exact XX./OXO 3 O X", "lemma @ O moves X wins pass play c1 end";
    a_zone_without_the_opponents_threats: "not answered", "exact X../.O./..X 3 O X",
        "lemma @ O moves X wins pass play c1 end pass play a3 end end";
    a_zone_from_a_citation: "not answered", "exact X../.O./..X 3 O X",
        "lemma @ O moves X wins pass play c1 cite end\nlemma X.X/.O./..X O moves X wins end";

    a_forbidden_move: "forbidden", "renju XXX.XX/OXOXOX 5 X not-O", "lemma @ X moves X holds play d1 full";
    pairs_without_a_move: "may not answer", "renju XXX.XX/OXOXOX 5 X not-O", "lemma @ X moves X holds pairs a1-b1";
    no_line_but_no_move: "may not answer", "renju XXX.XX/OXOXOX 5 X not-O", "lemma @ X moves X holds potential";
    an_overline_of_o_ignored: "can complete a line", "renju OOO.OO/XOXOXO 5 O not-O",
        "lemma @ O moves X holds if d1 full end";
    a_cell_forbidden_to_o: "not answered", "renju XXX.XX/OXOXOX 5 O X", "lemma @ O moves X wins end";

    a_set_up_position_with_the_other_turn: "no lemma", "freestyle XX./OO. 3 O X", "lemma @ X moves X wins play c1";
    a_set_up_game_that_the_other_side_has_won: "ended otherwise", "freestyle XXX/... 3 X O", "";
}

#[test]
fn x_loses_when_only_forbidden_cells_are_left() {
    assert_eq!(check(&proof("renju XXX.XX/OXOXOX 5 X O", "lemma @ X moves O wins end")).unwrap(), 1);
}

#[test]
fn only_freestyle_has_strategy_stealing_and_passes() {
    let draw = |rules| proof(&format!("{rules} .../... 3 X draw"), "lemma @ X moves O holds pairs a1-b1,a2-b2");
    assert!(check(&draw("freestyle")).is_ok());
    assert_stopped_by("no lemma", &draw("exact"));
    for step in ["pass play c2 dominated", "like c1 play c2 end", "if c2 play c1 dominated"] {
        assert!(check(&proof("gravity XX./OX. 3 O X", &format!("lemma @ O moves X wins {step}"))).is_err());
    }
}

#[test]
fn the_checker_forbids_the_cells_that_the_core_does() {
    let (mut random, mut forbidden) = (fastrand::Rng::with_seed(7), 0);
    let rules = "renju".parse::<Preset>().unwrap().rules("10x9".parse().unwrap(), None).unwrap();
    for round in 0..300 {
        let marks =
            [Some(Mark::X), Some(Mark::X), None, None, None, None, None, Some(Mark::O).filter(|_| round % 2 == 0)];
        let board = Board::from_fn(rules.size(), |_| marks[random.usize(..marks.len())]);
        let Some(position) = Position::set_up(board, rules, Mark::X).ok().filter(|it| it.to_move().is_some()) else {
            continue;
        };
        let is_refused = |cell: &_| {
            let checked =
                check(&proof(&format!("renju {board} 5 X X"), &format!("lemma @ X moves X wins play {cell}")));
            matches!(checked, Err(Error::Invalid { reason, .. }) if reason.contains("forbidden"))
        };
        let refused: Vec<_> = rules.size().cells().filter(is_refused).collect();
        assert!(position.forbidden().iter().map(|(cell, _)| cell).eq(&refused), "{board}: {refused:?}");
        forbidden += refused.len();
    }
    assert!(forbidden > 500, "{forbidden}");
}

/// Lists at random, so that the checker meets far stranger ones than the solver writes.
#[test]
fn no_list_of_claims_and_pairs_proves_what_minimax_denies() {
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(7), 0);
    for (size, k) in [("3x4", 3), ("4x3", 3), ("5x4", 4), ("4x5", 4)].repeat(150) {
        let game = super::random_game(&mut random, super::rules(noughts_core::Variant::Gravity, size, k));
        let is_late = |it: &&Position| it.outcome().is_none() && (3..=7).contains(&it.board().empty_count());
        for position in game.iter().filter(is_late) {
            let empty: Vec<_> = position.size().cells().filter(|&cell| position.board().get(cell).is_none()).collect();
            let (mover, prover) = (position.turn(), position.turn().other());
            for (goal, result) in [("wins", prover.to_string()), ("holds", format!("not-{mover}"))] {
                let item = |_| match [(); 2].map(|()| random.choice(&empty).unwrap()) {
                    [one, other] if one.row() >= other.row() && one != other => format!("{one}-{other}"),
                    [one, _] => one.to_string(),
                };
                let list = (0..=position.ply() % 3).map(item).collect::<Vec<_>>().join(",");
                let header = format!("gravity {position} {k} {mover} {result}");
                let proof = proof(&header, &format!("lemma @ {mover} moves {prover} {goal} follow {list}"));
                if check(&proof).is_ok() {
                    assert_eq!(is_true(&proof), Some(true), "{proof}");
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted >= 50, "{accepted}");
}
