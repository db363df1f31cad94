//! Several moves as people name them: by cell, or under gravity by column.

use noughts_core::{Cell, Rules};

pub fn columns(rules: Rules, cells: &[Cell]) -> Option<Vec<usize>> {
    rules.is_by_column().then(|| cells.iter().filter_map(|&cell| rules.column(cell)).collect())
}

/// `b2 a1` or `4 4`.
pub fn sequence(rules: Rules, cells: &[Cell]) -> String {
    cells.iter().map(|&cell| format!("{:#}", rules.move_name(cell))).collect::<Vec<_>>().join(" ")
}
