//! The loops of `portable.rs` in WebAssembly's vector instructions, with the same results.
//! They make a search 2.5 times as fast.

#![expect(unsafe_code, reason = "at the page's opt-level, safe loads and stores go lane by lane")]

use std::arch::wasm32::*;

use super::MAX_FEATURE;

/// Numbers for which any bits are valid.
trait Lane {}
impl Lane for i16 {}
impl Lane for f32 {}

#[inline(always)]
const fn count<T, const N: usize>() -> usize {
    const { assert!(size_of::<[T; N]>().is_multiple_of(size_of::<v128>())) };
    size_of::<[T; N]>() / size_of::<v128>()
}

#[inline(always)]
fn load<T: Lane, const N: usize>(lanes: &[T; N], at: usize) -> v128 {
    assert!(at < count::<T, N>());
    // SAFETY: the vector lies within the array, and the load needs no alignment.
    unsafe { v128_load(lanes.as_ptr().cast::<v128>().add(at)) }
}

#[inline(always)]
fn store<T: Lane, const N: usize>(lanes: &mut [T; N], at: usize, vector: v128) {
    assert!(at < count::<T, N>());
    // SAFETY: as for `load`, and any bits make valid lanes.
    unsafe { v128_store(lanes.as_mut_ptr().cast::<v128>().add(at), vector) }
}

#[inline(always)]
fn active(features: v128) -> v128 {
    i16x8_min(i16x8_max(features, i16x8_splat(0)), i16x8_splat(MAX_FEATURE))
}

#[inline(always)]
pub(crate) fn replace<const N: usize>(sum: &mut [i16; N], gone: &[i16; N], come: &[i16; N]) {
    for at in 0..count::<i16, N>() {
        store(sum, at, i16x8_add(load(sum, at), i16x8_sub(load(come, at), load(gone, at))));
    }
}

#[inline(always)]
pub(crate) fn replace_active<const N: usize>(pool: &mut [i16; N], gone: &[i16; N], come: &[i16; N]) {
    for at in 0..count::<i16, N>() {
        store(pool, at, i16x8_add(load(pool, at), i16x8_sub(active(load(come, at)), active(load(gone, at)))));
    }
}

#[inline(always)]
pub(crate) fn weigh_active<const N: usize>(features: &[i16; N], weights: &[i16; N]) -> i32 {
    let mut sums = i32x4_splat(0);
    for at in 0..count::<i16, N>() {
        sums = i32x4_add(sums, i32x4_dot_i16x8(active(load(features, at)), load(weights, at)));
    }
    sums = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
    i32x4_extract_lane::<0>(sums) + i32x4_extract_lane::<1>(sums)
}

pub(crate) fn layer<const I: usize, const O: usize>(inputs: &[f32; I], rows: &[[f32; O]], bias: &[f32; O]) -> [f32; O] {
    let mut sums = *bias;
    for (&input, row) in inputs.iter().zip(rows) {
        for at in 0..count::<f32, O>() {
            let sum = f32x4_add(load(&sums, at), f32x4_mul(f32x4_splat(input), load(row, at)));
            store(&mut sums, at, sum);
        }
    }
    sums
}
