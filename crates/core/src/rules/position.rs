//! Boards that a game can reach.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::bits::Bits;
use super::{CellSet, geometry};
use crate::{Board, Cell, Mark, Outcome, Rules, RulesError, Score, Size};

/// A legal state of a game: the board, the rules and who started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// The board comes last, so that the rest lies beside its first words.
#[repr(C)]
pub struct Position {
    rules: Rules,
    first: Mark,
    winner: Option<Mark>,
    board: Board,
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
}

impl PositionError {
    /// The side that must have started, if that alone would make the board legal.
    pub const fn legal_if_first(&self) -> Option<Mark> {
        match *self {
            Self::OtherStarted(mark) => Some(mark),
            Self::MovedAfterWin { winner, fits_other_starter: true } => Some(winner.other()),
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
}

impl Position {
    /// The empty board, with `first` to move.
    pub const fn start(rules: Rules, first: Mark) -> Self {
        Self { board: Board::empty(rules.size()), rules, first, winner: None }
    }

    /// Checks that a game of `k` in a row, begun by `first`, can reach the board.
    ///
    /// The counts must fit the turn order, at most one side may have a line, that side must have
    /// moved last, and one move must have made all its lines. With no `k`, the rules are
    /// [`Rules::standard`].
    pub fn new(board: Board, k: Option<usize>, first: Mark) -> Result<Self, PositionError> {
        let rules = Rules::with_optional_k(board.size(), k)?;
        let leader = [Mark::X, Mark::O].into_iter().find(|&mark| board.count(mark) > board.count(mark.other()));
        if let Some(mark) = leader {
            let (marks, others) = (board.count(mark), board.count(mark.other()));
            if marks > others + 1 {
                return Err(PositionError::MovedTwice { mark, marks, others });
            }
        }
        let winner = sole_winner(&board, rules)?;
        if let Some(winner) = winner
            && leader.unwrap_or(first.other()) != winner
        {
            return Err(PositionError::MovedAfterWin { winner, fits_other_starter: leader.is_none() });
        }
        if leader == Some(first.other()) {
            return Err(PositionError::OtherStarted(first.other()));
        }
        Ok(Self { board, rules, first, winner })
    }

    /// For callers that made the board by legal moves.
    pub(crate) const fn trusted(board: Board, rules: Rules, first: Mark, winner: Option<Mark>) -> Self {
        Self { board, rules, first, winner }
    }

    /// The marks.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The size and `k`.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    /// The side that started.
    pub const fn first(&self) -> Mark {
        self.first
    }

    /// How many moves have been made.
    pub fn ply(&self) -> usize {
        self.size().area() - self.board.empty_count()
    }

    /// The side to move, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Mark> {
        let mover = if self.ply().is_multiple_of(2) { self.first } else { self.first.other() };
        self.outcome().is_none().then_some(mover)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(mark) => Some(Outcome::Win(mark)),
            None => (self.board.empty_count() == 0).then_some(Outcome::Draw),
        }
    }

    /// The score of a game that has ended.
    pub fn final_score(&self) -> Option<Score> {
        self.outcome().map(|outcome| match outcome {
            Outcome::Win(mark) => Score::for_side(mark, self.board.empty_count() as i32 + 1),
            Outcome::Draw => Score::DRAW,
        })
    }

    /// The legal moves, in index order; none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = Cell> + use<> {
        self.size().cells_in(self.board.empty_mask().when(self.winner.is_none()))
    }

    /// The position after a move.
    pub fn play(&self, cell: Cell) -> Result<Self, MoveError> {
        let mover = self.to_move().ok_or(MoveError::GameOver(cell))?;
        let index = self.size().index(cell).ok_or(MoveError::OffBoard(cell, self.size()))?;
        if let Some(mark) = self.board.get(cell) {
            return Err(MoveError::Taken(cell, mark));
        }
        let mut next = *self;
        next.board.put(index, mover);
        next.winner = (next.board.count(mover) >= self.rules.k()
            && geometry::completes_line(self.rules, &self.board.mask(mover), cell))
        .then_some(mover);
        Ok(next)
    }

    /// Each legal move with the position after it, in index order.
    pub fn successors(&self) -> impl Iterator<Item = (Cell, Self)> + use<> {
        let position = *self;
        self.moves().filter_map(move |cell| Some((cell, position.play(cell).ok()?)))
    }

    /// The cells of the winner's lines, in index order.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let marks = self.winner.map_or(CellSet::NONE, |winner| self.board.mask(winner));
        let in_line = |&cell: &Cell| geometry::completes_line(self.rules, &marks, cell);
        self.size().cells_in(marks).filter(in_line).collect()
    }
}

fn sole_winner(board: &Board, rules: Rules) -> Result<Option<Mark>, PositionError> {
    let has_enough = |&mark: &Mark| board.count(mark) >= rules.k();
    let share_a_cell = |mark| geometry::lines_share_a_cell(rules, board.mask(Some(mark).filter(has_enough)?));
    match (share_a_cell(Mark::X), share_a_cell(Mark::O)) {
        (None, None) => Ok(None),
        (Some(_), Some(_)) => Err(PositionError::TwoWinners),
        (Some(false), None) => Err(PositionError::SeparateLines(Mark::X)),
        (None, Some(false)) => Err(PositionError::SeparateLines(Mark::O)),
        (Some(true), None) => Ok(Some(Mark::X)),
        (None, Some(true)) => Ok(Some(Mark::O)),
    }
}

/// Only the marks, since the positions of one cache nearly always share the rest.
impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}
