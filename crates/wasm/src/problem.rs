//! The core's errors as data, so that the page can word them in any language.

use std::fmt::{self, Display};

use noughts_core::notation::{CellError, GameError, ReadError, quote};
use noughts_core::{MoveError, PositionError, RulesError, Size};
use serde::Serialize;
use tsify::Tsify;

use ProblemKind as Kind;

/// Why a board or a game is refused.
#[derive(Debug, Serialize, Tsify)]
pub struct Problem {
    pub kind: ProblemKind,
    /// What a sentence of this kind mentions, in the order that the page expects.
    details: Vec<String>,
    /// The number of the move at fault, from 1.
    #[serde(rename = "move")]
    number: Option<usize>,
    english: String,
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    NoSuchCell,
    Side,
    Cells,
    K,
    NotASize,
    MovedTwice,
    OtherStarted,
    TwoWinners,
    MovedAfterWin,
    SeparateLines,
    Illegal,
    GameOver,
    Taken,
    NotAMark,
    MixedMarks,
    Ragged,
    NotSquare,
    WrongSize,
    Ambiguous,
    OneOrMany,
    Several,
    Field,
    OtherK,
    OtherFirst,
    WrongTurn,
    Unclosed,
    UnclosedQuote,
    TakenForNumber,
    NoBoard,
    ExtraFields,
    Planes,
    NoHeader,
    Repeated,
    MissingCells,
    EmptyRows,
    NotABoard,
    OtherDigits,
    Stacked,
    FixedK,
    NoRoom,
    Floating,
    NoOrder,
    Buried,
    Overline,
    OffBoard,
    FallsPast,
    FullColumn,
    NotACell,
    Numbered,
    NoMoves,
    OutOfTurn,
    GoesOn,
    OtherResult,
    OneOrSeveral,
    Damaged,
    ManyGames,
    OtherRules,
    UnknownRules,
    TooLarge,
    Unreadable,
}

impl Problem {
    pub fn new(english: &dyn Display, kind: ProblemKind, details: &[&dyn Display]) -> Self {
        let details = details.iter().map(ToString::to_string).collect();
        Self { kind, details, number: None, english: english.to_string() }
    }

    pub fn no_such_cell(text: &str, size: Size) -> Self {
        let (text, last) = (quote(text), size.last_cell());
        Self::new(&format!("{text} is not a cell of this board; use a1 to {last}"), Kind::NoSuchCell, &[&text, &last])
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
            RulesError::Side(side) => Self::new(&error, Kind::Side, &[side]),
            RulesError::Cells(cells) => Self::new(&error, Kind::Cells, &[cells]),
            RulesError::K { k, size } => Self::new(&error, Kind::K, &[k, size, &size.longer_side()]),
            RulesError::Unknown(name) => Self::new(&error, Kind::UnknownRules, &[name]),
            RulesError::FixedK { needed, k, .. } => Self::new(&error, Kind::FixedK, &[needed, k]),
            RulesError::NoRoom { needed, size, .. } => Self::new(&error, Kind::NoRoom, &[needed, size]),
            _ => Self::new(&error, Kind::NotASize, &[]),
        }
    }
}

impl From<PositionError> for Problem {
    fn from(error: PositionError) -> Self {
        match &error {
            PositionError::Rules(error) => error.clone().into(),
            PositionError::MovedTwice { mark, marks, others } => {
                Self::new(&error, Kind::MovedTwice, &[mark, marks, &mark.other(), others])
            }
            PositionError::OtherStarted(mark) => Self::new(&error, Kind::OtherStarted, &[mark]),
            PositionError::TwoWinners => Self::new(&error, Kind::TwoWinners, &[]),
            PositionError::MovedAfterWin { winner, .. } => {
                Self::new(&error, Kind::MovedAfterWin, &[winner, &winner.other()])
            }
            PositionError::SeparateLines(winner) => Self::new(&error, Kind::SeparateLines, &[winner]),
            PositionError::Floating(cell) => Self::new(&error, Kind::Floating, &[cell]),
            PositionError::NoOrder { cell, .. } => Self::new(&error, Kind::NoOrder, &[cell]),
            PositionError::Buried { winner, cell } => Self::new(&error, Kind::Buried, &[winner, cell]),
            PositionError::Overline(cell) => Self::new(&error, Kind::Overline, &[cell]),
            _ => Self::new(&error, Kind::Illegal, &[]),
        }
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        match &error {
            MoveError::GameOver(cell) => Self::new(&error, Kind::GameOver, &[cell]),
            MoveError::Taken(cell, mark) => Self::new(&error, Kind::Taken, &[cell, mark]),
            MoveError::OffBoard(cell, size) => Self::new(&error, Kind::OffBoard, &[cell, size]),
            MoveError::Floating(cell, landing) => Self::new(&error, Kind::FallsPast, &[cell, landing]),
            MoveError::FullColumn(top) => Self::new(&error, Kind::FullColumn, &[&(top.column() + 1)]),
            _ => Self::new(&error, Kind::Illegal, &[]),
        }
    }
}

impl From<CellError> for Problem {
    fn from(error: CellError) -> Self {
        match &error {
            CellError::NotACell(text) | CellError::WrongForm(text, _) | CellError::Several(text) => {
                Self::new(&error, Kind::NotACell, &[text])
            }
            CellError::NoNumbering(text) | CellError::NoGravity(text) => Self::new(&error, Kind::Numbered, &[text]),
            CellError::OffBoard { text, size, .. } => Self::new(&error, Kind::OffBoard, &[text, size]),
            _ => Self::new(&error, Kind::Unreadable, &[]),
        }
    }
}

impl From<GameError> for Problem {
    fn from(error: GameError) -> Self {
        match &error {
            GameError::NoMoves => Self::new(&error, Kind::NoMoves, &[]),
            GameError::Cell(number, error) => Self::from(error.clone()).at_move(*number),
            GameError::Move(number, error) => Self::from(*error).at_move(*number),
            GameError::OutOfTurn(number, side) => Self::new(&error, Kind::OutOfTurn, &[number, side]),
            GameError::GoesOn(number, cell, last, _) => Self::new(&error, Kind::GoesOn, &[number, cell, last]),
            GameError::OtherResult(..) => Self::new(&error, Kind::OtherResult, &[]),
            GameError::NoStep => Self::new(&error, Kind::Several, &[]),
            GameError::OneOrSeveral => Self::new(&error, Kind::OneOrSeveral, &[]),
            GameError::Damaged(found, _) => Self::new(&error, Kind::Damaged, &[found]),
            _ => Self::new(&error, Kind::Unreadable, &[]),
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm, reason = "each of the reader's errors needs words in every language")]
impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        match &error {
            ReadError::Rules(error) => error.clone().into(),
            ReadError::Position(error) => error.clone().into(),
            ReadError::NotAMark(text) => Self::new(&error, Kind::NotAMark, &[text]),
            ReadError::MixedMarks(one, other) => Self::new(&error, Kind::MixedMarks, &[one, other]),
            ReadError::Ragged(row, cells, expected) => Self::new(&error, Kind::Ragged, &[row, cells, expected]),
            ReadError::NotSquare(cells) => Self::new(&error, Kind::NotSquare, &[cells]),
            ReadError::WrongSize(_, expected) => Self::new(&error, Kind::WrongSize, &[expected]),
            ReadError::Ambiguous(one, other) => Self::new(&error, Kind::Ambiguous, &[one, other]),
            ReadError::OneOrMany(whole, each) => Self::new(&error, Kind::OneOrMany, &[whole, each]),
            ReadError::Several => Self::new(&error, Kind::Several, &[]),
            ReadError::Field(name, value, _) => Self::new(&error, Kind::Field, &[name, value]),
            ReadError::OtherK(stated, given) => Self::new(&error, Kind::OtherK, &[stated, given]),
            ReadError::OtherFirst(stated) => Self::new(&error, Kind::OtherFirst, &[stated]),
            ReadError::WrongTurn(stated) => Self::new(&error, Kind::WrongTurn, &[stated]),
            ReadError::Unclosed => Self::new(&error, Kind::Unclosed, &[]),
            ReadError::UnclosedQuote => Self::new(&error, Kind::UnclosedQuote, &[]),
            ReadError::TakenForNumber(text) => Self::new(&error, Kind::TakenForNumber, &[text]),
            ReadError::UnknownFields(..) | ReadError::NoBoard => Self::new(&error, Kind::NoBoard, &[]),
            ReadError::ExtraFields(fields, names, separator) => {
                Self::new(&error, Kind::ExtraFields, &[fields, names, separator])
            }
            ReadError::Planes => Self::new(&error, Kind::Planes, &[]),
            ReadError::NoHeader => Self::new(&error, Kind::NoHeader, &[]),
            ReadError::Repeated(name) => Self::new(&error, Kind::Repeated, &[name]),
            ReadError::MissingCells => Self::new(&error, Kind::MissingCells, &[]),
            ReadError::EmptyRows => Self::new(&error, Kind::EmptyRows, &[]),
            ReadError::NotABoard(text) => Self::new(&error, Kind::NotABoard, &[text]),
            ReadError::TooDeep | ReadError::TooLong => Self::new(&error, Kind::TooLarge, &[]),
            ReadError::OtherDigits => Self::new(&error, Kind::OtherDigits, &[]),
            ReadError::Stacked => Self::new(&error, Kind::Stacked, &[]),
            ReadError::Game(error) => error.clone().into(),
            ReadError::OtherRules(stated, _) => Self::new(&error, Kind::OtherRules, &[stated]),
            ReadError::NotSymbols(_) | ReadError::Late | ReadError::GaveUp(_) => {
                Self::new(&error, Kind::Unreadable, &[])
            }
            _ => Self::new(&error, Kind::Unreadable, &[]),
        }
    }
}
