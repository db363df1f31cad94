//! For tests: how much a thread does between two looks at its monitor, counted in lines and cells visited.

/// Notes work that takes a few nanoseconds a unit. Outside tests it does nothing.
#[inline(always)]
#[cfg_attr(not(test), expect(unused_variables))]
pub(crate) fn count(units: usize) {
    #[cfg(test)]
    tests::DONE.set(tests::DONE.get() + units as u64);
}

#[cfg(test)]
mod tests;
