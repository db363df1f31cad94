//! One line of text to cells, and rows of plain text to a board.

use super::ReadError;
use super::ruled::ruled_cells;
use super::symbols::{self, is_symbol, square};
use crate::{Board, Size};

/// What may stand between rows or cells. On a line with two of them, the earlier divides the rows.
const SEPARATORS: [char; 5] = ['/', ';', '|', '\t', ','];

/// The parts of a line between its separators, if it has any.
pub(super) fn items(line: &str) -> Option<Vec<&str>> {
    let mut items: Vec<&str> = match SEPARATORS.into_iter().find(|&separator| line.contains(separator)) {
        Some('\t') if line.trim().contains([',', ' ']) && !line.trim().contains('\t') => return items(line.trim()),
        Some(separator) => line.split(separator).map(unquoted).collect(),
        None if line.trim().contains(' ') => line.split_whitespace().map(unquoted).collect(),
        None => return None,
    };
    // A separator may end each item rather than stand between them.
    // A zero before letters is the label of the row.
    let labels = usize::from(items[0] == "0" && line.contains(char::is_alphabetic));
    let shows_empty_cells = items[labels..].iter().any(|item| item.contains(['.', '-', '_', '0']));
    if shows_empty_cells && items.iter().filter(|item| item.trim().is_empty()).count() <= 2 {
        items.pop_if(|last| last.trim().is_empty());
        if line.starts_with(['|', '/']) {
            items.remove(0);
        }
    }
    Some(items)
}

pub(super) fn unquoted(text: &str) -> &str {
    let inside = |quote| text.trim().strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// Whether items are cells, rather than rows.
pub(super) fn are_cells<S: AsRef<str>>(items: &[S]) -> bool {
    let items = || items.iter().map(|item| item.as_ref().trim_ascii());
    let row_of_digits = |item: &str| item.len() > 1 && item.bytes().all(|byte| byte.is_ascii_digit());
    let row_of_marks = |item: &str| item.len() > 1 && item.bytes().all(|byte| b"XOxo ".contains(&byte));
    let cells = items().filter(|item| item.chars().nth(1).is_none() || is_symbol(item)).count();
    2 * cells > items().count() && !items().all(row_of_digits) && !items().any(row_of_marks)
}

/// The cells of one row.
pub(super) fn cells(row: &str) -> Vec<&str> {
    match items(row) {
        // A row that has no gaps, after a label or before a stray separator.
        Some(items) if items.len() <= 2 && !are_cells(&items) => items.into_iter().flat_map(characters).collect(),
        Some(items) => items,
        None => characters(unquoted(row).trim()),
    }
}

/// Whether each dash is the sign of -1: it can be nothing else where zeros are the empty cells.
pub(super) fn is_signed(text: &str) -> bool {
    text.contains('0') && text.contains('-') && text.replace("-1", "").bytes().all(|byte| b"01/ \r\n".contains(&byte))
}

fn characters(text: &str) -> Vec<&str> {
    let signed = is_signed(text);
    let mut cells = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let (cell, after) = rest.split_at(if signed && next == '-' { 2 } else { next.len_utf8() });
        cells.push(cell);
        rest = after;
    }
    cells
}

pub(super) fn is_marks_and_spaces(text: &str) -> bool {
    text.bytes().all(|byte| b"XOxo ".contains(&byte))
}

/// A line as cells, if it has no rows of its own.
pub(super) fn flat(line: &str, size: Option<Size>) -> Option<Vec<&str>> {
    let is_whole = |count: usize| size.map_or(square(count).is_some(), |size| size.area() == count);
    let evenly_spaced = || line.trim().len() > 1 && line.trim().split(' ').all(|word| word.len() == 1);
    if is_marks_and_spaces(line) && is_whole(line.len()) && !evenly_spaced() {
        return Some(characters(line));
    }
    let Some(mut items) = items(line) else { return Some(characters(line.trim())) };
    // Data sets end a row with its class.
    if is_whole(items.len().saturating_sub(1)) {
        items.pop_if(|last| last.len() > 2 && !is_symbol(last) && last.trim().chars().all(char::is_alphabetic));
    }
    are_cells(&items).then_some(items)
}

/// Reads a board that is written on one line.
pub(super) fn board(line: &str, size: Option<Size>) -> Result<Board, ReadError> {
    let rows = || items(line).unwrap_or_default();
    match flat(line, size) {
        Some(cells) => {
            symbols::board(&[cells], size)
                // Rows such as "X  " and "   " pass for cells.
                .or_else(|error| {
                    let has_rows = line.contains('/') || line.contains('|') && ruled_cells(line).is_none();
                    if has_rows { board_of_rows(&rows(), size).or(Err(error)) } else { Err(error) }
                })
        }
        None => board_of_rows(&rows(), size),
    }
}

/// Reads rows whose ends are known, because a separator or a quote marks them.
pub(super) fn board_of_rows<S: AsRef<str>>(rows: &[S], size: Option<Size>) -> Result<Board, ReadError> {
    let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    let apart = symbols::board(&rows.iter().map(|row| cells(row)).collect::<Vec<_>>(), size);
    let even = rows.iter().all(|row| row.len() == rows[0].len() && is_marks_and_spaces(row));
    if even && (apart.is_err() || rows.first().is_some_and(|row| row.len() == rows.len())) {
        return symbols::board(&rows.into_iter().map(characters).collect::<Vec<_>>(), size);
    }
    by_column(&rows, size, &apart).unwrap_or(apart)
}

/// Reads rows in which a space may be an empty cell, by where each mark stands. Editors trim such rows, so the
/// board is taken to be square unless its size is known. `apart` is the reading in which spaces only part cells.
pub(super) fn by_column(
    rows: &[&str],
    size: Option<Size>,
    apart: &Result<Board, ReadError>,
) -> Option<Result<Board, ReadError>> {
    if !rows.iter().all(|row| is_marks_and_spaces(row)) || !rows.iter().any(|row| row.contains(' ')) {
        return None;
    }
    let width = size.map_or(rows.len(), Size::width);
    let with_step = |step: usize| {
        let in_place =
            |row: &&str| row.match_indices(['X', 'O', 'x', 'o']).all(|(at, _)| at % step == 0 && at / step < width);
        let cells =
            |row: &&'_ str| (0..width).map(|at| row.get(at * step..=at * step).unwrap_or("").to_owned()).collect();
        let fits = (3..=Size::MAX_SIDE).contains(&width) && rows.iter().all(in_place);
        fits.then(|| symbols::board(&rows.iter().map(cells).collect::<Vec<Vec<_>>>(), size).ok())?
    };
    let all_of_length = |length: usize| rows.iter().all(|row| row.len() == length);
    let tight = with_step(1).filter(|_| !all_of_length(2 * width - 1));
    let spaced = with_step(2).filter(|_| !all_of_length(width));
    let mut readings = [tight, spaced, apart.as_ref().ok().copied()].into_iter().flatten();
    let first = readings.next()?;
    Some(readings.try_fold(first, symbols::choose))
}
