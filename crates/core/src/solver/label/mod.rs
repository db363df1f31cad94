//! Labels for training data: who wins a position and each of its moves, at a fraction of the cost of an analysis.

mod move_results;

use super::Solver;
use super::bounds::{Bounds, UNBOUNDED, budgets, keeps_score};
use super::monitor::{Monitor, Stopped};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Cell, Mark, Outcome, Position, Size, Value};

/// How much [`Solver::label`] proves beyond who wins the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    /// Who wins after each move, and which moves are best.
    pub moves: bool,
    /// The position's score. With it the best moves are those with the top score; without, all that keep the result.
    pub distances: bool,
}

/// What is proven about a position and its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    size: Size,
    mover: Mark,
    value: Value,
    legal: CellSet,
    results: MoveResults,
    best: CellSet,
    is_complete: bool,
}

/// The moves that are proven to win, draw and lose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct MoveResults {
    wins: CellSet,
    draws: CellSet,
    losses: CellSet,
}

impl MoveResults {
    fn leading_to(&mut self, outcome: Outcome, mover: Mark) -> &mut CellSet {
        match outcome {
            Outcome::Draw => &mut self.draws,
            Outcome::Win(winner) if winner == mover => &mut self.wins,
            Outcome::Win(_) => &mut self.losses,
        }
    }
}

/// What is proven about one legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveLabel {
    /// The move.
    pub cell: Cell,
    /// Who wins after it, if that is proven.
    pub outcome: Option<Outcome>,
    /// Whether it is proven to be a best move.
    pub is_best: bool,
}

impl Label {
    /// The value of the position. It may be exact even if no distances were asked for.
    pub const fn value(&self) -> Value {
        self.value
    }

    /// Every legal move, in index order.
    pub fn moves(&self) -> impl Iterator<Item = MoveLabel> {
        let MoveResults { wins, draws, losses } = &self.results;
        let classes =
            [(wins, Outcome::Win(self.mover)), (draws, Outcome::Draw), (losses, Outcome::Win(self.mover.other()))];
        self.legal.indices().map(move |index| MoveLabel {
            cell: self.size.cell_at(index),
            outcome: classes.iter().find(|(cells, _)| cells.has(index)).map(|&(_, outcome)| outcome),
            is_best: self.best.has(index),
        })
    }

    /// Whether all that was asked for is proven.
    pub const fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Solver {
    /// Who wins a position, and as much more as `detail` asks for, or what is proven when the monitor stops the search.
    ///
    /// Unlike [`Solver::analyze`], it finds no line of play, and does not score the moves that are not best.
    pub fn label(&mut self, position: &Position, detail: Detail, monitor: &dyn Monitor) -> Label {
        let mut label = Label {
            size: position.size(),
            mover: position.turn(),
            value: Value::Unknown,
            legal: position.legal(),
            results: MoveResults::default(),
            best: CellSet::NONE,
            is_complete: false,
        };
        let mut root = Bounds::new(*position);
        label.is_complete = self.fill(&mut label, &mut root, detail, monitor).is_ok();
        label.value = root.value();
        label
    }

    /// Results come before distances, since they are cheaper and worth more when time runs out.
    fn fill(
        &mut self,
        label: &mut Label,
        root: &mut Bounds,
        detail: Detail,
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        let position = *root.position();
        let outcome = self.settle(root, monitor)?;
        if detail.moves && label.legal.any() {
            move_results::find(self, &position, outcome, &mut label.results, monitor)?;
        }
        let mut rounds = budgets();
        while detail.distances && root.value().score().is_none() {
            root.seek_score(&mut self.prover, rounds.next().unwrap_or(u64::MAX), monitor)?;
        }
        let keeping = *label.results.leading_to(outcome, label.mover);
        let Some(score) =
            root.value().score().filter(|_| detail.distances && outcome != Outcome::Draw && keeping.several())
        else {
            label.best = keeping;
            return Ok(());
        };
        for index in keeping.indices() {
            let next = position.play(label.size.cell_at(index)).expect("the moves are legal");
            let wins_after = |side, moves: u32| self.wins_within(&next, side, moves as usize, monitor);
            if keeps_score(&position, score, wins_after).ok_or(Stopped)? {
                label.best.insert(index);
            }
        }
        Ok(())
    }

    /// Searches until it is proven who wins.
    fn settle(&mut self, bounds: &mut Bounds, monitor: &dyn Monitor) -> Result<Outcome, Stopped> {
        let mut rounds = budgets();
        loop {
            if let Some(outcome) = bounds.value().outcome() {
                return Ok(outcome);
            }
            bounds.seek_wins([UNBOUNDED; 2], &mut self.prover, rounds.next().unwrap_or(u64::MAX), monitor)?;
        }
    }
}
