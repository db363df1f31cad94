//! Chunks of text to numbered lines, whichever system ended them.

use noughts_core::notation::{Line, MAX_RECORD_BYTES};

#[derive(Debug, Default)]
pub struct Lines {
    count: u64,
    /// The start of a line that the last chunk did not finish.
    unfinished: Vec<u8>,
    /// Carriage returns since the last text. With a line feed, any number of them is one ending.
    returns: u64,
    last_break: &'static str,
    /// The first line that is not UTF-8. Its text has U+FFFD for what is not.
    pub first_garbled: Option<u64>,
}

impl Lines {
    /// Tells `take` of each line that the chunk finishes, and of each part of a line that is too long for a record.
    /// An empty chunk ends the text.
    pub fn feed(&mut self, mut chunk: &[u8], mut take: impl FnMut(Line)) {
        if chunk.is_empty() && !self.unfinished.is_empty() {
            take(self.finish_line(&[]));
        }
        while let Some(&first) = chunk.first() {
            if self.returns > 0 && (first == b'\r' || first == b'\n') {
                (self.returns, self.last_break) = if first == b'\r' { (self.returns + 1, "\r") } else { (0, "\r\n") };
                chunk = &chunk[1..];
                continue;
            }
            for _ in 1..std::mem::take(&mut self.returns) {
                take(self.finish_line(&[]));
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let text = &chunk[..end.unwrap_or(chunk.len())];
            if self.unfinished.len() + text.len() > MAX_RECORD_BYTES && !self.unfinished.is_empty() {
                take(self.long_part());
            }
            let Some(end) = end else { return self.unfinished.extend_from_slice(text) };
            take(self.finish_line(text));
            (self.returns, self.last_break) = if chunk[end] == b'\r' { (1, "\r") } else { (0, "\n") };
            chunk = &chunk[end + 1..];
        }
    }

    /// Whether the last chunk ended inside a line, so that more is on its way.
    pub const fn is_in_line(&self) -> bool {
        !self.unfinished.is_empty()
    }

    fn long_part(&mut self) -> Line {
        // The last character may be incomplete.
        let is_start_of_character = |byte: &u8| byte & 0xc0 != 0x80;
        let end = self.unfinished.iter().rposition(is_start_of_character).filter(|&end| end > 0);
        let rest = self.unfinished.split_off(end.unwrap_or(self.unfinished.len()));
        let part = std::mem::replace(&mut self.unfinished, rest);
        Line { is_cut: true, ..self.line(part) }
    }

    fn finish_line(&mut self, end: &[u8]) -> Line {
        let mut bytes =
            if self.is_in_line() { [&std::mem::take(&mut self.unfinished), end].concat() } else { end.to_vec() };
        // DOS ends a file with Ctrl-Z.
        bytes.pop_if(|last| *last == 0x1a);
        let line = self.line(bytes);
        self.count += 1;
        line
    }

    fn line(&mut self, bytes: Vec<u8>) -> Line {
        let number = self.count + 1;
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            self.first_garbled.get_or_insert(number);
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        });
        Line { number, text, break_before: self.last_break, is_cut: false, is_last_ready: false }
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
                lines.feed(chunk, |line| found.push(format!("{}{}{}", line.break_before, line.number, line.text)));
            }
            assert_eq!(found, ["1a", "\r\n2b", "\r\n3c", "\r4", "\r5d", "\n6", "\n7é"]);
        }
    }
}
