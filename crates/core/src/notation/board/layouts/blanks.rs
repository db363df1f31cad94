//! Marks among spaces, where only a mark's place in its row tells its column.
//!
//! ```text
//! |X O|     | X   O |     margin 1, step 2
//! | X |     |   X   |
//! ```

use crate::Size;
use crate::notation::board::candidates::Candidates;
use crate::notation::board::drawing::{Doubt, Drawing, EVEN, Ends, SLIGHT, STRONG, doubt_if};
use crate::notation::symbols::is_marks_and_spaces;

pub fn propose(drawing: &Drawing, candidates: &mut Candidates) {
    let rows = &drawing.rows;
    if !rows.iter().all(|row| is_marks_and_spaces(row)) || !rows.iter().any(|row| row.contains(' ')) {
        return;
    }
    let (length, size) = (rows[0].len(), candidates.size);
    let is_even = rows.iter().all(|row| row.len() == length);
    let mut try_columns = |margin: usize, step: usize, width: usize, doubt: Doubt| {
        let columns = || (0..width).map(|column| margin + column * step);
        let in_place = |row: &&str| row.match_indices(|c| c != ' ').all(|(at, _)| columns().any(|column| column == at));
        if rows.iter().all(in_place) {
            let cells: Vec<Vec<&str>> =
                rows.iter().map(|row| columns().map(|at| row.get(at..=at).unwrap_or(" ")).collect()).collect();
            candidates.propose(drawing, &cells, doubt);
        }
    };
    match drawing.ends {
        // Nothing larger is a board.
        _ if rows.iter().any(|row| row.len() > Size::MAX_CELLS) => {}
        Ends::Frame if drawing.is_flat() || !is_even => {}
        // `X O X O X` is a row of five.
        _ if drawing.is_flat() && rows[0].trim().len() > 1 && rows[0].trim().split(' ').all(|word| word.len() == 1) => {
        }
        _ if drawing.is_flat() => try_columns(0, 1, length, 0),
        Ends::Frame => {
            for (step, left, right) in (1..=4).flat_map(|step| [(step, 0, 0), (step, 1, 1), (step, 2, 2), (step, 0, 1)])
            {
                if let Some(span) = length.checked_sub(left + right + 1).filter(|span| span % step == 0) {
                    try_columns(left, step, span / step + 1, doubt_if(left != right, SLIGHT));
                }
            }
        }
        Ends::Marked | Ends::Strings if is_even => {
            try_columns(0, 1, length, 0);
            try_columns(0, 2, length.div_ceil(2), EVEN);
        }
        // Editors trim such rows, so the board is taken to be square unless its size is known.
        _ => {
            let width = size.map_or(rows.len(), Size::width);
            let is_untrimmed = is_even && rows.iter().any(|row| row.ends_with(' '));
            for (margin, step, doubt) in [(0, 1, EVEN), (0, 2, EVEN), (0, 3, STRONG), (1, 3, STRONG)] {
                let last = margin + (width - 1) * step;
                if width > 2 && (!is_untrimmed || (last + 1..=last + step).contains(&length)) {
                    try_columns(margin, step, width, doubt);
                }
            }
        }
    }
}
