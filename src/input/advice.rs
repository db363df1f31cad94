//! The reader's errors and warnings, each with the flag that settles it.

use noughts_core::Mark;
use noughts_core::notation::{CellError, GameError, ReadError, Warning};

use crate::args::NOTATION_HINT;

/// The message for an error in a file, of which the fields `kept` were asked for.
pub fn explain(error: &ReadError, kept: &[String]) -> String {
    match error {
        ReadError::UnknownFields { wanted, .. } if kept.contains(wanted) => format!("{error}; correct --keep"),
        ReadError::UnknownFields { is_move: true, .. } => format!("{error}; name the move's with --move-field NAME"),
        ReadError::UnknownFields { .. } => format!("{error}; name the board's with --board-field NAME"),
        ReadError::Several => format!("{error}, or in a file put blank lines between them or add --size WxH"),
        ReadError::NotAMark(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            "the board has a character that is not UTF-8; save the file as UTF-8".to_owned()
        }
        _ => with_size_flag(error),
    }
}

/// The message for an error, in a command that has `--size`.
pub fn with_size_flag(error: &ReadError) -> String {
    match error {
        ReadError::NotSquare(_) => format!("{error}, or add --size WxH"),
        ReadError::OneOrMany { whole, each, .. } => format!("{error}; add --size {whole} or --size {each}"),
        ReadError::Ambiguous(one, other) if one.size() != other.size() => {
            format!("{error}, or add --size {} or --size {}", one.size(), other.size())
        }
        _ => without_size_flag(error),
    }
}

pub fn without_size_flag(error: &ReadError) -> String {
    match error {
        ReadError::Position(illegal) => {
            illegal.legal_if_first().map_or(error.to_string(), |mark| format!("{error}: {}", if_started(mark)))
        }
        ReadError::OneOrMany { .. } => format!("{error}; give one board, with / between its rows"),
        _ => error.to_string(),
    }
}

/// `has_size` says whether `--size` was given.
pub fn of_game(error: &GameError, has_size: bool) -> String {
    match error {
        GameError::Cell(_, CellError::NoNumbering(_)) => format!("{error}; {NOTATION_HINT}"),
        GameError::Cell(place, CellError::OffBoard { .. }) if !has_size && place.line.is_none() => {
            format!("{error}, or give the board's --size")
        }
        GameError::OutOfTurn(..) => format!("{error}; noughts audit moves grades the moves of one side alone"),
        GameError::Board(place, error) => format!("{place}: {}", with_size_flag(error)),
        _ => error.to_string(),
    }
}

pub fn caution(warning: &Warning) -> String {
    match *warning {
        Warning::Turn { stated, fits_other_starter: true, .. } => format!("{warning}; {}", if_started(stated)),
        _ => warning.to_string(),
    }
}

fn if_started(mark: Mark) -> String {
    format!("if {mark} started, add --first {}", mark.as_str().to_lowercase())
}
