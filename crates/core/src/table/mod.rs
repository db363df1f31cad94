//! Every position of a small board, scored by backward induction from the full boards to the empty one.

mod census;
pub(crate) mod slots;
pub(crate) mod space;

use std::cmp::Reverse;

pub use census::Census;
use slots::Marks;
use space::Space;
pub use space::TableError;

use crate::ranking::{self, Weights};
use crate::rules::bits::Bits;
use crate::rules::geometry;
use crate::rules::small::State;
use crate::{Analysis, Cell, Mark, Monitor, Position, Rules, Score, Value};

/// The exact score of every position under some rules. It takes one byte for each.
///
/// ```
/// use noughts_core::{Mark, Rules, Table, Unlimited};
///
/// let table = Table::build(Rules::CLASSIC, Mark::X, 1, &Unlimited)?;
/// assert_eq!(table.positions().count(), 5_478);
/// assert_eq!(table.unique_positions().count(), 765);
/// # Ok::<(), noughts_core::TableError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    space: Space,
    lines: Vec<u64>,
    /// By ply and slot, from the side to move. No move leads to the slots that no game reaches.
    scores: Vec<Vec<i8>>,
}

impl Table {
    /// Scores every position, or refuses at once if that needs more than `memory_mib` MiB.
    pub fn build(rules: Rules, first: Mark, memory_mib: usize, monitor: &dyn Monitor) -> Result<Self, TableError> {
        let space = Space::new(rules, first, memory_mib, |slots| slots.iter().sum(), monitor)?;
        let area = rules.size().area();
        let scores = (0..=area).map(|ply| space.reserved(space.slots.count(ply))).collect::<Result<_, _>>()?;
        let mut table = Self { space, lines: geometry::lines(rules), scores };
        for ply in (0..=area).rev() {
            let mut layer = std::mem::take(&mut table.scores[ply]);
            space::fill(&mut layer, table.space.slots.count(ply), 0, monitor)?;
            table.space.for_each_class(ply, monitor, |marks, state| {
                let score = match state {
                    State::Open => table.moves(marks, ply).map(|(_, score)| score).max().unwrap_or(0),
                    State::Full => 0,
                    State::Won { .. } => -((area - ply + 1) as i8),
                };
                let slots = &table.space.slots;
                slots.images(marks).chain([marks]).for_each(|image| layer[slots.slot(image, ply)] = score);
            })?;
            table.scores[ply] = layer;
        }
        Ok(table)
    }

    /// Every position that play can reach, those with fewer marks first.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.space.positions(false)
    }

    /// One position for each class of rotations and mirrors, those with fewer marks first.
    pub fn unique_positions(&self) -> impl Iterator<Item = Position> {
        self.space.positions(true)
    }

    /// What [`Solver::analyze`](crate::Solver::analyze) proves; `None` unless it is one of the table's positions.
    pub fn analyze(&self, position: &Position) -> Option<Analysis> {
        let (marks, ply, size) = (self.space.find(position)?, position.ply(), position.size());
        let value = |points: i8| Value::Exact(Score::for_side(self.space.mover_at(ply), points.into()));
        let top = value(self.scores[ply][self.space.slots.slot(marks, ply)]);
        let mut moves = Vec::new();
        if position.outcome().is_none() {
            moves.reserve_exact(size.area() - ply);
            moves.extend(self.moves(marks, ply).map(|(index, points)| (size.cell_at(index), value(points))));
        }
        let best = moves.iter().filter(|(_, value)| *value == top).map(|&(cell, _)| cell).collect();
        Some(Analysis::complete(*position, top, moves, best, self.line(marks, ply)))
    }

    /// Each move of an open position, with its score for the side that plays it.
    #[inline]
    fn moves(&self, marks: Marks, ply: usize) -> impl Iterator<Item = (usize, i8)> {
        let (next, slot_after) = (&self.scores[ply + 1], self.space.slots.slots_after(marks, ply));
        self.space.legal(marks, ply).indices().map(move |index| (index, -next[slot_after(index)]))
    }

    /// Among equal moves it takes the one that the solver does.
    fn line(&self, mut marks: Marks, start: usize) -> Vec<Cell> {
        let size = self.space.rules.size();
        let mut score = self.scores[start][self.space.slots.slot(marks, start)];
        let end = size.area() - usize::from(score.unsigned_abs()).saturating_sub(1);
        let step = |ply: usize| {
            let best =
                self.moves(marks, ply).fold(0, |best, (index, points)| best | u64::from(points == score) << index);
            let top_ranked = || {
                let scores =
                    ranking::move_scores(&self.lines, marks.mover_first(ply).map(u64::from), Weights::BestLine);
                best.indices().min_by_key(|&index| Reverse(scores[index]))
            };
            let index = best.several().then(top_ranked).flatten().unwrap_or(best.first());
            (marks, score) = (marks.with(ply % 2, index), -score);
            size.cell_at(index)
        };
        (start..end).map(step).collect()
    }
}
