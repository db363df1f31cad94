//! The reader's errors and warnings, each with the flag that settles it.

use noughts_core::notation::{CellError, GameError, ReadError, Warning};
use noughts_core::{Mark, PositionError, Size};

use super::Wanted;
use crate::args::NOTATION_HINT;

/// The message for an error in a file, of which the fields `kept` were asked for.
pub fn explain(error: &ReadError, kept: &[String], wanted: &Wanted) -> String {
    let fix = match (error, wanted) {
        (ReadError::UnknownFields(name, _), Wanted::Moves(_)) if kept.contains(name) => "; correct --by or --keep",
        (ReadError::UnknownFields(name, _), _) if kept.contains(name) => "; correct --keep",
        (ReadError::UnknownFields(name, _), Wanted::Moves(own)) if name == own.as_deref().unwrap_or("move") => {
            "; name the move's with --move-field NAME"
        }
        (ReadError::UnknownFields(..), Wanted::Games) => "; name the one that lists the moves with --moves-field NAME",
        (ReadError::UnknownFields(..), _) => {
            "; name the board's with --board-field NAME, or a game's with --moves-field NAME"
        }
        (ReadError::NoHeader, _) => ", or give the board's column with --board-field N",
        (ReadError::Several, _) => ", or in a file put blank lines between them or add --size WxH",
        _ => return with_size_flag(error),
    };
    format!("{error}{fix}")
}

/// The message for an error, in a command that has `--size` and the other flags of spelling.
pub fn with_size_flag(error: &ReadError) -> String {
    match error {
        ReadError::NotSquare(_) | ReadError::EmptyRows => format!("{error}, or add --size WxH"),
        ReadError::OneOrMany(whole, each) => format!("{error}; add --size {whole} or --size {each}"),
        ReadError::Ambiguous(one, other) if one.size() != other.size() => {
            format!("{error}, or add --size {} or --size {}", one.size(), other.size())
        }
        ReadError::NotAMark(_) | ReadError::MixedMarks(..) => format!("{error}, or add --symbols X,O,EMPTY"),
        ReadError::OtherDigits => format!("{error}; name them with --symbols X,O,EMPTY"),
        ReadError::Game(fault) => format!("{error}{}", of_game(fault)),
        _ => without_size_flag(error),
    }
}

pub fn without_size_flag(error: &ReadError) -> String {
    match error {
        ReadError::Position(PositionError::MovedTwice { .. }) => {
            format!("{error}, or add --turn x|o to set the board up")
        }
        ReadError::Position(illegal) => {
            illegal.legal_if_first().map_or(error.to_string(), |mark| format!("{error}: {}", if_started(mark)))
        }
        ReadError::WrongTurn(first) => format!(
            "{error}, add --turn x|o to set the board up, or add --first {} if the text names the last mover",
            first.other().as_str().to_lowercase()
        ),
        ReadError::Stacked => format!("{error}; add --rules connect4, or -k 5 for five in a row on any cell"),
        ReadError::OneOrMany(..) => format!("{error}; give one board, with / between its rows"),
        _ => error.to_string(),
    }
}

fn of_game(error: &GameError) -> String {
    match error {
        GameError::Cell(_, CellError::NoNumbering(_)) => format!("; {NOTATION_HINT}"),
        GameError::Cell(_, CellError::OffBoard { text, .. }) if text == "\"0\"" => {
            "; --notation column counts from 0".into()
        }
        GameError::Cell(_, CellError::OffBoard { size: Size::CLASSIC, .. }) => ", or give the board's --size".into(),
        GameError::Cell(_, CellError::OffBoard { .. }) => ", or check the board's --size".into(),
        GameError::OutOfTurn(..) => "; noughts audit moves grades the moves of one side alone".into(),
        GameError::GoesOn(..) | GameError::OtherResult(..) => ", which --rules and -k name".into(),
        GameError::OneOrSeveral => ", or add --lines games or --lines one-game".into(),
        _ => String::new(),
    }
}

pub fn caution(warning: &Warning) -> String {
    match warning {
        Warning::Size => format!("{warning}; --size gives another"),
        _ => warning.to_string(),
    }
}

fn if_started(mark: Mark) -> String {
    format!("if {mark} started, add --first {}", mark.as_str().to_lowercase())
}
