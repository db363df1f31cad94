//! Sets of cells as machine words: bit `i` is the cell with index `i`.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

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

    fn narrow(mask: u128) -> Self;
    fn widen(self) -> u128;
    fn single(index: usize) -> Self;
    fn count(self) -> u32;
    /// The lowest index in a set that is not empty.
    fn first(self) -> usize;
    fn without_first(self) -> Self;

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
    fn indices(self) -> Indices<Self> {
        Indices(self)
    }
}

pub(crate) struct Indices<B>(B);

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

            #[inline(always)]
            fn narrow(mask: u128) -> Self {
                mask as Self
            }
            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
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
                self & self.wrapping_sub(1)
            }
        }
    };
}

impl_bits!(u64);
impl_bits!(u128);
