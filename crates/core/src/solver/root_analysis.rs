//! Scores a position and all its moves together, so that the easy ones are settled first and each
//! proof narrows the others.

use super::bounds::{Bounds, UNBOUNDED, budgets, keeps_score};
use super::monitor::{Monitor, Stopped};
use super::{Analysis, Solver, is_open};
use crate::rules::Symmetry;
use crate::{Cell, Mark, Position, Score, Value};

pub(super) struct RootAnalysis {
    root: Bounds,
    /// One for each class of moves that are rotations or mirrors of each other.
    classes: Vec<Bounds>,
    /// Each move with its class.
    moves: Vec<(Cell, usize)>,
    line: Option<Vec<Cell>>,
    /// How many facts the monitor has been told of.
    told: usize,
}

impl RootAnalysis {
    pub fn new(position: &Position) -> Self {
        let (size, marks) = (position.size(), [Mark::X, Mark::O].map(|side| position.board().mask(side)));
        let mut symmetries = Symmetry::of(position.rules());
        symmetries.retain(|symmetry| marks.iter().all(|&marks| symmetry.apply(marks) == marks));
        let (mut classes, mut moves) = (Vec::new(), Vec::<(Cell, usize)>::new());
        for (cell, next) in position.successors() {
            let mut images = symmetries.iter().map(|symmetry| size.cell_at(symmetry.image(size.index_of(cell))));
            let known = images.find_map(|image| moves.iter().find(|&&(other, _)| other == image));
            let class = known.map_or(classes.len(), |&(_, class)| class);
            classes.extend(known.is_none().then(|| Bounds::new(next)));
            moves.push((cell, class));
        }
        Self { root: Bounds::new(*position), classes, moves, line: None, told: 0 }
    }

    /// Works until all is proven, or the monitor says to stop.
    pub fn finish(mut self, solver: &mut Solver, monitor: &dyn Monitor) -> Analysis {
        if self.run(solver, monitor).is_err() {
            self.share();
        }
        self.report(monitor);
        self.analysis()
    }

    fn run(&mut self, solver: &mut Solver, monitor: &dyn Monitor) -> Result<(), Stopped> {
        for mut budget in budgets() {
            let open = self.classes.iter().filter(|bounds| bounds.value().score().is_none()).count();
            if is_open(self.root.position()) && self.classes.iter().any(|bounds| bounds.value() == Value::Unknown) {
                self.seek_results(solver, budget / 8, monitor)?;
                // The scores get what is left: little, but enough for wins in a few moves.
                budget /= 1024;
            }
            // The position's own proof bounds every move, so it gets as much as they do together.
            self.root.seek_score(&mut solver.prover, budget.saturating_mul(open as u64), monitor)?;
            self.share();
            self.report(monitor);
            // The line of a win costs about as much as its proof. That of a draw fills the board, so it waits.
            if let Some(score) = self.root.value().score().filter(|&score| score != Score::DRAW || open == 0)
                && self.line.is_none()
            {
                self.line = Some(solver.line_scoring(self.root.position(), score, monitor).ok_or(Stopped)?);
            }
            if open == 0 {
                break;
            }
            for index in 0..self.classes.len() {
                self.classes[index].seek_score(&mut solver.prover, budget, monitor)?;
                self.report(monitor);
            }
            self.share();
        }
        Ok(())
    }

    /// On an open board every move's result comes before any distance, which is seldom within reach.
    fn seek_results(&mut self, solver: &mut Solver, budget: u64, monitor: &dyn Monitor) -> Result<(), Stopped> {
        let unknown = self.classes.iter().filter(|bounds| bounds.value() == Value::Unknown).count() as u64;
        let together = budget.saturating_mul(unknown + 16);
        solver.try_passes(&self.root, together / 8, monitor)?;
        for index in 0..self.classes.len() {
            self.classes[index].seek_wins([UNBOUNDED; 2], &mut solver.prover, budget, monitor)?;
            self.report(monitor);
        }
        self.share();
        self.root.seek_wins([UNBOUNDED; 2], &mut solver.prover, together / 2, monitor)?;
        self.share();
        self.report(monitor);
        Ok(())
    }

    /// Tells the monitor of the analysis so far, if more of it is proven than last time.
    fn report(&mut self, monitor: &dyn Monitor) {
        if self.facts() > self.told {
            // One winning move settles the position.
            self.share();
            self.told = self.facts();
            monitor.settled(&self.analysis());
        }
    }

    fn facts(&self) -> usize {
        let facts = |value: Value| usize::from(value.outcome().is_some()) + usize::from(value.score().is_some());
        let values = self.classes.iter().chain([&self.root]).map(Bounds::value);
        values.map(facts).sum::<usize>() + usize::from(self.line.is_some())
    }

    /// Passes bounds from the position to its moves, and back.
    fn share(&mut self) {
        let Some(mover) = self.root.position().to_move() else { return };
        let waiter = mover.other();
        let stolen = self.root.position().strategy_stealer().map_or(0, |stealer| self.root.fails(stealer));
        for bounds in self.classes.iter_mut().filter(|bounds| bounds.position().outcome().is_none()) {
            bounds.note_failure(mover, self.root.fails(mover).saturating_sub(1));
            bounds.note_failure(waiter, stolen);
            if let Some(moves) = self.root.wins(waiter) {
                bounds.note_win(waiter, moves);
            }
        }
        let moves = || self.classes.iter();
        if let Some(fastest) = moves().filter_map(|bounds| bounds.wins(mover)).min() {
            self.root.note_win(mover, fastest + 1);
        }
        let too_few = |bounds: &Bounds| if bounds.wins(mover) == Some(0) { 0 } else { bounds.fails(mover) + 1 };
        self.root.note_failure(mover, moves().map(too_few).min().unwrap_or(0));
        self.root.note_failure(waiter, moves().map(|bounds| bounds.fails(waiter)).max().unwrap_or(0));
        if let Some(slowest) = moves().try_fold(0, |slowest, bounds| Some(bounds.wins(waiter)?.max(slowest))) {
            self.root.note_win(waiter, slowest);
        }
    }

    /// Whether a move has the top score, if that is proven. Bounds often rule a move out before it is scored.
    fn is_best(&self, after: &Bounds) -> Option<bool> {
        keeps_score(self.root.position(), self.root.value().score()?, |side, moves| after.wins_within(side, moves))
    }

    fn analysis(&self) -> Analysis {
        let value = self.root.value();
        let moves = self.moves.iter().map(|&(cell, class)| (cell, self.classes[class].value())).collect();
        let verdicts =
            self.moves.iter().map(|&(cell, class)| Some(self.is_best(&self.classes[class])?.then_some(cell)));
        let verdicts = value.score().and(verdicts.collect::<Option<Vec<_>>>());
        let best = verdicts.map(|cells| cells.into_iter().flatten().collect());
        Analysis { position: *self.root.position(), value, moves, best, line: self.line.clone() }
    }
}
