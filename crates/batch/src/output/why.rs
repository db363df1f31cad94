//! A lesson's reason as JSON, beside its sentence.

use noughts_core::Cell;
pub use noughts_core::report::Why;

pub fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}
