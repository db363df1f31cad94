//! The public API, held against a naive minimax.

mod naive;
mod solver;
