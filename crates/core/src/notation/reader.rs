//! What is known from outside a text, and the records that are read from it.

use super::{Axes, Boards, CellError, Numbering, ReadError, Reading, Stated, Symbols, Warning, Wording, quote};
use crate::{Cell, Game, Mark, Position, Preset, Size};

/// Reads boards and games in any spelling, with what is known of them from outside the text.
///
/// What a record states of itself counts too, and a conflict with the reader is an error.
///
/// ```
/// use noughts_core::notation::Reader;
///
/// let reader = Reader::new().size(Some("4x3".parse()?));
/// assert_eq!(reader.position("xo__________")?.to_string(), "XO../..../....");
/// assert_eq!(reader.position(r#"{"board": "4x3", "k": 4}"#)?.rules().k(), 4);
/// # Ok::<(), noughts_core::notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    pub(super) given: Stated,
    pub(super) symbols: Option<Symbols>,
    pub(super) game_a_line: Option<bool>,
    pub(super) infers_first: bool,
}

/// A position that was read, with the moves that its record names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) position: Position,
    pub(super) game: Option<Box<Game>>,
    pub(super) played: Option<String>,
    pub(super) axes: Axes,
    pub(super) numbering: Option<Numbering>,
    pub(super) warnings: Vec<Warning>,
}

impl Record {
    /// The position, after all the moves of a game.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that lead to the position, if the record has any.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_deref()
    }

    /// The text of the field `move`, if there is one.
    pub fn move_text(&self) -> Option<&str> {
        self.played.as_deref()
    }

    /// The cell that the field `move` names, in the labels of the record's own drawing. Under gravity too, a number
    /// needs a numbering or such labels, since logs count columns from 0 as often as from 1.
    pub fn played(&self) -> Option<Result<Cell, CellError>> {
        let text = self.move_text()?;
        let find = |numbering| self.axes.find_move(text, &self.position, numbering);
        let is_open = self.axes.is_upright && self.numbering.is_none() && find(None) != find(Some(Numbering::Column));
        Some(if is_open { Err(CellError::NoNumbering(quote(text))) } else { find(self.numbering) })
    }

    /// Each move of the game, as the record of a log.
    pub fn moves(&self) -> impl Iterator<Item = Self> {
        self.game.iter().flat_map(|game| game.history()).map(|(&position, cell)| {
            let (game, axes, numbering, warnings) = Default::default();
            Self { position, played: Some(cell.to_string()), game, axes, numbering, warnings }
        })
    }

    /// What was assumed.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Reader {
    /// A reader of the standard game on any size, begun by X unless a record says otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size that every board has.
    pub const fn size(self, size: Option<Size>) -> Self {
        Self { given: Stated { size, ..self.given }, ..self }
    }

    /// Sets how many in a row win.
    pub const fn k(self, k: Option<usize>) -> Self {
        Self { given: Stated { k, ..self.given }, ..self }
    }

    /// Sets the rules.
    pub const fn rules(self, rules: Option<Preset>) -> Self {
        Self { given: Stated { rules, ..self.given }, ..self }
    }

    /// Sets who started.
    pub const fn first(self, first: Option<Mark>) -> Self {
        Self { given: Stated { first, ..self.given }, ..self }
    }

    /// Sets whose turn it is, which tells who started.
    pub fn to_move(self, side: Option<Mark>) -> Self {
        let turn = side.map(|side| (side, Wording::ToMove));
        Self { given: Stated { turn, is_set_up: false, ..self.given }, ..self }
    }

    /// Reads set-up positions with this side to move, whose counts need not fit a game.
    pub fn turn(self, side: Option<Mark>) -> Self {
        Self { given: Stated { is_set_up: side.is_some(), ..self.to_move(side).given }, ..self }
    }

    /// Sets how numbers name a cell.
    pub const fn numbering(self, numbering: Option<Numbering>) -> Self {
        Self { given: Stated { numbering, ..self.given }, ..self }
    }

    /// Sets the symbols that boards are written in.
    pub const fn symbols(self, symbols: Option<Symbols>) -> Self {
        Self { symbols, ..self }
    }

    /// Sets whether each line of moves is a game, or lines that stand together are one.
    pub const fn game_a_line(self, game_a_line: Option<bool>) -> Self {
        Self { game_a_line, ..self }
    }

    /// Lets O have started where only that makes a board legal, and nothing says who did.
    pub const fn infer_first(self) -> Self {
        Self { infers_first: true, ..self }
    }

    pub(super) fn boards(&self) -> Boards {
        Boards { size: self.given.size, symbols: self.symbols, ..Boards::default() }
    }
}

/// A record as its text has it, before any question of legality.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Boxed, since a record is moved many times on its way.
    pub reading: Option<Box<Reading>>,
    pub stated: Stated,
    /// In place of a board, the lists of X's and of O's stones.
    pub stones: Option<Box<[String; 2]>>,
    /// A list of moves. They are read last, since the size and the rules tell what its numbers mean.
    pub moves: Option<String>,
    /// The move that a log gives for the position.
    pub played: Option<String>,
}

impl Setup {
    pub fn game(stated: Stated, moves: String) -> Self {
        Self { stated, moves: Some(moves), ..Self::default() }
    }
}

impl From<Reading> for Setup {
    fn from(reading: Reading) -> Self {
        Self { stated: reading.stated, reading: Some(Box::new(reading)), stones: None, moves: None, played: None }
    }
}

/// The value of a field that was to be kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kept {
    /// The record has no such field.
    Missing,
    /// A field of a table.
    Text(String),
    /// A value of an object as it was written, with its quotes and escapes.
    Literal(String),
}

/// A record of a file, or why it can't be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<T = Record> {
    /// The line that it starts on.
    pub line: u64,
    /// The record.
    pub record: Result<T, ReadError>,
    /// The fields that [`keep`](super::FieldNames::keep) names, in that order. A record with no fields has none.
    pub kept: Vec<Kept>,
}

pub type Found = Entry<Setup>;

impl Found {
    pub(super) fn new(line: u64, setup: Result<impl Into<Setup>, ReadError>) -> Self {
        Self { line, record: setup.map(Into::into), kept: Vec::new() }
    }

    pub(super) fn fault(line: u64, error: impl Into<ReadError>) -> Self {
        Self { line, record: Err(error.into()), kept: Vec::new() }
    }

    pub(super) fn reading(&self) -> Option<&Reading> {
        self.record.as_ref().ok()?.reading.as_deref()
    }
}
