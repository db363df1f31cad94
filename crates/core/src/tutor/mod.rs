//! The tutor: why a move is good or bad.

mod english;
mod facts;
mod patterns;
mod reason;
mod review;

use std::sync::Arc;

use facts::Facts;
pub use reason::{Fork, Reason, Threat};
pub use review::Review;

use crate::{Analysis, Cell, Grade, Mark, Monitor, MoveError, Outcome, Position, Solver, Value};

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
    position: Position,
    mover: Mark,
    cell: Cell,
    before: Value,
    after: Value,
    reason: Reason,
    line: Option<Vec<Cell>>,
    best: Option<Arc<[Cell]>>,
    better: Option<Arc<Lesson>>,
}

impl Lesson {
    /// Explains every move of an analysis, in index order, without a search.
    ///
    /// A move that no pattern explains may lack its [`line`](Self::line); [`with_line`](Self::with_line) adds it.
    pub fn all(analysis: &Analysis) -> Vec<Self> {
        Facts::of(analysis).lessons(analysis.moves().iter().copied())
    }

    /// Explains one move of an analysis, as [`Lesson::all`] does; `None` if the move is illegal.
    pub fn of(analysis: &Analysis, cell: Cell) -> Option<Self> {
        Facts::of(analysis).lesson(cell, analysis.value_of(cell)?)
    }

    /// Searches as much as one move needs, and explains it with its line.
    pub fn search(
        solver: &mut Solver,
        position: &Position,
        cell: Cell,
        monitor: &dyn Monitor,
    ) -> Result<Self, MoveError> {
        let after = solver.value(&position.play(cell)?, monitor);
        Self::search_back(solver, position, cell, after, monitor).ok_or(MoveError::GameOver(cell))
    }

    /// Adds the line of best play, if it is missing and the search finds it in time.
    #[must_use]
    pub fn with_line(mut self, solver: &mut Solver, monitor: &dyn Monitor) -> Self {
        if self.line.is_none() && self.after.score().is_some() {
            self.line = self.position.play(self.cell).ok().and_then(|next| solver.line(&next, monitor));
        }
        self
    }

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

    /// The reply that punishes a mistake, if it is known. A slower win has none.
    pub fn refutation(&self) -> Option<Cell> {
        let punished = matches!(
            self.reason,
            Reason::MissesWin | Reason::MissesBlock(_) | Reason::AllowsFork { .. } | Reason::AllowsWin
        );
        self.line()?.first().copied().filter(|_| punished)
    }

    /// All the moves with the top score, in index order, if they were proven.
    pub fn best(&self) -> Option<&[Cell]> {
        self.best.as_deref()
    }

    /// For a mistake, a best move with its own reason.
    pub fn better(&self) -> Option<&Self> {
        self.better.as_deref()
    }

    /// Explains a legal move that is known to keep the position's value; `None` if the game is over.
    pub(crate) fn keeping(position: &Position, cell: Cell, value: Value) -> Option<Self> {
        Facts::new(position, value).lesson(cell, value)
    }

    /// Explains a legal move whose own value is already searched; `None` if the game is over.
    fn search_back(
        solver: &mut Solver,
        position: &Position,
        cell: Cell,
        after: Value,
        monitor: &dyn Monitor,
    ) -> Option<Self> {
        let (mover, next) = (position.to_move()?, position.play(cell).ok()?);
        let find_line = |solver: &mut Solver| after.score().and_then(|_| solver.line(&next, monitor));
        // The position before a losing move may be beyond proof, and must not use up the time to show the loss.
        let loses = after.outcome() == Some(Outcome::Win(mover.other()));
        let refutation = if loses { find_line(solver) } else { None };
        let mut facts = match solver.value(position, monitor) {
            Value::Unknown if after.outcome() == Some(Outcome::Win(mover)) => Facts::new(position, Value::Won(mover)),
            value => Facts::new(position, value),
        };
        facts.seek_best_move(solver, monitor);
        let line = refutation.or_else(|| find_line(solver));
        // This costs the most and teaches the least, so it comes last.
        facts.seek_all_best(solver, monitor);
        let lesson = facts.lesson(cell, after)?;
        Some(Self { line: lesson.line.or(line), ..lesson })
    }
}
