//! The rules on one machine word, for loops over every position of a small board.

use super::bits::Bits;
use super::geometry;
use crate::{Mark, Rules};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Open,
    Full,
    /// The side that moved last has won. If that was by a line, these marks lie on all its lines.
    Won {
        shared: u32,
    },
}

/// Rules for at most 32 cells. Marks are given as those of the side to move, and those of the other.
#[derive(Clone, Debug)]
pub(crate) struct SmallRules {
    rules: Rules,
    lines: Vec<u32>,
    cells: u32,
}

impl SmallRules {
    pub(crate) fn new(rules: Rules) -> Self {
        let lines = geometry::lines::<u64>(rules).into_iter().map(|line| line as u32).collect();
        Self { rules, lines, cells: u32::MAX >> (32 - rules.size().area()) }
    }

    /// The moves of an open position.
    #[inline]
    pub(crate) fn legal(&self, mover: Mark, marks: [u32; 2]) -> u64 {
        let empty = u64::from(self.cells & !(marks[0] | marks[1]));
        if self.rules.allows_any_cell(mover) { empty } else { self.legal_among(empty, mover, marks) }
    }

    fn legal_among(&self, empty: u64, mover: Mark, [own, other]: [u32; 2]) -> u64 {
        let marks = if mover == Mark::X { [own, other] } else { [other, own] }.map(|side| u64::from(side).widen());
        u64::narrow(self.rules.allowed(mover, &marks, self.rules.reachable(empty.widen())))
    }

    /// `None` if the lines show that play went on after a win.
    #[inline]
    pub(crate) fn state(&self, mover: Mark, marks: [u32; 2]) -> Option<State> {
        if self.shared_by_lines(mover, marks[0]).is_some() {
            return None;
        }
        match self.shared_by_lines(mover.other(), marks[1]) {
            Some(0) => None,
            Some(shared) => Some(State::Won { shared }),
            None if marks[0] | marks[1] == self.cells => Some(State::Full),
            None if self.rules.has_fouls(mover) && self.legal(mover, marks) == 0 => Some(State::Won { shared: 0 }),
            None => Some(State::Open),
        }
    }

    #[inline]
    fn shared_by_lines(&self, side: Mark, marks: u32) -> Option<u32> {
        let shared =
            self.lines.iter().copied().filter(|line| line & !marks == 0).reduce(|shared, line| shared & line)?;
        if self.rules.wins_with_overline(side) {
            Some(shared)
        } else {
            self.rules.shared_by_lines(side, u64::from(marks).widen()).map(|shared| shared.word(0) as u32)
        }
    }
}
