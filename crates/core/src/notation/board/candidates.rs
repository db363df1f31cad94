//! The grids that the layouts propose for each drawing of a text, and the choice among them.

use super::drawing::{Doubt, Drawing, EVEN, Ends, STRONG, doubt_if, spans};
use super::labels::{Axes, Axis};
use crate::notation::symbols::{self, is_balanced, is_spelled_empty, is_symbol, square};
use crate::notation::{ReadError, Stated, text::literal};
use crate::{Board, Cell, Mark, Preset, Size};

pub type Rows<'a> = Vec<Vec<&'a str>>;

/// A board as it is drawn, and what else its text says.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub board: Board,
    pub axes: Axes,
    pub stated: Stated,
    /// Whether the cells were not divided into rows, so that they could also be one row of a larger board.
    pub is_flat: bool,
    /// Whether the marks were written as digits.
    pub has_digits: bool,
    /// In a table with a column for each cell, what the first empty one starts with.
    pub blank: Option<u8>,
}

impl Reading {
    pub fn of(board: Board) -> Self {
        Self { board, axes: Axes::default(), stated: Stated::default(), is_flat: false, has_digits: false, blank: None }
    }

    pub fn is_empty(&self) -> bool {
        self.board.empty_count() == self.board.size().area()
    }

    pub fn of_cells(rows: &[Vec<&str>], size: Option<Size>) -> Result<Self, ReadError> {
        let has_digits = rows.iter().flatten().all(|cell| !cell.starts_with(char::is_alphabetic));
        Ok(Self { is_flat: rows.len() == 1, has_digits, ..Self::of(symbols::board(rows, size)?) })
    }

    /// Reads the 42 cells of UCI's `connect-4.data`, which run up each column in turn.
    pub fn of_columns(cells: &[&str]) -> Result<Self, ReadError> {
        let rows: Rows = (0..6).rev().map(|row| cells[row..].iter().copied().step_by(6).collect()).collect();
        let stated = Stated { rules: Some(Preset::ConnectFour), ..Stated::default() };
        Ok(Self { stated, ..Self::of_cells(&rows, None)? })
    }
}

#[derive(Default)]
pub struct Candidates {
    /// The size that was stated.
    pub size: Option<Size>,
    /// Each board with its doubt, and why it can't be taken even if it wins.
    pub(super) found: Vec<(Reading, Doubt, Option<ReadError>)>,
    /// The fault of the grid that came nearest to being a board, and how near it came.
    pub(super) fault: Option<(usize, ReadError)>,
}

impl Candidates {
    /// Proposes rows of cells. They must hold every mark of the drawing, each in the column that it is drawn in.
    pub fn propose(&mut self, drawing: &Drawing, rows: &[Vec<&str>], doubt: Doubt) {
        let doubt = doubt + drawing.doubt + doubt_if(mixes_empty_cells(rows), EVEN);
        // Data sets put a word after a flat board, such as `positive`.
        let is_class = |word: &str| word.len() > 2 && !is_symbol(word) && word.chars().all(char::is_alphabetic);
        let fills = |cells: usize| self.size.or(square(cells)).is_some() || cells == 42;
        let reading = match rows.last().filter(|_| rows.len() == 1).and_then(|row| row.split_last()) {
            Some((&("win" | "loss" | "draw"), cells)) if cells.len() == 42 => Reading::of_columns(cells),
            Some((last, row)) if is_class(last) && fills(row.len()) => Reading::of_cells(&[row.into()], self.size),
            _ => Reading::of_cells(rows, self.size),
        };
        let Ok(mut reading) = reading.map_err(|error| self.note(rows, doubt, error)) else { return };
        let (size, labels) = (reading.board.size(), drawing.column_labels.len());
        if labels > 0 && (labels != size.width() || rows.len() == 1) {
            return self.note(rows, doubt, ReadError::Ragged(2, rows[0].len(), labels));
        }
        // A joint may also set the labels apart.
        let widths = size.width()..=size.width() + usize::from(!drawing.row_labels.is_empty());
        let defies_rules = drawing.rules.iter().filter_map(|rule| spans(rule)).any(|spans| !widths.contains(&spans));
        let is_square = self.size.is_some() || size.width() == size.height() || rows.len() == 1;
        (reading.axes.columns, reading.axes.rows) = (Axis::of(&drawing.column_labels), Axis::of(&drawing.row_labels));
        let doubt = doubt + doubt_if(!is_square, EVEN) + doubt_if(defies_rules, STRONG);
        let objection = if is_square { None } else { several(&reading.board, drawing) };
        self.found.push((reading, doubt, objection));
    }

    /// The one board that is least in doubt; `None` if no layout had anything to say.
    ///
    /// Among equals, a board on which the sides have taken turns beats one on which they have not.
    pub fn decide(self) -> Option<Result<Reading, ReadError>> {
        let rank = |(reading, doubt, _): &(Reading, Doubt, _)| (*doubt, !is_balanced(&reading.board));
        let Some(best) = self.found.iter().map(rank).min() else { return self.fault.map(|(_, error)| Err(error)) };
        let winners = self.found.iter().filter(|candidate| rank(candidate) == best);
        let (winner, objection) = (winners.clone().next()?.0, winners.clone().find_map(|it| it.2.clone()));
        // A blank outer column may be a margin. Only on 3x3, the usual board, is being square reason enough.
        let (width, height) = (winner.board.size().width(), winner.board.size().height());
        let side = if width == height && width > 3 { width } else { 0 };
        let is_close = |it: Size| it.height() == side && it.width() != side && (3..side + 2).contains(&it.width());
        let close = self.found.iter().filter(|(it, doubt, _)| *doubt <= best.0 + EVEN && is_close(it.board.size()));
        let rival = winners.chain(close).find(|rival| rival.0.board != winner.board);
        let tie = rival.map(|(rival, ..)| ReadError::Ambiguous(winner.board.into(), rival.board.into()));
        Some(tie.or(objection).map_or(Ok(winner), Err))
    }

    /// Keeps the error of the grid with the greatest share of real cells, then with even rows, then with least doubt.
    fn note(&mut self, rows: &[Vec<&str>], doubt: Doubt, error: ReadError) {
        let real: usize = rows.iter().flatten().filter(|cell| is_symbol(cell)).map(|cell| cell.len()).sum();
        let share = 1000 * real / rows.iter().flatten().map(|cell| cell.len()).sum::<usize>().max(1);
        let progress = match error {
            ReadError::Ambiguous(..) | ReadError::WrongSize(..) => 3,
            ReadError::MixedMarks(..) | ReadError::NotSquare(_) => 2,
            ReadError::Ragged(..) => 0,
            _ => 1,
        };
        let nearness = (4 * share + progress) * 256 + usize::from(Doubt::MAX - doubt);
        if self.fault.as_ref().is_none_or(|(nearest, _)| nearness > *nearest) {
            self.fault = Some((nearness, error));
        }
    }
}

/// Whether empty cells are written in two ways. Underscores that draw the floors of cells have none in the last row.
fn mixes_empty_cells(rows: &[Vec<&str>]) -> bool {
    let kind = |cell: &&str| match cell.trim_ascii().as_bytes() {
        [] => Some(b' '),
        [stroke @ (b'.' | b'-' | b'_' | b'*' | b'0')] => Some(*stroke),
        _ => is_spelled_empty(cell).then_some(b'0'),
    };
    let Some((last, above)) = rows.split_last() else { return false };
    let mut kinds = above.iter().flatten().filter_map(kind).peekable();
    let first = kinds.peek().copied().or_else(|| last.iter().find_map(kind));
    let differs = |kind| Some(kind) != first;
    kinds.any(differs) || last.iter().filter_map(kind).any(|kind| differs(kind) && (first, kind) != (Some(b'_'), b' '))
}

/// Why a board that is not square may as well be several boards: one a row, or squares with no gap between them.
fn several(board: &Board, drawing: &Drawing) -> Option<ReadError> {
    let Drawing { rows, ends, rules, row_labels, column_labels, .. } = drawing;
    let (whole, width, height) = (board.size(), board.size().width(), board.size().height());
    let lead = |cell: Cell| board.get(cell).map_or(0, |mark| if mark == Mark::X { 1 } else { -1 });
    let leads: Vec<i32> = whole.cells().map(lead).collect();
    let are_boards = |rows: usize| leads.chunks(rows * width).all(|band| band.iter().sum::<i32>().abs() <= 1);
    let is_drawn = !rules.is_empty() || rows[0].contains('|');
    let is_list = *ends == Ends::Strings || *ends == Ends::Lines && literal::find(rows[0]).is_some();
    let is_table = !column_labels.is_empty() && rows[0].contains([',', ';', '\t']);
    let is_bare = !is_drawn && (is_table || row_labels.is_empty() && column_labels.is_empty());
    let is_stack = !is_list && height % width == 0 && are_boards(width);
    match (square(width), square(width * width)) {
        _ if *ends == Ends::Marked => None,
        _ if rules.iter().any(|rule| spans(rule).is_some() && rule.trim().contains("  ")) => Some(ReadError::Several),
        (Some(each), _) if is_list || is_bare && are_boards(1) => Some(ReadError::OneOrMany(whole, each)),
        _ if is_table && width > 9 && are_boards(1) => Some(ReadError::NotSquare(width)),
        (_, Some(each)) if row_labels.is_empty() && is_stack => Some(ReadError::OneOrMany(whole, each)),
        _ => None,
    }
}
