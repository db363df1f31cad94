//! A list of cells, or a list of rows of cells, in source code or as a program prints it.

use crate::notation::board::candidates::Candidates;
use crate::notation::board::drawing::Drawing;
use crate::notation::error::ReadError;
use crate::notation::symbols::{is_marks_and_spaces, is_spelled_empty};
use crate::notation::text::literal::{self, Node};
use crate::notation::text::whole_number;

pub fn propose(drawing: &Drawing, candidates: &mut Candidates) {
    if !drawing.rows[0].contains(['[', '(', '{']) && drawing.rows.len() > 1 && !drawing.rows[0].ends_with('=') {
        return;
    }
    // A browser's console puts the count before each row.
    let is_row_a_line = drawing.rows.iter().all(|row| row.trim_start().starts_with('('));
    let lines: Vec<&str> =
        drawing.rows.iter().map(|row| literal::find(row).filter(|_| is_row_a_line).unwrap_or(row)).collect();
    let text = lines.join("\n");
    let Some(text) = literal::find(&text) else { return };
    // In `[X   O]` the spaces may be empty cells.
    if !text.contains(',') && is_marks_and_spaces(&text.replace(['[', ']', '\n'], "")) && text.contains("  ") {
        return;
    }
    for ends_in_blanks in [false, true] {
        let list = match literal::parse(text, ends_in_blanks) {
            Ok(list) => list,
            Err(error) => return candidates.refuse(error),
        };
        match rows(&list) {
            Some(rows) => {
                candidates.propose(drawing, &rows, 0);
                if rows.iter().flatten().any(|cell| is_spelled_empty(cell)) {
                    return;
                }
            }
            None if !is_three_deep(&list) => return,
            None if has_only_bits(&list) => return candidates.refuse(ReadError::Planes),
            None => return candidates.refuse(ReadError::Several),
        }
    }
}

fn rows<'a>(list: &Node<'a>) -> Option<Vec<Vec<&'a str>>> {
    let cells = |list: &Node<'a>| list.items()?.into_iter().map(Node::text).collect::<Option<Vec<_>>>();
    cells(list).map(|flat| vec![flat]).or_else(|| list.items()?.into_iter().map(cells).collect())
}

fn is_three_deep(list: &Node) -> bool {
    list.items().is_some_and(|items| items.into_iter().all(|item| rows(item).is_some_and(|rows| rows.len() > 1)))
}

fn has_only_bits(node: &Node) -> bool {
    match node.text() {
        Some(cell) => matches!(whole_number(cell), Some(0 | 1)),
        None => node.items().is_some_and(|items| items.into_iter().all(has_only_bits)),
    }
}
