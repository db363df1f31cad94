//! Boards drawn with bars between their cells.

use super::drawing::{Rows, are_labels, is_like_rule, is_rule, unruled, with_side_labels};
use super::{ReadError, symbols};
use crate::{Board, Size};

/// What the rules of a drawing say of its outermost bars.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Frame {
    Likely,
    Unknown,
    Absent,
}

impl Frame {
    fn of(lines: &[&str], first_row: &str) -> Self {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let juts_out = |rule: &&str| is_rule(rule) && indent(rule) + 1 < indent(first_row);
        match lines {
            [top, ..] if is_rule(top) => Self::Likely,
            _ if !first_row.trim_start().starts_with('|') => Self::Unknown,
            [top, ..] if is_like_rule(top) && !top.contains('|') && indent(top) == indent(first_row) => Self::Likely,
            _ if lines.iter().any(juts_out) => Self::Absent,
            _ => Self::Unknown,
        }
    }
}

/// Reads a drawing from its lines, and from the `bands` that its rules divide them into.
pub(super) fn board(lines: &[&str], bands: &[Vec<&str>], size: Option<Size>) -> Result<Board, ReadError> {
    let frame = Frame::of(lines, bands[0][0]);
    let is_bare = |line: &str| line.bytes().all(|byte| b"| \t".contains(&byte));
    let columns = bands[0][0].matches('|').count() + 1;
    let is_tall = [columns, columns.saturating_sub(2)].contains(&bands.len())
        && bands.iter().all(|band| band.iter().filter(|line| !is_bare(line)).count() <= 1);
    let lines: Vec<&str> = match bands {
        // Each cell is several lines high.
        _ if is_tall && bands.len() > 2 => {
            bands.iter().map(|band| *band.iter().find(|line| !is_bare(line)).unwrap_or(&band[0])).collect()
        }
        // Markdown demands a header, even an empty one.
        [header, body] if header.len() == 1 && is_bare(header[0]) && body.len() > 1 => body.clone(),
        _ => bands.concat(),
    };
    let mut rows: Rows = lines.iter().map(|line| line.split('|').collect()).collect();
    // Each cell may have two bars of its own.
    if lines.iter().all(|line| line.contains(" || ") && !line.trim().contains(" | ")) {
        rows = lines.iter().map(|line| line.split("||").flat_map(|part| part.split('|')).collect()).collect();
    }
    if rows.iter().all(|row| row.len() == rows[0].len()) {
        drop_frame(&mut rows, frame, size);
    }
    if rows.iter().all(|row| row.len() == 1) {
        let inside = rows.iter().map(|row| row[0].strip_prefix(' ').unwrap_or(row[0]));
        return unruled(&inside.collect::<Vec<_>>(), size);
    }
    // A label may share the first cell's space.
    let firsts: Option<Vec<&str>> = rows.iter().map(|row| row[0].split_whitespace().next()).collect();
    if let Some(labels) = firsts.filter(|firsts| are_labels(firsts) && rows.iter().all(|row| row.len() > 2)) {
        let shared = rows.iter().any(|row| row[0].split_whitespace().count() > 1);
        if shared || rows[0].len() == size.map_or(rows.len(), Size::width) {
            rows.iter_mut().zip(labels).for_each(|(row, label)| row[0] = &row[0].trim_start()[label.len()..]);
        }
    }
    with_side_labels(rows.iter().map(|row| row.iter().map(|cell| content(cell)).collect()).collect(), size)
}

/// Drops what stands outside the frame, if there is one. Without one, the outer columns may just be empty.
fn drop_frame(rows: &mut Rows, frame: Frame, size: Option<Size>) {
    let (pieces, height) = (rows[0].len(), rows.len());
    let column = |at: usize| rows.iter().map(|row| row[at].trim()).collect::<Vec<_>>();
    let is_margin = |at: usize| column(at).concat().is_empty() || are_labels(&column(at));
    let holds_rows =
        || pieces > 1 && column(1).iter().any(|inside| content(inside).len() > 1 && !symbols::is_symbol(inside));
    let is_cell_wide = |at: usize| rows.iter().all(|row| !row[at].is_empty() && row[at].len() + 1 >= row[1].len());
    // Where empty cells are written out, a blank is no cell.
    let inner = || rows.iter().flat_map(|row| &row[1..pieces - 1]).map(|cell| cell.trim());
    let spells_empty_cells = || inner().any(|cell| [".", "-", "_"].contains(&cell)) && !inner().any(str::is_empty);
    let framed = pieces > 2
        && is_margin(0)
        && is_margin(pieces - 1)
        && match size {
            _ if pieces == 3 => holds_rows(),
            Some(size) => size.width() != pieces,
            None if frame == Frame::Likely || spells_empty_cells() || rows.iter().all(|row| row[0].is_empty()) => true,
            None if !are_labels(&column(0))
                && (frame == Frame::Absent || is_cell_wide(0) && is_cell_wide(pieces - 1)) =>
            {
                false
            }
            None => pieces - 2 == height || (pieces != height && are_labels(&column(0))),
        };
    // Loops that print a bar after each cell leave a frame on the right only.
    let closed_right =
        pieces - 1 == size.map_or(height, Size::width) && rows.iter().all(|row| row[pieces - 1].trim().is_empty());
    let kept = match pieces {
        _ if framed => 1..pieces - 1,
        2 if is_margin(0) && holds_rows() => 1..2,
        _ if closed_right
            && !are_labels(&column(0))
            && !rows.iter().any(|row| row[0].is_empty())
            && column(0).iter().all(|cell| !cell.is_empty()) =>
        {
            0..pieces - 1
        }
        _ => return,
    };
    rows.iter_mut().for_each(|row| *row = row[kept.clone()].to_vec());
}

/// How many cells a ruled line has, if one stands in the middle of each space between its bars.
pub(super) fn ruled_cells(line: &str) -> Option<usize> {
    let is_cell = |cell: &str| {
        let is_lopsided = cell.contains('_') && cell.starts_with('_') != cell.ends_with('_');
        !is_lopsided && (content(cell).len() <= 1 || content(cell) == "-1")
    };
    line.split('|').all(is_cell).then(|| line.trim().trim_matches('|').split('|').count())
}

/// What a ruled cell holds, without padding or emphasis. The outcome of a move stands in an empty cell.
fn content(cell: &str) -> &str {
    let bare = cell.trim_matches([' ', '\t', '_', '*', '!', '?', '[', ']', '(', ')', '<', '>']);
    let word = bare.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    if ["win", "loss", "draw", "W", "L", "D"].contains(&word) { "" } else { bare }
}
