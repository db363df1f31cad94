//! The move to make when nothing is proven. What it finds is an opinion, and never becomes a `Value`.

mod alpha_beta;
#[cfg(feature = "fit")]
pub mod fit;

pub(crate) use alpha_beta::AlphaBeta;
