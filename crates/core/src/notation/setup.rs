//! A record as its text has it, before any question of legality.

use super::board::Reading;
use super::error::ReadError;
use super::stated::Stated;

/// The web page reads only boards, which keeps its download small.
pub const READS_GAMES: bool = cfg!(feature = "game-files");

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
pub struct Found {
    pub line: u64,
    pub setup: Result<Setup, ReadError>,
    pub kept: Vec<Kept>,
}

impl Found {
    pub fn new(line: u64, setup: Result<impl Into<Setup>, ReadError>) -> Self {
        Self { line, setup: setup.map(Into::into), kept: Vec::new() }
    }

    pub fn fault(line: u64, error: impl Into<ReadError>) -> Self {
        Self { line, setup: Err(error.into()), kept: Vec::new() }
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.setup.as_ref().ok()?.reading.as_deref()
    }
}
