//! From the values of named fields to a record.

use std::borrow::Cow;

use super::names::{BOARD, FieldNames};
use super::per_cell::CellColumns;
use crate::Size;
use crate::notation::board::{self, Boards, Reading};
use crate::notation::cell;
use crate::notation::error::ReadError;
use crate::notation::setup::{Kept, Setup};
use crate::notation::stated::{Key, Stated};
use crate::notation::symbols::{self, is_nothing};
use crate::notation::text::{brackets, is_digits, is_named, normalize, whole_number, words};

/// Where records keep their board, their moves and what they state.
#[derive(Clone, Debug)]
pub struct Columns {
    /// The fields with a name that boards often have. A `state` may be "running", and a `position` the move.
    boards: Vec<Field>,
    cells: Option<CellColumns>,
    stones: Option<[Field; 2]>,
    moves: Option<Field>,
    /// Each with the word to put before it, if its name says that it is the row or the column.
    played: Vec<(&'static str, Field)>,
    keys: Vec<(Key, usize)>,
    sides: Option<[Field; 2]>,
    kept: Vec<Option<Field>>,
    /// Pairs of columns that share a name that matters.
    twins: Vec<(&'static str, usize, usize)>,
    /// Whether the fields are those that we print for every position, set up or not.
    are_ours: bool,
    given_size: Option<Size>,
    reader: Boards,
}

/// A column, and the keys that lead from its value into objects.
#[derive(Clone, Debug)]
struct Field {
    column: usize,
    path: Vec<String>,
}

impl Field {
    fn find(names: &[&str], wanted: &str) -> Option<Self> {
        let exact = |wanted: &str| names.iter().position(|name| name.trim() == wanted);
        let column = |wanted: &str| exact(wanted).or_else(|| names.iter().position(|name| is_named(name, &[wanted])));
        column(wanted).map(|column| Self { column, path: Vec::new() }).or_else(|| {
            let (head, path) = wanted.split_once('.')?;
            Some(Self { column: column(head)?, path: path.split('.').map(str::to_owned).collect() })
        })
    }

    /// The value, which keeps its quotes if it comes from inside an object.
    fn raw<'a>(&self, values: &[&'a str]) -> Option<&'a str> {
        self.path.iter().try_fold(*values.get(self.column)?, |object, wanted| {
            brackets::entries(object).ok()?.into_iter().find(|(key, _)| is_named(key, &[wanted])).map(|(_, it)| it)
        })
    }

    fn text<'a>(&self, values: &[&'a str]) -> Cow<'a, str> {
        let raw = self.raw(values).unwrap_or_default();
        if self.path.is_empty() { raw.into() } else { brackets::string(raw) }
    }
}

/// A value of an object, to be kept. Only JSON's own strings can stay as they were written.
pub fn literal(raw: &str) -> Kept {
    if raw.starts_with('\'') { Kept::Text(brackets::string(raw).into_owned()) } else { Kept::Literal(raw.to_owned()) }
}

impl Columns {
    /// Finds the columns by their names, unless none of them holds a board, stones or moves.
    pub fn with(names: &[&str], wanted: &FieldNames, reader: &Boards) -> Option<Self> {
        let find = |name: &str| Field::find(names, name.trim());
        let any = |names: &str| names.split(' ').find_map(find);
        let all = |list: &str| list.split(',').map(find).collect::<Option<Vec<_>>>();
        let per_cell = |stem| CellColumns::find(names, stem, reader.size);
        let listed = |list| Some(CellColumns::Numbered(all(list)?.iter().map(|field| field.column).collect()));
        let named = find(wanted.board.as_deref().unwrap_or("board"));
        let cells = match wanted.board.as_deref() {
            _ if named.is_some() => None,
            Some(name) => Some(per_cell(Some(name)).or_else(|| listed(name))?),
            None => per_cell(None),
        };
        let others = || BOARD.split(' ').filter(|_| cells.is_none()).filter_map(find).collect();
        let boards: Vec<Field> = named.map_or_else(others, |field| vec![field]);
        let has_board = !boards.is_empty() || cells.is_some();
        let moves = match wanted.moves.as_deref() {
            Some(name) => Some(find(name)?),
            // In our own analysis, `moves` are those that may be played.
            None if find("best").and(find("line")).is_some() => None,
            None => any(if has_board { "moves" } else { "moves movelist movesequence movehistory history actions" }),
        };
        let stones = ["black white", "blackstones whitestones", "x o", "xs os", "red yellow"].into_iter();
        let stones = stones
            .filter(|_| !has_board)
            .find_map(|pair| pair.split_once(' ').and_then(|(x, o)| Some([find(x)?, find(o)?])));
        let played = match wanted.played.as_deref() {
            Some(list) => find(list).map(|field| vec![field]).or_else(|| all(list)),
            None => all("move")
                .or_else(|| Some(vec![any("row moverow")?, any("col column movecol movecolumn")?]))
                .or_else(|| Some(vec![any("cell column")?])),
        };
        let axis =
            |field: Field| match field.path.last().map_or(names[field.column], String::as_str).to_ascii_lowercase() {
                name if name.contains("row") => ("row ", field),
                name if name.contains("col") => ("column ", field),
                _ => ("", field),
            };
        let twins = |wanted| {
            let mut columns = (0..names.len()).filter(|&at| is_named(names[at], &[wanted]));
            Some((wanted, columns.next()?, columns.next()?))
        };
        (has_board || moves.is_some() || stones.is_some()).then(|| Self {
            // The same cells are another board under other names.
            reader: if cells.is_some() { reader.sized(reader.size) } else { reader.clone() },
            played: played.into_iter().flatten().map(axis).collect(),
            keys: names.iter().enumerate().filter_map(|(at, name)| Some((Key::of(name)?, at))).collect(),
            sides: any("width columns cols").zip(any("height rows")).map(Into::into),
            kept: wanted.kept.iter().map(|name| find(name)).collect(),
            twins: ["board", "k", "rules", "first", "to_move", "move", "moves"].into_iter().filter_map(twins).collect(),
            are_ours: all("k,rules,first").and(any("to_move player")).is_some(),
            given_size: reader.size,
            boards,
            cells,
            stones,
            moves,
        })
    }

    pub fn has_board(&self) -> bool {
        !self.boards.is_empty() || self.cells.is_some()
    }

    /// The name of a field that was asked for and is not there.
    pub fn lacking<'a>(&self, wanted: &'a FieldNames) -> Option<&'a str> {
        let lacks_move =
            wanted.needs_move && self.played.is_empty() && (self.moves.is_none() || wanted.played.is_some());
        let kept = wanted.kept.iter().zip(&self.kept).find(|(_, field)| field.is_none());
        lacks_move.then(|| wanted.of_move()).or(kept.map(|(name, _)| name.as_str()))
    }

    /// How a row with a column for each cell writes its first empty one.
    pub fn empty_cell<'a>(&self, values: &[&'a str]) -> Option<&'a str> {
        let mut cells = self.cells.as_ref()?.columns(self.reader.size).into_iter().filter_map(|at| values.get(at));
        cells.find(|cell| is_nothing(cell) || symbols::is_spelled_empty(cell)).map(|cell| cell.trim())
    }

    /// The fields that are to be kept. `whole` takes those that come from inside no object.
    pub fn kept(&self, values: &[&str], whole: &dyn Fn(&str) -> Kept) -> Vec<Kept> {
        let kept = |field: &Field| field.raw(values).map(if field.path.is_empty() { whole } else { &literal });
        self.kept.iter().map(|field| field.as_ref().and_then(kept).unwrap_or(Kept::Missing)).collect()
    }

    /// Reads a record from its values, which are in the order of the names.
    pub fn setup(&mut self, values: &[&str]) -> Result<Setup, ReadError> {
        self.nested_setup(values, 0)
    }

    /// `depth` counts the objects and strings that the values came out of.
    fn nested_setup(&mut self, values: &[&str], depth: usize) -> Result<Setup, ReadError> {
        let raw = |column: usize| values.get(column).map_or("", |value| value.trim());
        if let Some(&(name, ..)) = self.twins.iter().find(|&&(_, one, other)| raw(one) != raw(other)) {
            return Err(ReadError::Repeated(name));
        }
        let moves = self.moves.as_ref().map(|field| field.text(values).into_owned());
        let (moves, mut stated) = (moves.map(|it| if is_nothing(&it) { String::new() } else { it }), Stated::default());
        for &(key, at) in self.keys.iter().filter(|(key, _)| *key != Key::Result || moves.is_some()) {
            // Beside a board, a bare number may count its cells or anything else.
            let is_idle = key == Key::Size && self.has_board() && is_digits(raw(at));
            stated.take(key, if is_idle { "" } else { raw(at) })?;
        }
        let number = |field: &Field| usize::try_from(whole_number(&normalize::ascii(field.text(values).trim()))?).ok();
        let sides = self.sides.as_ref().and_then(|[width, height]| Size::new(number(width)?, number(height)?).ok());
        stated.size = stated.size.or(sides.filter(|&sides| !self.shows_another_shape(values, sides)));
        let size = stated.size.map(|size| symbols::fit(size, self.given_size)).transpose()?.or(self.given_size);
        if self.reader.size != size {
            self.reader = self.reader.sized(size);
        }
        let mut setup = match self.board(values, depth) {
            // Beside moves, `board` may be the length of a side, and `state` a word.
            Err(error) if is_no_board(&error) && (moves.is_some() || self.stones.is_some()) => {
                let text = self.boards.first().map(|field| field.text(values)).unwrap_or_default();
                stated.take(Key::Size, if stated.size.is_none() { &text } else { "" })?;
                (text.len() < 3 || !text.contains(|c: char| !c.is_alphabetic() && c != '_'))
                    .then(Setup::default)
                    .ok_or(error)?
            }
            setup => setup?,
        };
        // Beside moves, `black` and `white` may be the players.
        let stones = self.stones.as_ref().map(|fields| fields.each_ref().map(|field| field.text(values).into_owned()));
        let is_list =
            |text: &str| text.starts_with('[') || moves.is_none() && words(text).all(|it| cell::name(it).is_some());
        setup.stones = stones.filter(|lists| lists.iter().all(|it| is_list(it))).map(Box::new);
        if setup.reading.is_none() && setup.stones.is_none() && moves.is_none() && setup.moves.is_none() {
            return Err(ReadError::NoBoard);
        }
        if !self.keys.is_empty() || stated.size.is_some() {
            setup.stated = Stated { is_set_up: self.are_ours, ..stated }.or(setup.stated);
        }
        setup.moves = moves.or(setup.moves);
        setup.played = match &self.played[..] {
            [] => setup.played,
            [(one_axis, one), (other_axis, other)] => {
                Some(format!("{one_axis}{}, {other_axis}{}", one.text(values).trim(), other.text(values).trim()))
            }
            [(_, field), ..] => Some(normalize::ascii(field.text(values).trim()).into_owned()),
        };
        Ok(setup)
    }

    /// Whether the board has rows of its own, which can't be read at this size. `width` may then measure anything.
    fn shows_another_shape(&self, values: &[&str], size: Size) -> bool {
        let Some(text) = self.boards.first().map(|field| field.text(values)) else { return false };
        let reads =
            |size| if self.reader.size == size { self.reader.read(&text) } else { self.reader.sized(size).read(&text) };
        reads(Some(size)).is_err() && reads(None).is_ok_and(|reading| !reading.is_flat)
    }

    fn board(&self, values: &[&str], depth: usize) -> Result<Setup, ReadError> {
        if let Some(columns) = &self.cells {
            let cells = columns.columns(self.reader.size).into_iter().map(|at| values.get(at).copied());
            let cells = cells.collect::<Option<Vec<_>>>().ok_or(ReadError::MissingCells)?;
            return Ok(self.reader.remember(&cells.join("\0"), &|| columns.board(&cells, &self.reader))?.into());
        }
        if let [only] = &self.boards[..] {
            return self.field(&only.text(values), depth);
        }
        let mut setups = self.boards.iter().map(|field| self.field(&field.text(values), depth));
        match setups.next().ok_or(ReadError::NoBoard)? {
            Err(error) if is_no_board(&error) => setups.find(Result::is_ok).unwrap_or(Err(error)),
            setup => setup,
        }
    }

    fn field(&self, text: &str, depth: usize) -> Result<Setup, ReadError> {
        if let Some(board) = board::canonical(text, self.reader.size).filter(|_| self.reader.symbols.is_none()) {
            return Ok(Reading::of(board).into());
        } else if text.len() < 9 && is_nothing(text) {
            return Err(ReadError::NoBoard);
        } else if !brackets::is_object(text) {
            return Ok(self.reader.read(text)?.into());
        } else if depth == brackets::MAX_DEPTH {
            return Err(ReadError::TooDeep);
        }
        let entries = brackets::entries(text)?;
        let (keys, values): (Vec<&str>, Vec<_>) =
            entries.iter().map(|(key, it)| (key.as_ref(), brackets::string(it))).unzip();
        let mut inner = Self::with(&keys, &FieldNames::new(), &self.reader).ok_or(ReadError::NoBoard)?;
        inner.nested_setup(&values.iter().map(AsRef::as_ref).collect::<Vec<_>>(), depth + 1)
    }
}

fn is_no_board(error: &ReadError) -> bool {
    use ReadError::{NoBoard, NotABoard, NotAMark, NotSquare, TakenForNumber};
    matches!(error, NoBoard | NotABoard(_) | NotAMark(_) | NotSquare(..=2) | TakenForNumber(_))
}
