//! The rows of a table to their fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

/// What spreadsheets put between cells.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A row that is being read.
pub struct Row {
    separator: char,
    /// Made for the first line with a quote, since that takes as long as reading a hundred rows.
    parser: Option<csv_core::Reader>,
    /// The line, unless it needed the parser.
    unquoted: String,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    length: usize,
    count: usize,
    /// How many bytes of line breaks the parser does not know of.
    added: usize,
}

impl Row {
    pub fn new(separator: char) -> Self {
        let unquoted = String::new();
        Self { separator, parser: None, unquoted, bytes: Vec::new(), ends: Vec::new(), length: 0, count: 0, added: 0 }
    }

    /// Starts a row, and says whether this line is all of it.
    pub fn start(&mut self, line: &str) -> bool {
        (self.length, self.count, self.added) = (0, 0, 0);
        self.unquoted.clear();
        if !line.bytes().any(|byte| byte == b'"' || byte == b'\r') {
            self.unquoted.push_str(line.trim_start_matches('\u{feff}'));
            return true;
        }
        self.parser.iter_mut().for_each(csv_core::Reader::reset);
        self.feed(line) | self.feed("\n")
    }

    /// Takes the next line of a quoted field, and says whether the row has ended.
    pub fn go_on(&mut self, line_break: &str, line: &str) -> bool {
        // The line feed that tested for the end of the row gives way to the file's own line break.
        let line_break = if line_break.is_empty() { "\n" } else { line_break };
        self.bytes.splice(self.length - 1..self.length, line_break.bytes());
        (self.length, self.added) = (self.length + line_break.len() - 1, self.added + line_break.len() - 1);
        self.feed(line) | self.feed("\n")
    }

    fn feed(&mut self, text: &str) -> bool {
        // The parser takes no input for the end of the file.
        if text.is_empty() {
            return false;
        }
        // A field ends at a byte of its own, so there are never more ends than bytes.
        if self.length + self.count + text.len() > self.bytes.len().min(self.ends.len()) {
            self.bytes.resize(2 * (self.length + self.count + text.len()), 0);
            self.ends.resize(self.bytes.len(), 0);
        }
        let (bytes, ends) = (&mut self.bytes[self.length..], &mut self.ends[self.count..]);
        let parser = self.parser.get_or_insert_with(|| ReaderBuilder::new().delimiter(self.separator as u8).build());
        let (result, _, length, count) = parser.read_record(text.as_bytes(), bytes, ends);
        self.ends[self.count..][..count].iter_mut().for_each(|end| *end += self.added);
        (self.length, self.count) = (self.length + length, self.count + count);
        result == ReadRecordResult::Record
    }

    /// The fields that have ended.
    pub fn fields(&self) -> Vec<&str> {
        if !self.unquoted.is_empty() {
            return self.unquoted.split([self.separator]).collect();
        }
        let (text, mut start) = (str::from_utf8(&self.bytes[..self.length]).unwrap_or_default(), 0);
        let field = |&end: &usize| text.get(std::mem::replace(&mut start, end)..end).unwrap_or_default();
        self.ends[..self.count].iter().map(field).collect()
    }
}
