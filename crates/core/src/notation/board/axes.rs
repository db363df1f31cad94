//! What a drawing's labels call its cells.

use crate::notation::answer::find_move;
use crate::notation::cell::{CellError, Numbering};
use crate::notation::text::{is_digits, normalize};
use crate::notation::warning::Warning;
use crate::{Board, Cell, Position, Size};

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
