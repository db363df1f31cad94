//! Records with named fields: the rows of a table, and objects.

use std::borrow::Cow;

use super::fold::fold;
use super::memo::Memo;
use super::names::{letters, numbered, placed};
use super::reader::{Reader, Record};
use super::setup::{Setup, canonical};
use super::{ReadError, brackets, quote, symbols};
use crate::{Board, Mark, Size};

/// Where the records of a table keep the board, `k`, `first`, `to_move` and `move`.
#[derive(Clone, Debug)]
pub struct Columns {
    board: BoardColumns,
    size: Option<usize>,
    k: Option<usize>,
    first: Option<usize>,
    to_move: Option<usize>,
    played: Option<usize>,
    /// Pairs of columns that share a name that matters.
    twins: Vec<(&'static str, usize, usize)>,
    memo: Memo<Board>,
    /// The size that the boards in `memo` were read with.
    memo_size: Option<Size>,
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
        let all =
            |wanted: &'static str| (0..names.len()).filter(move |&at| letters(names[at].as_ref()).eq(letters(wanted)));
        let named = |wanted| all(wanted).next();
        let twins = |wanted| Some((wanted, named(wanted)?, all(wanted).nth(1)?));
        let one = |wanted| named(wanted).map(BoardColumns::One);
        let per_cell = || placed(names).or_else(|| numbered(names)).map(BoardColumns::PerCell);
        let other_name = || ["boardstate", "position", "state", "grid"].into_iter().find_map(one);
        Some(Self {
            board: one("board").or_else(per_cell).or_else(other_name)?,
            size: named("size"),
            k: named("k"),
            first: named("first"),
            to_move: named("to_move"),
            played: named("move"),
            twins: ["board", "k", "first", "to_move", "move"].into_iter().filter_map(twins).collect(),
            memo: Memo::default(),
            memo_size: None,
        })
    }

    /// Reads a record from its values, which are in the order of the names.
    pub fn record<S: AsRef<str>>(&mut self, values: &[S], reader: &Reader) -> Result<Record, ReadError> {
        reader.settle(self.setup(values, reader.size, 0)?)
    }

    /// How many of the columns for single cells hold nothing in a row.
    pub fn blank_cells<S: AsRef<str>>(&self, values: &[S]) -> usize {
        let BoardColumns::PerCell(rows) = &self.board else { return 0 };
        rows.iter().flatten().filter(|&&at| values.get(at).is_none_or(|cell| cell.as_ref().trim().is_empty())).count()
    }

    pub(super) fn setup<S: AsRef<str>>(
        &mut self,
        values: &[S],
        size: Option<Size>,
        depth: usize,
    ) -> Result<Setup, ReadError> {
        let raw = |column: usize| values.get(column).map_or("", AsRef::as_ref);
        let value = |column: Option<usize>| Some(raw(column?).trim()).filter(|value| !symbols::is_nothing(value));
        if let Some(&(name, ..)) = self.twins.iter().find(|&&(_, one, other)| raw(one).trim() != raw(other).trim()) {
            return Err(ReadError::Repeated(name));
        }
        let size = match value(self.size).and_then(|stated| stated.parse().ok()) {
            Some(stated) => Some(symbols::fit(stated, size)?),
            None => size,
        };
        let inner = self.board(values, size, depth)?;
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

    fn board<S: AsRef<str>>(&mut self, values: &[S], size: Option<Size>, depth: usize) -> Result<Setup, ReadError> {
        let value = |&at: &usize| values.get(at).map(AsRef::as_ref);
        let text: Cow<str> = match &self.board {
            BoardColumns::One(column) => without_text_marker(value(column).unwrap_or_default()).into(),
            BoardColumns::PerCell(rows) if rows.iter().flatten().any(|&at| at >= values.len()) => {
                return Err(ReadError::MissingCells);
            }
            BoardColumns::PerCell(rows) => {
                rows.iter().flatten().filter_map(value).flat_map(|cell| [cell, "\0"]).collect()
            }
        };
        if std::mem::replace(&mut self.memo_size, size) != size {
            self.memo = Memo::default();
        }
        if let Some(board) = canonical(&text, size).or_else(|| self.memo.get(&text)) {
            return Ok(Setup::of(board));
        }
        let setup = match &self.board {
            BoardColumns::One(_) if text.len() < 9 && symbols::is_nothing(&text) => Err(ReadError::NoBoard)?,
            BoardColumns::One(_) => Setup::read(&text, size, depth + 1)?,
            BoardColumns::PerCell(rows) => {
                let cells = |row: &Vec<usize>| row.iter().filter_map(value).map(fold).collect();
                Setup::of(symbols::board(&rows.iter().map(cells).collect::<Vec<Vec<_>>>(), size)?)
            }
        };
        setup.remember(&text, &mut self.memo);
        Ok(setup)
    }
}

/// Reads objects such as `{"board": ..., "k": ...}`. Those of one file mostly have the same keys.
#[derive(Clone, Debug, Default)]
pub(super) struct Objects {
    keys: Vec<String>,
    columns: Option<Columns>,
}

impl Objects {
    pub fn read(&mut self, text: &str, size: Option<Size>, depth: usize) -> Result<Setup, ReadError> {
        let parts = brackets::parts(text)?;
        let (mut keys, mut values) = (Vec::with_capacity(parts.len()), Vec::with_capacity(parts.len()));
        for part in parts {
            let (key, value) = brackets::entry(part).ok_or_else(|| ReadError::NotABoard(quote(text.trim())))?;
            keys.push(key);
            values.push(brackets::string(value));
        }
        if keys != self.keys {
            self.columns = Columns::find(&keys);
            self.keys = keys.into_iter().map(Cow::into_owned).collect();
        }
        self.columns.as_mut().ok_or(ReadError::NoBoard)?.setup(&values, size, depth)
    }
}

/// Spreadsheets keep `'----X----` from being taken for a formula, and some save the apostrophe.
fn without_text_marker(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| !rest.contains('\'')).unwrap_or(field)
}

fn side(name: &'static str, text: &str) -> Result<Mark, ReadError> {
    let folded = fold(text);
    match symbols::whole_number(&folded) {
        Some(1) => Ok(Mark::X),
        Some(2 | -1) => Ok(Mark::O),
        _ => folded.parse().map_err(|_| ReadError::Field { name, value: quote(text), wanted: "x or o" }),
    }
}
