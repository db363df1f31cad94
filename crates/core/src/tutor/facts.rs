//! Turns what is proven about a position into lessons.

use std::sync::Arc;

use super::patterns::Patterns;
use super::{Lesson, Reason, Threat};
use crate::rules::geometry::LineMasks;
use crate::{Analysis, Cell, Grade, Monitor, Position, Solver, Value};

/// What is proven about a position.
pub(super) struct Facts<'a> {
    position: &'a Position,
    value: Value,
    best: Option<Arc<[Cell]>>,
    best_move: Option<Cell>,
    line: Option<&'a [Cell]>,
}

impl<'a> Facts<'a> {
    pub(super) const fn new(position: &'a Position, value: Value) -> Self {
        Self { position, value, best: None, best_move: None, line: None }
    }

    pub(super) fn of(analysis: &'a Analysis) -> Self {
        let (value, line) = (analysis.value(), analysis.line());
        let proven_best = || analysis.moves().iter().find(|&&(_, after)| after == value && value.score().is_some());
        let best_move = line.and_then(|line| line.first().copied()).or_else(|| Some(proven_best()?.0));
        Self { position: analysis.position(), value, best: analysis.best().map(Arc::from), best_move, line }
    }

    pub(super) fn seek_best_move(&mut self, solver: &mut Solver, monitor: &dyn Monitor) {
        self.best_move = self.value.score().and_then(|_| solver.best_move(self.position, monitor));
    }

    pub(super) fn seek_all_best(&mut self, solver: &mut Solver, monitor: &dyn Monitor) {
        let position = self.position;
        let verdicts = position.moves().map(|cell| Some(solver.is_best(position, cell, monitor)?.then_some(cell)));
        let verdicts: Option<Vec<_>> = self.best_move.and_then(|_| verdicts.collect());
        self.best = verdicts.map(|cells| cells.into_iter().flatten().collect());
    }

    /// Explains one legal move, given the value after it; `None` if the game is over.
    pub(super) fn lesson(&self, cell: Cell, after: Value) -> Option<Lesson> {
        self.lessons([(cell, after)]).pop()
    }

    /// Explains legal moves, each given with the value after it.
    pub(super) fn lessons(&self, moves: impl IntoIterator<Item = (Cell, Value)>) -> Vec<Lesson> {
        let Some(mover) = self.position.to_move() else { return Vec::new() };
        let lines = LineMasks::new(self.position.rules());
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
                winning_line: None,
                best,
                better: None,
                instead: None,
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
