//! Games as the page keeps them.

use noughts_core::{Board, Cell, Game, Mark, Position, Preset};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::problem::Problem;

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
        let board: Board = self.board.parse()?;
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

#[cfg(test)]
mod tests {
    use noughts_core::Size;

    use super::*;

    #[test]
    fn a_board_of_any_size_comes_back_from_its_record() {
        let sides = (1..=26).flat_map(|width| (1..=26).map(move |height| Size::new(width, height)));
        for size in sides.flatten() {
            let empty = Position::start(Preset::default().rules(size, None).unwrap(), Mark::X);
            let (first, last) = (empty.successors().next().unwrap().1, empty.successors().last().unwrap().1);
            for start in [empty, first, last].into_iter().chain(first.successors().take(1).map(|it| it.1)) {
                assert_eq!(Record::of(&start, &[]).replay().unwrap().start(), &start, "{start}");
            }
        }
    }
}
