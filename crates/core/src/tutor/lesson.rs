//! What the tutor knows of one move.

use std::sync::Arc;

use super::reason::Reason;
use super::shape::{self, Step};
use super::trap::Trap;
use crate::{Cell, Foul, Grade, Mark, Position, Value};

/// One move, graded and explained. It prints as English sentences.
///
/// ```
/// use noughts_core::{Lesson, Position, Solver, Unlimited};
///
/// let position: Position = "X../.O./..X".parse()?;
/// let lesson = Lesson::search(&mut Solver::new(), &position, "c1".parse()?, &Unlimited)?;
/// assert_eq!(
///     lesson.to_string(),
///     "c1 loses: X must block at a3, and that makes two threats, a2 and b3. Any edge holds the draw."
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub(super) position: Position,
    pub(super) mover: Mark,
    pub(super) cell: Cell,
    pub(super) before: Value,
    pub(super) after: Value,
    pub(super) reason: Reason,
    pub(super) line: Option<Vec<Cell>>,
    /// A proven win after the move, for when `line` is out of reach.
    pub(super) winning_line: Option<Vec<Cell>>,
    pub(super) best: Option<Arc<[Cell]>>,
    pub(super) better: Option<Arc<Lesson>>,
    pub(super) instead: Option<Arc<Lesson>>,
}

impl Lesson {
    /// The position that the move is made in.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The side that makes the move.
    pub const fn mover(&self) -> Mark {
        self.mover
    }

    /// The move.
    pub const fn cell(&self) -> Cell {
        self.cell
    }

    /// The value before the move.
    pub const fn before(&self) -> Value {
        self.before
    }

    /// The value after the move.
    pub const fn after(&self) -> Value {
        self.after
    }

    /// The grade, if it is proven.
    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.mover, self.before, self.after)
    }

    /// Why the move is good or bad.
    pub const fn reason(&self) -> &Reason {
        &self.reason
    }

    /// Best play after the move, from the other side's reply to the end of the game, if it is known.
    pub fn line(&self) -> Option<&[Cell]> {
        self.line.as_deref()
    }

    /// The move, with the shapes that it makes and blocks.
    pub fn step(&self) -> Step {
        Step::new(&self.position, self.mover, self.cell)
    }

    /// A proven win after the move, by either side, from the other side's reply to the end of the game.
    ///
    /// It is [`line`](Self::line) if that is known. Otherwise the loser puts up the longest defence in the proof, and
    /// a faster win may exist. It is empty if no win is known, or if it would only repeat `line` with no shape named.
    pub fn forcing_line(&self) -> Vec<Step> {
        let says_more = self.line.is_none() || shape::has_shapes(&self.position);
        let play_out = |line| Step::of_win(self.position.play(self.cell).ok()?, line);
        self.any_line().filter(|_| says_more).and_then(play_out).unwrap_or_default()
    }

    /// What the loser faces on its last turn in the known line, or on this turn, if it has no safe or allowed move.
    pub fn trap(&self) -> Option<Trap> {
        let is_decided = self.any_line().is_some() || matches!(self.reason, Reason::AlreadyLost(_));
        Trap::find(is_decided.then_some(&self.position)?, self.cell, self.any_line())
    }

    /// The foul that the move makes, or that the block of its [`trap`](Self::trap) would make.
    pub fn foul(&self) -> Option<Foul> {
        match (&self.reason, self.trap()) {
            (&Reason::Forbidden(foul), _) | (_, Some(Trap::ForbiddenBlock(_, foul))) => Some(foul),
            _ => None,
        }
    }

    /// The reply that punishes a mistake, if it is known. A slower win has none.
    pub fn refutation(&self) -> Option<Cell> {
        let punished = self.reason == Reason::MissesWin || self.reason.loses();
        self.any_line()?.first().copied().filter(|_| punished)
    }

    /// All the moves with the top score, in index order, if they were proven.
    pub fn best(&self) -> Option<&[Cell]> {
        self.best.as_deref()
    }

    /// For a mistake, a best move with its own reason.
    pub fn better(&self) -> Option<&Self> {
        self.better.as_deref()
    }

    /// In a review, a move to try where none is proven [`better`](Self::better).
    ///
    /// Its own [`after`](Self::after) tells what is proven of it. If that is unknown, it is only not found to lose.
    pub fn instead(&self) -> Option<&Self> {
        self.instead.as_deref()
    }

    pub(super) fn any_line(&self) -> Option<&[Cell]> {
        self.line().or(self.winning_line.as_deref())
    }
}
