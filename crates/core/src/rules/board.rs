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
// In this order, all of a small board lies in its first 24 bytes.
#[repr(C)]
pub struct Board {
    size: Size,
    /// How many marks X and O have.
    counts: [u16; 2],
    /// Each word of X's `CellSet`, beside the same word of O's.
    words: [[u64; 2]; CellSet::CAPACITY / 64],
}

impl Board {
    /// A board with no marks.
    pub const fn empty(size: Size) -> Self {
        Self { size, words: [[0; 2]; _], counts: [0; 2] }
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
        [Mark::X, Mark::O].into_iter().find(|&mark| self.words[index / 64][mark as usize].has(index % 64))
    }

    /// How a cell prints. There is no branch, since a table prints millions of cells that no predictor can guess.
    pub(crate) fn symbol_at(&self, index: usize) -> u8 {
        let [x, o] = self.words[index / 64].map(|word| (word >> (index % 64)) as usize & 1);
        b".XOO"[x + 2 * o]
    }

    pub(crate) fn from_masks<B: Bits>(size: Size, x: B, o: B) -> Self {
        Self {
            size,
            words: std::array::from_fn(|word| [x.widen().word(word), o.widen().word(word)]),
            counts: [x.count() as u16, o.count() as u16],
        }
    }

    /// Marks an empty cell.
    pub(crate) fn put(&mut self, index: usize, mark: Mark) {
        self.words[index / 64][mark as usize] |= u64::single(index % 64);
        self.counts[mark as usize] += 1;
    }

    /// X's marks and O's.
    pub(crate) fn masks(&self) -> [CellSet; 2] {
        [Mark::X, Mark::O].map(|side| self.mask(side))
    }

    pub(crate) fn mask(&self, mark: Mark) -> CellSet {
        CellSet::from_fn(|word| self.words[word][mark as usize])
    }

    pub(crate) fn empty_mask(&self) -> CellSet {
        self.size.full_mask() & !(self.mask(Mark::X) | self.mask(Mark::O))
    }
}

impl Board {
    /// Both sides' marks, without the words that a small board leaves empty. Caches compare millions of boards.
    fn used_words(&self) -> impl Iterator<Item = [u64; 2]> {
        self.words.iter().copied().take(self.size.area().div_ceil(64))
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.used_words().eq(other.used_words())
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.used_words().for_each(|[x, o]| state.write_u128(u128::from(x) << 64 | u128::from(o)));
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.size.cells().enumerate() {
            if cell.column() == 0 && index > 0 {
                f.write_char('/')?;
            }
            f.write_char(self.symbol_at(index).into())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
