//! Boards from arguments and files.

mod board;
pub mod contest;
mod fields;
mod game;
pub mod lines;
mod records;
mod table;
pub mod text;

use anyhow::{Result, anyhow};
use noughts_core::notation::{ReadError, Reader};
use noughts_core::{Position, Size};

pub use board::BoardArgs;
pub use game::GameArgs;
pub use records::{Entry, QUICK_EMPTY_CELLS, Records};

use crate::args::RulesArgs;

/// The reader of boards that the flags describe.
pub fn reader(rules: RulesArgs, size: Option<Size>) -> Reader {
    Reader::new().size(size).k(rules.k).first(rules.first)
}

/// Reads a board given as an argument, in any spelling.
pub fn position(text: &str, rules: RulesArgs) -> Result<Position> {
    reader(rules, None).position(text).map_err(|error| anyhow!(with_hint(&error)))
}

/// The message for an error, with the flag that would fix it, in a command that has `--size`.
pub fn explain(error: &ReadError) -> String {
    match error {
        ReadError::NotSquare(_) => format!("{error}, or add --size WxH"),
        ReadError::OneOrMany { whole, each, .. } => format!("{error}; add --size {whole} or --size {each}"),
        ReadError::Several => format!("{error}, or in a file put blank lines between them or add --size WxH"),
        ReadError::NotAMark(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            "the board has a character that is not UTF-8; save the file as UTF-8".to_owned()
        }
        _ => with_hint(error),
    }
}

fn with_hint(error: &ReadError) -> String {
    if let ReadError::Position(illegal) = error
        && let Some(mark) = illegal.legal_if_first()
    {
        return format!("{error}: if {mark} started, add --first {}", mark.as_str().to_lowercase());
    }
    match error {
        ReadError::OneOrMany { .. } => format!("{error}; give one board, with / between its rows"),
        _ => error.to_string(),
    }
}
