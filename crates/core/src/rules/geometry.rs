//! The lines of a board, as masks of cells.

use super::CellSet;
use super::bits::{Bits, USES_U128};
use crate::{Cell, Rules, Size};

/// Each way that a line can run, as a step to the right and a step down.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// The indices met on a walk from a cell to the edge, that cell first.
pub(super) fn ray(size: Size, from: Cell, (right, down): (isize, isize)) -> impl Iterator<Item = usize> {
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
