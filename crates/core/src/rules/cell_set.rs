//! A set of cells that fits every board.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use super::Size;
use super::bits::Bits;

const WORDS: usize = Size::MAX_CELLS.div_ceil(64);

/// Cell `i` is bit `i % 64` of word `i / 64`. Hot loops narrow it to the [`Bits`] that the board needs.
#[derive(Clone, Copy, Default, Eq, PartialOrd, Ord)]
pub(crate) struct CellSet([u64; WORDS]);

impl CellSet {
    /// The cells with an index below `count`.
    pub(crate) fn below(count: usize) -> Self {
        Self::from_fn(|word| u64::MAX.unbounded_shr(64_usize.saturating_sub(count.saturating_sub(64 * word)) as u32))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn from_fn(word: impl FnMut(usize) -> u64) -> Self {
        Self(std::array::from_fn(word))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    /// A word, or no cells beyond either end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn word_at(&self, word: usize) -> u64 {
        self.0.get(word).copied().unwrap_or(0)
    }
}

impl Bits for CellSet {
    const NONE: Self = Self([0; WORDS]);
    const ALL: Self = Self([u64::MAX; WORDS]);
    const CAPACITY: usize = 64 * WORDS;
    // On the heap, since a deep search keeps one for each move.
    type PerCell<T: Copy> = Box<[T]>;

    fn per_cell<T: Copy>(value: T) -> Box<[T]> {
        vec![value; Self::CAPACITY].into()
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn narrow(cells: CellSet) -> Self {
        cells
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn word(self, word: usize) -> u64 {
        self.0[word]
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn single(index: usize) -> Self {
        Self::from_fn(|word| u64::from(word == index / 64) << (index % 64))
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn first(self) -> usize {
        self.indices().next().unwrap_or(0)
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn without_first(mut self) -> Self {
        self.remove(self.first());
        self
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn indices(self) -> impl Iterator<Item = usize> {
        Indices { rest: self.0[0], word: 0, cells: self }
    }
}

struct Indices {
    cells: CellSet,
    word: usize,
    /// The cells of `word` that are still to come.
    rest: u64,
}

impl Iterator for Indices {
    type Item = usize;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn next(&mut self) -> Option<usize> {
        while self.rest == 0 {
            self.word += 1;
            self.rest = *self.cells.0.get(self.word)?;
        }
        let index = 64 * self.word + self.rest.first();
        self.rest = self.rest.without_first();
        Some(index)
    }
}

/// Written out, since the derived one calls `memcmp`.
impl PartialEq for CellSet {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl FromIterator<usize> for CellSet {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut cells = Self::NONE;
        indices.into_iter().for_each(|index| cells.insert(index));
        cells
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.indices()).finish()
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for CellSet {
            type Output = Self;

            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|word| self.0[word].$method(other.0[word]))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl BitAndAssign for CellSet {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for CellSet {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for CellSet {
    type Output = Self;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl Shl<u32> for CellSet {
    type Output = Self;

    fn shl(self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        let below = |word: usize, back: usize| self.word_at(word.wrapping_sub(back));
        Self::from_fn(|word| below(word, words) << bits | below(word, words + 1).unbounded_shr(64 - bits))
    }
}

impl Shr<u32> for CellSet {
    type Output = Self;

    fn shr(self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        let above = |word: usize| self.word_at(word + words);
        Self::from_fn(|word| above(word) >> bits | above(word + 1).unbounded_shl(64 - bits))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn behaves_as_a_set_of_indices() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in 0..=CellSet::CAPACITY {
            assert!(CellSet::below(size).indices().eq(0..size));
            let model: BTreeSet<usize> = (0..size % 9).map(|_| random.usize(..CellSet::CAPACITY)).collect();
            let (cells, by) = (model.iter().copied().collect::<CellSet>(), random.usize(..CellSet::CAPACITY));
            let indices = || model.iter().copied();
            assert!(cells.indices().eq(indices()) && cells.without_first().indices().eq(indices().skip(1)));
            assert_eq!((cells.count() as usize, cells.has(by)), (model.len(), model.contains(&by)));
            assert!(
                (cells << by as u32).indices().eq(indices().map(|at| at + by).filter(|&at| at < CellSet::CAPACITY))
            );
            assert!((cells >> by as u32).indices().eq(indices().filter_map(|at| at.checked_sub(by))));
        }
    }
}
