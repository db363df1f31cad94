//! Gathers what a search can prove about one move, the cheap and useful facts first.

use super::facts::Facts;
use super::lesson::Lesson;
use crate::solver::is_open;
use crate::{Cell, Monitor, MoveError, Outcome, Position, Score, Solver, Value};

impl Lesson {
    /// Searches as much as one move needs, and explains it with its line.
    pub fn search(
        solver: &mut Solver,
        position: &Position,
        cell: Cell,
        monitor: &dyn Monitor,
    ) -> Result<Self, MoveError> {
        let known = MoveAnalysis::after(solver, &position.play(cell)?, monitor);
        known.search_on(solver, position, cell, monitor).ok_or(MoveError::GameOver(cell))
    }

    /// Adds the line of best play, or a winning line if only the winner is proven, if the search finds it in time.
    #[must_use]
    pub fn with_line(mut self, solver: &mut Solver, monitor: &dyn Monitor) -> Self {
        let (None, Ok(next)) = (&self.line, self.position.play(self.cell)) else { return self };
        self.line = self.after.score().and_then(|_| solver.line(&next, monitor));
        if self.any_line().is_none() {
            self.winning_line = winning_line(solver, &next, self.after, monitor);
        }
        self
    }
}

/// What is proven about a move so far.
#[derive(Clone, Debug)]
pub(crate) struct MoveAnalysis {
    pub(crate) before: Value,
    pub(crate) after: Value,
    /// A move that keeps `before`; or, if that is unknown, one that is not found to lose.
    pub(crate) other_move: Option<Cell>,
    /// A proven win after the move, played to the end.
    pub(crate) winning_line: Option<Vec<Cell>>,
}

impl MoveAnalysis {
    pub(crate) const fn new(before: Value, after: Value) -> Self {
        Self { before, after, other_move: None, winning_line: None }
    }

    /// Searches the position that a move leads to.
    fn after(solver: &mut Solver, next: &Position, monitor: &dyn Monitor) -> Self {
        let mut known = Self::new(Value::Unknown, Value::Unknown);
        // On an open board a win's exact length may be out of reach, although the win itself is cheap.
        if is_open(next) {
            known.after = value_of(solver.solve(next, monitor).outcome());
            known.seek_winning_line(solver, next, monitor);
        }
        known.after = sharpened(known.after, solver.value(next, monitor));
        known
    }

    pub(crate) fn seek_winning_line(&mut self, solver: &mut Solver, next: &Position, monitor: &dyn Monitor) {
        if self.winning_line.is_none() && matches!(self.after, Value::Won(_)) {
            self.winning_line = winning_line(solver, next, self.after, monitor);
        }
    }

    /// Searches for the exact scores and best moves that the lesson still lacks.
    pub(crate) fn search_on(
        mut self,
        solver: &mut Solver,
        position: &Position,
        cell: Cell,
        monitor: &dyn Monitor,
    ) -> Option<Lesson> {
        let (mover, next, after) = (position.to_move()?, position.record(cell).ok()?, self.after);
        let find_line = |solver: &mut Solver| after.score().and_then(|_| solver.line(&next, monitor));
        // The position before a losing move may be beyond proof, and must not use up the time to show the loss.
        let loses = after.outcome() == Some(Outcome::Win(mover.other()));
        let refutation = if loses { find_line(solver) } else { None };
        if after.outcome() == Some(Outcome::Win(mover)) {
            self.before = sharpened(self.before, Value::Won(mover));
        }
        let mut facts = Facts::new(position, sharpened(self.before, solver.value(position, monitor)));
        facts.seek_best_move(solver, monitor);
        let line = refutation.or_else(|| find_line(solver));
        // This costs the most and teaches the least, so it comes last.
        facts.seek_all_best(solver, monitor);
        let lesson = self.lesson_from(&facts, cell)?;
        Some(Lesson { line: lesson.line.or(line), ..lesson })
    }

    /// The lesson of what is known, without a search.
    pub(crate) fn lesson(self, position: &Position, cell: Cell) -> Option<Lesson> {
        let facts = Facts::new(position, self.before);
        self.lesson_from(&facts, cell)
    }

    fn lesson_from(self, facts: &Facts<'_>, cell: Cell) -> Option<Lesson> {
        let lesson = facts.lesson(cell, self.after)?;
        let needs_other = lesson.better.is_none() && lesson.before.outcome() != lesson.after.outcome();
        let other = self.other_move.filter(|&other| needs_other && other != cell);
        // A move that keeps a win need not keep its exact score.
        let instead = other.and_then(|other| facts.lesson(other, value_of(self.before.outcome())));
        Some(Lesson { instead: instead.map(Into::into), winning_line: self.winning_line, ..lesson })
    }
}

/// The win that `value` promises, played out. Once time is up, only a proof that the solver still holds can give it.
fn winning_line(solver: &mut Solver, position: &Position, value: Value, monitor: &dyn Monitor) -> Option<Vec<Cell>> {
    let Outcome::Win(winner) = value.outcome()? else { return None };
    let known = solver.known_line(position, winner);
    known.or_else(|| if monitor.should_stop() { None } else { solver.winning_line(position, monitor) })
}

/// All that a result alone proves.
pub(crate) const fn value_of(outcome: Option<Outcome>) -> Value {
    match outcome {
        Some(Outcome::Win(winner)) => Value::Won(winner),
        Some(Outcome::Draw) => Value::Exact(Score::DRAW),
        None => Value::Unknown,
    }
}

/// The more exact of two proven values of one position.
pub(crate) const fn sharpened(known: Value, found: Value) -> Value {
    match (known, found) {
        (Value::Exact(_), _) | (_, Value::Unknown) => known,
        _ => found,
    }
}
