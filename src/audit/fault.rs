//! Why a bot gave no move, however it was asked.

use std::fmt;

use noughts_core::MoveError;
use noughts_core::notation::CellError;

use super::page::{cut, escape};
use super::program::Failure;

const QUOTED_CHARS: usize = 160;

/// A problem, with what the bot printed.
#[derive(Clone, Debug)]
pub struct Fault {
    pub(crate) problem: Problem,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// It prints as the rest of a sentence that begins "The bot".
#[derive(Clone, Debug)]
pub enum Problem {
    Failed(Failure),
    Silent,
    /// It printed its language's word for nothing.
    Nothing(String),
    Unreadable(CellError),
    /// It played column 0, where columns count from 1 for want of a notation.
    CountsFromZero,
    Illegal(MoveError),
    /// A console game asked for input again or ended, and we found no reply in what it printed.
    NoMoveShown,
    /// A console game let the other side start.
    OutOfTurn,
    /// What a function or an engine did, in its own terms.
    Described(String),
    /// Why a handed-in function can't be put to the test, and what to do.
    Uncallable(String),
    /// The flags don't fit a console game.
    Misunderstood {
        problem: Box<Problem>,
        advice: String,
    },
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        Self::Illegal(error)
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { problem, stdout: String::new(), stderr: String::new() }
    }
}

impl From<MoveError> for Fault {
    fn from(error: MoveError) -> Self {
        Problem::Illegal(error).into()
    }
}

/// The problem on one line, with what a user needs to find its cause.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last_words = self.stderr.lines().rfind(|line| !line.trim().is_empty()).map(str::trim);
        match (&self.problem, last_words) {
            (Problem::Failed(Failure::NotStarted(message)), _) => write!(f, "{} ({message})", self.problem),
            (Problem::Unreadable(CellError::NoNumbering(_)) | Problem::CountsFromZero, _) => {
                write!(f, "{}; add --notation", self.problem)
            }
            (Problem::Unreadable(error @ CellError::NotACell(_)), _) => write!(f, "gave no move: {error}"),
            (Problem::Failed(Failure::Crashed(_)), Some(words)) => {
                write!(f, "{} ({})", self.problem, escape(&cut(words, QUOTED_CHARS)))
            }
            (problem, _) => problem.fmt(f),
        }
    }
}

impl Problem {
    pub fn is_timeout(&self) -> bool {
        matches!(self, Self::Failed(Failure::TimedOut(_)))
    }

    /// Whether another copy of the program could be the cause. A second look at a hang would cost a whole timeout.
    pub fn may_be_a_clash(&self) -> bool {
        !matches!(self, Self::Failed(Failure::TimedOut(_) | Failure::NotStarted(_)) | Self::Misunderstood { .. })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(failure) => failure.fmt(f),
            Self::Silent => write!(f, "ended without printing a move"),
            Self::Nothing(word) => write!(f, "printed {word} instead of a move"),
            Self::Unreadable(CellError::NoNumbering(text)) => write!(f, "answered {text}, in numbers"),
            Self::Unreadable(error @ CellError::OffBoard { .. }) => {
                write!(f, "gave no move that can be played: {error}")
            }
            Self::CountsFromZero => write!(f, "answered 0, and columns count from 1"),
            Self::Unreadable(_) => write!(f, "gave an answer that the audit can't read"),
            Self::Illegal(MoveError::Taken(cell, mark)) => write!(f, "played {cell}, which is taken by {mark}"),
            Self::Illegal(MoveError::FullColumn(top)) => write!(f, "played column {}, which is full", top.column() + 1),
            Self::Illegal(MoveError::Forbidden(cell, foul)) => {
                write!(f, "played {cell}, which is forbidden to X, since it makes {foul}")
            }
            Self::Illegal(error) => write!(f, "made an illegal move: {error}"),
            Self::NoMoveShown => write!(f, "showed no move that the audit can read"),
            Self::OutOfTurn => write!(f, "let the other side start"),
            Self::Described(words) => f.write_str(words.trim_end_matches('.')),
            Self::Uncallable(_) => write!(f, "could not be called"),
            Self::Misunderstood { problem, .. } => problem.fmt(f),
        }
    }
}
