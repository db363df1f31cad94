//! A state of a game: whose turn it is, what is legal and who has won.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::bits::Bits;
use super::{CellSet, legal, reach};
use crate::{Board, Cell, Foul, Mark, MoveError, Outcome, PositionError, Rules, Score, Size};

/// A legal state of a game: the board, the rules and who started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// The board comes last, so that the rest lies beside its first words.
#[repr(C)]
pub struct Position {
    rules: Rules,
    first: Mark,
    winner: Option<Mark>,
    is_set_up: bool,
    board: Board,
}

impl Position {
    /// The empty board, with `first` to move.
    pub const fn start(rules: Rules, first: Mark) -> Self {
        Self::trusted(Board::empty(rules.size()), rules, first, None)
    }

    /// Checks that a game begun by `first` can reach the board.
    ///
    /// The counts must fit the turn order, at most one side may have a line, that side must have moved last, and one
    /// move must have made all its lines. Under gravity the discs must also have fallen in turn.
    pub fn new(board: Board, rules: Rules, first: Mark) -> Result<Self, PositionError> {
        Ok(Self::trusted(board, rules, first, reach::played(&board, rules, first)?).lost_if_stuck())
    }

    /// Marks that were placed at will, as in a problem: their counts need not fit a game.
    ///
    /// At most one side may have a line, and no disc may float. A board that a game reaches gives that game's position.
    pub fn set_up(board: Board, rules: Rules, turn: Mark) -> Result<Self, PositionError> {
        let first = Self::starter(&board, turn);
        Self::new(board, rules, first).or_else(|_| {
            Ok(Self { rules, first, winner: reach::set_up(&board, rules)?, is_set_up: true, board }.lost_if_stuck())
        })
    }

    /// The side that started, if the sides took turns and it is now `turn`'s.
    pub fn starter(board: &Board, turn: Mark) -> Mark {
        turn.turn_after(board.count(Mark::X) + board.count(Mark::O))
    }

    /// For callers that made the board by legal moves.
    pub(crate) const fn trusted(board: Board, rules: Rules, first: Mark, winner: Option<Mark>) -> Self {
        Self { board, rules, first, winner, is_set_up: false }
    }

    /// Nobody passes, so a side loses if every empty cell is forbidden to it.
    #[inline]
    fn lost_if_stuck(mut self) -> Self {
        if self.winner.is_none() && self.rules.is_stuck(self.turn(), &self.board) {
            self.winner = Some(self.turn().other());
        }
        self
    }

    /// The marks.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The size, `k` and the variant.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    /// The side that started. In a set-up position, it is the side that moves when the number of marks is even.
    pub const fn first(&self) -> Mark {
        self.first
    }

    /// Whether play began at a board that no game reaches; see [`Position::set_up`].
    pub const fn is_set_up(&self) -> bool {
        self.is_set_up
    }

    /// How many marks the board has.
    pub fn ply(&self) -> usize {
        self.size().area() - self.board.empty_count()
    }

    /// The side to move, or the side that would be if the game were not over.
    pub fn turn(&self) -> Mark {
        Self::starter(&self.board, self.first)
    }

    /// The side to move, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Mark> {
        self.outcome().is_none().then(|| self.turn())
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

    /// The cells that the side to move may play; none once the game is over.
    pub(crate) fn legal(&self) -> CellSet {
        let cells = self.rules.reachable(self.board.empty_mask().when(self.winner.is_none()));
        self.rules.allowed(self.turn(), &self.board.masks(), cells)
    }

    /// The legal moves, in index order; none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = Cell> + use<> {
        self.size().cells_in(self.legal())
    }

    /// The empty cells that renju forbids to X as the board stands, whoever is to move, in index order.
    pub fn forbidden(&self) -> Vec<(Cell, Foul)> {
        let (empty, marks) = (self.board.empty_mask().when(self.rules.has_fouls(Mark::X)), self.board.masks());
        let foul = |index| Some((self.size().cell_at(index), self.rules.foul(Mark::X, &marks, index)?));
        empty.indices().filter_map(foul).collect()
    }

    /// Where a disc dropped in a column, counted from 0, comes to rest.
    pub fn drop_cell(&self, column: usize) -> Result<Cell, MoveError> {
        if column >= self.size().width() {
            return Err(MoveError::NoColumn(column, self.size()));
        }
        legal::landing(&self.board, column).ok_or(MoveError::FullColumn(Cell::at(column, 0)))
    }

    /// The position after a move.
    pub fn play(&self, cell: Cell) -> Result<Self, MoveError> {
        let mover = self.to_move().ok_or(MoveError::GameOver(cell))?;
        let index = self.rules.check_move(&self.board, mover, cell)?;
        let mut next = *self;
        next.board.put(index, mover);
        next.winner = (next.board.count(mover) >= self.rules.k()
            && self.rules.completes_line(mover, &self.board.mask(mover), cell))
        .then_some(mover);
        Ok(next.lost_if_stuck())
    }

    /// The position after a move of a game that was played elsewhere, where a forbidden move stands and loses.
    pub fn record(&self, cell: Cell) -> Result<Self, MoveError> {
        match self.play(cell) {
            Err(MoveError::Forbidden(..)) => {
                let mut next = Self { winner: Some(self.turn().other()), ..*self };
                next.board.put(self.size().index_of(cell), self.turn());
                Ok(next)
            }
            played => played,
        }
    }

    /// The same board with the other side to move, as after a pass.
    pub(crate) const fn after_pass(&self) -> Self {
        Self { first: self.first.other(), is_set_up: true, ..*self }
    }

    /// Each legal move with the position after it, in index order.
    pub fn successors(&self) -> impl Iterator<Item = (Cell, Self)> + use<> {
        let position = *self;
        self.moves().filter_map(move |cell| Some((cell, position.play(cell).ok()?)))
    }

    /// The moves that win with no line, by leaving the other side only forbidden cells.
    pub(crate) fn stranding_moves(&self) -> CellSet {
        if !self.rules.may_get_stuck(self.turn().other(), &self.board) {
            return CellSet::NONE;
        }
        let wins = self.successors().filter(|(_, next)| next.winner.is_some() && next.winning_cells().is_empty());
        wins.map(|(cell, _)| self.size().index_of(cell)).collect()
    }

    /// The cells of the winner's lines, in index order. A win by a foul has none.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let Some(winner) = self.winner else { return Vec::new() };
        let marks = self.board.mask(winner);
        self.size().cells_in(marks).filter(|&cell| self.rules.completes_line(winner, &marks, cell)).collect()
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
