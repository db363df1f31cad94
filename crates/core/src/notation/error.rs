//! Why text is not a position or a game, and what was assumed where it is one.

#![expect(missing_docs, reason = "a variant's message says what it means")]

use super::{CellError, quote};
use crate::{Board, Cell, Mark, MoveError, PositionError, Preset, RulesError, Size};

/// The most bytes that one record may take.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

/// Why text is not a board, or its board is not a position. Users' text in it is already quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("{0} is not a board; write rows of X, O and ., such as XO./.X./...")]
    NotABoard(String),
    #[error("{0} is not a mark; use X, O and . (or 1, 2 and 0, or 1, -1 and 0)")]
    NotAMark(String),
    #[error("the board has both {0} and {1}; use only X, O and . (or 1, 2 and 0, or 1, -1 and 0)")]
    MixedMarks(String, String),
    #[error("the digits here can't be 1 for X and 0 for empty, since one side would fill several boards")]
    OtherDigits,
    #[error("{0} are not three symbols; give those of X, O and an empty cell, such as 1,0,-1")]
    NotSymbols(String),
    /// This row, from 1, has so many cells, and the top row that many.
    #[error("rows 1 and {0} have {2} and {1} cells, but must match; write . for each empty cell")]
    Ragged(usize, usize, usize),
    #[error("{0} cells make no square board{near}, or put / between the rows", near = nearest_square(*.0))]
    NotSquare(usize),
    #[error("{0} lacks cells, as if a spreadsheet took it for a number; keep boards as text, such as 000/010/002")]
    TakenForNumber(String),
    /// The board's cells, or its columns and rows, in words, and the size that was stated.
    #[error("the board has {0}, but its size is given as {1}; correct one of them")]
    WrongSize(String, Size),
    #[error("this could be {0} or {1}; write the one that you mean in that form")]
    Ambiguous(Box<Board>, Box<Board>),
    #[error("this could be one {0} board or {count} boards of {1}", count = .0.area() / .1.area())]
    OneOrMany(Size, Size),
    #[error("the marks of this 7x6 board are stacked as in Connect Four, and nothing gives its rules or k")]
    Stacked,
    #[error("there are several boards or games here; give one at a time")]
    Several,
    #[error("the record has no board; put one in a field named board")]
    NoBoard,
    /// No field of a file has the name that is looked for. The names that it has follow, as they are.
    #[error("no field is named {name}; the fields are {seen}", name = quote(.0), seen = listed(.1))]
    UnknownFields(String, Vec<String>),
    #[error("the row has {0} fields and the header {1}; put quotes around a field that holds {2:?}")]
    ExtraFields(usize, usize, char),
    #[error("a quote opens here and is never closed; close it")]
    UnclosedQuote,
    #[error("these look like planes of 0 and 1, and tools order them differently; give one grid of 1, -1 and 0")]
    Planes,
    #[error("the line has a board among other fields; name them in a first line, such as id,board,move")]
    NoHeader,
    #[error("the record has two fields named {0}, and they differ; drop or rename one of them")]
    Repeated(&'static str),
    #[error("the row lacks cells; write . or 0 in each empty one, or remove the row")]
    MissingCells,
    #[error("the empty rows here could be gaps or rows of the board; write . in each empty cell")]
    EmptyRows,
    /// The field of this name has a value of the wrong kind, and should have what follows.
    #[error("{0} is {1}; use {2}")]
    Field(&'static str, String, &'static str),
    #[error("the record has k {0}, but {1} was asked for; drop one of them")]
    OtherK(usize, usize),
    #[error("the record's rules are {0}, but {1} was asked for; drop one of them")]
    OtherRules(Preset, Preset),
    #[error("by the record {0} started, but {other} was asked for; drop one of them", other = .0.other())]
    OtherFirst(Mark),
    #[error("the marks show that {0} did not start, but the stated starter or turn needs that; correct one of them")]
    WrongTurn(Mark),
    #[error("a bracket or quote has no partner; check that the record is whole")]
    Unclosed,
    #[error("brackets nest deeper than 16; give the board as a list of rows")]
    TooDeep,
    #[error("the record is over 1 MiB; put each board on a line of its own")]
    TooLong,
    /// A caption came through a pipe after its board had been answered, and changes it.
    #[error("this line changes the board before it, which was answered already; put it above that board")]
    Late,
    #[error("{0} lines in a row hold no board or game, so the rest was not read; check that this is the right file")]
    GaveUp(usize),
    #[error(transparent)]
    Game(#[from] GameError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Position(#[from] PositionError),
}

/// Why the moves of a record are not a game. Where a number comes first, it is the move's, from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    #[error("the game has no moves; list them in order, such as b2 a1 c3")]
    NoMoves,
    #[error("move {0}: {1}")]
    Cell(usize, CellError),
    #[error("move {0}: {1}")]
    Move(usize, MoveError),
    #[error("move {0}: {1} moves out of turn; list the moves of both sides in order, by the colour of their stones")]
    OutOfTurn(usize, Mark),
    /// Play goes on after the move at the second cell, which did what follows.
    #[error("move {0}: {1} comes after the end of the game, since {2} {3}; the record may follow other rules")]
    GoesOn(usize, Cell, Cell, &'static str),
    #[error("the record gives the result as {0}, but its moves end with {1}; it may follow other rules")]
    OtherResult(&'static str, &'static str),
    #[error("this board is not the one before with a move or two added; give the boards of one game, in order")]
    NoStep,
    #[error("these lines could be one game or a game each; number the moves, or put blank lines between games")]
    OneOrSeveral,
    #[error("found {0} where {1} should be; mend the record there")]
    Damaged(String, &'static str),
}

/// What a reader of the answer should know of how the text was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    #[error("the text gives the turn to {0}, but by the marks and the starter it is {other}'s", other = .0.other())]
    Turn(Mark),
    #[error("no game reaches these marks, so they were read as a set-up position with {0} to move")]
    SetUp(Mark),
    /// The drawing's lowest row label, and the number of that row.
    #[error("your row {0} is our row {1}")]
    RowLabel(char, usize),
    /// The first column label that differs from ours, and ours.
    #[error("your column {0} is our column {1}")]
    ColumnLabel(char, char),
    #[error("nothing gives the size, so the moves were played on 15x15")]
    Size,
    #[error("the record gives the result as {0}, but its moves end with {1}; it may follow other rules")]
    Result(&'static str, &'static str),
}

/// The error for a part of a game's record that does not keep to its format.
pub fn damaged(found: &str, expected: &'static str) -> ReadError {
    GameError::Damaged(if found.is_empty() { "nothing".to_owned() } else { quote(found.trim()) }, expected).into()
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
