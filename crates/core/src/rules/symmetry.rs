//! The rotations and mirrors that leave a game the same.

use super::bits::Bits;
use crate::{Cell, Rules, Variant};

/// A rotation or mirror, as the image of each cell.
#[derive(Clone)]
pub(crate) struct Symmetry(Box<[u16]>);

impl Symmetry {
    /// All but the identity: the left-right mirror under gravity, and otherwise 7 on a square board and 3 on any other.
    pub(crate) fn of(rules: Rules) -> Vec<Self> {
        let size = rules.size();
        let count = match rules.variant() {
            Variant::Gravity => 2,
            Variant::Freestyle | Variant::Exact | Variant::Renju if size.width() == size.height() => 8,
            Variant::Freestyle | Variant::Exact | Variant::Renju => 4,
        };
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
