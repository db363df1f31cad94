//! The labels of a drawing's columns and rows, and what they call its cells.

use crate::notation::text::{ascii, is_digits, is_one_of, map_words, words};
use crate::notation::{CellError, Numbering, Warning, find_move};
use crate::{Board, Cell, Position, Size};

/// The labels in a line that has nothing else: `a b c`, `| 0 | 1 | 2 |`, `abc` or R's `[,1] [,2] [,3]`.
pub fn of_columns(line: &str) -> Option<Vec<&str>> {
    // The corner may name the axes, as in `y\x`.
    let corner = line.trim_start().split_once(' ').filter(|(corner, _)| corner.contains('\\'));
    let line = corner.map_or(line, |(_, rest)| rest);
    // R names its columns `V1`, `V2` and so on.
    let label = |word| str::strip_prefix(word, 'V').filter(|number| is_digits(number)).unwrap_or(word);
    let labels: Vec<&str> = words(line).filter(|word| !is_one_of(word, "col column row")).map(label).collect();
    let labels = if let [word] = labels[..] { word.matches(|_| true).collect() } else { labels };
    let has_blanks = line.split_whitespace().any(|word| word == "." || word == "-");
    let has_cells = has_blanks || line.contains(['_', '/', '\'']) || line.contains("-1");
    (!has_cells && Axis::of(&labels).is_some()).then_some(labels)
}

/// The label and the rest of `1 X O .`, `| a | X | O |`, `Row 0: X O .`, `0,X,O,` or R's `[1,] 1 2 0`.
pub fn cut_left(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_start().trim_start_matches(['|', '[', '"', '*', ' ']);
    let row = ["Row ", "row "].iter().find_map(|word| row.strip_prefix(word)).unwrap_or(row);
    let digits = row.bytes().take_while(u8::is_ascii_digit).count();
    let (label, rest) = row.split_at_checked(digits.max(1))?;
    let rest = rest.trim_start_matches(['"', '*']);
    let gaps = [",] ", "] ", ": ", ") ", ". ", ":", ",", ";", "\t", " "];
    let rest = gaps.iter().find_map(|gap| rest.strip_prefix(gap)).unwrap_or(rest);
    (digits > 0 || rest.len() + 1 < row.len() || rest.starts_with('|')).then_some((label, rest))
}

pub fn cut_right(row: &str) -> Option<(&str, &str)> {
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
    /// How labels count, if that is up from 0, 1 or a, or down to it.
    pub fn of(labels: &[&str]) -> Option<Self> {
        let counts = |axis: &Self| {
            // Wide boards may print only the last digit.
            let last_digit = |nth: usize| axis.lowest.to_digit(2).map(|base| (base as usize + nth) % 10);
            let is_short = |label: &str, nth| last_digit(nth).is_some_and(|digit| label.parse() == Ok(digit));
            let label = |nth: usize| labels[if axis.is_reversed { labels.len() - 1 - nth } else { nth }];
            (0..labels.len()).all(|nth| axis.rank(label(nth)) == Some(nth) || is_short(label(nth), nth))
        };
        let kinds = [('0', false), ('1', false), ('a', false), ('a', true)].into_iter().filter(|_| labels.len() > 1);
        let both_ways = |(lowest, skips_i)| [false, true].map(|is_reversed| Self { lowest, skips_i, is_reversed });
        kinds.flat_map(both_ways).find(counts)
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
        let from = |lowest| Axis { lowest, skips_i: false, is_reversed: false };
        let rows = self.rows.unwrap_or(from('1'));
        [self.columns.unwrap_or(from(if rows.lowest == 'a' { '1' } else { 'a' })), rows]
    }

    /// How numbers over the columns count them, where discs fall.
    pub fn numbering(self) -> Option<Numbering> {
        let base = self.columns.filter(|it| self.is_upright && !it.is_reversed)?.lowest.to_digit(2)?;
        Some(if base == 0 { Numbering::Column } else { Numbering::Column1 })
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

    pub fn board(self, drawn: &Board, warnings: &mut Vec<Warning>) -> Board {
        if self.columns.or(self.rows).is_none() {
            return *drawn;
        }
        let (size, mut board) = (drawn.size(), Board::empty(drawn.size()));
        warnings.extend(self.differences(size).into_iter().flatten());
        let marks = size.cells().filter_map(|cell| Some((cell, drawn.get(cell)?)));
        marks.for_each(|(cell, mark)| board.put(size.index_of(self.place(cell, size)), mark));
        board
    }

    /// Finds a move that is written in the drawing's own labels.
    pub fn find_move(self, text: &str, position: &Position, numbering: Option<Numbering>) -> Result<Cell, CellError> {
        if self.columns.or(self.rows).is_none() {
            return find_move(text, position, numbering);
        }
        let (size, [columns, rows], text) = (position.size(), self.both(), ascii(text));
        let drawn = |word: &str| {
            let (letter, number) = word.split_at_checked(1).filter(|(_, number)| is_digits(number))?;
            let (column, row) = if self.has_lettered_rows() { (number, letter) } else { (letter, number) };
            let column = columns.rank(column).or_else(|| Axis { lowest: 'a', ..columns }.rank(letter))?;
            let cell = Cell::new(column, rows.rank(row)?).filter(|&cell| size.index(cell).is_some())?;
            Some(self.mirror(cell, size, |axis| axis.is_reversed)).filter(|_| !is_digits(letter))
        };
        let renamed = map_words(&text, &|c| c.is_ascii_alphanumeric(), &|word| Some(drawn(word)?.to_string()));
        let cell = find_move(&renamed, position, numbering)?;
        let is_by_labels = numbering.is_some_and(Numbering::is_pair) && words(&text).all(|word| drawn(word).is_none());
        Ok(self.place(if is_by_labels { self.mirror(cell, size, |axis| axis.is_reversed) } else { cell }, size))
    }

    /// Where the labels still differ from the names of our cells.
    fn differences(self, size: Size) -> [Option<Warning>; 2] {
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
        [row, column]
    }
}
