//! A text to the drawings that it could be.

use super::drawing::{Drawing, Ends};
use super::{MAX_LINES, labels, rules};
use crate::notation::symbols::{content, is_symbol};
use crate::notation::text::is_digits;
use crate::notation::text::literal::{self, Node};

/// What may stand between rows on one line. Of two, the earlier divides the rows and the later the cells.
const ROW_SEPARATORS: [char; 6] = ['/', ';', '|', '\t', ',', ' '];

/// Each step adds the drawings in which one more thing around the cells is taken off.
pub fn drawings(text: &str) -> Vec<Drawing<'_>> {
    let lines = Drawing::new(text.split('\n').collect(), Ends::Lines);
    if lines.rows.len() > MAX_LINES {
        return vec![lines];
    }
    let rows = strings(text).or_else(|| lines.is_flat().then(|| on_one_line(text))?);
    let mut drawings = vec![lines];
    drawings.extend(rows);
    for step in [labels::off_columns, rules::off, labels::off_rows, frame_off] {
        let more: Vec<_> = drawings.iter().flat_map(step).collect();
        drawings.extend(more);
    }
    drawings
}

fn on_one_line(line: &str) -> Option<Drawing<'_>> {
    let separator = ROW_SEPARATORS.into_iter().find(|&separator| line.trim().contains(separator))?;
    let mut rows: Vec<&str> = line.split(separator).filter(|row| !row.is_empty()).collect();
    let is_cell = |row: &&str| content(row).len() <= 1 || is_symbol(row) && !is_digits(row.trim());
    if separator != '/' && rows.iter().all(is_cell) {
        return None;
    } else if rows.iter().any(|row| row.len() != rows[0].len()) && line.contains(&format!("{separator} ")) {
        rows = rows.into_iter().map(str::trim).filter(|row| !row.is_empty()).collect();
    }
    (rows.len() > 1).then(|| Drawing::new(rows, Ends::Marked))
}

/// The rows of a list such as `["XO ", " X ", "  O"]`.
fn strings(text: &str) -> Option<Drawing<'_>> {
    let list = literal::parse(literal::find(text)?, false).ok()?;
    let rows: Vec<&str> = list.items()?.into_iter().map(Node::text).collect::<Option<_>>()?;
    // `[X| |O]` is one row in a frame.
    if text.contains('|') && !text.contains(['"', '\'']) {
        return None;
    }
    let is_row = |row: &&str| row.len() > 1 && (!is_symbol(row) || row.contains(' ') || is_digits(row));
    match rows[..] {
        [board] => on_one_line(board).or_else(|| Some(Drawing::new(rows, Ends::Strings))),
        _ => rows.iter().any(is_row).then(|| Drawing::new(rows, Ends::Strings)),
    }
}

/// A frame around rows that have no bars between their cells: `| X O . |`, `[X O .]`, or `| X O .` after a label.
fn frame_off<'a>(drawing: &Drawing<'a>) -> Vec<Drawing<'a>> {
    let inside = |row: &&'a str, left: char, right: &str| {
        let inside = row.trim_start().strip_prefix(left)?;
        let inside = match right {
            "" => inside.strip_prefix(' ').unwrap_or(inside),
            _ => inside.trim_end().trim_end_matches(',').strip_suffix(right)?,
        };
        (!inside.contains(left)).then_some(inside)
    };
    let framed = |(left, right): (char, &str)| {
        let rows = drawing.rows.iter().map(|row| inside(row, left, right)).collect::<Option<_>>()?;
        Some(Drawing { ends: if right.is_empty() { Ends::Lines } else { Ends::Frame }, ..drawing.with_rows(rows) })
    };
    [('|', "|"), ('[', "]"), ('|', "")].into_iter().filter_map(framed).collect()
}
