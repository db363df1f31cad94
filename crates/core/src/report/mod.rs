//! The records that the command, Python and the page share. They are in the default feature `serde`.
//!
//! A cell, a mark, an outcome, a grade and a shape are each written as one word.

mod append;
pub mod csv;
mod lesson;
mod opinion;
mod record;
mod ruled_out;

pub use lesson::{Lesson, Value, Why};
pub use opinion::Opinion;
pub use record::Record;
pub use ruled_out::RuledOut;
