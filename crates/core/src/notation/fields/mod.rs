//! Records with named fields: the rows of a table, and objects.

mod columns;
mod names;
mod per_cell;

pub use columns::{Columns, literal};
pub use names::{BOARD, FieldNames};
