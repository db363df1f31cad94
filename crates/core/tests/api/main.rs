//! The public API, held against a naive minimax.

mod books;
mod dataset;
mod naive;
mod node_counts;
mod notation;
mod open_boards;
mod opponent;
mod plausible;
mod proof;
mod review;
mod session;
mod shapes;
mod solver;
mod table;
mod tutor;
mod variants;
