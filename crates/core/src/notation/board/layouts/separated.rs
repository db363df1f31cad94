//! Cells with a bar, a comma, a semicolon or a tab between them.
//!
//! A blank column at either edge may be empty cells, or the outside of a frame or of a closing separator:
//!
//! ```text
//!    | X |        |   | X |   |        X | O |   |
//! ```

use crate::notation::board::candidates::Candidates;
use crate::notation::board::drawing::{Doubt, Drawing, EVEN, Ends, SLIGHT, STRONG, doubt_if, has_wide_gap};
use crate::notation::error::ReadError;
use crate::notation::symbols::{content, is_spelled_empty};

pub fn propose(drawing: &Drawing, candidates: &mut Candidates) {
    let is_used = |separator: &&str| drawing.rows.iter().any(|row| row.contains(separator));
    let Some(separator) = [" || ", "|", ",", ";", "\t", "/"].into_iter().find(is_used).map(|it| it.trim_matches(' '))
    else {
        return;
    };
    let pieces: Vec<Vec<&str>> = drawing.rows.iter().map(|row| row.split(separator).collect()).collect();
    let has_outcomes = !drawing.rows.iter().any(|row| row.contains('B'));
    let cell = |piece| {
        if separator == "|" { between_bars(piece, has_outcomes) } else { content(str::trim_end_matches(piece, ';')) }
    };
    let mut rows: Vec<Vec<&str>> = pieces.iter().map(|row| row.iter().copied().map(cell).collect()).collect();
    let spells_empty_cells = rows.iter().flatten().any(|cell| is_spelled_empty(cell));
    let count = pieces[0].len();
    if pieces.iter().any(|row| row.len() != count) {
        rows.iter_mut().for_each(|row| _ = row.pop_if(|last| spells_empty_cells && last.is_empty()));
        return candidates.propose(drawing, &rows, 0);
    }
    let widths: Vec<Vec<usize>> =
        pieces.iter().map(|row| row[1..count - 1].iter().map(|piece| piece.len()).collect()).collect();
    let is_blank = |column: usize| pieces.iter().all(|row| row[column].trim().is_empty());
    let between = |start: usize, end: usize| rows.iter().map(|row| row[start..end].to_vec()).collect::<Vec<_>>();
    if candidates.size.is_none() && has_wide_gap(&widths) {
        return candidates.refuse(ReadError::Several);
    } else if spells_empty_cells {
        let filled: Vec<usize> = (0..count).filter(|&column| !is_blank(column)).collect();
        let (start, end) = (filled[0], filled[filled.len() - 1] + 1);
        // In a flat board, a column is one cell.
        return match filled.len() == end - start || drawing.is_flat() || end - start <= rows.len() {
            true => candidates.propose(drawing, &between(start, end), 0),
            false if separator == "|" => {}
            false => candidates.refuse(ReadError::Several),
        };
    }
    let cell_width = widths.iter().flatten().copied().min().unwrap_or(1);
    for (left, right, doubt) in edges(drawing, &pieces, cell_width, is_blank(0), is_blank(count - 1)) {
        candidates.propose(drawing, &between(left.into(), count - usize::from(right)), doubt);
    }
}

/// What a cell between bars holds. In our own analysis, the outcome of a move stands in an empty one.
fn between_bars(piece: &str, has_outcomes: bool) -> &str {
    let cell = content(piece);
    let word = cell.trim_start_matches('*').trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    // Among outcomes `W` is a win, and among stones it is white.
    let is_stone = !has_outcomes && cell == "W";
    let is_outcome = ["win", "loss", "draw", "foul", "F", "W", "L", "D", "?"].contains(&word);
    if is_outcome && !is_stone { "" } else { cell.trim_end_matches('!') }
}

/// Whether the left edge and the right edge are dropped as no cells, in each way that the blank ones allow.
fn edges(drawing: &Drawing, rows: &[Vec<&str>], width: usize, left: bool, right: bool) -> Vec<(bool, bool, Doubt)> {
    let indent = |text: &&str| text.len() - text.trim_start().len();
    let has_rules = !drawing.rules.is_empty();
    let starts_at_rules = drawing.row_labels.is_empty() && drawing.ends == Ends::Lines;
    let origin = drawing.rules.iter().map(indent).min().filter(|_| starts_at_rules).unwrap_or(0);
    // A blank first column may be wide enough for a mark, and a blank last one padded to the width of a cell.
    let has_room = left && rows.iter().any(|row| row[0].len() >= origin + width.div_ceil(2));
    let is_padded = right && rows.iter().all(|row| (width / 2 + 1..=width).contains(&row[row.len() - 1].len()));
    // `|X  |` looks like a frame around cells with no bars between them.
    let is_off_centre = |row: &Vec<&str>| indent(&row[1]) != row[1].len() - row[1].trim_end().len();
    let frame = doubt_if(left && right && rows[0].len() == 3 && rows.iter().any(is_off_centre), EVEN);
    let left_kept = doubt_if(left && !has_room, STRONG);
    // One space at the end of a line may be a slip.
    let right_dropped = doubt_if(is_padded, if width > 1 { STRONG } else { EVEN });
    // A bar that opens each row nearly always has one that closes it.
    let lopsided = doubt_if(has_room || right && !is_padded, if has_rules && !has_room { STRONG } else { EVEN });
    let framed = doubt_if(has_room && (is_padded || has_rules), SLIGHT) + right_dropped;
    [(false, false, left_kept), (false, true, left_kept + right_dropped), (true, true, framed), (true, false, lopsided)]
        .into_iter()
        .filter(|&(drops_left, drops_right, _)| (left || !drops_left) && (right || !drops_right))
        .map(|(drops_left, drops_right, doubt)| (drops_left, drops_right, doubt + frame))
        .collect()
}
