//! A position, from and to text and cells.

use noughts_core::notation::{CellError, Numbering, ReadError, Reader, quote, read_move};
use noughts_core::{Board, Cell, Mark, Outcome, Picture, Position, PositionError, Preset, Size};
use pyo3::prelude::*;

use crate::value_error;

/// A legal position. Where a function needs only the rules and who starts, it takes the empty board.
#[pyclass(name = "Position", module = "noughts._native", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

#[pymethods]
impl PyPosition {
    /// The position, and a warning for each thing in the text that disagrees with it.
    #[staticmethod]
    fn read(text: &str, size: Option<&str>, k: Option<usize>, first: Option<&str>) -> PyResult<(Self, Vec<String>)> {
        let record = reader(size, k, first)?.read(text).map_err(|error| match error {
            ReadError::Position(illegal) => value_error(explain(&illegal)),
            ReadError::NotSquare(_) | ReadError::OneOrMany { .. } => {
                value_error(format!("{error}; or pass size=\"WxH\""))
            }
            _ => value_error(error),
        })?;
        Ok((Self(*record.position()), record.warnings().iter().map(ToString::to_string).collect()))
    }

    /// Where a game begins, and the index of each of its moves.
    #[staticmethod]
    fn read_game(
        text: &str,
        size: Option<&str>,
        k: Option<usize>,
        first: Option<&str>,
    ) -> PyResult<(Self, Vec<usize>)> {
        let game = reader(size, k, first)?.game(text, None).map_err(value_error)?;
        Ok((Self(*game.start()), game.moves().iter().map(|&cell| index(game.start(), cell)).collect()))
    }

    #[staticmethod]
    fn start(size: &str, k: Option<usize>, first: &str) -> PyResult<Self> {
        let rules = size.parse().and_then(|size| Preset::default().rules(size, k)).map_err(value_error)?;
        Ok(Self(Position::start(rules, first.parse().map_err(value_error)?)))
    }

    /// The position of the same game that has these cells.
    fn with_cells(&self, cells: Vec<i8>) -> PyResult<Self> {
        from_cells(&self.0, &cells).map(Self).map_err(value_error)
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
        self.0.play(self.cell(index)?).map(Self).map_err(value_error)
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

fn reader(size: Option<&str>, k: Option<usize>, first: Option<&str>) -> PyResult<Reader> {
    let size = size.map(str::parse::<Size>).transpose().map_err(value_error)?;
    Ok(Reader::new().size(size).k(k).first(first.map(str::parse::<Mark>).transpose().map_err(value_error)?))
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

/// The reverse of [`cells`], in the game that begins at `start`.
pub fn from_cells(start: &Position, cells: &[i8]) -> Result<Position, String> {
    if cells.len() != start.size().area() {
        return Err(format!("{} cells don't fill a {} board", cells.len(), start.size()));
    } else if let Some(number) = cells.iter().find(|number| !(-1..=1).contains(*number)) {
        return Err(format!("{number} is not a mark; use 1 for X, -1 for O and 0 for empty"));
    }
    let board = Board::from_fn(start.size(), |cell| match cells[index(start, cell)] {
        0 => None,
        number => Some(if number > 0 { Mark::X } else { Mark::O }),
    });
    Position::new(board, start.rules(), start.first()).map_err(|error| format!("in {board}, {}", explain(&error)))
}
