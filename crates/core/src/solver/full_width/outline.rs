//! Keeps the search's steps out of line on boards of more than 64 cells.
//!
//! There a step takes far longer than a call, and its code is large, so it is compiled once for all its callers. That
//! also keeps its 64-byte temporaries out of the frames of a line of play, of which 512 must fit a thread's 2 MiB.

use multiversion::multiversion;

/// Evaluates an expression in a function that is generic over `B`.
macro_rules! outlined {
    ($work:expr) => {
        if const { B::CAPACITY > u64::BITS as usize } {
            $crate::solver::full_width::outline::call(
                #[inline(always)]
                || $work,
            )
        } else {
            $work
        }
    };
}
pub(super) use outlined;

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub(super) fn call<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}
