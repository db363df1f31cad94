//! Lines of CSV to fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

/// A CSV parser that is fed by lines.
pub struct Fields {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    length: usize,
    ends: Vec<usize>,
    count: usize,
}

impl Fields {
    pub fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Self { parser, bytes: vec![0; 256], length: 0, ends: vec![0; 16], count: 0 }
    }

    /// The bytes of the row that is still open.
    pub fn pending(&self) -> usize {
        self.length
    }

    /// The fields of the row, unless a quote is still open at the end of this line.
    pub fn push(&mut self, line: &str) -> Option<Vec<&str>> {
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
