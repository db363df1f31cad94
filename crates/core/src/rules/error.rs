//! What the rules refuse, and why.

use crate::{Cell, Foul, Mark, Size, Variant};

/// Why a size, a `k` or a name of rules makes no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The text is not of the form `WxH`.
    #[error("{0} is not a size; write columns x rows, such as 4x3")]
    NotASize(String),
    /// A side is too short or too long.
    #[error("a side of {0} is out of range; use 2 to 26")]
    Side(usize),
    /// The board is too large.
    #[error("{0} cells are too many; use a board of at most 512, such as 20x20")]
    Cells(usize),
    /// No line of that length fits.
    #[error("{k} in a row is impossible on {size}; use a k from 1 to {}", size.longer_side())]
    K {
        /// The length asked for.
        k: usize,
        /// The board that it does not fit.
        size: Size,
    },
    /// No rules that we play have this name.
    #[error("{0} are not rules that we play; use freestyle, gravity, connect4, exact or renju")]
    Unknown(String),
    /// The rules are played with one `k` only.
    #[error("{name} is {needed} in a row, not {k}; leave k out, or use the rules {instead}")]
    FixedK {
        /// The name of the rules.
        name: &'static str,
        /// Their `k`.
        needed: usize,
        /// The length asked for.
        k: usize,
        /// The nearest rules that take any `k`.
        instead: Variant,
    },
    /// The board is too small for rules with a fixed `k`.
    #[error("{name} needs room for {needed} in a row, and {size} has none; give a larger board")]
    NoRoom {
        /// The name of the rules.
        name: &'static str,
        /// Their `k`.
        needed: usize,
        /// The board.
        size: Size,
    },
}

/// Why no game reaches a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// `k` does not fit the board.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// One side is two or more marks ahead.
    #[error("{mark} has moved twice: it has {marks} marks to {}'s {others}; the sides must take turns", mark.other())]
    MovedTwice {
        /// The side that is ahead.
        mark: Mark,
        /// Its marks.
        marks: usize,
        /// The other side's marks.
        others: usize,
    },
    /// The board is legal only if this side started: it has one more mark.
    #[error("{0} has one more mark, so {0} must have started")]
    OtherStarted(Mark),
    /// Both sides have a line.
    #[error("both X and O have a line, but the game ends at the first; remove one of them")]
    TwoWinners,
    /// The loser has moved since the line was made.
    #[error("{} has moved after {winner} won; remove that mark", winner.other())]
    MovedAfterWin {
        /// The side with the line.
        winner: Mark,
        /// Whether the board is legal if the other side started.
        fits_other_starter: bool,
    },
    /// No one move made all the winner's lines.
    #[error("no one move made all of {0}'s lines, so play went on after {0} won; remove the later marks")]
    SeparateLines(Mark),
    /// The board has another size than the rules.
    #[error("the board is {board}, but the game is played on {rules}; give a board of that size")]
    OtherSize {
        /// The size of the board.
        board: Size,
        /// The size that the rules have.
        rules: Size,
    },
    /// Under gravity, a disc lies above an empty cell.
    #[error("the disc at {0} floats above an empty cell; under gravity, fill each column from the bottom row")]
    Floating(Cell),
    /// Under gravity, the sides can't have dropped the discs in turn.
    #[error(
        "no order of moves reaches the board: taking the discs back in turn stops at {cell}, where {mark} has none on \
         top; check their colours"
    )]
    NoOrder {
        /// A top disc of the other side, when as many as possible are taken back.
        cell: Cell,
        /// The side that then has no disc to take back.
        mark: Mark,
        /// The side that must have started, if that alone would make the board legal.
        fits_starter: Option<Mark>,
    },
    /// Under gravity, a disc lies on each of those that could have won.
    #[error(
        "a disc lies on top of {winner}'s line at {cell}, so play went on after {winner} won; remove the later discs"
    )]
    Buried {
        /// The side with the line.
        winner: Mark,
        /// A cell of the line.
        cell: Cell,
    },
    /// Under renju, play went on after X made six or more in a row.
    #[error(
        "X has six or more in a row at {0}, which renju forbids; remove a mark, or use the rules exact or freestyle"
    )]
    Overline(Cell),
}

impl PositionError {
    /// The side that must have started, if that alone would make the board legal.
    pub const fn legal_if_first(&self) -> Option<Mark> {
        match *self {
            Self::OtherStarted(mark) => Some(mark),
            Self::MovedAfterWin { winner, fits_other_starter: true } => Some(winner.other()),
            Self::NoOrder { fits_starter, .. } => fits_starter,
            _ => None,
        }
    }
}

/// Why a cell can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("{0} comes after the end of the game; stop at the move that ended it")]
    GameOver(Cell),
    /// The board has no such cell.
    #[error("{} is off the {} board; use a1 to {}", .0, .1, .1.last_cell())]
    OffBoard(Cell, Size),
    /// The cell holds a mark.
    #[error("{0} is taken by {1}; choose an empty cell")]
    Taken(Cell, Mark),
    /// Under gravity, a disc would fall past the cell, to the second one.
    #[error("a disc would fall past {} to {}, as row 1 is the top; play {}, which is column {}", .0, .1, .1, .1.column() + 1)]
    Floating(Cell, Cell),
    /// The board has no column with this number, counted from 0.
    #[error("column {} is off the {} board; use 1 to {}", .0.saturating_add(1), .1, .1.width())]
    NoColumn(usize, Size),
    /// Under gravity, the column of this top cell has no room.
    #[error("column {} is full up to {}; choose another column", .0.column() + 1, .0)]
    FullColumn(Cell),
    /// Under renju, X may not play the cell.
    #[error("{0} is forbidden to X, since it makes {1}; choose another cell")]
    Forbidden(Cell, Foul),
}
