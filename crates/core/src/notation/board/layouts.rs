//! The ways in which rows are divided into cells.
//!
//! A layout looks at a drawing, and proposes each grid of cells that it could be, or none. It need not check that
//! the cells are marks or that the rows are even, nor know of the other layouts: `Candidates` does all that. Its error
//! says what the text is, for the case that no layout can read it.

use super::drawing::{Doubt, Drawing, EVEN, Ends, SLIGHT, STRONG, doubt_if};
use super::{Candidates, Rows};
use crate::notation::symbols::{content, is_marks_and_spaces, is_spelled_empty};
use crate::notation::text::{has_only, is_digits, offset, quote};
use crate::{Size, notation::ReadError};

type Layout = fn(&Drawing, &mut Candidates) -> Result<(), ReadError>;

pub const ALL: [Layout; 5] = [super::lists::propose, separated, boxed, blanks, spaced];

/// Cells with a bar, a comma, a semicolon or a tab between them. A blank column at either edge may be empty cells,
/// or the outside of a frame or of a closing separator.
fn separated(drawing: &Drawing, candidates: &mut Candidates) -> Result<(), ReadError> {
    let is_used = |separator: &&str| drawing.rows.iter().any(|row| row.contains(separator));
    let Some(separator) = [" || ", "|", ",", ";", "\t", "/"].into_iter().find(is_used) else { return Ok(()) };
    let pieces: Rows = drawing.rows.iter().map(|row| row.split(separator.trim_matches(' ')).collect()).collect();
    let has_outcomes = !drawing.rows.iter().any(|row| row.contains('B'));
    let cell = |it| if separator == "|" { between_bars(it, has_outcomes) } else { content(it.trim_end_matches(';')) };
    let mut rows: Rows = pieces.iter().map(|row| row.iter().copied().map(cell).collect()).collect();
    let (count, spells_empty_cells) = (pieces[0].len(), rows.iter().flatten().any(|cell| is_spelled_empty(cell)));
    if pieces.iter().any(|row| row.len() != count) {
        rows.iter_mut().for_each(|row| _ = row.pop_if(|last| spells_empty_cells && last.is_empty()));
        candidates.propose(drawing, &rows, 0);
        return Ok(());
    }
    let widths: Vec<Vec<_>> = pieces.iter().map(|row| row[1..count - 1].iter().map(|it| it.len()).collect()).collect();
    check_gaps(&widths, candidates.size)?;
    let is_blank = |column: usize| pieces.iter().all(|row| row[column].trim().is_empty());
    let between = |start: usize, end: usize| rows.iter().map(|row| row[start..end].to_vec()).collect::<Rows>();
    if spells_empty_cells {
        let filled: Vec<usize> = (0..count).filter(|&column| !is_blank(column)).collect();
        let (start, end) = (filled[0], filled[filled.len() - 1] + 1);
        // In a flat board, a column is one cell.
        if filled.len() == end - start || drawing.is_flat() || end - start <= rows.len() {
            candidates.propose(drawing, &between(start, end), 0);
        } else if separator != "|" {
            return Err(ReadError::Several);
        }
        return Ok(());
    }
    let cell_width = widths.iter().flatten().copied().min().unwrap_or(1);
    for (left, right, doubt) in edges(drawing, &pieces, cell_width, is_blank(0), is_blank(count - 1)) {
        candidates.propose(drawing, &between(left.into(), count - usize::from(right)), doubt);
    }
    Ok(())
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
    // One space at the end of a line may be a slip. A spreadsheet pads no cell, and closes no row.
    let right_dropped = doubt_if(is_padded, if width > 1 { STRONG } else { EVEN }) + doubt_if(width == 0, SLIGHT);
    // A bar that opens each row nearly always has one that closes it.
    let lopsided = doubt_if(has_room || right && !is_padded, if has_rules && !has_room { STRONG } else { EVEN });
    let framed = doubt_if(has_room && (is_padded || has_rules), SLIGHT) + right_dropped;
    let kept = [(false, false, left_kept), (false, true, left_kept + right_dropped)];
    let ways = kept.into_iter().chain([(true, true, framed), (true, false, lopsided)]);
    ways.filter(|way| (left || !way.0) && (right || !way.1)).map(|way| (way.0, way.1, way.2 + frame)).collect()
}

/// Each cell in a box of its own: `[X][O][ ]`, `(X) (O) ( )` or `| X || O ||   |`.
fn boxed(drawing: &Drawing, candidates: &mut Candidates) -> Result<(), ReadError> {
    for (left, right) in [('[', ']'), ('(', ')'), ('|', '|')] {
        let cells = |row| {
            let boxes = str::trim(row).strip_suffix(right)?.strip_prefix(left)?.split([left, right]);
            let is_gap = |(at, gap): (usize, &str)| at % 2 == 0 || gap.trim().is_empty();
            let are_apart = boxes.clone().count() % 2 == 1 && boxes.clone().enumerate().all(is_gap);
            Some(boxes.step_by(2).collect::<Vec<_>>()).filter(|cells| are_apart && cells.len() > 1)
        };
        let Some(rows) = drawing.rows.iter().copied().map(cells).collect::<Option<Rows>>() else { continue };
        // Between bars, a gap as wide as a cell may be one.
        let gap_like_cell = format!("|{}|", " ".repeat(rows[0][0].len()));
        let is_in_doubt = drawing.rows.iter().all(|row| row.contains(&gap_like_cell) && !row.contains("||"));
        candidates.propose(drawing, &rows, doubt_if(is_in_doubt, EVEN));
    }
    Ok(())
}

/// Marks among spaces, where only a mark's place in its row tells its column. `| X   O |` has margin 1 and step 2.
fn blanks(drawing: &Drawing, candidates: &mut Candidates) -> Result<(), ReadError> {
    let (rows, length, top) = (&drawing.rows, drawing.rows[0].len(), drawing.rows[0].trim());
    let fits = |row: &&str| is_marks_and_spaces(row) && row.len() <= Size::MAX_CELLS;
    let is_even = rows.iter().all(|row| row.len() == length);
    // Each as its margin, step, width and doubt.
    let spacings: Vec<(usize, usize, usize, Doubt)> = match drawing.ends {
        _ if !rows.iter().all(fits) || !rows.iter().any(|row| row.contains(' ')) => vec![],
        Ends::Frame if drawing.is_flat() || !is_even => vec![],
        // `X O X O X` is a row of five.
        _ if drawing.is_flat() && top.len() > 1 && top.split(' ').all(|word| word.len() == 1) => vec![],
        _ if drawing.is_flat() => vec![(0, 1, length, 0)],
        Ends::Frame => {
            let spacing = |step: usize, (left, right): (usize, usize)| {
                let span = length.checked_sub(left + right + 1).filter(|span| span % step == 0)?;
                Some((left, step, span / step + 1, doubt_if(left != right, SLIGHT)))
            };
            (1..=4).flat_map(|step| [(0, 0), (1, 1), (2, 2), (0, 1)].map(|it| spacing(step, it))).flatten().collect()
        }
        Ends::Marked | Ends::Strings if is_even => vec![(0, 1, length, 0), (0, 2, length.div_ceil(2), EVEN)],
        // Editors trim such rows, so the board is taken to be square unless its size is known.
        _ => {
            let width = candidates.size.map_or(rows.len(), Size::width);
            let is_untrimmed = is_even && rows.iter().any(|row| row.ends_with(' '));
            let fills = |margin, step| (margin + (width - 1) * step + 1..=margin + width * step).contains(&length);
            let usual = [(0, 1, width, EVEN), (0, 2, width, EVEN), (0, 3, width, STRONG), (1, 3, width, STRONG)];
            usual.into_iter().filter(|it| width > 2 && (!is_untrimmed || fills(it.0, it.1))).collect()
        }
    };
    for (margin, step, width, doubt) in spacings {
        let columns = || (0..width).map(|column| margin + column * step);
        if rows.iter().all(|row| row.match_indices(|c| c != ' ').all(|(at, _)| columns().any(|column| column == at))) {
            let cells = rows.iter().map(|row| columns().map(|at| row.get(at..=at).unwrap_or(" ")).collect());
            candidates.propose(drawing, &cells.collect::<Rows>(), doubt);
        }
    }
    Ok(())
}

/// Cells with spaces or nothing between them: `X O .` or `XO.`.
fn spaced(drawing: &Drawing, candidates: &mut Candidates) -> Result<(), ReadError> {
    let texts: Vec<&str> = drawing.rows.iter().map(|row| unquoted(row.trim().trim_end_matches([',', ';']))).collect();
    let has_zeros = texts.iter().any(|text| text.contains('0'));
    let is_decimal = |text: &str| text.split_once('.').is_some_and(|(whole, part)| is_digits(whole) && is_digits(part));
    if texts.iter().any(|text| text.contains(['\t', '|', ','])) {
        return Ok(());
    } else if has_zeros && texts.iter().all(|text| is_decimal(text.trim_start_matches('-'))) {
        return Err(ReadError::NotABoard(quote(texts[0])));
    }
    // Where zeros are the empty cells, a dash can only be the sign of -1.
    let is_signed = has_zeros && texts.iter().all(|text| has_only(&text.replace("-1", ""), b"01"));
    let cells: Rows = match texts.iter().any(|text| text.contains(' ')) {
        true => texts.iter().map(|text| text.split_whitespace().collect()).collect(),
        false => texts.iter().map(|text| text.split_inclusive(|c| !is_signed || c != '-').collect()).collect(),
    };
    let ends_in = |(cells, row): (&Vec<&str>, &&str)| cells.iter().map(|cell| offset(cell, row) + cell.len()).collect();
    let ends: Vec<Vec<usize>> = cells.iter().zip(&drawing.rows).map(ends_in).collect();
    let steps: Vec<Vec<_>> = ends.iter().map(|row| row.windows(2).map(|pair| pair[1] - pair[0]).collect()).collect();
    check_gaps(&steps, candidates.size)?;
    // If no empty cell is written out, spaces may be the empty cells, and marks must stay in their columns.
    let is_astray = |row: &Vec<usize>| row.len() == ends[0].len() && *row != ends[0];
    if !ends.iter().any(is_astray) || cells.iter().flatten().any(|cell| cell.len() != 1 || is_spelled_empty(cell)) {
        let rows: Rows = cells.into_iter().map(|row| row.into_iter().map(content).collect()).collect();
        candidates.propose(drawing, &rows, 0);
    }
    Ok(())
}

fn unquoted(row: &str) -> &str {
    let inside = |quote| row.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\'')).unwrap_or(row)
}

/// Refuses boards side by side: every row has a gap in the same place that is wider than those around it.
fn check_gaps(gaps: &[Vec<usize>], size: Option<Size>) -> Result<(), ReadError> {
    // In `|X | O | X|` the middle cell is wider by one.
    let least_excess = if gaps[0].len() > 3 { 1 } else { 2 };
    let is_wide = |gaps: &[usize]| gaps[1] >= gaps[0] + least_excess && gaps[0] == gaps[2];
    let is_wider_than_high = size.is_none() && gaps.len() > 1 && gaps[0].len() >= gaps.len();
    let has_gap = is_wider_than_high && gaps.iter().all(|row| *row == gaps[0]) && gaps[0].windows(3).any(is_wide);
    if has_gap { Err(ReadError::Several) } else { Ok(()) }
}
