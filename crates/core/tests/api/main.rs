//! The public API, held against a naive minimax.

mod naive;
mod notation;
mod opponent;
mod solver;
mod spellings;
mod table;
mod tutor;
