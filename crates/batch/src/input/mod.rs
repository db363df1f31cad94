//! Files and standard input, as records.

pub mod advice;
pub(crate) mod contest;
pub mod lines;
mod records;
pub mod text;

pub use records::{Entry, FieldArgs, QUICK_EMPTY_CELLS, Records, Wanted};
