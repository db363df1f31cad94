//! The tutor: why a move is good or bad.

mod english;
mod patterns;
mod reason;
mod review;

use std::sync::Arc;

use patterns::Patterns;
pub use reason::{Fork, Reason, Threat};
pub use review::Review;

use crate::{Analysis, Cell, Grade, Mark, Monitor, MoveError, Position, Solver, Value, geometry};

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
        Facts::of(analysis).lessons([(cell, analysis.value_of(cell)?)]).pop()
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

    /// Explains a legal move from what is already proven; `None` if the game is over.
    pub(crate) fn from_values(position: &Position, cell: Cell, before: Value, after: Value) -> Option<Self> {
        Facts { position, value: before, best: None, line: None, best_move: None }.lessons([(cell, after)]).pop()
    }

    /// Explains a legal move whose own value is already searched; `None` if the game is over.
    fn search_back(
        solver: &mut Solver,
        position: &Position,
        cell: Cell,
        after: Value,
        monitor: &dyn Monitor,
    ) -> Option<Self> {
        let mut facts =
            Facts { position, value: solver.value(position, monitor), best: None, line: None, best_move: None };
        let mut line = None;
        if facts.value.score().is_some() {
            facts.best_move = solver.best_move(position, monitor);
        }
        if after.score().is_some() {
            line = solver.line(&position.play(cell).ok()?, monitor);
        }
        // This costs the most and teaches the least, so it comes last.
        if facts.best_move.is_some() {
            let verdicts = position.moves().map(|cell| Some(solver.is_best(position, cell, monitor)?.then_some(cell)));
            facts.best = verdicts.collect::<Option<Vec<_>>>().map(|cells| cells.into_iter().flatten().collect());
        }
        let mut lesson = facts.lessons([(cell, after)]).pop()?;
        lesson.line = lesson.line.or(line);
        Some(lesson)
    }
}

/// What is proven about a position.
struct Facts<'a> {
    position: &'a Position,
    value: Value,
    best: Option<Arc<[Cell]>>,
    best_move: Option<Cell>,
    line: Option<&'a [Cell]>,
}

impl<'a> Facts<'a> {
    fn of(analysis: &'a Analysis) -> Self {
        let (value, line) = (analysis.value(), analysis.line());
        let proven_best = || analysis.moves().iter().find(|&&(_, after)| after == value && value.score().is_some());
        let best_move = line.and_then(|line| line.first().copied()).or_else(|| Some(proven_best()?.0));
        Self { position: analysis.position(), value, best: analysis.best().map(Arc::from), best_move, line }
    }

    /// Explains legal moves, each given with the value after it.
    fn lessons(&self, moves: impl IntoIterator<Item = (Cell, Value)>) -> Vec<Lesson> {
        let Some(mover) = self.position.to_move() else { return Vec::new() };
        let lines = geometry::lines(self.position.rules());
        let patterns = Patterns::new(self.position, mover, self.value, &lines);
        let lesson = |cell, after| {
            let is_best = self.best_move == Some(cell) || self.best.as_ref().is_some_and(|best| best.contains(&cell));
            let after = if is_best { self.value } else { after };
            let reason = patterns.reason(cell, after);
            let analysed =
                || self.line?.split_first().filter(|(first, _)| **first == cell).map(|(_, rest)| rest.to_vec());
            let line = line_of(&reason).or_else(analysed);
            let best = self.best.clone();
            Lesson {
                position: *self.position,
                mover,
                cell,
                before: self.value,
                after,
                reason,
                line,
                best,
                better: None,
            }
        };
        let better = self.best_move.or(patterns.win_at_once()).map(|cell| Arc::new(lesson(cell, self.value)));
        let with_better = |(cell, after)| {
            let lesson: Lesson = lesson(cell, after);
            let missed_win = patterns.win_at_once().is_some() && !matches!(lesson.reason, Reason::Wins(_));
            let mistake = missed_win || lesson.grade().is_some_and(|grade| grade != Grade::Best);
            Lesson { better: better.clone().filter(|_| mistake), ..lesson }
        };
        moves.into_iter().map(with_better).collect()
    }
}

/// The rest of the game, where the pattern itself settles it.
fn line_of(reason: &Reason) -> Option<Vec<Cell>> {
    let block_and_win = reason.threats().iter().take(2).map(Threat::cell);
    match reason {
        Reason::Wins(_) | Reason::FillsBoard => Some(Vec::new()),
        Reason::MissesBlock(threat) => Some(vec![threat.cell()]),
        Reason::Forks(_) => Some(block_and_win.collect()),
        Reason::AllowsFork { fork, .. } => Some([fork.cell()].into_iter().chain(block_and_win).collect()),
        _ => None,
    }
}
