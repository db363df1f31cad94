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
    /// Whether any cell may be played and any full line wins, so that the lines alone settle everything.
    is_plain: bool,
}

impl SmallRules {
    pub(crate) fn new(rules: Rules) -> Self {
        let lines = geometry::lines::<u64>(rules).into_iter().map(|line| line as u32).collect();
        let is_plain =
            [Mark::X, Mark::O].iter().all(|&side| rules.allows_any_cell(side) && rules.wins_with_overline(side));
        Self { rules, lines, cells: u32::MAX >> (32 - rules.size().area()), is_plain }
    }

    /// The moves of an open position.
    #[inline]
    pub(crate) fn legal(&self, mover: Mark, marks: [u32; 2]) -> u64 {
        let empty = u64::from(self.cells & !(marks[0] | marks[1]));
        if self.is_plain { empty } else { self.legal_among(empty, mover, marks) }
    }

    #[inline(never)]
    fn legal_among(&self, empty: u64, mover: Mark, [own, other]: [u32; 2]) -> u64 {
        let marks = if mover == Mark::X { [own, other] } else { [other, own] }.map(|side| u64::from(side).widen());
        u64::narrow(self.rules.allowed(mover, &marks, self.rules.reachable(empty.widen())))
    }

    /// `None` if the lines show that play went on after a win.
    #[inline(always)]
    pub(crate) fn state(&self, mover: Mark, marks: [u32; 2]) -> Option<State> {
        if !self.is_plain {
            self.state_by_rules(mover, marks)
        } else if self.full_lines(marks[0]).next().is_some() {
            None
        } else {
            self.state_given(self.full_lines(marks[1]).reduce(|shared, line| shared & line), marks)
        }
    }

    #[inline(never)]
    fn state_by_rules(&self, mover: Mark, marks: [u32; 2]) -> Option<State> {
        let shared = |side, marks: u32| {
            self.full_lines(marks).next()?;
            self.rules.shared_by_lines(side, u64::from(marks).widen()).map(|shared| shared.word(0) as u32)
        };
        match self.state_given(shared(mover.other(), marks[1]), marks).filter(|_| shared(mover, marks[0]).is_none())? {
            State::Open if self.rules.has_fouls(mover) && self.legal(mover, marks) == 0 => {
                Some(State::Won { shared: 0 })
            }
            state => Some(state),
        }
    }

    /// `shared` are the marks on all the winning lines of the side that moved last, if it has any.
    #[inline(always)]
    fn state_given(&self, shared: Option<u32>, marks: [u32; 2]) -> Option<State> {
        match shared {
            Some(0) => None,
            Some(shared) => Some(State::Won { shared }),
            None => Some(if marks[0] | marks[1] == self.cells { State::Full } else { State::Open }),
        }
    }

    #[inline(always)]
    fn full_lines(&self, marks: u32) -> impl Iterator<Item = u32> {
        self.lines.iter().copied().filter(move |line| line & !marks == 0)
    }
}
