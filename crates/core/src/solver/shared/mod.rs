//! What any kind of search can use: threads, node budgets and the transposition table.

pub(super) mod parallel;
pub(super) mod table;
