//! Scores a position and all its moves together, so that the easy ones are settled first and each
//! proof narrows the others.

use super::Analysis;
use super::inquiry::{Inquiry, budgets};
use super::monitor::{Monitor, Stopped};
use super::prover::Prover;
use crate::geometry::Symmetry;
use crate::{Cell, Mark, Position, Value};

pub(super) struct Survey {
    root: Inquiry,
    /// One for each class of moves that are rotations or mirrors of each other.
    classes: Vec<Inquiry>,
    /// Each move with its class.
    moves: Vec<(Cell, usize)>,
}

impl Survey {
    pub fn new(position: &Position) -> Self {
        let (size, marks) = (position.size(), [Mark::X, Mark::O].map(|side| position.board().mask(side)));
        let mut symmetries = Symmetry::all(size);
        symmetries.retain(|symmetry| marks.iter().all(|&marks| symmetry.apply(marks) == marks));
        let (mut classes, mut moves) = (Vec::new(), Vec::<(Cell, usize)>::new());
        for (cell, next) in position.successors() {
            let mut images = symmetries.iter().map(|symmetry| size.cell_at(symmetry.image(size.index_of(cell))));
            let known = images.find_map(|image| moves.iter().find(|&&(other, _)| other == image));
            let class = known.map_or(classes.len(), |&(_, class)| class);
            classes.extend(known.is_none().then(|| Inquiry::new(next)));
            moves.push((cell, class));
        }
        Self { root: Inquiry::new(*position), classes, moves }
    }

    pub fn run(&mut self, prover: &mut Prover, monitor: &dyn Monitor) -> Result<(), Stopped> {
        let mut told = 0;
        let mut tell = |survey: &Self| {
            let proven = survey.facts_proven();
            if std::mem::replace(&mut told, proven) < proven {
                monitor.settled(&survey.analysis());
            }
        };
        for budget in budgets() {
            let open = self.classes.iter().filter(|inquiry| inquiry.value().score().is_none()).count();
            if open == 0 {
                break;
            }
            // The position's own proof bounds every move, so it gets as much as they do together.
            self.root.seek_score(prover, budget.saturating_mul(open as u64), monitor)?;
            self.share();
            tell(self);
            for index in 0..self.classes.len() {
                self.classes[index].seek_score(prover, budget, monitor)?;
                tell(self);
            }
            self.share();
        }
        Ok(())
    }

    fn facts_proven(&self) -> usize {
        let values = self.classes.iter().chain([&self.root]).map(Inquiry::value);
        values.map(|value| usize::from(value.outcome().is_some()) + usize::from(value.score().is_some())).sum()
    }

    /// Passes bounds from the position to its moves, and back.
    pub fn share(&mut self) {
        let Some(mover) = self.root.position().to_move() else { return };
        let waiter = mover.other();
        // On the empty board, a reply that won would also win as a first move.
        let stolen = if self.root.position().ply() == 0 { self.root.fails(mover) } else { 0 };
        for inquiry in self.classes.iter_mut().filter(|inquiry| inquiry.position().outcome().is_none()) {
            inquiry.note_failure(mover, self.root.fails(mover).saturating_sub(1));
            inquiry.note_failure(waiter, stolen);
            if let Some(moves) = self.root.wins(waiter) {
                inquiry.note_win(waiter, moves);
            }
        }
        let moves = || self.classes.iter();
        if let Some(fastest) = moves().filter_map(|inquiry| inquiry.wins(mover)).min() {
            self.root.note_win(mover, fastest + 1);
        }
        let too_few = |inquiry: &Inquiry| if inquiry.wins(mover) == Some(0) { 0 } else { inquiry.fails(mover) + 1 };
        self.root.note_failure(mover, moves().map(too_few).min().unwrap_or(0));
        self.root.note_failure(waiter, moves().map(|inquiry| inquiry.fails(waiter)).max().unwrap_or(0));
        if let Some(slowest) = moves().try_fold(0, |slowest, inquiry| Some(inquiry.wins(waiter)?.max(slowest))) {
            self.root.note_win(waiter, slowest);
        }
    }

    /// What is proven so far, without the line.
    pub fn analysis(&self) -> Analysis {
        let value = self.root.value();
        let moves: Vec<(Cell, Value)> =
            self.moves.iter().map(|&(cell, class)| (cell, self.classes[class].value())).collect();
        let is_decided = |&(_, other): &(Cell, Value)| {
            other.score().is_some() || other.outcome().is_some_and(|outcome| Some(outcome) != value.outcome())
        };
        let best = (value.score().is_some() && moves.iter().all(is_decided))
            .then(|| moves.iter().filter(|&&(_, other)| other == value).map(|&(cell, _)| cell).collect());
        Analysis { position: *self.root.position(), value, moves, best, line: None }
    }
}
