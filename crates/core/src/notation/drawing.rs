//! Boards drawn on several lines, with or without rules, a frame and labels.

use super::{ReadError, row, ruled, symbols};
use crate::{Board, Cell, Size};

/// No drawing of a board takes more lines than this.
pub(super) const MAX_LINES: usize = 128;

pub(super) type Rows<'a> = Vec<Vec<&'a str>>;

/// Whether a line has only what rules are drawn with. A row of empty cells may pass for one.
pub(super) fn is_like_rule(line: &str) -> bool {
    line.contains(['-', '_', '=']) && line.trim_start().bytes().all(|byte| b"-_=+|: ".contains(&byte))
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
pub(super) fn are_labels(words: &[&str]) -> bool {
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

/// A line whose brackets are no list, in a spelling that says so: `[X][O][ ]` as `|X|O| |`, and of a matrix of R,
/// the header as a comment and `[1,] 1 2 0` as `[1 2 0]`.
pub(super) fn unbracketed(line: &str) -> Option<String> {
    let line = Some(line.trim()).filter(|line| line.starts_with(['[', '(']))?;
    if line.starts_with("[,1] ") {
        return Some("#".into());
    } else if let Some(cells) = line[1..].trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(",] ") {
        return Some(format!("[{}]", cells.trim()));
    }
    let line = line.replace('(', "[").replace(')', "]");
    let inner = line.strip_prefix('[')?.strip_suffix(']')?.replace("] [", "|").replace("][", "|");
    let all_cells = inner.contains('|') && inner.split('|').all(|cell| cell.trim().len() <= 1);
    all_cells.then(|| format!("|{inner}|"))
}

/// Reads the lines of a drawing. Labels look like cells, so they are dropped only if the board needs that.
pub(super) fn board(lines: &[&str], size: Option<Size>) -> Result<Board, ReadError> {
    let mut error = match read(lines, size) {
        Ok(board) if size.is_none() => return only_reading(board, lines),
        Ok(board) => return Ok(board),
        Err(ReadError::Rules(_)) if lines.len() > Size::MAX_SIDE => return Err(ReadError::Several),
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

/// Refuses a tall grid that may as well be a square one under its labels, or square ones with no gap between them.
fn only_reading(board: Board, lines: &[&str]) -> Result<Board, ReadError> {
    let whole = board.size();
    let (side, height) = (whole.width(), whole.height());
    let Some(each) = symbols::square(side * side).filter(|_| height > side) else { return Ok(board) };
    let from_row = |top: usize| Board::from_fn(each, |cell| board.get(Cell::at(cell.column(), top + cell.row())));
    let labels_are_marks = is_header(lines[0]) && board.get(Cell::at(1, 0)).is_some();
    if height == side + 1 && labels_are_marks {
        return symbols::choose(board, from_row(1));
    }
    let is_stack = height % side == 0 && (0..height).step_by(side).all(|top| symbols::is_balanced(&from_row(top)));
    if is_stack { Err(ReadError::OneOrMany { whole, each }) } else { Ok(board) }
}

fn read(lines: &[&str], size: Option<Size>) -> Result<Board, ReadError> {
    let bands = bands(lines);
    let texts = bands.concat();
    if texts.iter().any(|line| line.contains('|')) {
        return ruled::board(lines, &bands, size);
    }
    unruled(&texts, size)
}

pub(super) fn unruled(texts: &[&str], size: Option<Size>) -> Result<Board, ReadError> {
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
    let has_bars = doubtful.iter().any(|line| line.contains('|'));
    let is_empty_row = |line: &str| {
        let Some(row) = rows.last() else { return line.contains('|') || !has_bars };
        let stroke = if line.contains('_') { '_' } else { '-' };
        let rows_have_it = rows.iter().any(|row| row.contains(stroke));
        let underlines = line.contains('|') && line.contains("__");
        let same_form = width(line) == width(row) && line.contains('|') == row.contains('|');
        same_form && (height == width(line) || rows_have_it || !(alternate || underlines))
    };
    let divides = |line: &&str| is_rule(line) || is_like_rule(line) && !is_empty_row(line);
    lines.split(divides).filter(|band| !band.is_empty()).map(<[_]>::to_vec).collect()
}

pub(super) fn with_side_labels(mut rows: Rows, size: Option<Size>) -> Result<Board, ReadError> {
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
