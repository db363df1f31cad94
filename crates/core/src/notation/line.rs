//! What one line of a file is, before its neighbours are known.

use super::list::{self, Listed};
use super::setup::{Setup, is_size};
use super::{brackets, drawing, heading, row, ruled, symbols};
use crate::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// A record of its own, good or bad.
    Whole,
    /// This many cells, enough for a board, not divided into rows.
    Flat(usize),
    /// A part of a grid.
    Row,
    Sentence,
}

impl Line {
    pub(super) fn of(line: &str, size: Option<Size>) -> Self {
        let reads = || Setup::read(line, size, 0).is_ok();
        let whole_or = |other| if reads() { Self::Whole } else { other };
        if brackets::is_object(line) {
            return Self::Whole;
        } else if let Some(list) = list::find(line) {
            return match Listed::parse(list) {
                _ if !line.trim_start().starts_with(brackets::OPENERS) && heading::is_sentence(line) => {
                    whole_or(Self::Sentence)
                }
                Ok(Listed::Cells(cells)) if cells.iter().any(|cell| cell.len() <= 1 || !cell.contains(' ')) => {
                    Self::of_cells(cells.len(), size)
                }
                _ => Self::Whole,
            };
        } else if heading::has_word(line) {
            return if heading::is_sentence(line) { whole_or(Self::Sentence) } else { Self::Whole };
        } else if line.contains('/') || is_size(line) && reads() {
            return Self::Whole;
        } else if drawing::is_rule(line) && !reads() {
            return Self::Row;
        } else if line.contains('|') {
            return ruled::ruled_cells(line).map_or_else(|| whole_or(Self::Row), |cells| Self::of_cells(cells, size));
        }
        match row::flat(line, size).map(|cells| Self::of_cells(cells.len(), size)) {
            Some(Self::Whole) if drawing::is_like_rule(line) => Self::Row,
            // A flat board and the mark to play pass for a row of two.
            Some(Self::Row) if line.split_whitespace().count() == 2 => whole_or(Self::Row),
            Some(kind) => kind,
            None => {
                let is_row = |items: Vec<&str>| items.len() <= 2 || items.into_iter().all(symbols::is_symbol);
                if row::items(line).is_some_and(is_row) { whole_or(Self::Row) } else { Self::Whole }
            }
        }
    }

    fn of_cells(cells: usize, size: Option<Size>) -> Self {
        /// A label and a frame on each side.
        const MARGINS: usize = 4;
        match size {
            Some(size) if cells == size.area() => Self::Flat(cells),
            None if symbols::square(cells).is_some() => Self::Flat(cells),
            _ if cells > size.map_or(Size::MAX_SIDE, Size::width) + MARGINS => Self::Whole,
            _ => Self::Row,
        }
    }
}
