//! Sets of cells.

use std::ops::{BitAnd, BitOr, Sub};

/// Cell `i`, counted along the rows, is bit `i % 64` of word `i / 64`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells<const W: usize>([u64; W]);

impl<const W: usize> Cells<W> {
    pub const NONE: Self = Self([0; W]);
    pub const ALL: Self = Self([u64::MAX; W]);

    pub fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut words = [0; W];
        cells.into_iter().for_each(|cell| words[cell / 64] |= 1 << (cell % 64));
        Self(words)
    }

    pub fn union(sets: &[Self]) -> Self {
        sets.iter().fold(Self::NONE, |union, &set| union | set)
    }

    pub fn words(self) -> [u64; W] {
        self.0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Each cell's number lowered by 1 to 63. Lowering it by the width moves it up a row.
    pub fn shifted_back(self, by: usize) -> Self {
        Self(std::array::from_fn(|word| self.0[word] >> by | self.0.get(word + 1).map_or(0, |next| next << (64 - by))))
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(64 * word + bit)
        })
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for Cells<W> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
