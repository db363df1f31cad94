//! From the values of named fields to a record.

use std::borrow::Cow;

use super::names::{self, FieldNames, is_named, letters};
use super::per_cell::CellColumns;
use super::setup::Setup;
use crate::notation::board::{self, Boards, Reading};
use crate::notation::error::{ReadError, quote};
use crate::notation::symbols::{self, is_nothing, whole_number};
use crate::notation::text::{brackets, normalize};
use crate::{Mark, Size};

/// Where the records of a table keep the board, `k`, `first`, `to_move` and `move`.
#[derive(Clone, Debug)]
pub struct Columns {
    board: BoardColumns,
    /// Further fields with a name that boards often have. A `state` may be "running", and a `position` the move.
    other_boards: Vec<Field>,
    played: Vec<Field>,
    /// The words to put before the two numbers of a move, if the names of their fields say which is which.
    axes: [&'static str; 2],
    size: Option<usize>,
    sides: Option<(usize, usize)>,
    k: Option<usize>,
    first: Option<usize>,
    to_move: Option<usize>,
    player: Option<usize>,
    kept: Vec<Option<Field>>,
    /// Pairs of columns that share a name that matters.
    twins: Vec<(&'static str, usize, usize)>,
    boards: Boards,
}

#[derive(Clone, Debug)]
enum BoardColumns {
    One(Field),
    PerCell(CellColumns),
}

/// A column, and the keys that lead from its value into objects.
#[derive(Clone, Debug)]
struct Field {
    column: usize,
    path: Vec<String>,
}

impl Field {
    fn find(names: &[&str], wanted: &str) -> Option<Self> {
        let column = |wanted: &str| {
            names
                .iter()
                .position(|name| name.trim() == wanted)
                .or_else(|| names.iter().position(|name| is_named(name, &[wanted])))
        };
        column(wanted).map(|column| Self { column, path: Vec::new() }).or_else(|| {
            let (head, path) = wanted.split_once('.')?;
            Some(Self { column: column(head)?, path: path.split('.').map(str::to_owned).collect() })
        })
    }

    /// The value, which keeps its quotes if it comes from inside an object.
    fn raw<'a>(&self, values: &[&'a str]) -> Option<&'a str> {
        self.path.iter().try_fold(*values.get(self.column)?, |object, wanted| {
            let entries = brackets::entries(object).ok()?;
            entries.into_iter().find(|(key, _)| is_named(key, &[wanted])).map(|(_, value)| value)
        })
    }

    fn text<'a>(&self, values: &[&'a str]) -> Cow<'a, str> {
        let raw = self.raw(values).unwrap_or_default();
        if self.path.is_empty() { raw.into() } else { brackets::string(raw) }
    }
}

impl Columns {
    /// Finds the columns by their names, unless none of them holds a board.
    ///
    /// A board is in the column `board`, or in a column for each cell: `a1` to `c3`, `r0c0` to `r2c2`,
    /// `top-left` to `bottom-right`, or numbered like `cell1` to `cell9`.
    pub fn find<S: AsRef<str>>(names: &[S]) -> Option<Self> {
        Self::with(&names.iter().map(AsRef::as_ref).collect::<Vec<_>>(), &FieldNames::new(), &Boards::new(None))
    }

    /// How many of the columns for single cells hold nothing in a row.
    pub fn blank_cells<S: AsRef<str>>(&self, values: &[S]) -> usize {
        let BoardColumns::PerCell(cells) = &self.board else { return 0 };
        let is_blank = |at: &usize| values.get(*at).is_none_or(|cell| cell.as_ref().trim().is_empty());
        cells.columns(self.boards.size).into_iter().filter(is_blank).count()
    }

    pub(in crate::notation) fn with(names: &[&str], wanted: &FieldNames, boards: &Boards) -> Option<Self> {
        let all = |wanted: &'static str| (0..names.len()).filter(move |&at| letters(names[at]).eq(letters(wanted)));
        let named = |wanted: &[&'static str]| wanted.iter().find_map(|wanted| all(wanted).next());
        let twins = |wanted| Some((wanted, all(wanted).next()?, all(wanted).nth(1)?));
        let fields =
            |list: &str| list.split(',').map(|name| Field::find(names, name.trim())).collect::<Option<Vec<_>>>();
        let one = |name: &str| Field::find(names, name).map(BoardColumns::One);
        let per_cell = |stem| CellColumns::find(names, stem, boards.size).map(BoardColumns::PerCell);
        let listed = |list| {
            Some(BoardColumns::PerCell(CellColumns::Numbered(fields(list)?.iter().map(|field| field.column).collect())))
        };
        let board = match wanted.board.as_deref() {
            Some(name) => one(name).or_else(|| per_cell(Some(name))).or_else(|| listed(name)),
            None => one("board").or_else(|| per_cell(None)).or_else(|| names::BOARD.into_iter().find_map(one)),
        }?;
        let played = match wanted.played.as_deref() {
            Some(list) => Field::find(names, list).map(|field| vec![field]).or_else(|| fields(list)),
            None => fields("move").or_else(|| {
                Some(
                    [named(&names::ROW)?, named(&names::COLUMN)?]
                        .map(|column| Field { column, path: Vec::new() })
                        .into(),
                )
            }),
        }
        .unwrap_or_default();
        let axis =
            |field: &Field| match field.path.last().map_or(names[field.column], String::as_str).to_ascii_lowercase() {
                name if name.contains("row") => "row ",
                name if name.contains("col") => "column ",
                _ => "",
            };
        Some(Self {
            axes: [0, 1].map(|at| played.get(at).map_or("", axis)),
            // The same cells are another board under other names.
            boards: if matches!(board, BoardColumns::One(_)) { boards.clone() } else { Boards::new(boards.size) },
            other_boards: match wanted.board.is_none() && named(&["board"]).is_none() {
                true => names::BOARD.into_iter().filter_map(|name| Field::find(names, name)).collect(),
                false => Vec::new(),
            },
            board,
            played,
            size: named(&["size"]),
            sides: named(&names::WIDTH).zip(named(&names::HEIGHT)),
            k: named(&names::K),
            first: named(&["first"]),
            to_move: named(&["to_move"]),
            player: named(&names::PLAYER),
            kept: wanted.kept.iter().map(|name| Field::find(names, name)).collect(),
            twins: ["board", "k", "first", "to_move", "move"].into_iter().filter_map(twins).collect(),
        })
    }

    /// How a row with a column for each cell writes its first empty one.
    pub(in crate::notation) fn empty_cell<'a>(&self, values: &[&'a str]) -> Option<&'a str> {
        let BoardColumns::PerCell(cells) = &self.board else { return None };
        let mut cells = cells.columns(self.boards.size).into_iter().filter_map(|at| values.get(at));
        cells.find(|cell| is_nothing(cell) || symbols::is_spelled_empty(cell)).map(|cell| cell.trim())
    }

    pub(in crate::notation) fn has_move(&self) -> bool {
        !self.played.is_empty()
    }

    /// The value of each field that is to be kept, and whether it comes from inside an object.
    pub(in crate::notation) fn kept<'a>(&self, values: &[&'a str]) -> impl Iterator<Item = Option<(&'a str, bool)>> {
        self.kept
            .iter()
            .map(|field| field.as_ref().and_then(|field| Some((field.raw(values)?, !field.path.is_empty()))))
    }

    /// Reads a record from its values, which are in the order of the names.
    pub(in crate::notation) fn setup(&mut self, values: &[&str], size: Option<Size>) -> Result<Setup, ReadError> {
        self.nested_setup(values, size, 0)
    }

    /// `depth` counts the objects and strings that the values came out of.
    fn nested_setup(&mut self, values: &[&str], size: Option<Size>, depth: usize) -> Result<Setup, ReadError> {
        let raw = |column: usize| values.get(column).map_or("", |value| value.trim());
        let value = |column: Option<usize>| Some(raw(column?)).filter(|value| !is_nothing(value));
        if let Some(&(name, ..)) = self.twins.iter().find(|&&(_, one, other)| raw(one) != raw(other)) {
            return Err(ReadError::Repeated(name));
        }
        let by_sides =
            || self.sides.and_then(|(width, height)| Size::new(number(raw(width))?, number(raw(height))?).ok());
        let stated = value(self.size).and_then(|stated| stated.parse().ok());
        // Beside a board that shows its own shape, `width` and `height` may measure anything.
        let size = match stated.or_else(|| by_sides().filter(|&sides| !self.shows_another_shape(values, sides))) {
            Some(stated) => Some(symbols::fit(stated, size)?),
            None => size,
        };
        let mut setup = self.board(values, size, depth).or_else(|error| {
            use ReadError::{NotABoard, NotAMark, NotSquare, TakenForNumber};
            let is_no_board = matches!(error, NotABoard(_) | NotAMark(_) | NotSquare(..=2) | TakenForNumber(_));
            let mut others =
                self.other_boards.iter().filter(|_| is_no_board && matches!(self.board, BoardColumns::One(_)));
            others.find_map(|field| self.boards.read(&field.text(values)).ok()).map(Setup::from).ok_or(error)
        })?;
        let k = |text| {
            number(text).ok_or_else(|| ReadError::Field {
                name: "k",
                value: quote(text),
                wanted: "a whole number, such as 3",
            })
        };
        setup.k = value(self.k).map(k).transpose()?.or(setup.k);
        setup.first = value(self.first).map(|text| side("first", text)).transpose()?.or(setup.first);
        let to_move = value(self.to_move).filter(|_| setup.first.is_none());
        setup.to_move = to_move.map(|text| side("to_move", text)).transpose()?.or(setup.to_move);
        setup.player = value(self.player).and_then(|text| text.parse().ok()).or(setup.player);
        setup.played = match &self.played[..] {
            [] => setup.played,
            [one, other] => {
                let [one_axis, other_axis] = self.axes;
                Some(format!("{one_axis}{}, {other_axis}{}", one.text(values).trim(), other.text(values).trim()))
            }
            [field, ..] => Some(normalize::ascii(field.text(values).trim()).into_owned()),
        };
        Ok(setup)
    }

    /// Whether the board has rows of its own, which can't be read at this size.
    fn shows_another_shape(&self, values: &[&str], size: Size) -> bool {
        let BoardColumns::One(field) = &self.board else { return false };
        let text = field.text(values);
        board::read(&text, Some(size)).is_err() && board::read(&text, None).is_ok_and(|reading| !reading.is_flat)
    }

    fn board(&mut self, values: &[&str], size: Option<Size>, depth: usize) -> Result<Setup, ReadError> {
        if self.boards.size != size {
            self.boards = Boards::new(size);
        }
        let text = match &self.board {
            BoardColumns::One(field) => field.text(values),
            BoardColumns::PerCell(columns) => {
                let cells =
                    columns.columns(size).into_iter().map(|at| values.get(at).copied()).collect::<Option<Vec<_>>>();
                let cells = cells.ok_or(ReadError::MissingCells)?;
                let read = || columns.board(&cells, size).map(Reading::of);
                return Ok(self.boards.remember(&cells.join("\0"), &read)?.into());
            }
        };
        if text.len() < 9 && is_nothing(&text) {
            return Err(ReadError::NoBoard);
        } else if !brackets::is_object(&text) {
            return Ok(self.boards.read(&text)?.into());
        } else if depth == brackets::MAX_DEPTH {
            return Err(ReadError::TooDeep);
        }
        let entries = brackets::entries(&text)?;
        let keys: Vec<&str> = entries.iter().map(|(key, _)| key.as_ref()).collect();
        let values: Vec<_> = entries.iter().map(|(_, value)| brackets::string(value)).collect();
        let mut inner = Self::with(&keys, &FieldNames::new(), &self.boards).ok_or(ReadError::NoBoard)?;
        inner.nested_setup(&values.iter().map(AsRef::as_ref).collect::<Vec<_>>(), size, depth + 1)
    }
}

fn number(text: &str) -> Option<usize> {
    usize::try_from(whole_number(&normalize::ascii(text))?).ok()
}

fn side(name: &'static str, text: &str) -> Result<Mark, ReadError> {
    let plain = normalize::ascii(text);
    match whole_number(&plain) {
        Some(1) => Ok(Mark::X),
        Some(2 | -1) => Ok(Mark::O),
        _ => plain.parse().map_err(|_| ReadError::Field { name, value: quote(text), wanted: "x or o" }),
    }
}
