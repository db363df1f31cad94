//! The names of the fields that are looked for.

use crate::notation::error::ReadError;
use crate::notation::text::brackets;

/// Names for a file's fields, where they are not the usual ones.
///
/// Case, spaces and punctuation don't count. A dot leads into an object, as in `input.board`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldNames {
    pub(in crate::notation) board: Option<String>,
    pub(in crate::notation) played: Option<String>,
    pub(in crate::notation) needs_move: bool,
    pub(in crate::notation) kept: Vec<String>,
}

impl FieldNames {
    /// The usual names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the field of the board, the stem of numbered fields for its cells, or those fields with commas between.
    #[must_use]
    pub fn board(self, name: Option<String>) -> Self {
        Self { board: name, ..self }
    }

    /// Demands a move of each record that has fields, and may name its field, or its two with a comma between.
    #[must_use]
    pub fn played(self, name: Option<String>) -> Self {
        Self { played: name, needs_move: true, ..self }
    }

    /// Names the fields to hand back with each record.
    #[must_use]
    pub fn keep(self, names: Vec<String>) -> Self {
        Self { kept: names, ..self }
    }

    pub(in crate::notation) fn of_board(&self) -> &str {
        self.board.as_deref().unwrap_or("board")
    }

    pub(in crate::notation) fn of_move(&self) -> &str {
        self.played.as_deref().unwrap_or("move")
    }

    /// The error for fields named `seen`, which lack the one `wanted`.
    pub(in crate::notation) fn lacking(&self, wanted: &str, seen: &[&str]) -> ReadError {
        let seen = seen.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect();
        ReadError::UnknownFields {
            wanted: wanted.to_owned(),
            is_move: self.needs_move && wanted == self.of_move(),
            seen,
        }
    }
}

/// The value of a field that was to be kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kept {
    /// The record has no such field.
    Missing,
    /// A string, or a field of a table.
    Text(String),
    /// Any other value of an object, as it was written.
    Literal(String),
}

impl Kept {
    /// A value of an object, with its quotes if it has any.
    pub(in crate::notation) fn of_json(raw: &str) -> Self {
        match brackets::string(raw) {
            text if text.len() < raw.len() => Self::Text(text.into_owned()),
            _ => Self::Literal(raw.to_owned()),
        }
    }
}

/// The usual names of the board, in the order in which they are tried. A new name goes last, so that no file
/// changes its board.
pub const BOARD: [&str; 12] = [
    "board",
    "boardstate",
    "position",
    "state",
    "grid",
    "currentboard",
    "boardbefore",
    "gameboard",
    "cells",
    "squares",
    "gamestate",
    "observation",
];
pub const K: [&str; 2] = ["k", "winlength"];
pub const WIDTH: [&str; 3] = ["width", "columns", "cols"];
pub const HEIGHT: [&str; 2] = ["height", "rows"];
pub const PLAYER: [&str; 4] = ["turn", "player", "currentplayer", "nextplayer"];
pub const ROW: [&str; 2] = ["row", "moverow"];
pub const COLUMN: [&str; 4] = ["col", "column", "movecol", "movecolumn"];

/// A name without its case, spaces and punctuation.
pub fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// Whether a name is one of those wanted.
pub fn is_named(name: &str, wanted: &[&str]) -> bool {
    wanted.iter().any(|wanted| letters(name).eq(letters(wanted)))
}
