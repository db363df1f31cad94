//! The tutor: why a move is good or bad.

mod english;
mod facts;
mod findings;
mod patterns;
mod phrases;
mod reason;
mod shape;

use std::sync::Arc;

use facts::Facts;
pub(crate) use findings::{Findings, sharpened, value_of};
pub use reason::{Fork, Reason, Threat};
pub use shape::{Shape, Step};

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
    /// A proven win after the move, for when `line` is out of reach.
    winning_line: Option<Vec<Cell>>,
    best: Option<Arc<[Cell]>>,
    better: Option<Arc<Lesson>>,
    instead: Option<Arc<Lesson>>,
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
        let findings = Findings::after(solver, &position.play(cell)?, monitor);
        findings.search_on(solver, position, cell, monitor).ok_or(MoveError::GameOver(cell))
    }

    /// Adds the line of best play, or a winning line if only the winner is proven, if the search finds it in time.
    #[must_use]
    pub fn with_line(mut self, solver: &mut Solver, monitor: &dyn Monitor) -> Self {
        let (None, Ok(next)) = (&self.line, self.position.play(self.cell)) else { return self };
        self.line = self.after.score().and_then(|_| solver.line(&next, monitor));
        if self.any_line().is_none() {
            self.winning_line = findings::winning_line(solver, &next, self.after, monitor);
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
        let play_out = |line: &[Cell]| {
            let (mut position, mut steps) = (self.position.play(self.cell).ok()?, Vec::new());
            for &cell in line {
                steps.push(Step::new(&position, position.to_move()?, cell));
                position = position.play(cell).ok()?;
            }
            matches!(position.outcome()?, Outcome::Win(_)).then_some(steps)
        };
        self.any_line().filter(|_| says_more).and_then(play_out).unwrap_or_default()
    }

    /// The reply that punishes a mistake, if it is known. A slower win has none.
    pub fn refutation(&self) -> Option<Cell> {
        let punished = matches!(
            self.reason,
            Reason::MissesWin | Reason::MissesBlock(_) | Reason::AllowsFork { .. } | Reason::AllowsWin
        );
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

    /// Explains a legal move that is known to keep the position's value; `None` if the game is over.
    pub(crate) fn keeping(position: &Position, cell: Cell, value: Value) -> Option<Self> {
        Facts::new(position, value).lesson(cell, value)
    }

    fn any_line(&self) -> Option<&[Cell]> {
        self.line().or(self.winning_line.as_deref())
    }
}
