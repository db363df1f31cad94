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
    let edges = Edges::of(drawing, &pieces, &widths, is_blank(0), is_blank(count - 1));
    for (left, right) in [(false, false), (false, true), (true, true), (true, false)] {
        if let Some(doubt) = edges.doubt(left, right) {
            candidates.propose(drawing, &between(left.into(), count - usize::from(right)), doubt);
        }
    }
}

/// What a cell between bars holds. In our own analysis, the outcome of a move stands in an empty one.
fn between_bars(piece: &str, has_outcomes: bool) -> &str {
    let cell = content(piece);
    let word = cell.trim_start_matches('*').trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    // Among outcomes `W` is a win, and among stones it is white.
    let is_stone = !has_outcomes && cell == "W";
    if !is_stone && ["win", "loss", "draw", "foul", "F", "W", "L", "D", "?"].contains(&word) {
        ""
    } else {
        cell.trim_end_matches('!')
    }
}

/// What the drawing shows of its outer columns; `None` for one that is not blank.
struct Edges {
    /// Whether the first column is wide enough to hold a mark.
    left_has_room: Option<bool>,
    /// Whether the last column is padded to the width of a cell.
    right_is_padded: Option<bool>,
    cell_width: usize,
    has_rules: bool,
    /// Whether the rows look like a frame around cells with no bars between them, such as `|X  |`.
    is_only_frame: bool,
}

impl Edges {
    fn of(drawing: &Drawing, pieces: &[Vec<&str>], widths: &[Vec<usize>], left: bool, right: bool) -> Self {
        let cell_width = widths.iter().flatten().copied().min().unwrap_or(1);
        let indent = |rule: &&str| rule.len() - rule.trim_start().len();
        let origin = drawing
            .rules
            .iter()
            .map(indent)
            .min()
            .filter(|_| drawing.row_labels.is_empty() && drawing.ends == Ends::Lines)
            .unwrap_or(0);
        let has_room = |row: &Vec<&str>| row[0].len() >= origin + cell_width.div_ceil(2);
        let is_padded = |row: &Vec<&str>| (cell_width / 2 + 1..=cell_width).contains(&row[row.len() - 1].len());
        let is_off_centre =
            |row: &Vec<&str>| row[1].len() - row[1].trim_start().len() != row[1].len() - row[1].trim_end().len();
        Self {
            left_has_room: left.then(|| pieces.iter().any(has_room)),
            right_is_padded: right.then(|| pieces.iter().all(is_padded)),
            cell_width,
            has_rules: !drawing.rules.is_empty(),
            is_only_frame: left && right && pieces[0].len() == 3 && pieces.iter().any(is_off_centre),
        }
    }

    /// How doubtful it is that the left edge, the right edge, both or neither are no cells.
    fn doubt(&self, drops_left: bool, drops_right: bool) -> Option<Doubt> {
        let (has_room, is_padded) = (self.left_has_room == Some(true), self.right_is_padded == Some(true));
        let left = match (drops_left, drops_right) {
            (false, _) => doubt_if(self.left_has_room == Some(false), STRONG),
            (true, true) => doubt_if(self.left_has_room? && (is_padded || self.has_rules), SLIGHT),
            // A bar that opens each row nearly always has one that closes it.
            (true, false) => {
                let is_lopsided = self.left_has_room? || self.right_is_padded == Some(false);
                doubt_if(is_lopsided, if self.has_rules && !has_room { STRONG } else { EVEN })
            }
        };
        // One space at the end of a line may be a slip.
        let right = match drops_right {
            true => doubt_if(self.right_is_padded?, if self.cell_width > 1 { STRONG } else { EVEN }),
            false => 0,
        };
        Some(left + right + doubt_if(self.is_only_frame, EVEN))
    }
}
