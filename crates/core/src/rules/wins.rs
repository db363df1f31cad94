//! Which runs of marks win. `wins_with_overline` is the rule, and the rest finds such runs.

use super::CellSet;
use super::bits::{Bits, with_word};
use crate::{Cell, Mark, Rules, Variant};

/// The marks in a row on both sides of a cell, in one direction.
struct Run {
    /// The difference between neighbours' indices.
    step: usize,
    /// How many lie before the cell, and after it.
    marks: [usize; 2],
    /// How many cells do.
    room: [usize; 2],
}

impl Rules {
    /// Whether more than `k` in a row win for a side, as exactly `k` always do.
    pub(crate) const fn wins_with_overline(self, side: Mark) -> bool {
        match self.variant() {
            Variant::Freestyle | Variant::Gravity => true,
            Variant::Exact => false,
            Variant::Renju => matches!(side, Mark::O),
        }
    }

    /// Whether a side with `marks` would have a winning run through a cell if it held that cell.
    pub(crate) fn completes_line(self, side: Mark, marks: &CellSet, cell: Cell) -> bool {
        self.runs_through(marks, cell).any(|run| self.is_winning_run(side, &run))
    }

    /// The indices of the first `k` in a row that a side would win with at a cell; none if it would not.
    pub(crate) fn line_completed_at(self, side: Mark, marks: &CellSet, cell: Cell) -> impl Iterator<Item = usize> {
        let (index, k) = (self.size().index_of(cell), self.k());
        let run = self.runs_through(marks, cell).find(|run| self.is_winning_run(side, run));
        run.into_iter().flat_map(move |run| (index - run.marks[0].min(k - 1) * run.step..).step_by(run.step).take(k))
    }

    /// The indices of the cells just beyond the runs through a cell. Its mark changes no other cell's runs.
    pub(crate) fn run_ends(self, marks: &CellSet, cell: Cell) -> impl Iterator<Item = usize> {
        let index = self.size().index_of(cell);
        self.runs_through(marks, cell).flat_map(move |Run { step, marks: [before, after], room }| {
            let first = (before < room[0]).then(|| index - (before + 1) * step);
            first.into_iter().chain((after < room[1]).then(|| index + (after + 1) * step))
        })
    }

    #[inline]
    const fn is_winning_run(self, side: Mark, run: &Run) -> bool {
        let length = run.marks[0] + 1 + run.marks[1];
        length == self.k() || length > self.k() && self.wins_with_overline(side)
    }

    #[inline]
    fn runs_through(self, marks: &CellSet, cell: Cell) -> impl Iterator<Item = Run> {
        let (width, index) = (self.size().width(), self.size().index_of(cell));
        let (left, up) = (cell.column(), cell.row());
        let (right, down) = (width - 1 - left, self.size().height() - 1 - up);
        let directions = [
            (1, [left, right]),
            (width, [up, down]),
            (width + 1, [left.min(up), right.min(down)]),
            (width - 1, [right.min(up), left.min(down)]),
        ];
        directions.into_iter().map(move |(step, room @ [before, after])| {
            let before = (0..before).position(|at| !marks.has(index - (at + 1) * step)).unwrap_or(before);
            let after = (0..after).position(|at| !marks.has(index + (at + 1) * step)).unwrap_or(after);
            Run { step, marks: [before, after], room }
        })
    }

    /// Whether `k` of a side's marks that lie in a row win, given the marks beyond their ends.
    #[cfg(test)]
    pub(crate) fn is_winning_line(self, side: Mark, marks: &CellSet, line: &CellSet) -> bool {
        self.wins_with_overline(side) || {
            let mut is_exact = false;
            self.each_run(*marks, self.k(), false, |run| is_exact |= run == *line);
            is_exact
        }
    }

    /// The marks that lie on all of a side's winning lines; `None` if it has no such line.
    pub(crate) fn shared_by_lines(self, side: Mark, marks: CellSet) -> Option<CellSet> {
        with_word!(self.size(), B => {
            let mut shared = None;
            let share = |line: B| shared = Some(shared.unwrap_or(line) & line);
            self.each_run(B::narrow(marks), self.k(), self.wins_with_overline(side), share);
            shared.map(B::widen)
        })
    }

    /// A cell of a run of more than `k`, if `marks` have one.
    pub(super) fn overline(self, marks: CellSet) -> Option<Cell> {
        let mut first = None;
        self.each_run(marks, self.k() + 1, true, |run| first = first.or(Some(run.first())));
        Some(self.size().cell_at(first?))
    }

    /// Shifting the marks back by one step, and keeping those that meet a mark, leaves the starts of runs:
    ///
    /// ```text
    /// marks               . X X X . X
    /// & marks >> 1        . X X . . .     two in a row start here
    /// & that >> 1         . X . . . .     three in a row start here
    /// ```
    fn each_run<B: Bits>(self, marks: B, length: usize, may_be_longer: bool, mut visit: impl FnMut(B)) {
        let (width, left_edge) = (self.size().width(), self.size().left_edge::<B>());
        let right_edge = left_edge << (width as u32 - 1);
        // Each direction as a step between indices, with the cells from which that step would leave the board.
        let directions = [(1, right_edge), (width, B::NONE), (width + 1, right_edge), (width - 1, left_edge)];
        let lengthen = |starts: B, (step, edge): (usize, B)| marks & !edge & starts >> step as u32;
        let mut starts = [marks; 4];
        for _ in 1..length {
            starts = std::array::from_fn(|at| lengthen(starts[at], directions[at]));
            if !starts.iter().fold(B::NONE, |all, &starts| all | starts).any() {
                return;
            }
        }
        for (mut starts, direction @ (step, _)) in starts.into_iter().zip(directions) {
            if !may_be_longer {
                let longer = lengthen(starts, direction);
                starts &= !(longer | longer << step as u32);
            }
            for start in starts.indices() {
                visit((0..length).fold(B::NONE, |line, at| line | B::single(start + at * step)));
            }
        }
    }
}
