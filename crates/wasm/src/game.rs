//! Games as the page keeps them.

use noughts_core::notation::quote;
use noughts_core::{Board, Cell, Game, Mark, Position, Preset, Size};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::problem::{Problem, ProblemKind};

/// A game as plain data, which may be illegal.
#[wasm_bindgen]
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    /// Where the game began.
    board: String,
    rules: String,
    k: usize,
    first: String,
    /// Whether the marks of `board` were placed at will, so that no game reaches them.
    is_set_up: bool,
    moves: Vec<String>,
    /// How many of `moves` stand; the rest can be redone.
    played: usize,
}

// tsify can't derive this, since wasm-bindgen has taken the type's name for its class.
#[wasm_bindgen(typescript_custom_section)]
const GAME: &str = r#"
export type Rules = "freestyle" | "gravity" | "exact" | "renju";
export type Foul = "overline" | "double_four" | "double_three";
export interface Game {
    board: string; rules: Rules; k: number; first: Mark; isSetUp: boolean; moves: Cell[]; played: number;
}
"#;

#[wasm_bindgen]
impl Record {
    /// A game from the fields of the page's `Game`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        board: String,
        rules: String,
        k: usize,
        first: String,
        is_set_up: bool,
        moves: Vec<String>,
        played: usize,
    ) -> Self {
        Self { board, rules, k, first, is_set_up, moves, played }
    }
}

impl Record {
    pub fn of(start: &Position, moves: &[Cell]) -> Self {
        Self {
            board: start.to_string(),
            rules: start.rules().variant().as_str().to_owned(),
            k: start.rules().k(),
            first: start.first().to_string(),
            is_set_up: start.is_set_up(),
            moves: moves.iter().map(Cell::to_string).collect(),
            played: moves.len(),
        }
    }

    /// Plays all the moves, and takes back those that don't stand. A forbidden move stands, and loses.
    pub fn replay(&self) -> Result<Game, Problem> {
        let first = if self.first == Mark::O.as_str() { Mark::O } else { Mark::X };
        let board = plain_board(&self.board)?;
        let rules = self.rules.parse::<Preset>()?.rules(board.size(), Some(self.k))?;
        let start = if self.is_set_up {
            Position::set_up(board, rules, Position::starter(&board, first))?
        } else {
            Position::new(board, rules, first)?
        };
        let mut game = Game::new(start);
        for (number, text) in (1..).zip(&self.moves) {
            let cell = text.parse().map_err(|_| Problem::no_such_cell(text, start.size()));
            cell.and_then(|cell| Ok(game.record(cell)?)).map_err(|problem| problem.at_move(number))?;
        }
        for _ in self.played..self.moves.len() {
            game.undo();
        }
        Ok(game)
    }
}

/// A board as a link has it: a size, or rows. Other spellings need the reader, which is as large as the engine.
pub fn plain_board(text: &str) -> Result<Board, Problem> {
    if text.starts_with(|it: char| it.is_ascii_digit()) {
        return Ok(Board::empty(text.parse()?));
    }
    let marks = text.replace('/', "").into_bytes();
    let width = text.find('/').unwrap_or(marks.len().isqrt());
    let is_even =
        marks.len().is_multiple_of(width) && (!text.contains('/') || text.split('/').all(|row| row.len() == width));
    if marks.is_empty() || !is_even || !marks.iter().all(|mark| b"XOxo.-_".contains(mark)) {
        let text = quote(text);
        let english = format!("{text} is not a board; write rows of X, O and ., such as XO./.X./...");
        return Err(Problem::new(&english, ProblemKind::NotABoard, &[&text]));
    }
    Ok(Board::from_fn(Size::new(width, marks.len() / width)?, |cell| match marks[cell.row() * width + cell.column()] {
        b'X' | b'x' => Some(Mark::X),
        b'O' | b'o' => Some(Mark::O),
        _ => None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_board_is_a_size_or_even_rows() {
        for (text, rows) in [("3x2", ".../..."), ("XO./..X", "XO./..X"), ("xo--_---x", "XO./.../..X")] {
            assert_eq!(plain_board(text).unwrap().to_string(), rows);
        }
        for text in ["", "/", "/XO", "X", "XO./X/.....", "XO./.é", "XO........", "99x99"] {
            assert!(plain_board(text).is_err(), "{text}");
        }
    }
}
