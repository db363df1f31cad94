//! A position, from and to text and cells.

use std::collections::HashSet;

use noughts_core::notation::{CellError, Numbering, ReadError, quote, read_move};
use noughts_core::{Board, Cell, Mark, MoveError, Outcome, Picture, Position, PositionError};
use pyo3::prelude::*;

use crate::given::{Given, Turn};
use crate::value_error;

/// A legal position. Where a function needs only the rules and who starts, it takes the empty board.
#[pyclass(name = "Position", module = "noughts._native", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

#[pymethods]
impl PyPosition {
    /// The position, and a warning for each thing in the text that disagrees with it.
    #[staticmethod]
    fn read(text: &str, given: Given) -> PyResult<(Self, Vec<String>)> {
        let record = given.reader()?.read(text).map_err(|error| match error {
            ReadError::Position(illegal) => value_error(explain(&illegal)),
            ReadError::NotSquare(_) | ReadError::OneOrMany(..) => value_error(format!("{error}; or pass size=\"WxH\"")),
            ReadError::Stacked => value_error(format!("{error}; pass rules=\"connect4\", or k=5")),
            ReadError::NotAMark(_) | ReadError::MixedMarks(..) => {
                value_error(format!("{error}, or pass symbols=\"X,O,EMPTY\""))
            }
            _ => value_error(error),
        })?;
        Ok((Self(*record.position()), record.warnings().iter().map(ToString::to_string).collect()))
    }

    /// Where a game begins, and the index of each of its moves.
    #[staticmethod]
    fn read_game(text: &str, given: Given, notation: Option<&str>) -> PyResult<(Self, Vec<usize>)> {
        let game = given.reader()?.game(text, notation.map(numbering).transpose()?).map_err(value_error)?;
        Ok((Self(*game.start()), game.moves().iter().map(|&cell| index(game.start(), cell)).collect()))
    }

    /// The empty board, of the rules' usual size unless one is given.
    #[staticmethod]
    fn start(given: Given) -> PyResult<Self> {
        given.start(None).map(Self)
    }

    /// The position that a record of ours names, set up or not.
    #[staticmethod]
    fn restore(board: &str, given: Given) -> PyResult<Self> {
        let board: Board = board.parse().map_err(value_error)?;
        let start = given.start(Some(board.size()))?;
        Position::set_up(board, start.rules(), Position::starter(&board, start.first())).map(Self).map_err(value_error)
    }

    /// The position of the same game that has these cells. With a `turn`, it may be set up.
    fn with_cells(&self, cells: Vec<i8>, turn: Turn) -> PyResult<Self> {
        from_cells(&self.0, turn, &cells).map(Self).map_err(value_error)
    }

    #[getter]
    fn board(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.size().height(), self.0.size().width())
    }

    #[getter]
    fn k(&self) -> usize {
        self.0.rules().k()
    }

    #[getter]
    fn first(&self) -> &'static str {
        self.0.first().as_str()
    }

    #[getter]
    fn rules(&self) -> &'static str {
        self.0.rules().variant().as_str()
    }

    #[getter]
    fn by_column(&self) -> bool {
        self.0.rules().is_by_column()
    }

    #[getter]
    fn set_up(&self) -> bool {
        self.0.is_set_up()
    }

    #[getter]
    fn turn(&self) -> &'static str {
        self.0.turn().as_str()
    }

    #[getter]
    fn forbidden(&self) -> Vec<String> {
        self.0.forbidden().iter().map(|(cell, _)| cell.to_string()).collect()
    }

    #[getter]
    fn legal(&self) -> Vec<bool> {
        let mut mask = Vec::new();
        push_legal(&mut mask, &self.0);
        mask
    }

    #[getter]
    fn get_to_move(&self) -> Option<&'static str> {
        self.0.to_move().map(Mark::as_str)
    }

    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.0.outcome().map(Outcome::as_str)
    }

    #[getter]
    fn ply(&self) -> usize {
        self.0.ply()
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.moves().map(|cell| cell.to_string()).collect()
    }

    #[getter]
    fn cells(&self) -> Vec<i8> {
        cells(&self.0).collect()
    }

    /// The index of a cell that is given by name, or by numbers in a notation.
    fn index(&self, text: &str, notation: Option<&str>) -> PyResult<usize> {
        let cell = read_move(text, &self.0, notation.map(numbering).transpose()?);
        cell.map(|cell| index(&self.0, cell)).map_err(|error| match error {
            CellError::NoNumbering(_) => value_error(format!("{error}; give the numbers as numbers, not as text")),
            _ => value_error(error),
        })
    }

    fn play(&self, index: usize) -> PyResult<Self> {
        self.0.play(self.cell(index)?).map(Self).map_err(refusal)
    }

    /// As `play`, but a forbidden move stands and loses.
    fn record(&self, index: usize) -> PyResult<Self> {
        self.0.record(self.cell(index)?).map(Self).map_err(refusal)
    }

    /// The indices of some moves that lead here from the empty board, each as low as it can be.
    fn history(&self) -> PyResult<Vec<usize>> {
        let (start, mut moves) = (Position::start(self.0.rules(), self.0.first()), Vec::new());
        match lead(&start, &self.0, &mut moves, &mut HashSet::new()) {
            true => Ok(moves),
            false => Err(value_error(format!("no game reaches {}", self.0))),
        }
    }

    fn svg(&self) -> String {
        Picture::of_position(&self.0).to_string()
    }
}

impl PyPosition {
    pub fn cell(&self, index: usize) -> PyResult<Cell> {
        self.0.size().cell(index).ok_or_else(|| value_error(format!("{index} is off the {} board", self.0.size())))
    }
}

/// Adds to `moves` those that lead from one position to another, if any do.
fn lead(from: &Position, to: &Position, moves: &mut Vec<usize>, dead_ends: &mut HashSet<Position>) -> bool {
    if from.ply() == to.ply() {
        return true;
    }
    for cell in from.moves().filter(|&cell| to.board().get(cell) == from.to_move()) {
        let Some(next) = from.play(cell).ok().filter(|&next| dead_ends.insert(next)) else { continue };
        moves.push(index(from, cell));
        if lead(&next, to, moves, dead_ends) {
            return true;
        }
        moves.pop();
    }
    false
}

fn refusal(error: MoveError) -> PyErr {
    match error {
        MoveError::Floating(..) => {
            value_error(format!("{error}. A number is a cell's index, unless notation=\"column\""))
        }
        _ => value_error(error),
    }
}

fn numbering(notation: &str) -> PyResult<Numbering> {
    Numbering::named(notation).ok_or_else(|| value_error(format!("{} is not a notation", quote(notation))))
}

fn explain(error: &PositionError) -> String {
    error
        .legal_if_first()
        .map_or_else(|| error.to_string(), |mark| format!("{error}: if {mark} started, pass first=\"{mark}\""))
}

pub const fn index(position: &Position, cell: Cell) -> usize {
    cell.row() * position.size().width() + cell.column()
}

/// Each cell in index order: 1 for X, -1 for O and 0 for empty.
pub fn cells(position: &Position) -> impl Iterator<Item = i8> {
    position.size().cells().map(|cell| match position.board().get(cell) {
        Some(Mark::X) => 1,
        Some(Mark::O) => -1,
        None => 0,
    })
}

/// Adds, for each cell in index order, whether it is a legal move.
pub fn push_legal(mask: &mut Vec<bool>, position: &Position) {
    let first = mask.len();
    mask.resize(first + position.size().area(), false);
    position.moves().for_each(|cell| mask[first + index(position, cell)] = true);
}

/// The reverse of [`cells`], in the game that begins at `start`.
pub fn from_cells(start: &Position, Turn(turn): Turn, cells: &[i8]) -> Result<Position, String> {
    if cells.len() != start.size().area() {
        return Err(format!("{} cells don't fill a {} board", cells.len(), start.size()));
    } else if let Some(number) = cells.iter().find(|number| !(-1..=1).contains(*number)) {
        return Err(format!("{number} is not a mark; use 1 for X, -1 for O and 0 for empty"));
    }
    let board = Board::from_fn(start.size(), |cell| match cells[index(start, cell)] {
        0 => None,
        number => Some(if number > 0 { Mark::X } else { Mark::O }),
    });
    let position = match turn {
        Some(turn) => Position::set_up(board, start.rules(), turn),
        None => Position::new(board, start.rules(), start.first()),
    };
    position.map_err(|error| format!("in {board}, {}", explain(&error)))
}
