//! The grids that the layouts propose, and the choice among them.

use super::drawing::{Doubt, Drawing, EVEN, Ends, STRONG, doubt_if};
use super::labels::{self, Axes};
use super::rules;
use crate::notation::error::ReadError;
use crate::notation::stated::Stated;
use crate::notation::symbols::{self, is_balanced, is_spelled_empty, is_symbol, square};
use crate::notation::text::literal;
use crate::{Board, Cell, Preset, Size};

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
}

impl Reading {
    pub fn of(board: Board) -> Self {
        Self { board, axes: Axes::default(), stated: Stated::default(), is_flat: false, has_digits: false }
    }

    pub fn of_cells(rows: &[Vec<&str>], size: Option<Size>) -> Result<Self, ReadError> {
        let has_digits = rows.iter().flatten().all(|cell| !cell.starts_with(char::is_alphabetic));
        Ok(Self { is_flat: rows.len() == 1, has_digits, ..Self::of(symbols::board(rows, size)?) })
    }

    /// Reads the 42 cells of UCI's `connect-4.data`, which run up each column in turn.
    pub fn of_columns(cells: &[&str]) -> Result<Self, ReadError> {
        let rows: Vec<Vec<&str>> = (0..6).rev().map(|row| cells[row..].iter().copied().step_by(6).collect()).collect();
        let stated = Stated { rules: Some(Preset::ConnectFour), ..Stated::default() };
        Ok(Self { stated, ..Self::of_cells(&rows, None)? })
    }
}

struct Candidate {
    reading: Reading,
    doubt: Doubt,
    /// Why the board can't be taken even if it wins.
    objection: Option<ReadError>,
}

pub struct Candidates {
    /// The size that was stated.
    pub size: Option<Size>,
    found: Vec<Candidate>,
    /// The fault of the grid that came nearest to being a board, and how near it came.
    fault: Option<(usize, ReadError)>,
}

impl Candidates {
    pub fn new(size: Option<Size>) -> Self {
        Self { size, found: Vec::new(), fault: None }
    }

    /// Proposes rows of cells. They must hold every mark of the drawing, each in the column that it is drawn in.
    pub fn propose(&mut self, drawing: &Drawing, rows: &[Vec<&str>], doubt: Doubt) {
        let doubt = doubt + drawing.doubt + doubt_if(mixes_empty_cells(rows), EVEN);
        let reading = match self.without_class(rows) {
            Some([cells]) if cells.len() == 42 && ["win", "loss", "draw"].contains(&rows[0][42]) => {
                Reading::of_columns(&cells)
            }
            flat => Reading::of_cells(flat.as_ref().map_or(rows, |row| &row[..]), self.size),
        };
        let Ok(reading @ Reading { board, .. }) = reading.map_err(|error| self.note(rows, doubt, error)) else {
            return;
        };
        let (size, labels) = (board.size(), drawing.column_labels.len());
        if labels > 0 && (labels != size.width() || rows.len() == 1) {
            return self.note(rows, doubt, ReadError::Ragged(2, rows[0].len(), labels));
        }
        // A joint may also set the labels apart.
        let widths = size.width()..=size.width() + usize::from(!drawing.row_labels.is_empty());
        let defies_rules =
            drawing.rules.iter().filter_map(|rule| rules::columns(rule)).any(|spans| !widths.contains(&spans));
        let is_square = self.size.is_some() || size.width() == size.height() || rows.len() == 1;
        self.found.push(Candidate {
            reading: Reading { axes: labels::axes(drawing), ..reading },
            doubt: doubt + doubt_if(!is_square, EVEN) + doubt_if(defies_rules, STRONG),
            objection: if is_square { None } else { several(&board, drawing) },
        });
    }

    /// Says what the text is, for the case that no layout can read it.
    pub fn refuse(&mut self, error: ReadError) {
        self.fault = Some((usize::MAX, error));
    }

    /// The one board that is least in doubt; `None` if no layout had anything to say.
    ///
    /// Among equals, a board on which the sides have taken turns beats one on which they have not.
    pub fn decide(mut self) -> Option<Result<Reading, ReadError>> {
        let rank = |candidate: &Candidate| (candidate.doubt, !is_balanced(&candidate.reading.board));
        let Some(best) = self.found.iter().map(rank).min() else { return self.fault.map(|(_, error)| Err(error)) };
        self.found.retain(|candidate| rank(candidate) == best);
        let winner = self.found.remove(0);
        let board = winner.reading.board;
        Some(match (self.found.iter().find(|rival| rival.reading.board != board), winner.objection) {
            (Some(rival), _) => Err(ReadError::Ambiguous(board.into(), rival.reading.board.into())),
            (None, Some(objection)) => Err(objection),
            (None, None) => Ok(winner.reading),
        })
    }

    /// A flat board without the word that data sets put after it, such as `positive`.
    fn without_class<'a>(&self, rows: &[Vec<&'a str>]) -> Option<[Vec<&'a str>; 1]> {
        let [row] = rows else { return None };
        let (class, cells) = row.split_last()?;
        let is_class = class.len() > 2 && !is_symbol(class) && class.chars().all(char::is_alphabetic);
        is_class.then(|| [cells.to_vec()]).filter(|_| self.size.or(square(cells.len())).is_some() || cells.len() == 42)
    }

    /// Keeps the error of the grid with the greatest share of real cells, then with even rows, then with least doubt.
    fn note(&mut self, rows: &[Vec<&str>], doubt: Doubt, error: ReadError) {
        let cells = rows.concat();
        let filled = || cells.iter().filter(|cell| !cell.is_empty());
        let share = 1000 * filled().filter(|cell| is_symbol(cell)).map(|cell| cell.len()).sum::<usize>()
            / filled().map(|cell| cell.len()).sum::<usize>().max(1);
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
    let whole = board.size();
    let (width, height) = (whole.width(), whole.height());
    let band = |top: usize, rows: usize| {
        let mark = |cell: Cell| board.get(Cell::at(cell.column(), top + cell.row())).filter(|_| cell.row() < rows);
        Board::from_fn(whole, mark)
    };
    let are_boards = |rows: usize| (0..height).step_by(rows).all(|top| is_balanced(&band(top, rows)));
    let is_drawn = !drawing.rules.is_empty() || drawing.rows[0].contains('|');
    let is_list =
        drawing.ends == Ends::Strings || drawing.ends == Ends::Lines && literal::find(drawing.rows[0]).is_some();
    let is_table = !drawing.column_labels.is_empty() && drawing.rows[0].contains([',', ';', '\t']);
    let is_labelled = !drawing.row_labels.is_empty() || !drawing.column_labels.is_empty();
    if drawing.ends == Ends::Marked {
        return None;
    } else if drawing.rules.iter().any(|rule| rules::columns(rule).is_some() && rule.trim().contains("  ")) {
        return Some(ReadError::Several);
    }
    match (square(width), square(width * width)) {
        (Some(each), _) if is_list || !is_drawn && (is_table || !is_labelled) && are_boards(1) => {
            Some(ReadError::OneOrMany(whole, each))
        }
        _ if is_table && width > 9 && are_boards(1) => Some(ReadError::NotSquare(width)),
        (_, Some(each)) if !is_list && drawing.row_labels.is_empty() && height % width == 0 && are_boards(width) => {
            Some(ReadError::OneOrMany(whole, each))
        }
        _ => None,
    }
}
