//! The lines and symmetries of a board, as masks of cells.

use super::CellSet;
use super::bits::{Bits, USES_U128, with_word};
use crate::{Cell, Rules, Size};

/// Each way that a line can run, as a step to the right and a step down.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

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
pub(crate) fn lines<B: Bits>(rules: Rules) -> Vec<B> {
    let (size, k) = (rules.size(), rules.k());
    if k == 1 {
        return (0..size.area()).map(B::single).collect();
    }
    let mut lines = Vec::with_capacity(4 * size.area());
    for (right, down) in DIRECTIONS {
        for start in size.cells().filter(|&cell| ray(size, cell, (-right, -down)).nth(1).is_none()) {
            let mut window = B::NONE;
            for (before, index) in ray(size, start, (right, down)).enumerate() {
                window |= B::single(index);
                if before + 1 >= k {
                    lines.push(window);
                    window = window.without_first();
                }
            }
        }
    }
    lines
}

/// Every line of some rules, in the narrowest word that holds the board.
#[derive(Clone, Debug)]
pub(crate) enum LineMasks {
    Narrow(Vec<u64>),
    Double(Vec<u128>),
    Wide(Vec<CellSet>),
}

/// Evaluates an expression with `$masks` as the slice inside a [`LineMasks`].
macro_rules! with_masks {
    ($lines:expr, |$masks:ident| $body:expr) => {
        match $lines {
            $crate::rules::geometry::LineMasks::Narrow($masks) => $body,
            $crate::rules::geometry::LineMasks::Double($masks) => $body,
            $crate::rules::geometry::LineMasks::Wide($masks) => $body,
        }
    };
}
pub(crate) use with_masks;

impl LineMasks {
    pub(crate) fn new(rules: Rules) -> Self {
        match rules.size().area() {
            area if area <= u64::CAPACITY => Self::Narrow(lines(rules)),
            area if USES_U128 && area <= u128::CAPACITY => Self::Double(lines(rules)),
            _ => Self::Wide(lines(rules)),
        }
    }

    pub(crate) fn count(&self) -> usize {
        with_masks!(self, |masks| masks.len())
    }
}

/// Whether some cell lies on all the lines within `marks`; `None` if there is no such line.
pub(crate) fn lines_share_a_cell(rules: Rules, marks: CellSet) -> Option<bool> {
    with_word!(rules.size(), B => shared_by_lines(rules, B::narrow(marks)).map(B::any))
}

/// Shifting the marks back by one step, and keeping those that meet a mark, leaves the starts of runs:
///
/// ```text
/// marks               . X X X . X
/// & marks >> 1        . X X . . .     two in a row start here
/// & that >> 1         . X . . . .     three in a row start here
/// ```
fn shared_by_lines<B: Bits>(rules: Rules, marks: B) -> Option<B> {
    let (width, k) = (rules.size().width(), rules.k());
    let left_edge = (0..rules.size().height()).fold(B::NONE, |edge, row| edge | B::single(row * width));
    let right_edge = left_edge << (width as u32 - 1);
    let mut shared = None;
    // Each direction as a step between indices, with the cells from which that step would leave the board.
    for (step, edge) in [(1, right_edge), (width, B::NONE), (width + 1, right_edge), (width - 1, left_edge)] {
        let starts = (1..k).fold(marks, |starts, _| marks & !edge & starts >> step as u32);
        for start in starts.indices() {
            let line = (0..k).fold(B::NONE, |line, at| line | B::single(start + at * step));
            shared = Some(shared.unwrap_or(line) & line);
        }
    }
    shared
}

/// Whether `marks` would have `k` or more in a row through a cell if it held that cell.
pub(crate) fn completes_line(rules: Rules, marks: &CellSet, cell: Cell) -> bool {
    let (width, index) = (rules.size().width(), rules.size().index_of(cell));
    let (left, up) = (cell.column(), cell.row());
    let (right, down) = (width - 1 - left, rules.size().height() - 1 - up);
    // Each direction as a step between indices, with the room before the cell and after it.
    let directions = [
        (1, left, right),
        (width, up, down),
        (width + 1, left.min(up), right.min(down)),
        (width - 1, right.min(up), left.min(down)),
    ];
    directions.into_iter().any(|(step, before, after)| {
        let before = (0..before).position(|at| !marks.has(index - (at + 1) * step)).unwrap_or(before);
        let after = (0..after).position(|at| !marks.has(index + (at + 1) * step)).unwrap_or(after);
        before + 1 + after >= rules.k()
    })
}

/// A rotation or mirror, as the image of each cell.
#[derive(Clone)]
pub(crate) struct Symmetry(Box<[u16]>);

impl Symmetry {
    /// All but the identity: 7 on a square board, and 3 on any other.
    pub(crate) fn all(size: Size) -> Vec<Self> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        let symmetry = |kind: u8| {
            let image = |cell: Cell| {
                let column = if kind & 1 == 0 { cell.column() } else { size.width() - 1 - cell.column() };
                let row = if kind & 2 == 0 { cell.row() } else { size.height() - 1 - cell.row() };
                let cell = if kind & 4 == 0 { Cell::at(column, row) } else { Cell::at(row, column) };
                size.index_of(cell) as u16
            };
            let mut images = Vec::with_capacity(size.area());
            images.extend(size.cells().map(image));
            Self(images.into())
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
