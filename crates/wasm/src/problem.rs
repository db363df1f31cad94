//! The core's errors as data, so that the page can word them in any language.

use std::fmt::{self, Display};

use noughts_core::notation::{ReadError, quote};
use noughts_core::{MoveError, PositionError, RulesError, Size};
use serde::Serialize;
use tsify::Tsify;

/// Why a board or a game is refused.
#[derive(Debug, Serialize, Tsify)]
pub struct Problem {
    kind: &'static str,
    /// What a sentence of this kind mentions, in the order that the page expects.
    details: Vec<String>,
    /// The number of the move at fault, from 1.
    #[serde(rename = "move")]
    number: Option<usize>,
    english: String,
}

/// What the reader assumed about a text that it could read.
#[derive(Debug, Serialize, Tsify)]
pub struct Warning {
    kind: &'static str,
    details: Vec<String>,
    english: String,
}

impl Problem {
    fn new(english: &dyn Display, kind: &'static str, details: &[&dyn Display]) -> Self {
        let details = details.iter().map(ToString::to_string).collect();
        Self { kind, details, number: None, english: english.to_string() }
    }

    pub fn no_such_cell(text: &str, size: Size) -> Self {
        let (text, last) = (quote(text), size.last_cell());
        Self::new(&format!("{text} is not a cell of this board; use a1 to {last}"), "no_such_cell", &[&text, &last])
    }

    pub fn at_move(self, number: usize) -> Self {
        Self { number: Some(number), ..self }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.english)
    }
}

impl std::error::Error for Problem {}

impl From<RulesError> for Problem {
    fn from(error: RulesError) -> Self {
        match &error {
            RulesError::Side(side) => Self::new(&error, "side", &[side]),
            RulesError::Cells(cells) => Self::new(&error, "cells", &[cells]),
            RulesError::K { k, size } => Self::new(&error, "k", &[k, size, &size.longer_side()]),
            _ => Self::new(&error, "unreadable", &[]),
        }
    }
}

impl From<PositionError> for Problem {
    fn from(error: PositionError) -> Self {
        match &error {
            PositionError::Rules(error) => error.clone().into(),
            PositionError::MovedTwice { mark, marks, others } => {
                Self::new(&error, "moved_twice", &[mark, marks, &mark.other(), others])
            }
            PositionError::OtherStarted(mark) => Self::new(&error, "other_started", &[mark]),
            PositionError::TwoWinners => Self::new(&error, "two_winners", &[]),
            PositionError::MovedAfterWin { winner, .. } => {
                Self::new(&error, "moved_after_win", &[winner, &winner.other()])
            }
            PositionError::SeparateLines(winner) => Self::new(&error, "separate_lines", &[winner]),
            _ => Self::new(&error, "illegal", &[]),
        }
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        match &error {
            MoveError::GameOver(cell) => Self::new(&error, "game_over", &[cell]),
            MoveError::Taken(cell, mark) => Self::new(&error, "taken", &[cell, mark]),
            _ => Self::new(&error, "illegal", &[]),
        }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        match &error {
            ReadError::Rules(error) => error.clone().into(),
            ReadError::Position(error) => error.clone().into(),
            ReadError::NotAMark(text) => Self::new(&error, "not_a_mark", &[text]),
            ReadError::MixedMarks(one, other) => Self::new(&error, "mixed_marks", &[one, other]),
            ReadError::Ragged { row, cells, expected, .. } => Self::new(&error, "ragged", &[row, cells, expected]),
            ReadError::NotSquare(cells) => Self::new(&error, "not_square", &[cells]),
            ReadError::WrongSize { expected, .. } => Self::new(&error, "wrong_size", &[expected]),
            ReadError::Ambiguous(one, other) => Self::new(&error, "ambiguous", &[one, other]),
            ReadError::OneOrMany { .. } | ReadError::Several => Self::new(&error, "several", &[]),
            ReadError::NoBoard => Self::new(&error, "no_board", &[]),
            ReadError::Field { name, value, .. } => Self::new(&error, "field", &[name, value]),
            ReadError::OtherK { stated, given } => Self::new(&error, "other_k", &[stated, given]),
            ReadError::OtherFirst(stated) => Self::new(&error, "other_first", &[stated]),
            ReadError::WrongTurn(stated) => Self::new(&error, "wrong_turn", &[stated]),
            ReadError::Unclosed => Self::new(&error, "unclosed", &[]),
            ReadError::TooDeep | ReadError::TooLong => Self::new(&error, "too_large", &[]),
            _ => Self::new(&error, "unreadable", &[]),
        }
    }
}
