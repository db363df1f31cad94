//! Why text is not a position.

use crate::{Board, Mark, PositionError, RulesError, Size};

/// Why text is not a board, or its board is not a position. Users' text in it is already quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is not rows of marks.
    #[error("{0} is not a board; write rows of X, O and ., such as XO./.X./...")]
    NotABoard(String),
    /// A cell holds something that no alphabet explains.
    #[error("{0} is not a mark; use X, O and . (or 1, 2 and 0, or 1, -1 and 0)")]
    NotAMark(String),
    /// Two cells belong to different alphabets.
    #[error("the board has both {0} and {1}; use only X, O and . (or 1, 2 and 0, or 1, -1 and 0)")]
    MixedMarks(String, String),
    /// The rows differ in length.
    #[error("rows 1 and {row} have {expected} and {cells} cells, but must match; write . for each empty cell")]
    #[non_exhaustive]
    Ragged {
        /// The first row that differs from the top one, counted from 1.
        row: usize,
        /// Its length.
        cells: usize,
        /// The length of the top row.
        expected: usize,
    },
    /// The cells are not divided into rows, and fill no square.
    #[error("{0} cells make no square board; check for a missing cell, or put / between the rows")]
    NotSquare(usize),
    /// The text is too few digits, as when a spreadsheet has taken a board for a number.
    #[error("{0} lacks cells, as if a spreadsheet took it for a number; keep boards as text, such as 000/010/002")]
    TakenForNumber(String),
    /// The board is not of the size that was stated.
    #[error("the board has {found}, but its size is given as {expected}; correct one of them")]
    #[non_exhaustive]
    WrongSize {
        /// Its cells or its columns and rows, in words.
        found: String,
        /// The size stated.
        expected: Size,
    },
    /// The text could mean either board.
    #[error("this could be {0} or {1}; write the one that you mean in that form")]
    Ambiguous(Box<Board>, Box<Board>),
    /// The rows could be one board, or several smaller ones.
    #[error("this could be one {whole} board or {} boards of {each}", whole.area() / each.area())]
    #[non_exhaustive]
    OneOrMany {
        /// The size as one board.
        whole: Size,
        /// The size of each of the smaller boards.
        each: Size,
    },
    /// The text holds more than one board.
    #[error("there are several boards here; give one at a time")]
    Several,
    /// The record lacks a board.
    #[error("the record has no board; put one in a field named board")]
    NoBoard,
    /// A board stands among other fields, and no header names them.
    #[error("the line has a board among other fields; name them in a first line, such as id,board,move")]
    NoHeader,
    /// The record has two fields of this name, and they differ.
    #[error("the record has two fields named {0}, and they differ; drop or rename one of them")]
    Repeated(&'static str),
    /// A table has a column for each cell, and the row does not fill them.
    #[error("the row lacks cells; write . or 0 in each empty one, or remove the row")]
    MissingCells,
    /// A grid from a spreadsheet has empty rows in or around it.
    #[error("the empty rows here could be gaps or rows of the board; write . in each empty cell")]
    EmptyRows,
    /// A field of the record holds the wrong kind of value.
    #[error("{name} is {value}; use {wanted}")]
    #[non_exhaustive]
    Field {
        /// The name of the field.
        name: &'static str,
        /// Its value.
        value: String,
        /// What it may hold.
        wanted: &'static str,
    },
    /// The record states one `k`, and the reader was given another.
    #[error("the record has k {stated}, but {given} was asked for; drop one of them")]
    OtherK {
        /// The record's.
        stated: usize,
        /// The reader's.
        given: usize,
    },
    /// By the record this side started, and the reader was given the other.
    #[error("by the record {0} started, but {other} was asked for; drop one of them", other = .0.other())]
    OtherFirst(Mark),
    /// The record says that this side started, or whose turn it is, and the marks say otherwise.
    #[error("the marks show that {0} did not start, but the stated starter or turn needs that; correct one of them")]
    WrongTurn(Mark),
    /// A bracket or a quote has no partner.
    #[error("a bracket or quote has no partner; check that the record is whole")]
    Unclosed,
    /// Brackets nest too deeply.
    #[error("brackets nest deeper than 16; give the board as a list of rows")]
    TooDeep,
    /// The record is over [`MAX_RECORD_BYTES`](super::MAX_RECORD_BYTES).
    #[error("the record is over 1 MiB; put each board on a line of its own")]
    TooLong,
    /// No game has that size.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// No game reaches the board.
    #[error(transparent)]
    Position(#[from] PositionError),
}
