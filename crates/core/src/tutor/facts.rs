//! Turns what is proven about a position into lessons.

use std::sync::Arc;

use super::lesson::Lesson;
use super::patterns::Patterns;
use super::reason::{Fork, Reason, Threat};
use crate::{Analysis, Cell, Grade, Monitor, Position, Solver, Value};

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

    /// Explains a legal move that is known to keep the position's value; `None` if the game is over.
    pub(crate) fn keeping(position: &Position, cell: Cell, value: Value) -> Option<Self> {
        Facts::new(position, value).lesson(cell, value)
    }
}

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

    /// Explains one legal or forbidden move, given the value after it; `None` if the game is over.
    pub(super) fn lesson(&self, cell: Cell, after: Value) -> Option<Lesson> {
        self.lessons([(cell, after)]).pop()
    }

    /// Explains legal or forbidden moves, each given with the value after it.
    fn lessons(&self, moves: impl IntoIterator<Item = (Cell, Value)>) -> Vec<Lesson> {
        let Some(mover) = self.position.to_move() else { return Vec::new() };
        let patterns = Patterns::new(self.position, mover, self.value);
        let lesson = |cell, after| {
            let is_best = self.best_move == Some(cell) || self.best.as_ref().is_some_and(|best| best.contains(&cell));
            let (after, next) = (if is_best { self.value } else { after }, self.position.record(cell).ok()?);
            let reason = patterns.reason(cell, &next, after);
            let analysed =
                || self.line?.split_first().filter(|(first, _)| **first == cell).map(|(_, rest)| rest.to_vec());
            let line = line_of(&reason, &next).or_else(analysed);
            Some(Lesson {
                position: *self.position,
                mover,
                cell,
                before: self.value,
                after,
                reason,
                line,
                winning_line: None,
                best: self.best.clone(),
                better: None,
                instead: None,
            })
        };
        let better = self.best_move.or(patterns.win_at_once()).and_then(|cell| lesson(cell, self.value)).map(Arc::new);
        let with_better = |(cell, after)| {
            let lesson: Lesson = lesson(cell, after)?;
            let missed_win = patterns.win_at_once().is_some() && !lesson.reason.wins_at_once();
            let mistake = missed_win || lesson.grade().is_some_and(|grade| grade != Grade::Best);
            Some(Lesson { better: better.clone().filter(|_| mistake), ..lesson })
        };
        moves.into_iter().filter_map(with_better).collect()
    }
}

/// The rest of the game after a move, where the pattern itself settles it.
fn line_of(reason: &Reason, next: &Position) -> Option<Vec<Cell>> {
    match reason {
        _ if next.outcome().is_some() => Some(Vec::new()),
        Reason::MissesBlock(threat) | Reason::PlaysUnderThreat(threat) => Some(vec![threat.cell()]),
        Reason::Forks(_) | Reason::StacksThreats(_) | Reason::ForcesFoul(_) => {
            block_and_win(next, reason.threats()).map(Vec::from)
        }
        Reason::AllowsFork { fork: Fork { cell: reply, .. }, .. }
        | Reason::AllowsStackedThreats { fork: Fork { cell: reply, .. }, .. }
        | Reason::AllowsForcedFoul { reply, .. } => {
            let [block, win] = block_and_win(&next.play(*reply).ok()?, reason.threats())?;
            Some(vec![*reply, block, win])
        }
        Reason::AllowsWin => next.size().cells_in(next.stranding_moves()).next().map(|cell| vec![cell]),
        _ => None,
    }
}

/// The last two moves of a game, against threats that can't be stopped. A side that may block none plays elsewhere.
fn block_and_win(position: &Position, threats: &[Threat]) -> Option<[Cell; 2]> {
    let wins = threats.iter().map(Threat::cell);
    let block = wins.clone().chain(position.size().cells()).find(|&cell| position.play(cell).is_ok())?;
    Some([block, wins.into_iter().find(|&cell| cell != block)?])
}
