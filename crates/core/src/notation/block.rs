//! Lines of a file that may be one board together.

use super::{ReadError, row};
use crate::Size;

/// What spreadsheets put between cells.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    text: String,
    numbers: Vec<u64>,
}

impl Block {
    pub fn push(&mut self, number: u64, line: &str) {
        if !self.numbers.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(line);
        self.numbers.push(number);
    }

    pub fn pop(&mut self) -> Option<(u64, String)> {
        let line = self.last().to_owned();
        self.text.truncate(self.text.len().saturating_sub(line.len() + 1));
        Some((self.numbers.pop()?, line))
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.numbers.clear();
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split('\n')
    }

    pub fn numbered(&self) -> impl Iterator<Item = (u64, &str)> {
        self.numbers.iter().copied().zip(self.lines())
    }

    pub fn first(&self) -> &str {
        self.lines().next().unwrap_or_default()
    }

    pub fn last(&self) -> &str {
        self.text.rsplit('\n').next().unwrap_or_default()
    }

    pub fn start(&self) -> Option<u64> {
        self.numbers.first().copied()
    }

    /// Whether the line `number` comes `distance` lines after the last.
    pub fn ends_before(&self, number: u64, distance: u64) -> bool {
        self.numbers.last().is_some_and(|&last| number.wrapping_sub(last) == distance)
    }

    pub fn is_double_spaced(&self) -> bool {
        self.numbers.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == 2)
    }

    /// Whether a line that [shows nothing](is_empty_row) is the next row of this grid, rather than a gap.
    pub fn goes_on_with(&self, line: &str, size: Option<Size>) -> bool {
        if line.contains(SEPARATORS) {
            return self.sheet_height(size).is_some_and(|height| self.len() < height);
        }
        self.len() > 0 && self.last().len() == line.len() && row::is_marks_and_spaces(self.last())
    }

    /// The grid with the empty rows that it needs of the `count` above it, if it comes from a spreadsheet.
    pub fn with_rows_above(&self, count: usize, size: Option<Size>) -> Result<Option<String>, ReadError> {
        let Some(height) = self.sheet_height(size) else { return Ok(None) };
        let has_empty_rows = self.lines().any(is_empty_row);
        if count + self.len() == height {
            let empty_row = self.first().matches(SEPARATORS).collect::<String>() + "\n";
            Ok(Some(empty_row.repeat(count) + &self.text))
        } else if has_empty_rows || count > 0 && self.len() < height {
            Err(ReadError::EmptyRows)
        } else {
            Ok(None)
        }
    }

    /// The rows to expect, if these are a spreadsheet's with nothing in their empty cells.
    fn sheet_height(&self, size: Option<Size>) -> Option<usize> {
        let is_sheet = self.text.chars().all(|c| "XOxo \n".contains(c) || SEPARATORS.contains(&c));
        let width = is_sheet.then(|| self.first().matches(SEPARATORS).count() + 1)?;
        let has_single_cells = self.first().split(SEPARATORS).all(|cell| cell.trim().len() <= 1);
        (width > 1 && has_single_cells).then(|| size.map_or(width, Size::height))
    }
}

/// Whether a line shows nothing. Spreadsheets write an empty row as its separators.
pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || SEPARATORS.contains(&c))
}
