//! Games as the page keeps them, and as it draws them.

use noughts_core::notation::{Reader, read_cell};
use noughts_core::{Board, Cell, Game, Mark, Outcome, Position, Rules, Variant};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::problem::Problem;
use crate::warning::Warning;

/// A game as plain data, which may be illegal.
#[wasm_bindgen]
#[derive(Serialize)]
pub struct Record {
    /// Where the game began.
    board: String,
    k: usize,
    first: String,
    moves: Vec<String>,
    /// How many of `moves` stand; the rest can be redone.
    played: usize,
}

// tsify can't derive this, since wasm-bindgen has taken the type's name for its class.
#[wasm_bindgen(typescript_custom_section)]
const GAME: &str = "export interface Game { board: string; k: number; first: Mark; moves: Cell[]; played: number }";

#[wasm_bindgen]
impl Record {
    /// A game from the fields of the page's `Game`.
    #[wasm_bindgen(constructor)]
    pub fn new(board: String, k: usize, first: String, moves: Vec<String>, played: usize) -> Self {
        Self { board, k, first, moves, played }
    }
}

/// A text as a game, with what had to be assumed about it.
#[derive(Serialize, Tsify)]
pub struct Reading {
    #[tsify(type = "Game")]
    game: Record,
    warnings: Vec<Warning>,
}

impl Reading {
    /// A game that begins at a board. Unless `first` or the text says who started, X did if that is possible.
    pub fn of(text: &str, k: Option<usize>, first: Option<Mark>) -> Result<Self, Problem> {
        let read = Reader::new().k(k).first(first).infer_first().read(text)?;
        let start = read.position();
        if start.rules().variant() != Variant::Freestyle {
            return Err(Problem::unplayed_rules(start.rules().variant()));
        }
        // The page keeps a game as its first board and who started, which a set-up position does not fit.
        Position::new(*start.board(), start.rules(), start.first())?;
        let game = Record::new(start.to_string(), start.rules().k(), start.first().to_string(), Vec::new(), 0);
        Ok(Self { game, warnings: read.warnings().iter().map(Warning::from).collect() })
    }
}

impl Record {
    /// Plays all the moves, and takes back those that don't stand.
    pub fn replay(&self) -> Result<Game, Problem> {
        let first = if self.first == Mark::O.as_str() { Mark::O } else { Mark::X };
        let board: Board = self.board.parse()?;
        let start = Position::new(board, Rules::new(board.size(), self.k)?, first)?;
        let mut game = Game::new(start);
        for (number, text) in (1..).zip(&self.moves) {
            let cell = read_cell(text, start.size(), None).map_err(|_| Problem::no_such_cell(text, start.size()));
            cell.and_then(|cell| Ok(game.play(cell)?)).map_err(|problem| problem.at_move(number))?;
        }
        for _ in self.played..self.moves.len() {
            game.undo();
        }
        Ok(game)
    }
}

/// Where a game stands.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    width: usize,
    height: usize,
    squares: Vec<Square>,
    to_move: Option<Mark>,
    outcome: Option<Outcome>,
    winning_lines: Vec<Vec<Cell>>,
    /// Who makes each move of the record, those that can be redone included.
    players: Vec<Mark>,
}

#[derive(Serialize, Tsify)]
struct Square {
    cell: Cell,
    mark: Option<Mark>,
}

impl View {
    pub fn of(record: &Record) -> Result<Self, Problem> {
        let mut game = record.replay()?;
        let position = *game.position();
        while game.redo().is_some() {}
        let size = position.size();
        let square = |cell: Cell| Square { cell, mark: position.board().get(cell) };
        Ok(Self {
            width: size.width(),
            height: size.height(),
            squares: size.cells().map(square).collect(),
            to_move: position.to_move(),
            outcome: position.outcome(),
            winning_lines: position.winning_lines(),
            players: game.history().filter_map(|(before, _)| before.to_move()).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json, to_value};

    use super::*;

    fn view(moves: &[&str], played: usize) -> Value {
        let record = Record::new("3x3".into(), 3, "X".into(), moves.iter().map(ToString::to_string).collect(), played);
        to_value(View::of(&record)).unwrap()
    }

    #[test]
    fn undone_moves_are_off_the_board_but_keep_their_players() {
        let view = &view(&["a1", "b2", "c3"], 1)["Ok"];
        assert_eq!(view["squares"][0], json!({"cell": "a1", "mark": "X"}));
        assert_eq!(view["squares"][4], json!({"cell": "b2", "mark": null}));
        assert_eq!((&view["toMove"], &view["players"]), (&json!("O"), &json!(["X", "O", "X"])));
    }

    #[test]
    fn an_illegal_move_is_named_even_if_it_is_undone() {
        let problem = &view(&["a1", "b2", "a1"], 1)["Err"];
        assert_eq!((&problem["move"], &problem["kind"]), (&json!(3), &json!("taken")));
    }

    #[test]
    fn a_board_that_only_o_can_have_started_is_read_that_way() {
        assert_eq!(Reading::of("O../.../...", None, None).unwrap().game.first, "O");
        assert_eq!(Reading::of("OX./.../...", None, None).unwrap().game.first, "X");
        assert!(Reading::of("O../.../...", None, Some(Mark::X)).is_err());
    }

    #[test]
    fn a_board_under_other_rules_is_not_played_as_freestyle() {
        for text in [r#"{"board": "15x15", "rules": "renju"}"#, r#"{"board": "7x6", "k": 4, "rules": "gravity"}"#] {
            assert_eq!(to_value(Reading::of(text, None, None)).unwrap()["Err"]["kind"], "unplayed_rules");
        }
    }

    #[test]
    fn a_record_keeps_its_own_rules() {
        let record = Reading::of(r#"{"board": "XO../..../..../....", "k": 3, "first": "O"}"#, None, None).unwrap().game;
        assert_eq!((record.k, record.first.as_str()), (3, "O"));
    }
}
