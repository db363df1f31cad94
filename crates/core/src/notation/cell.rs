//! Cells and moves: by name, by number, or in free text such as a language model's answer.

use std::str::FromStr;

use super::text::{ascii, is_digit, is_digits, is_one_of, quote, whole_number, words};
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
#[expect(missing_docs, reason = "a variant's message says what it means")]
pub enum CellError {
    #[error("{0} is not a cell; write a column letter and a row number, such as b2")]
    NotACell(String),
    /// No [`Numbering`] was given.
    #[error("{0} names a cell by number, and tools count in different ways")]
    NoNumbering(String),
    /// The text has too many numbers, or too few. The example is the last cell.
    #[error("{0} does not fit the notation; write a cell like {1}")]
    WrongForm(String, String),
    /// The text is quoted unless it is a cell's name. The range of the board's cells is written as the text was.
    #[error("{text} is off the {size} board; use {range}")]
    OffBoard { text: String, size: Size, range: String },
    #[error("{0} names several cells; give only the move")]
    Several(String),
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
            (Self::RowCol | Self::RowCol1, &[row, column]) => at(column, row),
            (Self::ColRow | Self::ColRow1, &[column, row]) => at(column, row),
            _ => return Err(CellError::WrongForm(quote(text), last())),
        };
        let off = |first| CellError::OffBoard { text: quote(text), size, range: format!("{first} to {}", last()) };
        cell.filter(|&cell| size.index(cell).is_some()).ok_or_else(|| off(self.write(Cell::at(0, 0), size)))
    }
}

/// Reads a cell of a board: a name such as `b2`, or numbers such as `4`, `1,1` or `(1, 1)`.
pub fn read_cell(text: &str, size: Size, numbering: Option<Numbering>) -> Result<Cell, CellError> {
    let text = text.trim();
    let off = |text| CellError::OffBoard { text, size, range: format!("a1 to {}", size.last_cell()) };
    match (numbers(text), numbering) {
        (Some(_), None) => Err(CellError::NoNumbering(quote(text))),
        (Some(_), Some(numbering)) if numbering.is_column() => Err(CellError::NoGravity(quote(text))),
        (Some(numbers), Some(numbering)) => numbering.read(text, &numbers, size),
        _ => text.parse().and_then(|cell| size.index(cell).map(|_| cell).ok_or_else(|| off(Cell::to_string(&cell)))),
    }
}

/// Reads a move as [`read_cell`] does. Under gravity it may also be a column: its letter, or its number, which
/// counts from 1 unless `numbering` says otherwise. A full column gives its top cell, which can't be played.
pub fn read_move(text: &str, position: &Position, numbering: Option<Numbering>) -> Result<Cell, CellError> {
    // A log has millions of these.
    if let Some(cell) = name(text).filter(|&cell| position.size().index(cell).is_some()) {
        return Ok(cell);
    }
    let (text, size, columns) = (text.trim(), position.size(), numbering.unwrap_or(Numbering::Column1));
    let top = match numbers(text) {
        _ if position.rules().variant() != Variant::Gravity => return read_cell(text, size, numbering),
        Some(numbers) if columns.is_column() => columns.read(text, &numbers, size)?,
        None if text.len() == 1 => read_cell(&format!("{text}1"), size, None).or(read_cell(text, size, None))?,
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
    let (letter, [b'0'..=b'9', ..]) = word.as_bytes().split_first()? else { return None };
    let row: usize = word.get(1..)?.parse().ok()?;
    Cell::new(letter.to_ascii_lowercase().checked_sub(b'a')?.into(), row.checked_sub(1)?)
}

/// Reads a move as [`read_move`] does, or else finds the one that free text names.
///
/// Of a text that reasons first, only the final answer counts: what follows `</think>` or "Final answer", or lies in
/// `\boxed{}`.
///
/// ```
/// use noughts_core::notation::{Numbering, find_move};
///
/// let start = "3x3".parse()?;
/// assert_eq!(find_move("a1 is weak. Final answer: **B2**", &start, None)?.to_string(), "b2");
/// assert_eq!(find_move("column 3, row 1", &start, Some(Numbering::RowCol1))?.to_string(), "c1");
/// assert!(find_move("b2 or a1", &start, None).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find_move(text: &str, position: &Position, numbering: Option<Numbering>) -> Result<Cell, CellError> {
    let read = |text: &str| read_move(text, position, numbering);
    let not_a_cell = match read(text) {
        Err(error @ CellError::NotACell(_)) => error,
        read => return read,
    };
    // The fraction of `4.0` is no number of its own.
    let plain = ascii(text).to_ascii_lowercase().replace(".0", ". ");
    let answer = final_answer(&plain);
    if let Err(error @ CellError::NoNumbering(_)) = read(answer.trim_matches([' ', ':', '*', '.'])) {
        return Err(error);
    }
    let words: Vec<&str> = words(answer).collect();
    // Words such as `v2` or `o1` are far from any board, and so no cells.
    let is_near = |cell: Cell| cell.column() < position.size().width() + 3 && cell.row() < position.size().height() + 3;
    let names = words.iter().filter(|word| name(word).is_some_and(is_near));
    let columns = (position.rules().variant() == Variant::Gravity).then_some(Numbering::Column1);
    let mut named: Vec<_> = names.map(|name| read(name)).collect();
    named.extend(numbered(answer, &words, numbering.or(columns)).iter().map(|numbers| read(numbers)));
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

/// The part of lower-case text that follows its reasoning. Reasoning that breaks off has no answer.
fn final_answer(text: &str) -> &str {
    let text = ["</think>", "</thinking>"].iter().fold(text, |text, end| text.rsplit(end).next().unwrap_or(text));
    let text = text.split("<think").next().unwrap_or(text);
    let marks = [("\\boxed{", "}"), ("<answer>", "</answer>"), ("final answer", "\n")];
    let marked = marks.into_iter().filter_map(|(start, end)| Some((text.rfind(start)? + start.len(), end)));
    let Some((start, end)) = marked.max() else { return text };
    let mut parts = text[start..].split(end).flat_map(|part| part.split(". "));
    let answer = parts.find(|part| part.contains(is_digit)).unwrap_or_default();
    // `c1, blocking c2` names one move.
    let is_remark = |&at: &usize| words(&answer[at..]).next().is_some_and(|it| it.ends_with("ing") || it == "which");
    &answer[..answer.match_indices(", ").map(|(at, _)| at).find(is_remark).unwrap_or(answer.len())]
}

/// The moves that the numbers among the words of a text name.
fn numbered(text: &str, words: &[&str], numbering: Option<Numbering>) -> Vec<String> {
    let after = |names| -> Vec<&str> {
        words.windows(2).filter(|pair| is_one_of(pair[0], names) && is_digits(pair[1])).map(|pair| pair[1]).collect()
    };
    // A sign or a fraction would be lost with the punctuation.
    let is_inexact = text.as_bytes().windows(3).any(|three| {
        matches!(three, [b'0'..=b'9', b'.', b'1'..=b'9'] | [b' ' | b'(' | b'[' | b',' | b':', b'-', b'0'..=b'9'])
    });
    let (rows, columns) = (after("row"), after("col column"));
    match numbering {
        _ if is_inexact => Vec::new(),
        Some(it) if it.is_column() && !columns.is_empty() => columns.into_iter().map(str::to_owned).collect(),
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
    }
}
