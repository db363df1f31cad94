//! The lines and symmetries of a board, as masks of cells.

use crate::bits::Bits;
use crate::{Cell, Rules, Size};

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// The indices met on a walk from a cell to the edge, that cell first.
fn ray(size: Size, from: Cell, (right, down): (isize, isize)) -> impl Iterator<Item = usize> {
    (0..).map_while(move |step| {
        let column = from.column().checked_add_signed(right * step)?;
        let row = from.row().checked_add_signed(down * step)?;
        (column < size.width() && row < size.height()).then_some(row * size.width() + column)
    })
}

/// Every line of `k` cells. Those of one row, column or diagonal are neighbours, in order along it;
/// the solver relies on that.
pub(crate) fn lines(rules: Rules) -> Vec<u128> {
    let (size, k) = (rules.size(), rules.k());
    if k == 1 {
        return (0..size.area()).map(u128::single).collect();
    }
    let mut lines = Vec::with_capacity(4 * size.area());
    for (right, down) in DIRECTIONS {
        for start in size.cells().filter(|&cell| ray(size, cell, (-right, -down)).nth(1).is_none()) {
            let mut window = 0;
            for index in ray(size, start, (right, down)) {
                window |= u128::single(index);
                if window.count() as usize == k {
                    lines.push(window);
                    window = window.without_first();
                }
            }
        }
    }
    lines
}

/// The cells that all the lines within `marks` share; `None` if there is no such line.
pub(crate) fn shared_by_lines(rules: Rules, marks: u128) -> Option<u128> {
    let (width, k) = (rules.size().width(), rules.k());
    let left_edge = (0..rules.size().height()).fold(0, |edge, _| edge << width | 1);
    let right_edge = left_edge << (width - 1);
    let mut shared = None;
    // Each direction as a step between indices, with the cells from which that step would leave the board.
    for (step, edge) in [(1, right_edge), (width, 0), (width + 1, right_edge), (width - 1, left_edge)] {
        let starts = (1..k).fold(marks, |starts, _| marks & !edge & starts >> step);
        for start in starts.indices() {
            let line = (0..k).fold(0, |line, at| line | u128::single(start + at * step));
            shared = Some(shared.unwrap_or(line) & line);
        }
    }
    shared
}

/// The unbroken runs of `k` or more that `marks` would have through a cell if it held that cell.
pub(crate) fn runs_through(rules: Rules, marks: u128, cell: Cell) -> impl Iterator<Item = u128> {
    let size = rules.size();
    let run = move |(right, down): (isize, isize)| {
        let arm = |direction| ray(size, cell, direction).skip(1).take_while(move |&index| marks.has(index));
        let arms = arm((right, down)).chain(arm((-right, -down)));
        arms.fold(u128::single(size.index_of(cell)), |run, index| run | u128::single(index))
    };
    let directions = if rules.k() == 1 { &DIRECTIONS[..1] } else { &DIRECTIONS };
    directions.iter().copied().map(run).filter(move |run| run.count() as usize >= rules.k())
}

/// A rotation or mirror, as the image of each cell.
#[derive(Clone)]
pub(crate) struct Symmetry([u8; Size::MAX_CELLS]);

impl Symmetry {
    /// All but the identity: 7 on a square board, and 3 on any other.
    pub(crate) fn all(size: Size) -> Vec<Self> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        let symmetry = |kind: u8| {
            let mut images = [0; Size::MAX_CELLS];
            for (image, cell) in images.iter_mut().zip(size.cells()) {
                let column = if kind & 1 == 0 { cell.column() } else { size.width() - 1 - cell.column() };
                let row = if kind & 2 == 0 { cell.row() } else { size.height() - 1 - cell.row() };
                let cell = if kind & 4 == 0 { Cell::at(column, row) } else { Cell::at(row, column) };
                *image = size.index_of(cell) as u8;
            }
            Self(images)
        };
        (1..count).map(symmetry).collect()
    }

    #[inline(always)]
    pub(crate) fn image(&self, index: usize) -> usize {
        self.0[index].into()
    }

    #[inline(always)]
    pub(crate) fn apply<B: Bits>(&self, cells: B) -> B {
        cells.indices().fold(B::NONE, |images, index| images | B::single(self.image(index)))
    }
}
