//! Forbidden cells.

use noughts_core::notation::Reader;
use noughts_core::{Foul, Game, Mark, MoveError, Outcome, Position, Variant};

use super::recorded;

fn set_up(board: &str, turn: Mark) -> Position {
    Reader::new().rules(Some(Variant::Renju.into())).turn(Some(turn)).position(board).unwrap()
}

#[test]
fn the_recorded_boards_have_their_forbidden_cells() {
    for fields in recorded(include_str!("../../data/forbidden.txt")) {
        let cells = set_up(fields[0], Mark::X).forbidden().into_iter().map(|(cell, _)| cell.to_string());
        assert_eq!(cells.collect::<Vec<_>>(), fields[1..], "{}", fields[0]);
    }
}

#[test]
fn each_foul_has_its_name() {
    let foul = |board, cell: &str| match set_up(board, Mark::X).play(cell.parse().unwrap()) {
        Err(MoveError::Forbidden(_, foul)) => Some(foul),
        played => played.map(|_| None).unwrap(),
    };
    assert_eq!(foul("XXX.XX./.......", "d1"), Some(Foul::Overline));
    assert_eq!(foul("X.X.X.X/.......", "d1"), Some(Foul::DoubleFour));
    assert_eq!(foul("......./...X.../...X.../.XX..../......./......./.......", "d4"), Some(Foul::DoubleThree));
    // Five at the same time, and a three that O has closed.
    assert_eq!(foul("XXX.XX./...X.../...X.../...X.../...X.../.......", "d1"), None);
    assert_eq!(foul("......./...X.../...X.../OXX..../......./......./.......", "d4"), None);
}

#[test]
fn a_recorded_foul_and_having_only_fouls_both_lose() {
    let (mut game, foul) = (Game::new(set_up("XXX.XX./.......", Mark::X)), "d1".parse().unwrap());
    assert!(game.play(foul).is_err() && game.record(foul).is_ok());
    assert_eq!(game.position().outcome(), Some(Outcome::Win(Mark::O)));
    let last_move = set_up("XXX.XXO/OOXOOX.", Mark::O).play("g2".parse().unwrap()).unwrap();
    assert_eq!(last_move.final_score().map(|score| score.get()), Some(-2));
}
