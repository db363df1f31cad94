//! The part of the `noughts` command that reads, answers and prints positions in bulk. It has no stable API.
//!
//! This crate is optimised and the rest of the command is not. Generic code is compiled in the crate that calls it, so
//! a loop over records belongs behind a function that is not generic.
#![allow(missing_docs)]

pub mod analyst;
pub mod args;
pub mod grading;
pub mod input;
pub mod judge;
pub mod limits;
pub mod output;
pub mod pipeline;
pub mod status;
pub mod table;
