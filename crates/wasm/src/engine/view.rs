//! Games as the page draws them.

use noughts_core::{Cell, Mark, Outcome};
use serde::Serialize;
use tsify::Tsify;

use crate::game::Record;
use crate::problem::Problem;

/// Where a game stands.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    width: usize,
    height: usize,
    /// Whether discs fall, so that a column names a move.
    by_column: bool,
    squares: Vec<Square>,
    /// The legal moves.
    moves: Vec<Cell>,
    to_move: Option<Mark>,
    outcome: Option<Outcome>,
    winning_lines: Vec<Vec<Cell>>,
    /// Whose turn it was on the first board.
    opener: Mark,
    /// Who makes each move of the record, those that can be redone included.
    players: Vec<Mark>,
}

#[derive(Serialize, Tsify)]
struct Square {
    cell: Cell,
    mark: Option<Mark>,
    /// The legal move that choosing this square makes.
    plays: Option<Cell>,
    /// Why the square is forbidden to X.
    #[tsify(type = "Foul | null")]
    foul: Option<&'static str>,
}

impl View {
    pub fn of(record: &Record) -> Result<Self, Problem> {
        let mut game = record.replay()?;
        let position = *game.position();
        while game.redo().is_some() {}
        let (size, by_column, moves) =
            (position.size(), position.rules().is_by_column(), Vec::from_iter(position.moves()));
        let forbidden = if moves.is_empty() { Vec::new() } else { position.forbidden() };
        let target = |cell: Cell| cell.column() + if by_column { 0 } else { cell.row() * size.width() };
        let mut plays = vec![None; size.area()];
        for &cell in &moves {
            plays[target(cell)] = Some(cell);
        }
        let square = |cell: Cell| Square {
            cell,
            mark: position.board().get(cell),
            plays: plays[target(cell)],
            foul: forbidden.iter().find(|&&(it, _)| it == cell).map(|(_, foul)| foul.as_str()),
        };
        Ok(Self {
            width: size.width(),
            height: size.height(),
            by_column,
            squares: size.cells().map(square).collect(),
            moves,
            to_move: position.to_move(),
            outcome: position.outcome(),
            winning_lines: position.winning_lines(),
            opener: game.start().turn(),
            players: game.history().filter_map(|(before, _)| before.to_move()).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json, to_value};

    use super::*;

    fn view((board, rules, k): (&str, &str, usize), moves: &str, played: usize) -> Value {
        let moves = moves.split(' ').map(String::from).collect();
        to_value(View::of(&Record::new(board.into(), rules.into(), k, "X".into(), false, moves, played))).unwrap()
    }

    const CLASSIC: (&str, &str, usize) = ("3x3", "freestyle", 3);

    #[test]
    fn undone_moves_are_off_the_board_but_keep_their_players() {
        let view = &view(CLASSIC, "a1 b2 c3", 1)["Ok"];
        assert_eq!(view["squares"][0], json!({"cell": "a1", "mark": "X", "plays": null, "foul": null}));
        assert_eq!(view["squares"][4], json!({"cell": "b2", "mark": null, "plays": "b2", "foul": null}));
        assert_eq!((&view["toMove"], &view["players"]), (&json!("O"), &json!(["X", "O", "X"])));
    }

    #[test]
    fn an_illegal_move_is_named_even_if_it_is_undone() {
        let problem = &view(CLASSIC, "a1 b2 a1", 1)["Err"];
        assert_eq!((&problem["move"], &problem["kind"]), (&json!(3), &json!("taken")));
    }

    #[test]
    fn every_square_of_a_column_plays_its_lowest_empty_cell() {
        let view = &view(("3x3", "gravity", 3), "a3 a2 a1 b3", 4)["Ok"];
        let plays: Value = view["squares"].as_array().unwrap().iter().map(|it| it["plays"].clone()).collect();
        assert_eq!(plays, json!([null, "b2", "c3", null, "b2", "c3", null, "b2", "c3"]));
    }

    #[test]
    fn a_forbidden_cell_is_not_offered_but_stands_in_a_record_and_loses() {
        let (renju, moves) = (("15x15", "renju", 5), "f8 a1 g8 o1 h6 a15 h7 o15 h8");
        let h8 = &view(renju, moves, 8)["Ok"]["squares"][112];
        assert_eq!(h8, &json!({"cell": "h8", "mark": null, "plays": null, "foul": "double_three"}));
        assert_eq!(view(renju, moves, 9)["Ok"]["outcome"], "O");
    }
}
