//! What any kind of search can use: the question, threads, node budgets and the transposition table.

mod context;
pub(super) mod parallel;
mod question;
pub(super) mod table;

pub(super) use context::SearchContext;
pub(super) use question::{Answer, Question};
