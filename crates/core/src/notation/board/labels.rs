//! The labels of a drawing's columns and rows, and what they call its cells.

use super::drawing::{Drawing, EVEN, Ends, doubt_if};
use super::rules::is_like_rule;
use crate::notation::answer::find_move;
use crate::notation::cell::{CellError, Numbering};
use crate::notation::error::Warning;
use crate::notation::text::{is_digits, is_one_of, normalize, offset, words};
use crate::{Board, Cell, Position, Size};

/// The labels in a line that has nothing else: `a b c`, `| 0 | 1 | 2 |`, `abc` or R's `[,1] [,2] [,3]`.
pub fn of_columns(line: &str) -> Option<Vec<&str>> {
    // The corner may name the axes, as in `y\x`.
    let corner = line.trim_start().split_once(' ').filter(|(corner, _)| corner.contains('\\'));
    let line = corner.map_or(line, |(_, rest)| rest);
    let mut labels: Vec<&str> = words(line).filter(|word| !is_one_of(word, &["col", "column", "row"])).collect();
    // R names its columns `V1`, `V2` and so on.
    if labels.len() > 1 && labels.iter().all(|label| label.strip_prefix('V').is_some_and(is_digits)) {
        labels.iter_mut().for_each(|label| *label = &label[1..]);
    } else if let [word] = labels[..] {
        labels = (0..word.len()).map(|at| &word[at..=at]).collect();
    }
    let has_cells = line.contains(['_', '/', '\''])
        || line.contains("-1")
        || line.split_whitespace().any(|word| word == "." || word == "-");
    (!has_cells && axis(&labels).is_some()).then_some(labels)
}

/// How labels count, if that is up from 0, 1 or a, or down to it.
fn axis(labels: &[&str]) -> Option<Axis> {
    let counts = |axis: &Axis| {
        labels.iter().enumerate().all(|(at, label)| {
            let nth = if axis.is_reversed { labels.len() - 1 - at } else { at };
            // Wide boards may print only the last digit.
            let is_last_digit =
                || axis.lowest != 'a' && label.parse() == Ok((nth + usize::from(axis.lowest == '1')) % 10);
            axis.rank(label) == Some(nth) || is_last_digit()
        })
    };
    let kinds = [('0', false), ('1', false), ('a', false), ('a', true)].into_iter().filter(|_| labels.len() > 1);
    let both_ways = |(lowest, skips_i)| [false, true].map(|is_reversed| Axis { lowest, skips_i, is_reversed });
    kinds.flat_map(both_ways).find(counts)
}

pub(super) fn axes(drawing: &Drawing) -> Axes {
    Axes { columns: axis(&drawing.column_labels), rows: axis(&drawing.row_labels), is_upright: false }
}

/// Among digits, `0 1 2` may as well be cells.
fn could_be_cells(labels: &[&str], drawing: &Drawing) -> bool {
    labels.iter().all(|label| ["0", "1", "2"].contains(label))
        && !drawing.rows.iter().any(|row| row.contains(char::is_alphabetic))
}

/// The drawing without a line of labels above it, below it, or both.
pub(super) fn off_columns<'a>(drawing: &Drawing<'a>) -> Vec<Drawing<'a>> {
    let lines = &drawing.rows;
    if drawing.ends != Ends::Lines || lines.len() < 3 {
        return Vec::new();
    }
    let labelled = |at: Option<usize>| Some((at?, of_columns(lines[at?])?));
    let top = labelled(lines.iter().position(|line| !is_like_rule(line)));
    let bottom = labelled(lines.iter().rposition(|line| !is_like_rule(line)));
    let without = |dropped: &[usize], labels: &Vec<&'a str>| Drawing {
        column_labels: labels.clone(),
        doubt: doubt_if(could_be_cells(labels, drawing), EVEN),
        ..drawing.with_rows((0..lines.len()).filter(|at| !dropped.contains(at)).map(|at| lines[at]).collect())
    };
    let mut drawings: Vec<_> = top.iter().chain(&bottom).map(|(at, labels)| without(&[*at], labels)).collect();
    if let (Some((top, labels)), Some((bottom, same))) = (&top, &bottom) {
        drawings.extend((labels.len() == same.len() && lines.len() > 3).then(|| without(&[*top, *bottom], labels)));
    }
    drawings
}

/// The drawing without labels on its left, its right, or both.
pub(super) fn off_rows<'a>(drawing: &Drawing<'a>) -> Vec<Drawing<'a>> {
    let without = |drawing: &Drawing<'a>, cut: fn(&'a str) -> Option<(&'a str, &'a str)>| {
        let (labels, mut rows): (Vec<_>, Vec<_>) = drawing.rows.iter().map(|row| cut(row)).collect::<Option<_>>()?;
        if axis(&labels).is_none() || !drawing.row_labels.is_empty() && drawing.row_labels != labels {
            return None;
        }
        // `9 ` and `10` take the same room.
        let starts = || rows.iter().zip(&drawing.rows).map(|(cells, row)| offset(cells, row));
        let (last_start, starts) = (starts().max()?, starts().collect::<Vec<_>>());
        for (row, start) in rows.iter_mut().zip(starts) {
            *row = row.strip_prefix(&" ".repeat(last_start - start)).unwrap_or(row);
        }
        // Labels on both axes confirm each other.
        let doubt =
            drawing.doubt + doubt_if(drawing.column_labels.is_empty() && could_be_cells(&labels, drawing), EVEN);
        Some(Drawing { row_labels: labels, doubt, ..drawing.with_rows(rows) })
    };
    if drawing.ends != Ends::Lines {
        return Vec::new();
    }
    let left = without(drawing, cut_left);
    let right = without(left.as_ref().unwrap_or(drawing), cut_right);
    left.into_iter().chain(right).collect()
}

/// The label and the rest of `1 X O .`, `| a | X | O |`, `Row 0: X O .`, `0,X,O,` or R's `[1,] 1 2 0`.
fn cut_left(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_start().trim_start_matches(['|', '[', '"', '*', ' ']);
    let row = ["Row ", "row "].iter().find_map(|word| row.strip_prefix(word)).unwrap_or(row);
    let digits = row.bytes().take_while(u8::is_ascii_digit).count();
    let (label, rest) = row.split_at_checked(digits.max(1))?;
    let rest = rest.trim_start_matches(['"', '*']);
    let gaps = [",] ", "] ", ": ", ") ", ". ", ":", ",", ";", "\t", " "];
    let rest = gaps.iter().find_map(|gap| rest.strip_prefix(gap)).unwrap_or(rest);
    (digits > 0 || rest.len() + 1 < row.len() || rest.starts_with('|')).then_some((label, rest))
}

fn cut_right(row: &str) -> Option<(&str, &str)> {
    let (rest, label) = row.trim_end().rsplit_once(' ')?;
    (is_digits(label) || label.len() == 1).then_some((label, rest))
}

/// How the labels along one side count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// `0`, `1` or `a`.
    pub lowest: char,
    /// Go and gomoku boards may skip the letter i.
    pub skips_i: bool,
    pub is_reversed: bool,
}

impl Axis {
    pub const fn counting(lowest: char) -> Self {
        Self { lowest, skips_i: false, is_reversed: false }
    }

    /// How many labels come before this one.
    pub fn rank(self, label: &str) -> Option<usize> {
        match (self.lowest, label.as_bytes()) {
            ('a', [b'i' | b'I']) if self.skips_i => None,
            ('a', [letter @ (b'a'..=b'z' | b'A'..=b'Z')]) => {
                let rank = usize::from(letter.to_ascii_lowercase() - b'a');
                Some(rank - usize::from(self.skips_i && rank > 8))
            }
            ('a', _) => None,
            _ => label.parse::<usize>().ok()?.checked_sub((self.lowest == '1').into()),
        }
    }

    /// Labels from 0 match no name of ours however the board is turned, so it stays as drawn.
    fn is_mirrored(self) -> bool {
        self.is_reversed && self.lowest != '0'
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Axes {
    pub columns: Option<Axis>,
    pub rows: Option<Axis>,
    /// Whether the board must stay as it is drawn, since discs fall.
    pub is_upright: bool,
}

impl Axes {
    /// The axes of the columns and of the rows. One without labels complements the other.
    fn both(self) -> [Axis; 2] {
        let rows = self.rows.unwrap_or(Axis::counting('1'));
        [self.columns.unwrap_or(Axis::counting(if rows.lowest == 'a' { '1' } else { 'a' })), rows]
    }

    fn has_lettered_rows(self) -> bool {
        matches!(self.both().map(|axis| axis.lowest), ['0' | '1', 'a'])
    }

    /// Whether the board can be turned so that its lettered rows are our columns.
    fn is_transposed(self, size: Size) -> bool {
        self.has_lettered_rows() && size.width() == size.height() && !self.is_upright
    }

    fn mirror(self, cell: Cell, size: Size, flips: fn(Axis) -> bool) -> Cell {
        let along = |axis, at: usize, length: usize| if flips(axis) { length - 1 - at } else { at };
        let [columns, rows] = self.both();
        Cell::at(along(columns, cell.column(), size.width()), along(rows, cell.row(), size.height()))
    }

    /// Our cell for one of the drawing, so that the text's `c3` is our `c3`.
    fn place(self, drawn: Cell, size: Size) -> Cell {
        let cell = if self.is_upright { drawn } else { self.mirror(drawn, size, Axis::is_mirrored) };
        if self.is_transposed(size) { Cell::at(cell.row(), cell.column()) } else { cell }
    }

    pub fn board(self, drawn: &Board) -> Board {
        if self.columns.or(self.rows).is_none() {
            return *drawn;
        }
        let (size, mut board) = (drawn.size(), Board::empty(drawn.size()));
        let marks = size.cells().filter_map(|cell| Some((cell, drawn.get(cell)?)));
        marks.for_each(|(cell, mark)| board.put(size.index_of(self.place(cell, size)), mark));
        board
    }

    /// Finds a move that is written in the drawing's own labels.
    pub fn find_move(self, text: &str, position: &Position, numbering: Option<Numbering>) -> Result<Cell, CellError> {
        if self.columns.or(self.rows).is_none() {
            return find_move(text, position, numbering);
        }
        let (size, [columns, rows], mut has_names) = (position.size(), self.both(), false);
        let drawn = |word: &str| {
            let (letter, number) = word.split_at_checked(1).filter(|(_, number)| is_digits(number))?;
            let (column, row) = if self.has_lettered_rows() { (number, letter) } else { (letter, number) };
            let column = columns.rank(column).or_else(|| Axis { lowest: 'a', ..columns }.rank(letter))?;
            let cell = Cell::new(column, rows.rank(row)?).filter(|&cell| size.index(cell).is_some())?;
            Some(self.mirror(cell, size, |axis| axis.is_reversed)).filter(|_| !is_digits(letter))
        };
        let rename = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            has_names |= drawn(word).is_some();
            drawn(word).map_or_else(|| piece.to_owned(), |cell| format!("{cell}{}", &piece[word.len()..]))
        };
        let text: String =
            normalize::ascii(text).split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(rename).collect();
        let cell = find_move(&text, position, numbering)?;
        let is_by_labels = !has_names && numbering.is_some_and(Numbering::is_pair);
        Ok(self.place(if is_by_labels { self.mirror(cell, size, |axis| axis.is_reversed) } else { cell }, size))
    }

    /// Where the labels still differ from the names of our cells.
    pub fn warn(self, size: Size, warnings: &mut Vec<Warning>) {
        if self.columns.or(self.rows).is_none() {
            return;
        }
        let is_from_end = |axis: Axis| axis.is_reversed && (self.is_upright || !axis.is_mirrored());
        let is_turned = self.is_transposed(size);
        let row = self.rows.filter(|&rows| rows.lowest != '1' && !is_turned || is_from_end(rows));
        let row = row.map(|rows| Warning::RowLabel(rows.lowest, if is_from_end(rows) { size.height() } else { 1 }));
        let column = self.columns.and_then(|columns| match columns.lowest {
            _ if is_from_end(columns) => Some(Warning::ColumnLabel(columns.lowest, size.last_cell().letter())),
            'a' => columns.skips_i.then_some(Warning::ColumnLabel('j', 'i')),
            '1' if is_turned || self.is_upright => None,
            '0' if is_turned => Some(Warning::RowLabel('0', 1)),
            lowest => Some(Warning::ColumnLabel(lowest, 'a')),
        });
        warnings.extend(row.into_iter().chain(column));
    }
}
