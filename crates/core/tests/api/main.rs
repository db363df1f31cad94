//! The public API, held against a naive minimax.

mod naive;
mod notation;
mod opponent;
mod solver;
mod table;
mod tutor;
