//! Records with named fields: the rows of a table, and objects.

mod columns;
mod names;
mod per_cell;
mod setup;
mod walker;

pub use columns::Columns;
pub use names::{FieldNames, Kept};
pub use setup::{Found, Given, Setup};
pub use walker::Walker;
