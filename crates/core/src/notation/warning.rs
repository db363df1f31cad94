//! What was assumed in reading a record.

use crate::Mark;

/// What a reader of the answer should know of how the text was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The text mentions this side's turn, and the marks or the starter give it to the other.
    #[error("the text gives the turn to {0}, but by the marks and the starter it is {other}'s", other = .0.other())]
    Turn(Mark),
    /// The text states a turn with marks that no game reaches.
    #[error("no game reaches these marks, so they were read as a set-up position with {0} to move")]
    SetUp(Mark),
    /// The drawing's lowest row label, and the number of that row.
    #[error("your row {0} is our row {1}")]
    RowLabel(char, usize),
    /// The first column label that differs from ours, and ours.
    #[error("your column {0} is our column {1}")]
    ColumnLabel(char, char),
    /// Nothing gives the size of a game that is too large for the small boards.
    #[error("nothing gives the size, so the moves were played on 15x15")]
    Size,
    /// The result that the record states, and the one that its moves reach under the rules that were named.
    #[error("the record gives the result as {0}, but its moves end with {1}; it may follow other rules")]
    Result(&'static str, &'static str),
    /// Nothing says how a log counts its columns.
    #[error("nothing says how the moves count columns, so they were counted from 1")]
    Columns,
}
