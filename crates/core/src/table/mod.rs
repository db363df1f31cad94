//! Every position of a small board, scored by backward induction from the full boards to the empty one.

mod census;
pub(crate) mod exploit;
mod slots;

use std::cmp::Reverse;

pub use census::Census;
use slots::{Marks, Slots};

use crate::ranking::{self, Weights};
use crate::rules::bits::Bits;
use crate::rules::geometry;
use crate::{Analysis, Board, Cell, Mark, Monitor, Position, Rules, Score, Size, Value};

/// Why there is no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The table would not fit in the memory allowed, or the system refused that memory.
    #[error("a table of {size} needs {mib} MiB of memory")]
    NeedsMemory {
        /// The board.
        size: Size,
        /// What its table needs.
        mib: u64,
    },
    /// The table would not fit in any memory.
    #[error("{0} has too many positions for any table; use a board of at most 20 cells, such as 4x4")]
    TooLarge(Size),
    /// The monitor stopped the work.
    #[error("the table was stopped before it was complete")]
    Stopped,
}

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
    /// By ply and slot, from the side to move. No move leads to the slots that no game reaches.
    scores: Vec<Vec<i8>>,
}

impl Table {
    /// Scores every position, or refuses at once if that needs more than `memory_mib` MiB.
    pub fn build(rules: Rules, first: Mark, memory_mib: usize, monitor: &dyn Monitor) -> Result<Self, TableError> {
        let space = Space::new(rules, first, memory_mib)?;
        let area = rules.size().area();
        let mut scores = vec![Vec::new(); area + 1];
        for (ply, layer) in scores.iter_mut().enumerate() {
            layer.try_reserve_exact(space.slots.count(ply)).map_err(|_| needs_memory(rules.size()))?;
        }
        let mut table = Self { space, scores };
        for ply in (0..=area).rev() {
            let mut layer = std::mem::take(&mut table.scores[ply]);
            layer.resize(table.space.slots.count(ply), 0);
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

    /// What [`Solver::analyze`](crate::Solver::analyze) proves; `None` for other rules, another starter or a set-up.
    pub fn analyze(&self, position: &Position) -> Option<Analysis> {
        if position.is_set_up() || (position.rules(), position.first()) != (self.space.rules, self.space.first) {
            return None;
        }
        let (marks, ply, size) = (self.space.marks(position), position.ply(), position.size());
        let value = |points: i8| Value::Exact(Score::for_side(self.space.mover_at(ply), points.into()));
        let top = value(self.scores[ply][self.space.slots.slot(marks, ply)]);
        let mut moves = Vec::new();
        if position.outcome().is_none() {
            moves.reserve_exact(size.area() - ply);
            moves.extend(self.moves(marks, ply).map(|(index, points)| (size.cell_at(index), value(points))));
        }
        let best = moves.iter().filter(|(_, value)| *value == top).map(|&(cell, _)| cell).collect();
        Some(Analysis::complete(*position, top, moves, best, self.line(position)))
    }

    /// Each empty cell of an open position, with its score for the side that plays it.
    #[inline]
    fn moves(&self, marks: Marks, ply: usize) -> impl Iterator<Item = (usize, i8)> {
        let empty = ((1_u64 << self.space.rules.size().area()) - 1) & !u64::from(marks.taken());
        let (next, slot_after) = (&self.scores[ply + 1], self.space.slots.slots_after(marks, ply));
        empty.indices().map(move |index| (index, -next[slot_after(index)]))
    }

    /// Among equal moves it takes the one that the solver does.
    fn line(&self, position: &Position) -> Vec<Cell> {
        let (mut marks, start, size) = (self.space.marks(position), position.ply(), position.size());
        let mut score = self.scores[start][self.space.slots.slot(marks, start)];
        let end = size.area() - usize::from(score.unsigned_abs()).saturating_sub(1);
        let step = |ply: usize| {
            let best =
                self.moves(marks, ply).fold(0, |best, (index, points)| best | u64::from(points == score) << index);
            let top_ranked = || {
                let sides = [ply % 2, 1 - ply % 2].map(|side| u64::from(marks.0[side]));
                let scores = ranking::move_scores(&self.space.lines, sides, Weights::BestLine);
                best.indices().min_by_key(|&index| Reverse(scores[index]))
            };
            let index = best.several().then(top_ranked).flatten().unwrap_or(best.first());
            (marks, score) = (marks.with(ply % 2, index), -score);
            size.cell_at(index)
        };
        (start..end).map(step).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Open,
    Full,
    /// The side that moved last has a line, and any one of these cells can have made it.
    Won {
        last_moves: u32,
    },
}

/// The positions of a game, as slots.
#[derive(Clone, Debug)]
struct Space {
    rules: Rules,
    first: Mark,
    slots: Slots,
    lines: Vec<u64>,
}

fn needs_memory(size: Size) -> TableError {
    TableError::NeedsMemory { size, mib: mib_needed(size) }
}

fn mib_needed(size: Size) -> u64 {
    (Slots::bytes_needed(size) / f64::from(1 << 20)).ceil() as u64
}

impl Space {
    fn new(rules: Rules, first: Mark, memory_mib: usize) -> Result<Self, TableError> {
        let size = rules.size();
        if size.area() > Slots::MAX_CELLS {
            return Err(TableError::TooLarge(size));
        } else if mib_needed(size) > memory_mib as u64 {
            return Err(needs_memory(size));
        }
        Ok(Self { rules, first, slots: Slots::new(rules), lines: geometry::lines(rules) })
    }

    fn mover_at(&self, ply: usize) -> Mark {
        if ply.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// `None` if no game reaches the marks.
    #[inline]
    fn state(&self, marks: Marks, ply: usize) -> Option<State> {
        let lines_of =
            |side: usize| self.lines.iter().map(|&line| line as u32).filter(move |line| line & !marks.0[side] == 0);
        if lines_of(ply % 2).next().is_some() {
            return None;
        }
        match lines_of(1 - ply % 2).reduce(|shared, line| shared & line) {
            Some(0) => None,
            Some(last_moves) => Some(State::Won { last_moves }),
            None => Some(if ply == self.rules.size().area() { State::Full } else { State::Open }),
        }
    }

    /// Visits one position of each class of rotations and mirrors that has `ply` marks.
    fn for_each_class(
        &self,
        ply: usize,
        monitor: &dyn Monitor,
        mut visit: impl FnMut(Marks, State),
    ) -> Result<(), TableError> {
        for (number, run) in self.slots.runs(ply).enumerate() {
            if number.is_multiple_of(64) && monitor.should_stop() {
                return Err(TableError::Stopped);
            }
            for marks in run.filter(|&marks| self.slots.is_least(marks)) {
                if let Some(state) = self.state(marks, ply) {
                    visit(marks, state);
                }
            }
        }
        Ok(())
    }

    fn positions(&self, unique: bool) -> impl Iterator<Item = Position> {
        (0..=self.rules.size().area()).flat_map(move |ply| {
            let wanted = self.slots.runs(ply).flatten().filter(move |&marks| !unique || self.slots.is_least(marks));
            wanted.filter_map(move |marks| {
                let is_won = matches!(self.state(marks, ply)?, State::Won { .. });
                Some(self.position(marks, is_won.then(|| self.mover_at(ply).other())))
            })
        })
    }

    fn position(&self, Marks([first, second]): Marks, winner: Option<Mark>) -> Position {
        let (x, o) = if self.first == Mark::X { (first, second) } else { (second, first) };
        Position::trusted(
            Board::from_masks(self.rules.size(), u64::from(x), u64::from(o)),
            self.rules,
            self.first,
            winner,
        )
    }

    fn marks(&self, position: &Position) -> Marks {
        Marks([self.first, self.first.other()].map(|side| u64::narrow(position.board().mask(side)) as u32))
    }
}
