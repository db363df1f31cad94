//! Sets of cells as machine words: bit `i` is the cell with index `i`.
//!
//! ```text
//! X . .      index  8 7 6 5 4 3 2 1 0
//! . O .      X      1 0 0 0 0 0 0 0 1
//! . . X      O      0 0 0 0 1 0 0 0 0
//! ```
//!
//! [`CellSet`] fits every board. Hot loops are generic over [`Bits`], and get the narrowest word that fits.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use super::CellSet;

pub(crate) trait Bits:
    Copy
    + Debug
    + Default
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;
    const ALL: Self;
    const CAPACITY: usize;
    /// A value for each cell.
    type PerCell<T: Copy>: AsRef<[T]> + AsMut<[T]> + Clone;

    fn per_cell<T: Copy>(value: T) -> Self::PerCell<T>;
    /// Drops the cells beyond `CAPACITY`, so the board must fit.
    fn narrow(cells: CellSet) -> Self;
    /// The cells from index `64 * word` on.
    fn word(self, word: usize) -> u64;
    fn single(index: usize) -> Self;
    fn count(self) -> u32;
    /// The lowest index; 0 if there is none.
    fn first(self) -> usize;
    fn without_first(self) -> Self;

    #[inline(always)]
    fn widen(self) -> CellSet {
        CellSet::from_fn(|word| if 64 * word < Self::CAPACITY { self.word(word) } else { 0 })
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn several(self) -> bool {
        self.without_first().any()
    }

    #[inline(always)]
    fn has(self, index: usize) -> bool {
        (self & Self::single(index)).any()
    }

    #[inline(always)]
    fn within(self, other: Self) -> bool {
        !(self & !other).any()
    }

    /// The set itself or nothing, without a branch.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::NONE)
    }

    #[inline(always)]
    fn indices(self) -> impl Iterator<Item = usize> {
        Indices(self)
    }
}

struct Indices<B>(B);

impl<B: Bits> Iterator for Indices<B> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if !self.0.any() {
            return None;
        }
        let index = self.0.first();
        self.0 = self.0.without_first();
        Some(index)
    }
}

macro_rules! impl_bits {
    ($word:ty) => {
        impl Bits for $word {
            const NONE: Self = 0;
            const ALL: Self = <$word>::MAX;
            const CAPACITY: usize = <$word>::BITS as usize;
            type PerCell<T: Copy> = [T; <$word>::BITS as usize];

            #[inline(always)]
            fn per_cell<T: Copy>(value: T) -> Self::PerCell<T> {
                [value; <$word>::BITS as usize]
            }
            #[inline(always)]
            fn narrow(cells: CellSet) -> Self {
                (0..Self::CAPACITY / 64).fold(0, |set, word| set | Self::from(cells.word(word)) << (64 * word))
            }
            #[inline(always)]
            fn word(self, word: usize) -> u64 {
                (self >> (64 * word)) as u64
            }
            #[inline(always)]
            fn single(index: usize) -> Self {
                1 << index
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> usize {
                // The remainder tells the compiler that arrays of cells need no bounds check.
                self.trailing_zeros() as usize % Self::CAPACITY
            }
            #[inline(always)]
            fn without_first(self) -> Self {
                // Taking 1 away flips the lowest bit and the zeros below it: 10100 & 10011 = 10000.
                self & self.wrapping_sub(1)
            }
        }
    };
}

impl_bits!(u64);
impl_bits!(u128);

/// The web page goes without this word, since each word is one more copy of the search to download.
pub(crate) const USES_U128: bool = !cfg!(target_family = "wasm");

/// Evaluates an expression with `$word` as the narrowest [`Bits`] that holds a board of `$size`.
macro_rules! with_word {
    ($size:expr, $word:ident => $body:expr) => {
        match $size.area() {
            ..=64 => {
                type $word = u64;
                $body
            }
            65..=128 if $crate::rules::bits::USES_U128 => {
                type $word = u128;
                $body
            }
            _ => {
                type $word = $crate::rules::CellSet;
                $body
            }
        }
    };
}
pub(crate) use with_word;
