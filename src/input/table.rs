//! The rows of a CSV file, with any usual separator.

use csv_core::{ReadRecordResult, ReaderBuilder};
use noughts_core::notation::{Columns, MAX_RECORD_BYTES, Reader};

use super::{Entry, explain};

const SEPARATORS: [u8; 5] = *b",;\t| ";

pub struct Table {
    reader: Reader,
    columns: Columns,
    header: Vec<String>,
    separator: u8,
    fields: Fields,
    /// The line on which a row began whose quoted field is still open.
    open_since: Option<u64>,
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
            Some(Self { reader, columns: Columns::find(&header)?, header, separator, fields, open_since: None })
        })
    }

    /// Takes a line, and returns the record that it completes.
    pub fn push(&mut self, number: u64, line: &str) -> Option<Entry> {
        let is_rule = self.separator == b'|' && line.contains("--") && line.bytes().all(|byte| b"|-: ".contains(&byte));
        if self.open_since.is_none() && (line.trim().is_empty() || is_rule || line.starts_with("```")) {
            return None;
        }
        let start = self.open_since.take().unwrap_or(number);
        // With one column, a separator can only be a part of the board.
        let is_one_field = self.header.len() == 1 && start == number && !line.starts_with('"');
        let Some(values) = (if is_one_field { Some(vec![line]) } else { self.fields.push(line) }) else {
            self.open_since = Some(start);
            return if self.fields.length > MAX_RECORD_BYTES { self.finish() } else { None };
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
        Some(Entry { line: start, record })
    }

    /// Gives up on a row whose quote was never closed.
    pub fn finish(&mut self) -> Option<Entry> {
        let line = self.open_since.take()?;
        self.fields = Fields::new(self.separator);
        let message = "a quote opens here and is not closed within 1 MiB, so the rows in it are lost; close it";
        Some(Entry { line, record: Err(message.to_owned()) })
    }
}

/// A CSV parser that is fed by lines.
struct Fields {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    length: usize,
    ends: Vec<usize>,
    count: usize,
}

impl Fields {
    fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Self { parser, bytes: vec![0; 256], length: 0, ends: vec![0; 16], count: 0 }
    }

    /// The fields of the row, unless a quote is still open at the end of this line.
    fn push(&mut self, line: &str) -> Option<Vec<&str>> {
        self.feed(line.as_bytes());
        if !self.feed(b"\n") {
            return None;
        }
        let ends = &self.ends[..std::mem::take(&mut self.count)];
        let text = str::from_utf8(&self.bytes[..std::mem::take(&mut self.length)]).unwrap_or_default();
        let starts = [0].iter().chain(ends);
        Some(starts.zip(ends).map(|(&start, &end)| text.get(start..end).unwrap_or_default()).collect())
    }

    /// Whether the input ended a row.
    fn feed(&mut self, mut input: &[u8]) -> bool {
        // To the parser, empty input is the end of the file.
        while !input.is_empty() {
            let (result, read, written, ended) =
                self.parser.read_record(input, &mut self.bytes[self.length..], &mut self.ends[self.count..]);
            input = &input[read..];
            self.length += written;
            self.count += ended;
            match result {
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => return true,
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
        false
    }
}
