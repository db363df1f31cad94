//! What is known from outside a text, and the legal position that a record leads to.

use super::board::{Axes, Boards};
use super::cell::{CellError, Numbering};
use super::error::Warning;
use super::stated::{Stated, Wording};
use super::symbols::Symbols;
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

    /// The cell that the field `move` names, in the labels of the record's own drawing.
    pub fn played(&self) -> Option<Result<Cell, CellError>> {
        Some(self.axes.find_move(self.move_text()?, &self.position, self.numbering))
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
        Boards::new(self.given.size, self.symbols)
    }
}
