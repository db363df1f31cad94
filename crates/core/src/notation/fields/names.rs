//! The names of the fields that are looked for.

use crate::notation::error::ReadError;

/// The usual names of the board, in the order in which they are tried. A new name goes last, so that no file
/// changes its board.
pub const BOARD: &str =
    "board boardstate position state grid currentboard boardbefore gameboard cells squares gamestate observation";

/// Names for a file's fields, where they are not the usual ones.
///
/// Case, spaces and punctuation don't count. A dot leads into an object, as in `input.board`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldNames {
    pub(in crate::notation) board: Option<String>,
    pub(in crate::notation) played: Option<String>,
    pub(in crate::notation) moves: Option<String>,
    pub(in crate::notation) needs_move: bool,
    pub(in crate::notation) kept: Vec<String>,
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

    pub(in crate::notation) fn of_board(&self) -> &str {
        self.board.as_deref().or(self.moves.as_deref()).unwrap_or("board")
    }

    pub(in crate::notation) fn of_move(&self) -> &str {
        self.played.as_deref().unwrap_or("move")
    }

    /// The error for fields named `seen`, which lack the one `wanted`.
    pub(in crate::notation) fn unknown(wanted: &str, seen: &[impl AsRef<str>]) -> ReadError {
        let seen = seen.iter().map(|name| name.as_ref().trim().to_owned()).filter(|name| !name.is_empty());
        ReadError::UnknownFields(wanted.to_owned(), seen.collect())
    }
}
