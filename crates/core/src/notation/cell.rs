//! Cells and moves, by name or by number.

use std::str::FromStr;

use super::text::{quote, whole_number};
use crate::{Cell, Position, Size, Variant};

/// How numbers name a cell. Tools disagree, so it is never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// Along the rows, from 0.
    Index,
    /// Along the rows, from 1.
    Index1,
    /// Row and then column, from 0.
    RowCol,
    /// Row and then column, from 1.
    RowCol1,
    /// Column and then row, from 0.
    ColRow,
    /// Column and then row, from 1.
    ColRow1,
    /// Down the columns, from 0.
    ColIndex,
    /// Under gravity, the column from 0.
    Column,
    /// Under gravity, the column from 1.
    Column1,
}

/// Why text names no cell. Users' text in it is already quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CellError {
    /// The text is neither a name nor numbers.
    #[error("{0} is not a cell; write a column letter and a row number, such as b2")]
    NotACell(String),
    /// The text is numbers, and no [`Numbering`] says how they count.
    #[error("{0} names a cell by number, and tools count in different ways")]
    NoNumbering(String),
    /// The text has too many numbers, or too few. The example is the last cell.
    #[error("{0} does not fit the notation; write a cell like {1}")]
    WrongForm(String, String),
    /// The board has no such cell.
    #[error("{text} is off the {size} board; use {range}")]
    OffBoard {
        /// The text, quoted unless it is a cell's name.
        text: String,
        /// The board.
        size: Size,
        /// Its first and last cells, written as the text was.
        range: String,
    },
    /// Free text names more than one cell.
    #[error("{0} names several cells; give only the move")]
    Several(String),
    /// The text is a column, and no disc falls in this game.
    #[error("{0} names only a column, which needs the rules gravity or connect4")]
    NoGravity(String),
}

impl Numbering {
    /// Every numbering, with its name.
    pub const ALL: [(Self, &'static str); 9] = [
        (Self::Index, "index"),
        (Self::Index1, "index1"),
        (Self::RowCol, "row-col"),
        (Self::RowCol1, "row-col1"),
        (Self::ColRow, "col-row"),
        (Self::ColRow1, "col-row1"),
        (Self::ColIndex, "col-index"),
        (Self::Column, "column"),
        (Self::Column1, "column1"),
    ];

    /// The numbering that has this name in [`ALL`](Self::ALL).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find_map(|(numbering, own)| (own == name).then_some(numbering))
    }

    /// The numbers of a cell, with a comma between two.
    pub fn write(self, cell: Cell, size: Size) -> String {
        let (column, row) = (cell.column() + self.base(), cell.row() + self.base());
        match self {
            Self::Index | Self::Index1 => (size.index_of(cell) + self.base()).to_string(),
            Self::ColIndex => (column * size.height() + row).to_string(),
            Self::RowCol | Self::RowCol1 => format!("{row},{column}"),
            Self::ColRow | Self::ColRow1 => format!("{column},{row}"),
            Self::Column | Self::Column1 => column.to_string(),
        }
    }

    /// Whether a cell takes two numbers.
    pub(super) fn is_pair(self) -> bool {
        matches!(self, Self::RowCol | Self::RowCol1 | Self::ColRow | Self::ColRow1)
    }

    pub(super) fn is_column(self) -> bool {
        matches!(self, Self::Column | Self::Column1)
    }

    fn base(self) -> usize {
        matches!(self, Self::Index1 | Self::RowCol1 | Self::ColRow1 | Self::Column1).into()
    }

    /// A column stands for its top cell.
    fn read(self, text: &str, numbers: &[i64], size: Size) -> Result<Cell, CellError> {
        let from_zero = |number: i64| usize::try_from(number).ok()?.checked_sub(self.base());
        let at = |column, row| Cell::new(from_zero(column)?, from_zero(row)?);
        let last = || self.write(size.last_cell(), size);
        let cell = match (self, numbers) {
            (Self::Index | Self::Index1, &[index]) => from_zero(index).and_then(|index| size.cell(index)),
            (Self::ColIndex, &[index]) => at(index / size.height() as i64, index % size.height() as i64),
            (Self::Column | Self::Column1, &[column]) => at(column, self.base() as i64),
            (Self::RowCol | Self::RowCol1, &[row, column]) | (Self::ColRow | Self::ColRow1, &[column, row]) => {
                at(column, row)
            }
            _ => return Err(CellError::WrongForm(quote(text), last())),
        };
        cell.filter(|&cell| size.index(cell).is_some()).ok_or_else(|| CellError::OffBoard {
            text: quote(text),
            size,
            range: format!("{} to {}", self.write(Cell::at(0, 0), size), last()),
        })
    }
}

/// Reads a cell of a board: a name such as `b2`, or numbers such as `4`, `1,1` or `(1, 1)`.
pub fn read_cell(text: &str, size: Size, numbering: Option<Numbering>) -> Result<Cell, CellError> {
    let text = text.trim();
    match (numbers(text), numbering) {
        (Some(_), None) => return Err(CellError::NoNumbering(quote(text))),
        (Some(_), Some(numbering)) if numbering.is_column() => return Err(CellError::NoGravity(quote(text))),
        (Some(numbers), Some(numbering)) => return numbering.read(text, &numbers, size),
        (None, _) => {}
    }
    let cell: Cell = text.parse()?;
    let off = || CellError::OffBoard { text: cell.to_string(), size, range: format!("a1 to {}", size.last_cell()) };
    size.index(cell).map(|_| cell).ok_or_else(off)
}

/// Reads a move as [`read_cell`] does. Under gravity it may also be a column: its letter, or its number, which
/// counts from 1 unless `numbering` says otherwise. A full column gives its top cell, which can't be played.
pub fn read_move(text: &str, position: &Position, numbering: Option<Numbering>) -> Result<Cell, CellError> {
    let (text, size, columns) = (text.trim(), position.size(), numbering.unwrap_or(Numbering::Column1));
    let top = match numbers(text) {
        _ if position.rules().variant() != Variant::Gravity => return read_cell(text, size, numbering),
        Some(numbers) if columns.is_column() => columns.read(text, &numbers, size)?,
        None if text.len() == 1 => {
            read_cell(&format!("{text}1"), size, None).or_else(|_| read_cell(text, size, None))?
        }
        _ => return read_cell(text, size, numbering),
    };
    Ok(position.drop_cell(top.column()).unwrap_or(top))
}

fn numbers(text: &str) -> Option<Vec<i64>> {
    let inner = text.trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let words = inner.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    // Data frames write whole numbers as floats, and NumPy with an exponent.
    let float = |word: &str| whole_number(word).map(i64::from);
    let numbers: Vec<i64> = words.map(|word| word.parse().ok().or_else(|| float(word))).collect::<Option<_>>()?;
    (!numbers.is_empty()).then_some(numbers)
}

impl FromStr for Cell {
    type Err = CellError;

    fn from_str(text: &str) -> Result<Self, CellError> {
        name(text.trim()).ok_or_else(|| CellError::NotACell(quote(text)))
    }
}

/// The cell that a word names.
pub fn name(word: &str) -> Option<Cell> {
    let (letter, digits @ [b'0'..=b'9', ..]) = word.as_bytes().split_first()? else { return None };
    let row: usize = str::from_utf8(digits).ok()?.parse().ok()?;
    Cell::new(letter.to_ascii_lowercase().checked_sub(b'a')?.into(), row.checked_sub(1)?)
}
