//! The network's inner loops. A compiler that optimises for speed turns these into vector instructions. The web page
//! is compiled for size, and so has them written out.

#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;

#[cfg(not(target_feature = "simd128"))]
pub(crate) use portable::*;
#[cfg(target_feature = "simd128")]
pub(crate) use wasm::*;

/// A feature counts for no less than 0 and no more than this, so that a pool fits in 16 bits.
pub(crate) const MAX_FEATURE: i16 = 255;
