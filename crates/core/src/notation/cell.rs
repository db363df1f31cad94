//! Cells, by name or by number.

use std::str::FromStr;

use super::error::quote;
use super::symbols::whole_number;
use super::text::{is_digits, is_one_of, normalize, words};
use crate::{Cell, Size};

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
}

/// Why text names no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CellError {
    /// The text is neither a name nor numbers.
    #[error("{0} is not a cell; write a column letter and a row number, such as b2")]
    NotACell(String),
    /// The text is numbers, and no [`Numbering`] was given.
    #[error("{0} names a cell by number, and tools count in different ways")]
    NoNumbering(String),
    /// The text has too many numbers, or too few.
    #[error("{text} does not fit the notation; write a cell like {example}")]
    WrongForm {
        /// The text, quoted.
        text: String,
        /// The last cell, as the numbering writes it.
        example: String,
    },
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
}

impl Numbering {
    /// The numbers of a cell, with a comma between two.
    pub fn write(self, cell: Cell, size: Size) -> String {
        let (column, row) = (cell.column() + self.base(), cell.row() + self.base());
        match self {
            Self::Index | Self::Index1 => (size.index_of(cell) + self.base()).to_string(),
            Self::ColIndex => (column * size.height() + row).to_string(),
            Self::RowCol | Self::RowCol1 => format!("{row},{column}"),
            Self::ColRow | Self::ColRow1 => format!("{column},{row}"),
        }
    }

    /// Whether a cell takes two numbers.
    pub(super) fn is_pair(self) -> bool {
        !matches!(self, Self::Index | Self::Index1 | Self::ColIndex)
    }

    fn base(self) -> usize {
        matches!(self, Self::Index1 | Self::RowCol1 | Self::ColRow1).into()
    }

    fn read(self, text: &str, numbers: &[i64], size: Size) -> Result<Cell, CellError> {
        let from_zero = |number: i64| usize::try_from(number).ok()?.checked_sub(self.base());
        let at = |column, row| Cell::new(from_zero(column)?, from_zero(row)?);
        let last = || self.write(size.last_cell(), size);
        let cell = match (self, numbers) {
            (Self::Index | Self::Index1, &[index]) => from_zero(index).and_then(|index| size.cell(index)),
            (Self::ColIndex, &[index]) => at(index / size.height() as i64, index % size.height() as i64),
            (Self::RowCol | Self::RowCol1, &[row, column]) | (Self::ColRow | Self::ColRow1, &[column, row]) => {
                at(column, row)
            }
            _ => return Err(CellError::WrongForm { text: quote(text), example: last() }),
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
    if let Some(numbers) = numbers(text) {
        return numbering.ok_or_else(|| CellError::NoNumbering(quote(text)))?.read(text, &numbers, size);
    }
    let cell: Cell = text.parse()?;
    match size.index(cell) {
        Some(_) => Ok(cell),
        None => Err(CellError::OffBoard { text: cell.to_string(), size, range: format!("a1 to {}", size.last_cell()) }),
    }
}

/// Reads a cell as [`read_cell`] does, or else finds the one cell that free text names.
///
/// ```
/// use noughts_core::Size;
/// use noughts_core::notation::{Numbering, find_cell};
///
/// assert_eq!(find_cell("I will play **B2**.", Size::CLASSIC, None)?.to_string(), "b2");
/// assert_eq!(find_cell("column 3, row 1", Size::CLASSIC, Some(Numbering::RowCol1))?.to_string(), "c1");
/// assert!(find_cell("b2 or a1", Size::CLASSIC, None).is_err());
/// # Ok::<(), noughts_core::notation::CellError>(())
/// ```
pub fn find_cell(text: &str, size: Size, numbering: Option<Numbering>) -> Result<Cell, CellError> {
    let not_a_cell = match read_cell(text, size, numbering) {
        Err(error @ CellError::NotACell(_)) => error,
        read => return read,
    };
    // The fraction of `4.0` is no number of its own.
    let plain = normalize::ascii(text).replace(".0", ". ");
    let words: Vec<&str> = words(&plain).collect();
    // Words such as `v2` or `o1` are far from any board, and so no cells.
    let is_near = |cell: Cell| cell.column() < size.width() + 3 && cell.row() < size.height() + 3;
    let mut named: Vec<_> =
        words.iter().filter(|word| word.parse().is_ok_and(is_near)).map(|name| read_cell(name, size, None)).collect();
    named.extend(numbered_cells(&plain, &words, size, numbering));
    if named.len() > 1 {
        named.retain(|cell| !matches!(cell, Err(CellError::NoNumbering(_))));
    }
    named.dedup();
    match named.len() {
        0 => Err(not_a_cell),
        1 => named.remove(0),
        _ => Err(CellError::Several(quote(text.trim()))),
    }
}

/// The cells that the numbers among the words of a text name.
fn numbered_cells(
    text: &str,
    words: &[&str],
    size: Size,
    numbering: Option<Numbering>,
) -> Vec<Result<Cell, CellError>> {
    let after = |names: &[&str]| -> Vec<&str> {
        words.windows(2).filter(|pair| is_one_of(pair[0], names) && is_digits(pair[1])).map(|pair| pair[1]).collect()
    };
    // A sign or a fraction would be lost with the punctuation.
    let is_inexact = text.as_bytes().windows(3).any(|three| {
        matches!(three, [b'0'..=b'9', b'.', b'1'..=b'9'] | [b' ' | b'(' | b'[' | b',' | b':', b'-', b'0'..=b'9'])
    });
    let (rows, columns) = (after(&["row"]), after(&["col", "column"]));
    let numbers: Vec<String> = match numbering {
        _ if is_inexact => Vec::new(),
        // The words say which is which, and the numbering only where counting starts.
        _ if !rows.is_empty() && rows.len() == columns.len() => {
            let is_column_first = matches!(numbering, Some(Numbering::ColRow | Numbering::ColRow1));
            let (firsts, seconds) = if is_column_first { (columns, rows) } else { (rows, columns) };
            firsts.iter().zip(seconds).map(|(first, second)| format!("{first},{second}")).collect()
        }
        None => Vec::new(),
        Some(numbering) => {
            let numbers: Vec<&str> = words.iter().copied().filter(|word| is_digits(word)).collect();
            numbers.chunks(1 + usize::from(numbering.is_pair())).map(|numbers| numbers.join(",")).collect()
        }
    };
    numbers.iter().map(|numbers| read_cell(numbers, size, numbering)).collect()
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
        let named = || {
            let (letter, digits) = text.trim().as_bytes().split_first()?;
            let column = letter.to_ascii_lowercase().checked_sub(b'a')?;
            digits.first().filter(|digit| digit.is_ascii_digit())?;
            let row: usize = str::from_utf8(digits).ok()?.parse().ok()?;
            Self::new(column.into(), row.checked_sub(1)?)
        };
        named().ok_or_else(|| CellError::NotACell(quote(text)))
    }
}
