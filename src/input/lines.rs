//! Chunks of text to numbered lines, whichever system ended them.

use std::borrow::Cow;

use noughts_core::notation::MAX_RECORD_BYTES;

/// A line without its ending; `None` if it is too long to keep.
pub type Line<'a> = Option<Cow<'a, str>>;

#[derive(Debug, Default)]
pub struct Lines {
    keeps_long_lines: bool,
    count: u64,
    /// The start of a line that the last chunk did not finish.
    unfinished: Vec<u8>,
    /// Carriage returns since the last text. With a line feed, any number of them is one ending.
    returns: u64,
}

impl Lines {
    /// Lines that are never too long, for a caller that takes each long part as it comes.
    pub fn of_any_length() -> Self {
        Self { keeps_long_lines: true, ..Self::default() }
    }

    /// The number and the text so far of an unfinished line, if that is longer than a record may be.
    pub fn take_long_part(&mut self) -> Option<(u64, String)> {
        let is_start_of_character = |byte: &u8| byte & 0xc0 != 0x80;
        let long = self.unfinished.get(MAX_RECORD_BYTES..).filter(|beyond| !beyond.is_empty())?;
        // The last character may be incomplete, and the line needs a last part.
        let end = MAX_RECORD_BYTES
            + long.iter().rposition(is_start_of_character).or(Some(long.len() - 1).filter(|&last| last > 3))?;
        let part = String::from_utf8_lossy(&self.unfinished[..end]).into_owned();
        self.unfinished.drain(..end);
        Some((self.count + 1, part))
    }

    /// Tells `take` of each line that the chunk finishes. An empty chunk ends the text.
    pub fn feed(&mut self, mut chunk: &[u8], mut take: impl FnMut(u64, Line)) {
        if chunk.is_empty() && !self.unfinished.is_empty() {
            self.finish_line(&[], &mut take);
        }
        while let Some(&first) = chunk.first() {
            if self.returns > 0 && (first == b'\r' || first == b'\n') {
                self.returns = if first == b'\r' { self.returns + 1 } else { 0 };
                chunk = &chunk[1..];
                continue;
            }
            for _ in 1..std::mem::take(&mut self.returns) {
                self.finish_line(&[], &mut take);
            }
            let Some(end) = memchr::memchr2(b'\n', b'\r', chunk) else { return self.keep(chunk) };
            self.finish_line(&chunk[..end], &mut take);
            self.returns = (chunk[end] == b'\r').into();
            chunk = &chunk[end + 1..];
        }
    }

    fn keep(&mut self, bytes: &[u8]) {
        let room = if self.keeps_long_lines { bytes.len() } else { MAX_RECORD_BYTES + 1 - self.unfinished.len() };
        self.unfinished.extend_from_slice(&bytes[..bytes.len().min(room)]);
    }

    fn finish_line(&mut self, end: &[u8], take: &mut impl FnMut(u64, Line)) {
        self.count += 1;
        let bytes = if self.unfinished.is_empty() {
            end
        } else {
            self.keep(end);
            &self.unfinished
        };
        // DOS ends a file with Ctrl-Z.
        let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
        let text = || str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        take(self.count, (self.keeps_long_lines || bytes.len() <= MAX_RECORD_BYTES).then(text));
        self.unfinished.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ending_counts_once_wherever_chunks_break() {
        let text = "a\r\nb\r\r\nc\r\rd\n\né".as_bytes();
        for chunk_length in 1..=text.len() {
            let (mut lines, mut found) = (Lines::default(), Vec::new());
            for chunk in text.chunks(chunk_length).chain([&[][..]]) {
                lines.feed(chunk, |number, line| found.push(format!("{number}{}", line.unwrap())));
            }
            assert_eq!(found, ["1a", "2b", "3c", "4", "5d", "6", "7é"]);
        }
    }
}
