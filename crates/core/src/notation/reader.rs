//! The text of one board, and what is known from outside it, to a legal position.

use std::str::FromStr;

use super::board;
use super::error::{MAX_RECORD_BYTES, ReadError, quote};
use super::record::{Columns, FieldNames, Given, Setup};
use super::segment::{Event, Expect, Segmenter};
use super::text::prose;
use super::warning::Warning;
use crate::{Board, Mark, Position, Preset, Size};

/// Reads boards in any spelling, with what is known of them from outside the text.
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
    pub(super) given: Given,
}

/// A position that was read, with the move that its record names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    position: Position,
    played: Option<String>,
    warnings: Vec<Warning>,
}

impl Record {
    /// The position.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The text of the field `move`, if there is one, for [`find_move`](super::find_move).
    pub fn move_text(&self) -> Option<&str> {
        self.played.as_deref()
    }

    /// Where the text says something other than the position.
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
    #[must_use]
    pub const fn size(self, size: Option<Size>) -> Self {
        Self { given: Given { size, ..self.given } }
    }

    /// Sets how many in a row win.
    #[must_use]
    pub const fn k(self, k: Option<usize>) -> Self {
        Self { given: Given { k, ..self.given } }
    }

    /// Sets the rules.
    #[must_use]
    pub const fn rules(self, rules: Option<Preset>) -> Self {
        Self { given: Given { rules, ..self.given } }
    }

    /// Reads set-up positions with this side to move, whose counts need not fit a game.
    #[must_use]
    pub const fn turn(self, turn: Option<Mark>) -> Self {
        Self { given: Given { turn, ..self.given } }
    }

    /// Sets who started.
    #[must_use]
    pub const fn first(self, first: Option<Mark>) -> Self {
        Self { given: Given { first, ..self.given } }
    }

    /// Sets whose turn it is, which tells who started.
    #[must_use]
    pub const fn to_move(self, to_move: Option<Mark>) -> Self {
        Self { given: Given { to_move, ..self.given } }
    }

    /// Lets O have started where only that makes a board legal, and nothing says who did.
    #[must_use]
    pub const fn infer_first(self) -> Self {
        Self { given: Given { infers_first: true, ..self.given } }
    }

    /// Reads the marks of one board, legal or not.
    pub fn board(&self, text: &str) -> Result<Board, ReadError> {
        Ok(self.setup(text)?.board)
    }

    /// Reads one board, and checks that a game can reach it.
    pub fn position(&self, text: &str) -> Result<Position, ReadError> {
        self.given.position(&self.setup(text)?)
    }

    /// Reads a position as [`position`](Self::position) does, with its move and what was assumed.
    pub fn read(&self, text: &str) -> Result<Record, ReadError> {
        self.settle(self.setup(text)?)
    }

    pub(super) fn settle(&self, setup: Setup) -> Result<Record, ReadError> {
        let position = self.given.position(&setup)?;
        let Setup { player, played, mut warnings, .. } = setup;
        warnings.extend(player.and_then(|stated| Warning::of_turn(stated, &position)));
        Ok(Record { position, played, warnings })
    }

    fn setup(&self, text: &str) -> Result<Setup, ReadError> {
        if let Some(board) = board::canonical(text, self.given.size) {
            return Ok(board::Reading::of(board).into());
        } else if text.len() > MAX_RECORD_BYTES {
            return Err(ReadError::TooLong);
        }
        let mut segmenter = Segmenter::new(self.given, FieldNames::new(), Expect::One);
        (1..).zip(text.lines()).for_each(|(number, line)| segmenter.push(number, line));
        segmenter.finish();
        let (mut setups, mut player) = (Vec::new(), None);
        for event in segmenter.events().drain(..) {
            match event {
                Event::Record(found) => setups.push(found.setup),
                Event::Turn(_, stated) => player = Some(stated),
            }
        }
        let setup = match setups.len() {
            0 if prose::has_word(text) => Err(ReadError::NotABoard(quote(text.trim()))),
            // A board of nothing but blanks passes for empty lines.
            0 => board::read(text, self.given.size).map(Setup::from),
            _ => setups.swap_remove(setups.iter().position(Result::is_err).unwrap_or(0)),
        };
        match setup {
            Ok(_) if !setups.is_empty() => Err(ReadError::Several),
            Ok(setup) => Ok(Setup { player: setup.player.or(player), ..setup }),
            Err(ReadError::UnknownFields { .. }) => Err(ReadError::NoBoard),
            Err(error) => Err(error),
        }
    }
}

impl Columns {
    /// Reads a record from its values, which are in the order of the names.
    pub fn record<S: AsRef<str>>(&mut self, values: &[S], reader: &Reader) -> Result<Record, ReadError> {
        reader.settle(self.setup(&values.iter().map(AsRef::as_ref).collect::<Vec<_>>(), reader.given.size)?)
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().board(text)
    }
}

impl FromStr for Position {
    type Err = ReadError;

    /// Reads a board of the standard game on its size, begun by X, unless the text says otherwise.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().position(text)
    }
}
