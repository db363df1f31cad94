//! Random play against the referee, and the boards that each variant refuses.

use fastrand::Rng;
use noughts_core::{Board, Cell, Mark, MoveError, Outcome, Position, PositionError, Preset, Variant};

use super::referee::Referee;
use super::{every_game, random_game, rules};

#[test]
fn random_play_agrees_with_the_definitions() {
    let mut random = Rng::with_seed(1);
    for rules in every_game() {
        let mut won = 0;
        for _ in 0..(400 / rules.size().area()).max(2) {
            let game = random_game(&mut random, rules);
            for position in &game {
                assert_eq!(Position::new(*position.board(), rules, position.first()), Ok(*position), "{rules}");
                assert_eq!(Position::set_up(*position.board(), rules, position.turn()), Ok(*position), "{rules}");
            }
            // The referee is slow, so on a large board it sees one position in a few.
            for position in game.iter().rev().skip(1).step_by(1 + rules.size().area() / 24) {
                let (referee, mover) = (Referee::of(position), position.turn());
                let allowed: Vec<Cell> = rules.size().cells().filter(|&cell| referee.allows(cell, mover)).collect();
                assert_eq!(position.moves().collect::<Vec<_>>(), allowed, "{rules}: {position}");
                for cell in rules.size().cells() {
                    let next = position.play(cell);
                    assert_eq!(next.is_ok(), allowed.contains(&cell), "{cell} in {position}, {rules}");
                    let has_line = next.is_ok_and(|next| next.winning_cells().contains(&cell));
                    assert_eq!(has_line, next.is_ok() && referee.wins(cell, mover), "{cell} in {position}, {rules}");
                    assert!(!has_line || next.unwrap().outcome() == Some(Outcome::Win(mover)));
                    won += usize::from(has_line);
                }
            }
        }
        assert!(won > 0, "no move won under {rules}");
    }
}

fn checked(variant: Variant, board: &str, k: usize) -> Result<Position, PositionError> {
    let board: Board = board.parse().unwrap();
    Position::new(board, rules(variant, &board.size().to_string(), k), Mark::X)
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn gravity_refuses_boards_that_no_discs_make() {
    let refusal = |board| checked(Variant::Gravity, board, 3).unwrap_err();
    assert_eq!(refusal("..../.X../..../...."), PositionError::Floating(cell("b2")));
    let wrong_order = refusal("..../..../.X../.O..");
    assert!(matches!(wrong_order, PositionError::NoOrder { mark: Mark::O, .. }), "{wrong_order}");
    assert_eq!(wrong_order.legal_if_first(), Some(Mark::O));
    assert_eq!(refusal("O.../O.../X.../X...").legal_if_first(), None);
    assert_eq!(refusal("..../X.../OOO./XXX.").to_string(), PositionError::TwoWinners.to_string());
    assert!(matches!(refusal("..../..../OOX./XXXO"), PositionError::Buried { winner: Mark::X, .. }));
}

#[test]
fn gravity_refuses_moves_that_no_disc_makes() {
    let position = checked(Variant::Gravity, "X../O../X..", 3).unwrap();
    assert_eq!(position.play(cell("b1")), Err(MoveError::Floating(cell("b1"), cell("b3"))));
    assert_eq!(position.drop_cell(0), Err(MoveError::FullColumn(cell("a1"))));
    assert_eq!(position.drop_cell(2), Ok(cell("c3")));
    assert_eq!(position.drop_cell(3).unwrap_err().to_string(), "column 4 is off the 3x3 board; use 1 to 3");
}

#[test]
fn an_overline_wins_only_where_the_rules_say() {
    let outcome = |variant, board| checked(variant, board, 5).map(|position| position.outcome());
    let (six_x, six_o) = ("XXXXXX./OO.OOO.", "OOOOOO./XXX.XXX");
    assert_eq!(outcome(Variant::Freestyle, six_x), Ok(Some(Outcome::Win(Mark::X))));
    assert_eq!([outcome(Variant::Exact, six_x), outcome(Variant::Exact, six_o)], [Ok(None), Ok(None)]);
    assert_eq!(outcome(Variant::Renju, six_x), Ok(Some(Outcome::Win(Mark::O))));
    assert_eq!(outcome(Variant::Renju, six_o), Ok(Some(Outcome::Win(Mark::O))));
    assert_eq!(outcome(Variant::Renju, "XXXXXX./OOO.OOO"), Err(PositionError::Overline(cell("a1"))));
}

#[test]
fn a_set_up_position_needs_no_fitting_counts() {
    let set_up =
        |board: &str, turn| Position::set_up(board.parse().unwrap(), rules(Variant::Freestyle, "3x3", 3), turn);
    for turn in [Mark::X, Mark::O] {
        let position = set_up("XX./.../...", turn).unwrap();
        assert_eq!((position.to_move(), position.is_set_up()), (Some(turn), true));
        assert_eq!(position.play(cell("a3")).unwrap().to_move(), Some(turn.other()));
    }
    assert_eq!(set_up("XXX/OOO/...", Mark::X), Err(PositionError::TwoWinners));
}

#[test]
fn names_settle_the_rules_or_are_refused() {
    let named = |name: &str, k| name.parse::<Preset>().and_then(|it| it.rules("7x6".parse().unwrap(), k));
    assert_eq!(named("Connect Four", None), Ok(rules(Variant::Gravity, "7x6", 4)));
    assert_eq!(named("gravity", None), Ok(rules(Variant::Gravity, "7x6", 4)));
    assert!(named("renju", Some(4)).unwrap_err().to_string().starts_with("renju is 5 in a row, not 4"));
    let unknown = named("pente", None).unwrap_err().to_string();
    assert!(Variant::ALL.iter().all(|variant| unknown.contains(variant.as_str())), "{unknown}");
}
