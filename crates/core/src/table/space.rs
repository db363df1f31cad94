//! The positions of a game on a small board, as slots.

use super::slots::{Marks, Slots};
use crate::rules::bits::Bits;
use crate::rules::small::{SmallRules, State};
use crate::{Board, Mark, Monitor, Position, Rules, Size};

/// The slots between two looks at the monitor.
const SLOTS_A_LOOK: usize = 1 << 12;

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

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub rules: Rules,
    pub first: Mark,
    pub slots: Slots,
    small_rules: SmallRules,
    /// By ply, a bit for each slot that a game reaches. It is `None` where the lines on a board tell that.
    reached: Option<Vec<Vec<u64>>>,
    mib: u64,
}

impl Space {
    /// Refuses at once unless the memory holds the caller's `bytes` too, which follow from the slots of each ply.
    pub fn new(
        rules: Rules,
        first: Mark,
        memory_mib: usize,
        bytes: impl FnOnce(&[f64]) -> f64,
        monitor: &dyn Monitor,
    ) -> Result<Self, TableError> {
        let size = rules.size();
        if size.area() > Slots::MAX_CELLS {
            return Err(TableError::TooLarge(size));
        }
        let counts = Slots::counts(rules);
        let bits = if rules.allows_any_order() { 0.0 } else { counts.iter().sum() };
        let mib = ((bytes(&counts) + Slots::own_bytes(rules) + bits / 8.0) / f64::from(1 << 20)).ceil() as u64;
        if mib > memory_mib as u64 {
            return Err(TableError::NeedsMemory { size, mib });
        }
        let (slots, small_rules) = (Slots::new(rules), SmallRules::new(rules));
        let mut space = Self { rules, first, slots, small_rules, reached: None, mib };
        if !rules.allows_any_order() {
            space.reached = Some(vec![vec![1]]);
            for ply in 0..size.area() {
                let mut next = space.filled(space.slots.count(ply + 1).div_ceil(64), 0, monitor)?;
                space.for_each_move(ply, monitor, |_, to| next[to / 64] |= 1 << (to % 64))?;
                space.reached.get_or_insert_default().push(next);
            }
        }
        Ok(space)
    }

    /// Room for so many items, unless the system refuses it.
    pub fn reserved<T>(&self, length: usize) -> Result<Vec<T>, TableError> {
        let (mut items, size) = (Vec::new(), self.rules.size());
        items.try_reserve_exact(length).map_err(|_| TableError::NeedsMemory { size, mib: self.mib })?;
        Ok(items)
    }

    /// So many copies of a value.
    pub fn filled<T: Copy>(&self, length: usize, value: T, monitor: &dyn Monitor) -> Result<Vec<T>, TableError> {
        let mut items = self.reserved(length)?;
        fill(&mut items, length, value, monitor)?;
        Ok(items)
    }

    #[inline]
    pub fn mover_at(&self, ply: usize) -> Mark {
        self.first.turn_after(ply)
    }

    /// The moves of an open position.
    #[inline]
    pub fn legal(&self, marks: Marks, ply: usize) -> u64 {
        self.small_rules.legal(self.mover_at(ply), marks.mover_first(ply))
    }

    /// `None` if no game reaches the marks.
    #[inline(always)]
    pub fn state(&self, marks: Marks, ply: usize) -> Option<State> {
        if let Some(reached) = &self.reached {
            let slot = self.slots.slot(marks, ply);
            reached[ply][slot / 64].has(slot % 64).then_some(())?;
        }
        self.small_rules.state(self.mover_at(ply), marks.mover_first(ply))
    }

    /// The marks of each slot of a ply, in runs. An error takes the place of a run once the monitor stops the work.
    pub fn watched_runs(
        &self,
        ply: usize,
        monitor: &dyn Monitor,
    ) -> impl Iterator<Item = Result<impl Iterator<Item = Marks>, TableError>> {
        let mut since_look = SLOTS_A_LOOK;
        self.slots.runs(ply).map(move |run| {
            if since_look >= SLOTS_A_LOOK {
                since_look = 0;
                (!monitor.should_stop()).then_some(()).ok_or(TableError::Stopped)?;
            }
            since_look += run.len() + 1;
            crate::work::count(16 * (run.len() + 1));
            Ok(run)
        })
    }

    /// Visits one position of each class of rotations and mirrors that has `ply` marks.
    pub fn for_each_class(
        &self,
        ply: usize,
        monitor: &dyn Monitor,
        mut visit: impl FnMut(Marks, State),
    ) -> Result<(), TableError> {
        for run in self.watched_runs(ply, monitor) {
            for marks in run?.filter(|&marks| self.slots.is_least(marks)) {
                if let Some(state) = self.state(marks, ply) {
                    visit(marks, state);
                }
            }
        }
        Ok(())
    }

    /// Visits each move of each position that has `ply` marks, as the slots before it and after it.
    pub fn for_each_move(
        &self,
        ply: usize,
        monitor: &dyn Monitor,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<(), TableError> {
        let mut class = Vec::new();
        self.for_each_class(ply, monitor, |least, state| {
            class.clear();
            for marks in self.slots.images(least).chain([least]).filter(|_| state == State::Open) {
                if !class.contains(&marks) {
                    class.push(marks);
                    let (from, slot_after) = (self.slots.slot(marks, ply), self.slots.slots_after(marks, ply));
                    self.legal(marks, ply).indices().for_each(|index| visit(from, slot_after(index)));
                }
            }
        })
    }

    pub fn positions(&self, unique: bool) -> impl Iterator<Item = Position> {
        (0..=self.rules.size().area()).flat_map(move |ply| {
            let wanted = self.slots.runs(ply).flatten().filter(move |&marks| !unique || self.slots.is_least(marks));
            wanted.filter_map(move |marks| Some(self.position(marks, ply, self.state(marks, ply)?)))
        })
    }

    #[inline]
    pub fn position(&self, Marks([first, second]): Marks, ply: usize, state: State) -> Position {
        let (x, o) = if self.first == Mark::X { (first, second) } else { (second, first) };
        let board = Board::from_masks(self.rules.size(), u64::from(x), u64::from(o));
        let winner = matches!(state, State::Won { .. }).then(|| self.mover_at(ply).other());
        Position::trusted(board, self.rules, self.first, winner)
    }

    /// The marks of a position, if it is one of these.
    #[inline]
    pub fn find(&self, position: &Position) -> Option<Marks> {
        if position.is_set_up() || (position.rules(), position.first()) != (self.rules, self.first) {
            return None;
        }
        let marks = Marks([self.first, self.first.other()].map(|side| position.board().mask(side).word(0) as u32));
        // A board can pass as legal although no order of moves reaches it, and a recorded foul can leave one that
        // allowed moves reach too.
        let (ply, needs_check) = (position.ply(), self.reached.is_some());
        (!needs_check || self.position(marks, ply, self.state(marks, ply)?) == *position).then_some(marks)
    }
}

/// Fills reserved room. The first touch of a gigabyte takes a second, so it goes in steps.
pub(super) fn fill<T: Copy>(
    items: &mut Vec<T>,
    length: usize,
    value: T,
    monitor: &dyn Monitor,
) -> Result<(), TableError> {
    while items.len() < length {
        if monitor.should_stop() {
            return Err(TableError::Stopped);
        }
        items.resize(length.min(items.len() + (1 << 20) / size_of::<T>()), value);
    }
    Ok(())
}

/// The most slots that two plies in a row have.
pub(crate) fn widest_pair(counts: &[f64]) -> f64 {
    counts.windows(2).map(|pair| pair[0] + pair[1]).fold(0.0, f64::max)
}
