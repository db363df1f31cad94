//! Chooses the reason that explains a move.

use super::{Fork, Reason, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::rules::geometry::LineMasks;
use crate::tactics::View;
use crate::{Cell, Grade, Mark, Outcome, Position, Size, Value};

/// What all the moves of an open position share.
pub(super) struct Patterns<'a> {
    size: Size,
    mover: Mark,
    value: Value,
    view: View<'a>,
    my_wins: CellSet,
    their_wins: CellSet,
    their_forks: CellSet,
}

impl<'a> Patterns<'a> {
    pub(super) fn new(position: &Position, mover: Mark, value: Value, lines: &'a LineMasks) -> Self {
        let view = View::new(position, mover, lines);
        let (my_wins, their_wins) = (view.winning_cells(), view.flipped().winning_cells());
        Self {
            size: position.size(),
            mover,
            value,
            view,
            my_wins,
            their_wins,
            their_forks: view.flipped().winning_forks(),
        }
    }

    /// The first cell that wins at once, if any.
    pub(super) fn win_at_once(&self) -> Option<Cell> {
        self.size.cells_in(self.my_wins).next()
    }

    /// The reason for a legal move, given the value after it.
    pub(super) fn reason(&self, cell: Cell, after: Value) -> Reason {
        let index = self.size.index_of(cell);
        let next = self.view.with(index);
        let (won, lost) = (Some(Outcome::Win(self.mover)), Some(Outcome::Win(self.mover.other())));
        let grade = Grade::of(self.mover, self.value, after);
        if self.my_wins.has(index) {
            return Reason::Wins(self.threat(self.view, index));
        }
        if !next.empty.any() {
            return Reason::FillsBoard;
        }
        if self.value.outcome() == lost && grade != Some(Grade::Inaccurate) {
            return Reason::AlreadyLost(self.threats(self.view.flipped(), self.their_wins));
        }
        if after.outcome().is_none_or(|outcome| Some(outcome) == lost)
            && let Some(punishment) = self.punishment(next)
        {
            return punishment;
        }
        let mistake = self.my_wins.any() || grade.is_some_and(|grade| grade != Grade::Best);
        match after.outcome() {
            outcome if outcome == lost => Reason::AllowsWin,
            outcome if mistake && outcome == won => Reason::WinsSlowly,
            _ if mistake => Reason::MissesWin,
            outcome => self.purpose(index, outcome),
        }
    }

    /// How the other side wins in one move or two, if it does.
    fn punishment(&self, next: View<'_>) -> Option<Reason> {
        let them = next.flipped();
        if let Some(index) = (self.their_wins & next.empty).indices().next() {
            return Some(Reason::MissesBlock(self.threat(them, index)));
        }
        let index = them.winning_forks().indices().next()?;
        let forced_by = next.winning_cells().any().then(|| self.threat(next, index));
        Some(Reason::AllowsFork { fork: self.fork(them, index), forced_by })
    }

    /// What a move does that is not known to be a mistake.
    fn purpose(&self, index: usize, outcome: Option<Outcome>) -> Reason {
        let next = self.view.with(index);
        let threats = next.winning_cells();
        let winning = outcome == Some(Outcome::Win(self.mover));
        if threats.several() {
            Reason::Forks(self.fork(self.view, index))
        } else if self.their_wins.has(index) {
            Reason::Blocks(self.threat(self.view.flipped(), index))
        } else if !winning && self.their_forks.any() && !next.flipped().threatening_and_forking_cells().1.any() {
            let at = if self.their_forks.has(index) { index } else { self.their_forks.first() };
            Reason::StopsFork(self.fork(self.view.flipped(), at))
        } else if threats.any() {
            Reason::Forces(self.threat(next, threats.first()))
        } else {
            match outcome {
                Some(Outcome::Win(_)) => Reason::KeepsWin,
                Some(Outcome::Draw) => Reason::HoldsDraw,
                None => Reason::Unproven,
            }
        }
    }

    fn threat(&self, view: View<'_>, index: usize) -> Threat {
        let line = view.line_completed_at(index);
        Threat { cell: self.size.cell_at(index), line: self.size.cells_in(line).collect() }
    }

    fn threats(&self, view: View<'_>, cells: CellSet) -> Vec<Threat> {
        cells.indices().map(|index| self.threat(view, index)).collect()
    }

    fn fork(&self, view: View<'_>, index: usize) -> Fork {
        let next = view.with(index);
        Fork { cell: self.size.cell_at(index), threats: self.threats(next, next.winning_cells()) }
    }
}
