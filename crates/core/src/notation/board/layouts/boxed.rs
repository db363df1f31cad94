//! Each cell in a box of its own: `[X][O][ ]`, `(X) (O) ( )` or `| X || O ||   |`.

use crate::notation::board::candidates::Candidates;
use crate::notation::board::drawing::{Drawing, EVEN, doubt_if};

pub fn propose(drawing: &Drawing, candidates: &mut Candidates) {
    for (left, right) in [('[', ']'), ('(', ')'), ('|', '|')] {
        if let Some(rows) = drawing.rows.iter().map(|row| cells(row, left, right)).collect::<Option<Vec<_>>>() {
            // Between bars, a gap as wide as a cell may be one.
            let gap_like_cell = format!("|{}|", " ".repeat(rows[0][0].len()));
            let is_in_doubt =
                left == '|' && drawing.rows.iter().all(|row| row.contains(&gap_like_cell) && !row.contains("||"));
            candidates.propose(drawing, &rows, doubt_if(is_in_doubt, EVEN));
        }
    }
}

fn cells(row: &str, left: char, right: char) -> Option<Vec<&str>> {
    let (mut cells, mut rest) = (Vec::new(), row.trim());
    while !rest.is_empty() {
        let (cell, after) = rest.strip_prefix(left)?.split_once(right)?;
        cells.push(cell);
        rest = after.trim_start();
    }
    (cells.len() > 1).then_some(cells)
}
