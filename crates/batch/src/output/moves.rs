//! Moves as people read them: cells, or under gravity columns.

use noughts_core::{Cell, Rules};

use super::list;

/// What a move is chosen by.
pub const fn noun(rules: Rules) -> &'static str {
    if rules.is_by_column() { "column" } else { "cell" }
}

/// The end of "that is not a": `cell; type a1 to c3`, or `column; type 1 to 7`.
pub fn what_to_type(rules: Rules) -> String {
    let first = if rules.is_by_column() { "1" } else { "a1" };
    format!("{}; type {first} to {:#}", noun(rules), rules.move_name(rules.size().last_cell()))
}

/// `a1, b1 or c1`, or `column 3 or 6`.
pub fn choices(rules: Rules, cells: &[Cell], joint: &str) -> String {
    let mut cells = cells.to_vec();
    if !rules.is_by_column() {
        return list(&cells, joint);
    }
    cells.sort_by_key(|cell| cell.column());
    let plural = if joint == "and" && cells.len() > 1 { "s" } else { "" };
    format!("column{plural} {}", list(&short_names(rules, &cells), joint))
}

/// Moves in order: `b2 a1 c3`, or `columns 4 4 5`.
pub fn line(rules: Rules, cells: &[Cell]) -> String {
    format!("{}{}", if rules.is_by_column() { "columns " } else { "" }, short_names(rules, cells).join(" "))
}

/// Words as the start of a sentence. A cell's name keeps its small letter.
pub fn leading(words: &str) -> String {
    words.strip_prefix("column").map_or_else(|| words.to_owned(), |rest| format!("Column{rest}"))
}

fn short_names(rules: Rules, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| format!("{:#}", rules.move_name(cell))).collect()
}
