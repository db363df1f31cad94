//! Why text is not a position.

use crate::{Board, Mark, PositionError, RulesError, Size};

/// The most bytes that one record may take.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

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
    #[error("{0} cells make no square board{near}, or put / between the rows", near = nearest_square(*.0))]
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
    /// No field of a file has the name that is looked for.
    #[error("no field is named {}; the fields are {}", quote(wanted), listed(seen))]
    #[non_exhaustive]
    UnknownFields {
        /// The name.
        wanted: String,
        /// Whether it is the field of the move.
        is_move: bool,
        /// The names that the file has, as they are.
        seen: Vec<String>,
    },
    /// A row of a table has more fields than the header.
    #[error("the row has {fields} fields and the header {names}; put quotes around a field that holds {separator:?}")]
    #[non_exhaustive]
    ExtraFields {
        /// How many the row has.
        fields: usize,
        /// How many the header has.
        names: usize,
        /// What divides them.
        separator: char,
    },
    /// A field of a table opens a quote that nothing closes.
    #[error("a quote opens here and is never closed; close it")]
    UnclosedQuote,
    /// The board is in planes of 0 and 1, and toolkits put those in different orders.
    #[error(
        "these look like planes of 0 and 1, and tools order them differently; give one grid, with 1 for X and -1 for O"
    )]
    Planes,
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
    /// The record is over [`MAX_RECORD_BYTES`].
    #[error("the record is over 1 MiB; put each board on a line of its own")]
    TooLong,
    /// No game has that size.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// No game reaches the board.
    #[error(transparent)]
    Position(#[from] PositionError),
}

/// Users' text for a message: in quotes, cut short, and with control characters escaped.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}

fn listed(names: &[String]) -> String {
    const MOST: usize = 20;
    let shown: Vec<String> = names.iter().take(MOST).map(|name| quote(name)).collect();
    shown.join(", ") + if names.len() > MOST { " and more" } else { "" }
}

/// How a count of cells differs from the nearest square board's, and what to check.
fn nearest_square(cells: usize) -> String {
    let below = cells.isqrt().max(3);
    let side = if cells > below * below + below { below + 1 } else { below };
    match (cells.abs_diff(side * side), cells > side * side) {
        (0, _) => format!(": {side}x{side} is too large; give a smaller board"),
        (extra, true) => format!(": that is {extra} too many for {side}x{side}; check for an extra cell"),
        (missing, false) => format!(": that is {missing} too few for {side}x{side}; check for a missing cell"),
    }
}
