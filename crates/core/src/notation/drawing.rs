//! Boards drawn on several lines, with or without rules, a frame and labels.

use super::{ReadError, row, symbols};
use crate::{Board, Size};

/// No drawing of a board takes more lines than this.
pub(super) const MAX_LINES: usize = 128;

type Rows<'a> = Vec<Vec<&'a str>>;

/// Whether a line has only what rules are drawn with. A row of empty cells may pass for one.
pub(super) fn is_like_rule(line: &str) -> bool {
    line.contains(['-', '_', '=']) && line.bytes().all(|byte| b"-_=+|: ".contains(&byte))
}

/// Whether a line can only be a rule.
pub(super) fn is_rule(line: &str) -> bool {
    is_like_rule(line) && (line.contains(['=', '+', ':']) || line.contains('|') && line.contains("--"))
}

/// Whether a line could be the labels of the columns.
pub(super) fn is_header(line: &str) -> bool {
    are_labels(&words(line))
}

fn words(line: &str) -> Vec<&str> {
    // The corner may name the axes, as in `y\x`.
    let line =
        line.trim_start().split_once(' ').filter(|(corner, _)| corner.contains('\\')).map_or(line, |(_, rest)| rest);
    let words: Vec<&str> = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if let [word] = words[..] { row::cells(word) } else { words }
}

/// Whether words count up from 0, 1 or a, or down to it.
fn are_labels(words: &[&str]) -> bool {
    let rank = |word: &&str| match word.trim_matches(|c: char| !c.is_ascii_alphanumeric()).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase())),
        digits => str::from_utf8(digits).ok()?.parse().ok(),
    };
    let Some(mut ranks) = words.iter().map(rank).collect::<Option<Vec<usize>>>() else { return false };
    if ranks.first() > ranks.last() {
        ranks.reverse();
    }
    ranks.len() > 1 && [0, 1, b'a'.into()].iter().any(|&start| ranks.iter().copied().eq(start..start + ranks.len()))
}

/// `[X][O][ ]` as `|X|O| |`.
pub(super) fn unbracketed(line: &str) -> Option<String> {
    let line = line.trim().starts_with(['[', '(']).then(|| line.trim().replace('(', "[").replace(')', "]"))?;
    let inner = line.strip_prefix('[')?.strip_suffix(']')?.replace("] [", "|").replace("][", "|");
    let all_cells = inner.contains('|') && inner.split('|').all(|cell| cell.trim().len() <= 1);
    all_cells.then(|| format!("|{inner}|"))
}

/// Reads the lines of a drawing. Labels look like cells, so they are dropped only if the board needs that.
pub(super) fn board(lines: &[&str], size: Option<Size>) -> Result<Board, ReadError> {
    let mut error = match read(lines, size) {
        Ok(board) => return Ok(board),
        Err(error) => error,
    };
    let has_letters = lines.iter().any(|line| line.contains(char::is_alphabetic));
    // Among digits, "0 1 2" is a row unless it is set apart.
    let is_short = matches!(error, ReadError::Ragged { .. });
    let labels =
        |&at: &usize| is_header(lines[at]) && (has_letters || is_short || !lines[at].starts_with(char::is_numeric));
    let top = lines.iter().position(|line| !is_rule(line)).filter(labels);
    let bottom = lines.iter().rposition(|line| !is_rule(line)).filter(labels);
    for dropped in [[top, None], [top, bottom], [bottom, None]] {
        let Some(header) = dropped[0] else { continue };
        let rest: Vec<&str> = (0..lines.len()).filter(|&at| !dropped.contains(&Some(at))).map(|at| lines[at]).collect();
        let width = words(lines[header]).len();
        let mut sizes = (2..=rest.len()).rev().filter_map(|height| Size::new(width, height).ok());
        if let Some(board) = sizes.find_map(|size| read(&rest, Some(size)).ok()) {
            return symbols::fit(board.size(), size).map(|_| board);
        }
        error = read(&rest, size).err().filter(|_| has_letters).unwrap_or(error);
    }
    Err(error)
}

fn read(lines: &[&str], size: Option<Size>) -> Result<Board, ReadError> {
    let bands = bands(lines);
    let texts = bands.concat();
    if texts.iter().any(|line| line.contains('|')) {
        return ruled(&bands, lines.first().is_some_and(|top| is_rule(top)), size);
    }
    unruled(&texts, size)
}

fn unruled(texts: &[&str], size: Option<Size>) -> Result<Board, ReadError> {
    let apart = with_side_labels(texts.iter().map(|text| row::cells(text)).collect(), size);
    row::by_column(texts, size, &apart).unwrap_or(apart)
}

/// The lines that are not rules, in the groups that rules divide them into.
fn bands<'a>(lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let (doubtful, rows): (Vec<&str>, Vec<&str>) =
        lines.iter().filter(|line| !is_rule(line)).partition(|line| is_like_rule(line));
    let width = |line: &str| if line.contains('|') { line.matches('|').count() + 1 } else { row::cells(line).len() };
    let height = rows.len() + doubtful.len();
    let alternate = lines.windows(2).all(|pair| is_like_rule(pair[0]) != is_like_rule(pair[1]));
    let is_empty_row = |line: &str| {
        let Some(row) = rows.last() else { return true };
        let stroke = if line.contains('_') { '_' } else { '-' };
        let rows_have_it = rows.iter().any(|row| row.contains(stroke));
        let underlines = line.contains('|') && line.contains("__");
        let same_form = width(line) == width(row) && line.contains('|') == row.contains('|');
        same_form && (height == width(line) || rows_have_it || !(alternate || underlines))
    };
    let divides = |line: &&str| is_rule(line) || is_like_rule(line) && !is_empty_row(line);
    lines.split(divides).filter(|band| !band.is_empty()).map(<[_]>::to_vec).collect()
}

fn ruled(bands: &[Vec<&str>], has_lid: bool, size: Option<Size>) -> Result<Board, ReadError> {
    let is_bare = |line: &str| line.bytes().all(|byte| b"| ".contains(&byte));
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
    if rows.iter().all(|row| row.len() == rows[0].len()) {
        drop_frame(&mut rows, has_lid, size);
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
fn drop_frame(rows: &mut Rows, has_lid: bool, size: Option<Size>) {
    let (pieces, height) = (rows[0].len(), rows.len());
    let column = |at: usize| rows.iter().map(|row| row[at].trim()).collect::<Vec<_>>();
    let is_margin = |at: usize| column(at).concat().is_empty() || are_labels(&column(at));
    let holds_rows =
        || pieces > 1 && column(1).iter().any(|inside| content(inside).len() > 1 && !symbols::is_symbol(inside));
    let framed = pieces > 2
        && is_margin(0)
        && is_margin(pieces - 1)
        && match size {
            _ if pieces == 3 => holds_rows(),
            Some(size) => size.width() != pieces,
            None if has_lid || rows.iter().all(|row| row[0].is_empty()) => true,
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

fn with_side_labels(mut rows: Rows, size: Option<Size>) -> Result<Board, ReadError> {
    let mut board = symbols::board(&rows, size);
    // Among digits, a column that reads 0, 1, 2 is no sign of labels unless it is one too many.
    let has_letters = rows.iter().flatten().any(|cell| cell.contains(char::is_alphabetic));
    if !has_letters && rows.first().is_none_or(|row| row.len() <= size.map_or(rows.len(), Size::width)) {
        return board;
    }
    for on_left in [true, false] {
        let side: Option<Vec<&str>> =
            rows.iter().map(|row| if on_left { row.first() } else { row.last() }.copied()).collect();
        if board.is_err() && side.is_some_and(|side| are_labels(&side)) {
            rows.iter_mut().for_each(|row| _ = row.remove(if on_left { 0 } else { row.len() - 1 }));
            board = symbols::board(&rows, size);
        }
    }
    board
}
