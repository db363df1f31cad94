//! Games as the page keeps them, and as it draws them.

use noughts_core::notation::read_cell;
use noughts_core::{Board, Cell, Game, Mark, Outcome, Position};
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

/// A game as plain data, which may be illegal.
#[derive(Deserialize, Serialize)]
pub struct Record {
    board: String,
    k: usize,
    first: String,
    moves: Vec<String>,
    /// How many of `moves` stand; the rest can be redone.
    played: usize,
}

impl Record {
    /// A game that begins at a board. If only the other side's start explains the board, that side started.
    pub fn read(text: &str, k: Option<usize>, first: Mark) -> Result<Self, Problem> {
        let board: Board = text.parse()?;
        let start = Position::new(board, k, first)
            .or_else(|error| Position::new(board, k, error.legal_if_first().ok_or(error)?))?;
        let (k, first) = (start.rules().k(), start.first().to_string());
        Ok(Self { board: board.to_string(), k, first, moves: Vec::new(), played: 0 })
    }

    /// Plays all the moves, and takes back those that don't stand.
    pub fn replay(&self) -> Result<Game, Problem> {
        let first = if self.first == Mark::O.as_str() { Mark::O } else { Mark::X };
        let start = Position::new(self.board.parse()?, Some(self.k), first)?;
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
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    width: usize,
    height: usize,
    squares: Vec<Square>,
    to_move: Option<&'static str>,
    outcome: Option<&'static str>,
    winning: Vec<String>,
    /// Who makes each move of the record, those that can be redone included.
    players: Vec<&'static str>,
}

#[derive(Serialize)]
struct Square {
    cell: String,
    mark: Option<&'static str>,
}

impl View {
    pub fn of(record: &Record) -> Result<Self, Problem> {
        let mut game = record.replay()?;
        let position = *game.position();
        while game.redo().is_some() {}
        let size = position.size();
        let square = |cell: Cell| Square { cell: cell.to_string(), mark: position.board().get(cell).map(Mark::as_str) };
        Ok(Self {
            width: size.width(),
            height: size.height(),
            squares: size.cells().map(square).collect(),
            to_move: position.to_move().map(Mark::as_str),
            outcome: position.outcome().map(Outcome::as_str),
            winning: names(&position.winning_cells()),
            players: game.history().filter_map(|(before, _)| before.to_move()).map(Mark::as_str).collect(),
        })
    }
}

pub fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json, to_value};

    use super::*;

    fn view(moves: &[&str], played: usize) -> Value {
        let record = json!({"board": "3x3", "k": 3, "first": "X", "moves": moves, "played": played});
        to_value(View::of(&from_value(record).unwrap())).unwrap()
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
        assert_eq!(Record::read("O../.../...", None, Mark::X).unwrap().first, "O");
        assert_eq!(Record::read("OX./.../...", None, Mark::X).unwrap().first, "X");
    }
}
