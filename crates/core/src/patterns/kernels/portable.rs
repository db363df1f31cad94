//! Plain loops, whose lengths the compiler knows.

use super::MAX_FEATURE;

/// Takes one vector out of a sum, and puts another in.
#[inline(always)]
pub(crate) fn replace<const N: usize>(sum: &mut [i16; N], gone: &[i16; N], come: &[i16; N]) {
    for at in 0..N {
        sum[at] = sum[at].wrapping_add(come[at].wrapping_sub(gone[at]));
    }
}

/// The same for a cell's features in a pool.
#[inline(always)]
pub(crate) fn replace_active<const N: usize>(pool: &mut [i16; N], gone: &[i16; N], come: &[i16; N]) {
    for at in 0..N {
        pool[at] = pool[at].wrapping_add(come[at].clamp(0, MAX_FEATURE) - gone[at].clamp(0, MAX_FEATURE));
    }
}

/// The dot product of a cell's features with some weights.
#[inline(always)]
pub(crate) fn weigh_active<const N: usize>(features: &[i16; N], weights: &[i16; N]) -> i32 {
    let mut sum = 0;
    for at in 0..N {
        sum += i32::from(features[at].clamp(0, MAX_FEATURE)) * i32::from(weights[at]);
    }
    sum
}

/// The bias, and each row times its input.
#[inline(always)]
pub(crate) fn layer<const I: usize, const O: usize>(inputs: &[f32; I], rows: &[[f32; O]], bias: &[f32; O]) -> [f32; O] {
    let mut sums = *bias;
    for (input, row) in inputs.iter().zip(rows) {
        for at in 0..O {
            sums[at] += input * row[at];
        }
    }
    sums
}
