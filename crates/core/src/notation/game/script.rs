//! What a text says of a game, played through.

use super::error::{GameError, Place};
use crate::notation::board::Reading;
use crate::notation::record::{Given, Setup};
use crate::notation::symbols;
use crate::{Board, Cell, Game, Mark, MoveError};

/// A game as its text has it, before any question of legality.
pub struct Script {
    pub start: Board,
    pub k: Option<usize>,
    pub moves: Vec<Step>,
}

pub struct Step {
    pub place: Place,
    /// The side that the text gives the move to.
    pub side: Option<Mark>,
    pub cell: Cell,
}

impl Script {
    pub fn play(self, given: Given) -> Result<Game, GameError> {
        let first_step = self.moves.first().ok_or(GameError::NoMoves)?;
        symbols::fit(self.start.size(), given.size)?;
        let start = Setup { k: self.k, to_move: first_step.side, ..Reading::of(self.start).into() };
        let mut game = Game::new(given.position(&start)?);
        for Step { place, side, cell } in self.moves {
            let position = *game.position();
            if let Some(side) = side.filter(|side| position.to_move() == Some(side.other())) {
                return Err(GameError::OutOfTurn(place, side));
            }
            game.play(cell).map_err(|error| match error {
                // Play goes on after six in a row only where that does not win.
                MoveError::GameOver(_) if position.rules().k() == 5 && has_overline(&position.winning_cells()) => {
                    GameError::OtherGame(
                        place,
                        "a game that six in a row does not win, such as Renju or exactly five".to_owned(),
                    )
                }
                error => GameError::Move(place, error),
            })?;
        }
        Ok(game)
    }
}

/// Whether six of the cells are in a row.
fn has_overline(cells: &[Cell]) -> bool {
    let holds = |from: &Cell, (right, down): (isize, usize), steps: usize| {
        let column = from.column().checked_add_signed(right * steps as isize);
        column.and_then(|column| Cell::new(column, from.row() + down * steps)).is_some_and(|cell| cells.contains(&cell))
    };
    cells.iter().any(|from| {
        [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().any(|way| (1..6).all(|steps| holds(from, way, steps)))
    })
}

/// Refuses the name or the Gomocup number of any rules but freestyle, in which five or more in a row win.
pub fn check_rules(name: &str, place: Place) -> Result<(), GameError> {
    let name = name.trim().to_ascii_lowercase();
    let other = match name.parse::<u32>() {
        Ok(rule) if rule & 4 != 0 => "Renju",
        Ok(rule) if rule & 8 != 0 => "Caro",
        Ok(rule) if rule & 1 != 0 => "exactly five",
        _ if ["renju", "rif", "yamaguchi", "taraguchi", "soosyrv", "sakata"].iter().any(|rule| name.contains(rule)) => {
            "Renju"
        }
        _ if name.contains("standard") || name.contains("exact") => "exactly five",
        _ if name.contains("caro") => "Caro",
        _ => return Ok(()),
    };
    Err(GameError::OtherGame(place, other.to_owned()))
}
