//! Records with named fields: the rows of a table, and objects.

mod per_cell;

use std::borrow::Cow;

use self::per_cell::CellColumns;
use super::symbols::{self, is_nothing};
use super::text::{ascii, is_digits, is_named, literal, whole_number, words};
use super::{Boards, Kept, ReadError, Setup, Stated, cell, stated};
use crate::Size;

/// The usual names of the board, in the order in which they are tried. A new name goes last, so that no file
/// changes its board.
pub const BOARD: &str =
    "board|boardstate|position|state|grid|currentboard|boardbefore|gameboard|cells|squares|gamestate|observation";

/// Names for a file's fields, where they are not the usual ones.
///
/// Case, spaces and punctuation don't count. A dot leads into an object, as in `input.board`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldNames {
    pub(super) board: Option<String>,
    pub(super) played: Option<String>,
    pub(super) moves: Option<String>,
    pub(super) needs_move: bool,
    pub(super) kept: Vec<String>,
}

impl FieldNames {
    /// The usual names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the field of the board, the stem of numbered fields for its cells, or those fields with commas between.
    /// In a table with no header, a field's name is its number from 1.
    pub fn board(self, name: Option<String>) -> Self {
        Self { board: name, ..self }
    }

    /// Demands a move of each record that has fields, and may name its field, or its two with a comma between.
    pub fn played(self, name: Option<String>) -> Self {
        Self { played: name, needs_move: true, ..self }
    }

    /// Names the field that lists the moves of a game.
    pub fn moves(self, name: Option<String>) -> Self {
        Self { moves: name, ..self }
    }

    /// Names the fields to hand back with each record.
    pub fn keep(self, names: Vec<String>) -> Self {
        Self { kept: names, ..self }
    }

    pub(super) fn of_board(&self) -> &str {
        self.board.as_deref().or(self.moves.as_deref()).unwrap_or("board")
    }

    pub(super) fn of_move(&self) -> &str {
        self.played.as_deref().unwrap_or("move")
    }
}

/// The error for fields named `seen`, which lack the one `wanted`.
pub fn unknown(wanted: &str, seen: &[String]) -> ReadError {
    let seen = seen.iter().map(|name| literal::string(name).trim().to_owned()).filter(|name| !name.is_empty());
    ReadError::UnknownFields(wanted.to_owned(), seen.collect())
}

/// Where records keep their board, their moves and what they state.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// The fields with a name that boards often have. A `state` may be "running", and a `position` the move.
    boards: Vec<Field>,
    cells: Option<CellColumns>,
    pub has_board: bool,
    stones: Option<[Field; 2]>,
    moves: Option<Field>,
    /// Each with the word to put before it, if its name says that it is the row or the column.
    played: Vec<(&'static str, Field)>,
    keys: Vec<(String, usize)>,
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
        let exact = |wanted: &str| names.iter().position(|name| *name == wanted);
        let column = |wanted: &str| exact(wanted).or_else(|| names.iter().position(|name| is_named(name, wanted)));
        let (head, path) = wanted.split_once('.').filter(|_| column(wanted).is_none()).unwrap_or((wanted, ""));
        Some(Self { column: column(head)?, path: path.split_terminator('.').map(str::to_owned).collect() })
    }

    /// The value, which keeps its quotes if it comes from inside an object.
    fn raw<'a>(&self, values: &[&'a str]) -> Option<&'a str> {
        self.path.iter().try_fold(*values.get(self.column)?, |object, wanted| {
            Some(literal::entries(object).ok()?.iter().find(|(key, _)| is_named(&literal::string(key), wanted))?.1)
        })
    }

    fn text<'a>(&self, values: &[&'a str]) -> Cow<'a, str> {
        literal::string(self.raw(values).unwrap_or_default())
    }
}

/// A value of an object, to be kept. Only JSON's own strings can stay as they were written.
pub fn kept_literal(raw: &str) -> Kept {
    if raw.starts_with('\'') { Kept::Text(literal::string(raw).into_owned()) } else { Kept::Literal(raw.to_owned()) }
}

impl Columns {
    /// Finds the columns by their names, unless none of them holds a board, stones or moves.
    pub fn with(names: &[String], wanted: &FieldNames, reader: &Boards) -> Option<Self> {
        let names: Vec<_> = names.iter().map(|name| literal::string(name)).collect();
        let names: &[&str] = &names.iter().map(|name| name.trim()).collect::<Vec<_>>();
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
        let others = || BOARD.split('|').filter(|_| cells.is_none()).filter_map(find).collect();
        let boards: Vec<Field> = named.map_or_else(others, |field| vec![field]);
        let has_board = !boards.is_empty() || cells.is_some();
        let moves = match wanted.moves.as_deref() {
            Some(name) => Some(find(name)?),
            // In our own analysis, `moves` are those that may be played.
            None if find("best").and(find("line")).is_some() => None,
            None => any(if has_board { "moves" } else { "moves movelist movesequence movehistory history actions" }),
        };
        let stones = ["black,white", "blackstones,whitestones", "x,o", "xs,os", "red,yellow"];
        let stones = stones.into_iter().filter(|_| !has_board).find_map(|pair| all(pair)?.try_into().ok());
        let by_axes = || Some(vec![any("row moverow")?, any("col column movecol movecolumn")?]);
        let played = match wanted.played.as_deref() {
            Some(list) => find(list).map(|field| vec![field]).or_else(|| all(list)),
            None => all("move").or_else(by_axes).or_else(|| all("cell")).or_else(|| all("column")),
        };
        let axis = |field: Field| {
            let name = field.path.last().map_or(names[field.column], String::as_str).to_ascii_lowercase();
            (["row ", "column "].into_iter().find(|axis| name.contains(&axis[..3])).unwrap_or_default(), field)
        };
        let twins = |wanted| {
            let mut columns = (0..names.len()).filter(|&at| is_named(names[at], wanted));
            Some((wanted, columns.next()?, columns.next()?))
        };
        (has_board || moves.is_some() || stones.is_some()).then(|| Self {
            // The same cells are another board under other names.
            reader: if cells.is_some() { reader.sized(reader.size) } else { reader.clone() },
            played: played.into_iter().flatten().map(axis).collect(),
            keys: names.iter().enumerate().filter_map(|(at, name)| Some((stated::key(name)?, at))).collect(),
            sides: any("width columns cols").zip(any("height rows")).map(Into::into),
            kept: wanted.kept.iter().map(|name| find(name)).collect(),
            twins: ["board", "k", "rules", "first", "to_move", "move", "moves"].into_iter().filter_map(twins).collect(),
            are_ours: all("k,rules,first").and(any("to_move player")).is_some(),
            given_size: reader.size,
            has_board,
            boards,
            cells,
            stones,
            moves,
        })
    }

    /// The name of a field that was asked for and is not there.
    pub fn lacking<'a>(&self, wanted: &'a FieldNames) -> Option<&'a str> {
        let has_move = !self.played.is_empty() || self.moves.is_some() && wanted.played.is_none();
        let kept = wanted.kept.iter().zip(&self.kept).find(|(_, field)| field.is_none());
        (wanted.needs_move && !has_move).then(|| wanted.of_move()).or(kept.map(|(name, _)| name.as_str()))
    }

    /// The fields that are to be kept. `whole` takes those that come from inside no object.
    pub fn kept(&self, values: &[&str], whole: &dyn Fn(&str) -> Kept) -> Vec<Kept> {
        let kept = |field: &Field| field.raw(values).map(if field.path.is_empty() { whole } else { &kept_literal });
        self.kept.iter().map(|field| field.as_ref().and_then(kept).unwrap_or(Kept::Missing)).collect()
    }

    /// Reads a record from its values, in the order of the names. `depth` counts the objects that they came out of.
    pub fn setup(&mut self, values: &[&str], depth: usize) -> Result<Setup, ReadError> {
        let raw = |column: usize| literal::string(values.get(column).map_or("", |value| value.trim()));
        // Most logs have only a board as we write it and its move, in millions of rows.
        let has_more = !self.keys.is_empty() || !self.twins.is_empty() || self.moves.is_some() || self.sides.is_some();
        let plain = self.boards.first().filter(|_| !has_more);
        if let Some(reading) = plain.and_then(|field| self.reader.canonical(&field.text(values))) {
            return Ok(Setup { played: self.played(values), ..reading.into() });
        } else if let Some(&(name, ..)) = self.twins.iter().find(|&&(_, one, other)| raw(one) != raw(other)) {
            return Err(ReadError::Repeated(name));
        }
        let moves = self.moves.as_ref().map(|field| field.text(values).into_owned());
        let (moves, mut stated) = (moves.map(|it| if is_nothing(&it) { String::new() } else { it }), Stated::default());
        for (key, at) in &self.keys {
            // Beside a board, a bare number may count its cells or anything else.
            if !key.ends_with("size") || !self.has_board || !is_digits(&raw(*at)) {
                stated.take(key, &raw(*at))?;
            }
        }
        let number = |field: &Field| usize::try_from(whole_number(&ascii(field.text(values).trim()))?).ok();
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
                stated.take("size", if stated.size.is_none() { &text } else { "" })?;
                let is_word = text.len() < 3 || text.chars().all(|c| c.is_alphabetic() || c == '_');
                is_word.then(Setup::default).ok_or(error)?
            }
            setup => setup?,
        };
        // Beside moves, `black` and `white` may be the players.
        let stones = self.stones.as_ref().map(|fields| fields.each_ref().map(|field| field.text(values).into_owned()));
        let are_cells = |text: &str| moves.is_none() && words(text).all(|word| cell::name(word).is_some());
        setup.stones = stones.filter(|lists| lists.iter().all(|it| it.starts_with('[') || are_cells(it))).map(Box::new);
        if setup.reading.is_none() && setup.stones.is_none() && moves.is_none() && setup.moves.is_none() {
            return Err(ReadError::NoBoard);
        }
        setup.stated = Stated { is_set_up: self.are_ours, ..stated }.or(setup.stated);
        Ok(Setup { moves: moves.or(setup.moves), played: self.played(values).or(setup.played), ..setup })
    }

    fn played(&self, values: &[&str]) -> Option<String> {
        match &self.played[..] {
            [(a, one), (b, two)] => Some(format!("{a}{}, {b}{}", one.text(values).trim(), two.text(values).trim())),
            fields => Some(ascii(fields.first()?.1.text(values).trim()).into_owned()),
        }
    }

    /// Whether the board has rows of its own, which can't be read at this size. `width` may then measure anything.
    fn shows_another_shape(&self, values: &[&str], size: Size) -> bool {
        let Some(text) = self.boards.first().map(|field| field.text(values)) else { return false };
        let reader = if self.reader.size == Some(size) { self.reader.clone() } else { self.reader.sized(Some(size)) };
        reader.read(&text).is_err() && reader.sized(None).read(&text).is_ok_and(|reading| !reading.is_flat)
    }

    fn board(&self, values: &[&str], depth: usize) -> Result<Setup, ReadError> {
        let mut setups = self.boards.iter().map(|field| self.field(&field.text(values), depth));
        match setups.next() {
            None => Ok(self.cells.as_ref().ok_or(ReadError::NoBoard)?.read(values, &self.reader)?.into()),
            Some(Err(error)) if is_no_board(&error) => setups.find(Result::is_ok).unwrap_or(Err(error)),
            Some(setup) => setup,
        }
    }

    fn field(&self, text: &str, depth: usize) -> Result<Setup, ReadError> {
        if text.len() < 9 && is_nothing(text) {
            return Err(ReadError::NoBoard);
        } else if !literal::is_object(text) {
            return Ok(self.reader.read(text)?.into());
        } else if depth == literal::MAX_DEPTH {
            return Err(ReadError::TooDeep);
        }
        let (keys, values): (Vec<_>, Vec<_>) = literal::entries(text)?.iter().map(|it| (it.0.into(), it.1)).unzip();
        Self::with(&keys, &FieldNames::new(), &self.reader).ok_or(ReadError::NoBoard)?.setup(&values, depth + 1)
    }
}

fn is_no_board(error: &ReadError) -> bool {
    use ReadError::{NoBoard, NotABoard, NotAMark, NotSquare, TakenForNumber};
    matches!(error, NoBoard | NotABoard(_) | NotAMark(_) | NotSquare(..=2) | TakenForNumber(_))
}
