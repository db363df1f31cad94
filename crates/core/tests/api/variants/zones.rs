//! Under exact and renju, a pass must never answer a move that spoils its step.

use fastrand::Rng;
use noughts_core::{Board, Cell, Mark, Outcome, Position, Rules, Variant};
use noughts_verify::Error;

use super::forgeries::{check, proof};
use super::rules;

/// Whether the checker lets `pass STEP` answer `reply`. Every other move cites a lemma that is missing.
fn is_covered(position: &Position, step: &str, reply: Cell) -> bool {
    let (rules, mover, prover) = (position.rules(), position.turn(), position.turn().other());
    let others = rules.size().cells().filter(|&cell| cell != reply && position.board().get(cell).is_none());
    let others: String = others.map(|cell| format!("if {cell} cite ")).collect();
    let header = format!("{} {position} {} {mover} {prover}", rules.variant(), rules.k());
    match check(&proof(&header, &format!("lemma @ {mover} moves {prover} wins pass {step} {others}end"))) {
        Err(Error::Invalid { reason, .. }) if reason.contains("no lemma") => true,
        Err(Error::Invalid { reason, .. }) if reason == format!("{reply} is not answered") => false,
        other => panic!("{position}, {step}, {reply}: {other:?}"),
    }
}

fn can_win_at_once(position: &Position) -> bool {
    position.successors().any(|(_, next)| next.outcome() == Some(Outcome::Win(position.turn())))
}

/// Whether a move is legal, and the side wins at its next move whatever the other does.
fn wins_in_two(position: &Position, cell: Cell) -> bool {
    let loses = |(_, next): (Cell, Position)| next.outcome().is_none() && can_win_at_once(&next);
    position.play(cell).is_ok_and(|next| next.outcome().is_none() && next.successors().all(loses))
}

/// The position with each side to move, if neither can win at once.
fn quiet(board: Board, rules: Rules, prover: Mark) -> Option<[Position; 2]> {
    let turns = [Position::set_up(board, rules, prover).ok()?, Position::set_up(board, rules, prover.other()).ok()?];
    turns.iter().all(|position| position.outcome().is_none() && !can_win_at_once(position)).then_some(turns)
}

#[test]
fn a_move_that_spoils_a_win_in_two_is_not_covered() {
    let mut random = Rng::with_seed(2);
    for (rules, prover) in [(rules(Variant::Exact, "7x5", 4), Mark::X), (rules(Variant::Renju, "7x7", 5), Mark::O)] {
        let (mut covered, mut spoilers) = (0, 0);
        while covered < 300 || spoilers < 1_500 {
            let board =
                Board::from_fn(rules.size(), |_| [Mark::X, Mark::X, Mark::O, Mark::O].get(random.usize(..8)).copied());
            let Some([after_pass, position]) = quiet(board, rules, prover) else { continue };
            let Some(play) = after_pass.moves().find(|&cell| wins_in_two(&after_pass, cell)) else { continue };
            for (reply, next) in position.successors() {
                let (holds, is_covered) =
                    (wins_in_two(&next, play), is_covered(&position, &format!("play {play} end"), reply));
                assert!(holds || !is_covered, "{position}: {reply} spoils {play}");
                (covered, spoilers) = (covered + usize::from(is_covered), spoilers + usize::from(!holds));
            }
        }
    }
}

/// O wins by e6, as X's block at e5 makes two threes. With a mark at b5, one of them is a four, and the block is allowed.
#[test]
fn a_move_that_allows_a_forbidden_block_is_not_covered() {
    let board = "........./........./..X....../...X...../..XX...../........./....O..../....O..../....O..../....X....";
    let position = Position::set_up(board.parse().unwrap(), rules(Variant::Renju, "9x10", 5), Mark::X).unwrap();
    let [play, near, far] = ["e6", "b5", "i10"].map(|cell| cell.parse().unwrap());
    assert!(
        !wins_in_two(&position.play(near).unwrap(), play) && !is_covered(&position, &format!("play {play} end"), near)
    );
    assert!(is_covered(&position, &format!("play {play} end"), far));
}

/// X wins by one of the threes in the last rows, after an idle move that a mark of O can turn into two threes.
#[test]
fn a_move_of_o_that_forbids_the_move_of_x_is_not_covered() {
    let (mut random, rules, mut spoilers) = (Rng::with_seed(3), rules(Variant::Renju, "9x16", 5), 0);
    while spoilers < 20 {
        let board = Board::from_fn(rules.size(), |cell| match (cell.row(), cell.column()) {
            (13 | 15, 3..=5) => Some(Mark::X),
            (9.., _) => None,
            _ => (random.u8(..4) == 0).then_some(Mark::X),
        });
        let Some([after_pass, position]) = quiet(board, rules, Mark::X) else { continue };
        let plays: Vec<Cell> = after_pass.moves().filter(|cell| cell.row() < 9).collect();
        for (reply, next) in position.successors() {
            for &play in plays.iter().filter(|&&play| play != reply && next.play(play).is_err()) {
                if quiet(*after_pass.play(play).unwrap().board(), rules, Mark::X).is_none() {
                    continue;
                }
                let step = format!("play {play} pass play c14 end pass play c16 end end");
                assert!(!is_covered(&position, &step, reply), "{position}: {reply} forbids {play}");
                assert!(is_covered(&position, &step, "i16".parse().unwrap()), "{position}, {play}");
                spoilers += 1;
            }
        }
    }
}
