//! Marks on a grid, before any question of legality.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use super::CellSet;
use super::bits::Bits;
use crate::{Cell, Mark, Size};

/// A grid of marks, which need not come from a legal game. A [`Position`](crate::Position) does.
///
/// It prints as rows from the top, joined by `/`, and parses from any spelling that
/// [`notation`](crate::notation) knows.
#[derive(Clone, Copy, Eq)]
pub struct Board {
    size: Size,
    marks: [CellSet; 2],
    /// How many cells each of `marks` has.
    counts: [u16; 2],
}

impl Board {
    /// A board with no marks.
    pub const fn empty(size: Size) -> Self {
        Self { size, marks: [CellSet::NONE; 2], counts: [0; 2] }
    }

    /// A board with the mark that `mark_at` gives for each cell, asked in index order.
    pub fn from_fn(size: Size, mut mark_at: impl FnMut(Cell) -> Option<Mark>) -> Self {
        let mut board = Self::empty(size);
        for (index, cell) in size.cells().enumerate() {
            if let Some(mark) = mark_at(cell) {
                board.put(index, mark);
            }
        }
        board
    }

    /// The number of columns and rows.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The mark in a cell; `None` if it is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Mark> {
        self.at(self.size.index(cell)?)
    }

    /// How many marks a side has.
    pub fn count(&self, mark: Mark) -> usize {
        self.counts[mark as usize].into()
    }

    /// How many cells are empty.
    pub fn empty_count(&self) -> usize {
        self.size.area() - self.count(Mark::X) - self.count(Mark::O)
    }

    fn at(&self, index: usize) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.mask(mark).has(index))
    }

    pub(crate) fn from_masks<B: Bits>(size: Size, x: B, o: B) -> Self {
        Self { size, marks: [x.widen(), o.widen()], counts: [x.count() as u16, o.count() as u16] }
    }

    /// Marks an empty cell.
    pub(crate) fn put(&mut self, index: usize, mark: Mark) {
        self.marks[mark as usize].insert(index);
        self.counts[mark as usize] += 1;
    }

    pub(crate) const fn mask(&self, mark: Mark) -> CellSet {
        self.marks[mark as usize]
    }

    pub(crate) fn empty_mask(&self) -> CellSet {
        self.size.full_mask() & !(self.marks[0] | self.marks[1])
    }
}

impl Board {
    /// Both sides' marks, without the words that a small board leaves empty. Caches compare millions of boards.
    fn words(&self) -> impl Iterator<Item = [u64; 2]> {
        (0..self.size.area().div_ceil(64)).map(|word| [self.marks[0].word_at(word), self.marks[1].word_at(word)])
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.words().eq(other.words())
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().for_each(|[x, o]| state.write_u128(u128::from(x) << 64 | u128::from(o)));
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.size.cells().enumerate() {
            if cell.column() == 0 && index > 0 {
                f.write_char('/')?;
            }
            f.write_str(self.at(index).map_or(".", Mark::as_str))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
