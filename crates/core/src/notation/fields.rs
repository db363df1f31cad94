//! Records with named fields: the rows of a table, and objects.

use super::fold::fold;
use super::reader::{Reader, Record, Setup};
use super::{ReadError, brackets, quote, symbols};
use crate::{Cell, Mark, Size};

/// Where the records of a table keep the board, `k`, `first`, `to_move` and `move`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    board: BoardColumns,
    size: Option<usize>,
    k: Option<usize>,
    first: Option<usize>,
    to_move: Option<usize>,
    played: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum BoardColumns {
    One(usize),
    /// The column of each cell, by rows if the names tell them.
    PerCell(Vec<Vec<usize>>),
}

impl Columns {
    /// Finds the columns by their names, unless none of them holds a board.
    ///
    /// A board is in the column `board`, or in a column for each cell: `a1` to `c3`, `r0c0` to `r2c2`,
    /// `top-left` to `bottom-right`, or numbered like `cell1` to `cell9`.
    pub fn find<S: AsRef<str>>(names: &[S]) -> Option<Self> {
        let named = |wanted: &str| names.iter().position(|name| letters(name.as_ref()).eq(wanted.chars()));
        let one = |wanted| named(wanted).map(BoardColumns::One);
        let per_cell = || placed(names).or_else(|| numbered(names)).map(BoardColumns::PerCell);
        let other_name = || ["boardstate", "position", "state", "grid"].into_iter().find_map(one);
        Some(Self {
            board: one("board").or_else(per_cell).or_else(other_name)?,
            size: named("size"),
            k: named("k"),
            first: named("first"),
            to_move: named("tomove"),
            played: named("move"),
        })
    }

    /// Whether there is a column named `move`.
    pub const fn has_move(&self) -> bool {
        self.played.is_some()
    }

    /// Reads a record from its values, which are in the order of the names.
    pub fn record<S: AsRef<str>>(&self, values: &[S], reader: &Reader) -> Result<Record, ReadError> {
        reader.settle(self.setup(values, reader.size, 0)?)
    }

    pub(super) fn setup<S: AsRef<str>>(
        &self,
        values: &[S],
        size: Option<Size>,
        depth: usize,
    ) -> Result<Setup, ReadError> {
        let raw = |column: usize| values.get(column).map_or("", AsRef::as_ref);
        let value = |column: Option<usize>| Some(raw(column?).trim()).filter(|value| !symbols::is_nothing(value));
        let size = match value(self.size).and_then(|stated| stated.parse().ok()) {
            Some(stated) => Some(symbols::fit(stated, size)?),
            None => size,
        };
        let inner = match &self.board {
            BoardColumns::One(column) if raw(*column).len() < 9 && value(Some(*column)).is_none() => {
                Err(ReadError::NoBoard)?
            }
            BoardColumns::One(column) => Setup::read(raw(*column), size, depth + 1)?,
            BoardColumns::PerCell(rows) => {
                let present =
                    |row: &Vec<usize>| row.iter().filter_map(|&at| Some(fold(values.get(at)?.as_ref()))).collect();
                Setup::of(symbols::board(&rows.iter().map(present).collect::<Vec<Vec<_>>>(), size)?)
            }
        };
        let k = |text| {
            let k = symbols::whole_number(&fold(text)).and_then(|k| usize::try_from(k).ok());
            k.ok_or_else(|| ReadError::Field { name: "k", value: quote(text), wanted: "a whole number, such as 3" })
        };
        let first = value(self.first).map(|text| side("first", text)).transpose()?.or(inner.first);
        let to_move = value(self.to_move).filter(|_| first.is_none()).map(|text| side("to_move", text)).transpose()?;
        Ok(Setup {
            board: inner.board,
            k: value(self.k).map(k).transpose()?.or(inner.k),
            first,
            to_move: to_move.or(inner.to_move),
            played: self.played.map(|column| fold(raw(column).trim()).into_owned()),
        })
    }
}

/// Reads `{"board": ..., "k": ...}`.
pub(super) fn object(text: &str, size: Option<Size>, depth: usize) -> Result<Setup, ReadError> {
    let (mut names, mut values) = (Vec::with_capacity(4), Vec::with_capacity(4));
    for part in brackets::parts(text)? {
        let (name, value) = brackets::entry(part).ok_or_else(|| ReadError::NotABoard(quote(text.trim())))?;
        names.push(name);
        values.push(brackets::string(value));
    }
    Columns::find(&names).ok_or(ReadError::NoBoard)?.setup(&values, size, depth)
}

fn side(name: &'static str, text: &str) -> Result<Mark, ReadError> {
    let folded = fold(text);
    match symbols::whole_number(&folded) {
        Some(1) => Ok(Mark::X),
        Some(2 | -1) => Ok(Mark::O),
        _ => folded.parse().map_err(|_| ReadError::Field { name, value: quote(text), wanted: "x or o" }),
    }
}

/// A name without its case, spaces and punctuation.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// Columns whose names give a row and a column, if they fill a board.
fn placed<S: AsRef<str>>(names: &[S]) -> Option<Vec<Vec<usize>>> {
    let schemes = [by_cell_name, by_two_numbers, by_words];
    schemes.into_iter().find_map(|place| {
        let mut places: Vec<((usize, usize), usize)> =
            names.iter().enumerate().filter_map(|(at, name)| Some((place(name.as_ref().trim())?, at))).collect();
        places.sort_unstable();
        let rows: Vec<_> = places.chunk_by(|a, b| a.0.0 == b.0.0).collect();
        let (top, left) = places.first()?.0;
        let size = Size::new(rows[0].len(), rows.len()).ok().filter(|_| top <= 1 && left <= 1)?;
        let fills =
            size.cells().map(|cell| (top + cell.row(), left + cell.column())).eq(places.iter().map(|place| place.0));
        fills.then(|| rows.iter().map(|row| row.iter().map(|place| place.1).collect()).collect())
    })
}

fn by_cell_name(name: &str) -> Option<(usize, usize)> {
    let cell: Cell = name.rsplit(['_', ' ']).next()?.parse().ok()?;
    Some((cell.row(), cell.column()))
}

/// `r0c2`, `cell_0_2` or `x02`: the row comes first.
fn by_two_numbers(name: &str) -> Option<(usize, usize)> {
    let numbers: Vec<&str> = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let (row, column) = match numbers[..] {
        [row, column] => (row, column),
        [both] if both.len() == 2 => both.split_at(1),
        _ => return None,
    };
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// `top-left-square`, `mid-R` or `BM`.
fn by_words(name: &str) -> Option<(usize, usize)> {
    const MIDDLE: &[&str] = &["middle", "center", "centre", "mid", "m", "c"];
    const ROWS: [&[&str]; 3] = [&["top", "upper", "t"], MIDDLE, &["bottom", "lower", "low", "bot", "b"]];
    const COLUMNS: [&[&str]; 3] = [&["left", "l"], MIDDLE, &["right", "r"]];
    let name: String = letters(name).collect();
    let name = name.trim_end_matches("square").trim_end_matches("cell");
    if MIDDLE[..3].contains(&name) {
        return Some((1, 1));
    }
    ROWS.iter().enumerate().find_map(|(row, words)| {
        let rests = || words.iter().filter_map(|word| name.strip_prefix(word));
        Some((row, COLUMNS.iter().position(|words| rests().any(|rest| words.contains(&rest)))?))
    })
}

/// The first run of columns that share a stem and count up from 0 or 1.
fn numbered<S: AsRef<str>>(names: &[S]) -> Option<Vec<Vec<usize>>> {
    let split = |at: usize| {
        let name = names.get(at)?.as_ref().trim();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem, name[stem.len()..].parse::<usize>().ok()?))
    };
    (0..names.len()).find_map(|start| {
        let (stem, base) = split(start).filter(|&(_, base)| base <= 1)?;
        let run: Vec<usize> = (start..).take_while(|&at| split(at) == Some((stem, base + at - start))).collect();
        // Some data sets number the class as one more column.
        let cells = if symbols::square(run.len() - 1).is_some() { run.len() - 1 } else { run.len() };
        (cells >= 6).then(|| vec![run[..cells].to_vec()])
    })
}
