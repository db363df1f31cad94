//! Random numbers that are the same on every platform.

use fastrand::Rng;

/// The output function of SplitMix64 (Steele, Lea and Flood).
#[inline(always)]
pub(crate) const fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// A number below `end`. It is drawn in 32 bits, so that a seed means the same on every machine.
pub(crate) fn below(end: usize, random: &mut Rng) -> usize {
    random.u32(..end as u32) as usize
}

/// Takes out one of the items that fit, each with the same chance.
pub(crate) fn draw<T: Copy>(items: &mut Vec<T>, random: &mut Rng, fits: impl Fn(T) -> bool) -> Option<T> {
    for untried in (1..=items.len()).rev() {
        let place = below(untried, random);
        if fits(items[place]) {
            return Some(items.swap_remove(place));
        }
        items.swap(place, untried - 1);
    }
    None
}
