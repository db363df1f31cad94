//! The rows of a CSV file, with any usual separator.

use noughts_core::notation::{Columns, MAX_RECORD_BYTES, ReadError, Reader};

use super::fields::Fields;
use super::{Entry, explain};

const SEPARATORS: [u8; 5] = *b",;\t| ";
/// How many rows without cells may wait for one that has some.
const MOST_WAITING: usize = 32;

pub struct Table {
    reader: Reader,
    columns: Columns,
    header: Vec<String>,
    separator: u8,
    fields: Fields,
    /// The line on which a row began whose quoted field is still open.
    open_since: Option<u64>,
    has_rows: bool,
    /// Whether empty cells are written out, once a row with a column for each cell has shown it.
    spells_empty_cells: Option<bool>,
    /// Rows whose cells are all blank: the empty board, or units or a total if empty cells are written out.
    waiting: Vec<Entry>,
}

impl Table {
    /// The table that this line is the header of, if it is one.
    pub fn under(header: &str, reader: Reader) -> Option<Self> {
        if header.trim_start().starts_with(['{', '[']) {
            return None;
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let mut fields = Fields::new(separator);
            let header: Vec<String> = fields.push(header)?.into_iter().map(str::to_owned).collect();
            // A title such as "My board games" has the word too.
            let is_name =
                |name: &String| ["board", "move", "k", "first", "to_move", "id"].contains(&&*name.to_lowercase());
            let is_caption = header.iter().any(|name| name.trim_end().ends_with(':'));
            // Bars between bare numbers label a drawing.
            let is_drawn = separator == b'|' && !header.concat().contains(char::is_alphabetic);
            if is_caption || is_drawn || separator == b' ' && !header.iter().all(is_name) {
                return None;
            }
            Some(Self {
                reader,
                columns: Columns::find(&header)?,
                header,
                separator,
                fields,
                open_since: None,
                has_rows: false,
                spells_empty_cells: None,
                waiting: Vec::new(),
            })
        })
    }

    /// Takes a line, and adds the records that it completes to `found`.
    pub fn push(&mut self, number: u64, line: &str, found: &mut Vec<Entry>) {
        if let Some(table) = self.under_title(line) {
            return *self = table;
        } else if self.open_since.is_some() && self.is_whole_row(line) {
            self.finish(found);
        }
        let Some((mut entry, blank_cells)) = self.row(number, line) else {
            if self.fields.pending() > MAX_RECORD_BYTES {
                self.finish(found);
            }
            return;
        };
        self.has_rows = true;
        if let Ok(record) = &entry.record {
            let board = record.position().board();
            if blank_cells < board.size().area() {
                self.spells_empty_cells =
                    Some(blank_cells == 0).filter(|_| board.empty_count() > 0).or(self.spells_empty_cells);
            } else if self.spells_empty_cells.is_none() && self.waiting.len() < MOST_WAITING {
                return self.waiting.push(entry);
            } else {
                self.settle(&mut entry);
            }
        }
        self.release(found);
        found.push(entry);
    }

    /// Adds the rows that wait, and gives up on one whose quote was never closed.
    pub fn finish(&mut self, found: &mut Vec<Entry>) {
        self.release(found);
        if let Some(line) = self.open_since.take() {
            self.fields = Fields::new(self.separator);
            found.push(Entry { line, record: Err("a quote opens here and is never closed; close it".to_owned()) });
        }
    }

    fn release(&mut self, found: &mut Vec<Entry>) {
        for mut entry in std::mem::take(&mut self.waiting) {
            self.settle(&mut entry);
            found.push(entry);
        }
    }

    fn settle(&self, blank_row: &mut Entry) {
        if self.spells_empty_cells == Some(true) {
            blank_row.record = Err(explain(&ReadError::MissingCells));
        }
    }

    /// The real table, if this line shows that a lone word such as "Board" was its title.
    fn under_title(&self, line: &str) -> Option<Self> {
        let is_lone_word = !self.has_rows && self.header.iter().filter(|name| !name.trim().is_empty()).count() == 1;
        (is_lone_word && self.reader.board(line).is_err()).then(|| Self::under(line, self.reader))?
    }

    /// Whether a line is a row by itself, so that a stray quote above must not swallow it.
    fn is_whole_row(&mut self, line: &str) -> bool {
        let is_row = |values: Vec<&str>| {
            values.len() == self.header.len().max(2) && self.columns.record(&values, &self.reader).is_ok()
        };
        line.contains(char::from(self.separator)) && Fields::new(self.separator).push(line).is_some_and(is_row)
    }

    /// The record that a line completes, and how many of its cells are blank.
    fn row(&mut self, number: u64, line: &str) -> Option<(Entry, usize)> {
        let is_rule = self.separator == b'|' && line.contains("--") && line.bytes().all(|byte| b"|-: ".contains(&byte));
        if self.open_since.is_none() && (line.trim().is_empty() || is_rule || line.starts_with("```")) {
            return None;
        }
        let start = self.open_since.take().unwrap_or(number);
        // With one column, a separator can only be a part of the board.
        let is_one_field = self.header.len() == 1 && start == number && !line.starts_with('"');
        let Some(values) = (if is_one_field { Some(vec![line]) } else { self.fields.push(line) }) else {
            self.open_since = Some(start);
            return None;
        };
        let is_blank = |value: &&str| value.trim().is_empty();
        let repeats_header = values.iter().map(|value| value.trim_start_matches('\u{feff}')).eq(&self.header);
        if values.iter().all(is_blank) || repeats_header {
            return None;
        }
        let record = if values.iter().skip(self.header.len()).all(is_blank) {
            match self.columns.record(&values, &self.reader) {
                Err(_) if line.starts_with("# ") => return None,
                record => record.map_err(|error| explain(&error)),
            }
        } else {
            Err(format!(
                "the row has {} fields and the header {}; put quotes around a field that holds {:?}",
                values.len(),
                self.header.len(),
                char::from(self.separator)
            ))
        };
        Some((Entry { line: start, record }, self.columns.blank_cells(&values)))
    }
}
