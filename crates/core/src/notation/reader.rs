//! A record and what is known from outside it, to a legal position.

use std::str::FromStr;

use super::ReadError;
use super::setup::Setup;
use crate::{Board, Mark, Position, Size};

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
    pub(super) size: Option<Size>,
    k: Option<usize>,
    first: Option<Mark>,
    to_move: Option<Mark>,
    infers_first: bool,
}

/// A position that was read, with the move that its record names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    position: Position,
    played: Option<String>,
}

impl Record {
    /// The position.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The text of the field `move`, if there is one, for [`read_cell`](super::read_cell).
    pub fn move_text(&self) -> Option<&str> {
        self.played.as_deref()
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
        Self { size, ..self }
    }

    /// Sets how many in a row win.
    #[must_use]
    pub const fn k(self, k: Option<usize>) -> Self {
        Self { k, ..self }
    }

    /// Sets who started.
    #[must_use]
    pub const fn first(self, first: Option<Mark>) -> Self {
        Self { first, ..self }
    }

    /// Sets whose turn it is, which tells who started.
    #[must_use]
    pub const fn to_move(self, to_move: Option<Mark>) -> Self {
        Self { to_move, ..self }
    }

    /// Lets O have started where only that makes a board legal, and nothing says who did.
    #[must_use]
    pub const fn infer_first(self) -> Self {
        Self { infers_first: true, ..self }
    }

    /// Reads the marks of one board, legal or not.
    pub fn board(&self, text: &str) -> Result<Board, ReadError> {
        Ok(Setup::read(text, self.size, 0)?.board)
    }

    /// Reads one board, and checks that a game can reach it.
    pub fn position(&self, text: &str) -> Result<Position, ReadError> {
        Ok(self.settle(Setup::read(text, self.size, 0)?)?.position)
    }

    pub(super) fn settle(&self, setup: Setup) -> Result<Record, ReadError> {
        let Setup { board, k, first, to_move, played } = setup;
        if let Some((stated, given)) = k.zip(self.k).filter(|(stated, given)| stated != given) {
            return Err(ReadError::OtherK { stated, given });
        }
        let starter_is_to_move = (board.count(Mark::X) + board.count(Mark::O)).is_multiple_of(2);
        let starter = |mover: Mark| if starter_is_to_move { mover } else { mover.other() };
        let (stated, given) = (first.or(to_move.map(starter)), self.first.or(self.to_move.map(starter)));
        if let Some(stated) = stated.filter(|&stated| given == Some(stated.other())) {
            return Err(ReadError::OtherFirst(stated));
        }
        let begun_by = |first| Position::new(board, k.or(self.k), first);
        let first = stated.or(given).unwrap_or(Mark::X);
        let position = match begun_by(first) {
            Err(error) if error.legal_if_first().is_none() => Err(error),
            Err(_) if stated.or(self.to_move).is_some() => return Err(ReadError::WrongTurn(first)),
            Err(_) if self.infers_first && given.is_none() => begun_by(first.other()),
            position => position,
        };
        Ok(Record { position: position?, played })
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
