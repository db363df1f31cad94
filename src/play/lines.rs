//! Lines of a dialogue.

use std::io::{self, BufRead, Read};

const LONGEST: u64 = 1 << 20;

/// Yields each line as soon as it ends, trimmed. Bytes that are not UTF-8 and lines that are too
/// long come out with a replacement character, so that they are refused like any other slip.
pub struct Lines<R>(pub R);

impl<R: BufRead> Lines<R> {
    fn read(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        let length = self.0.by_ref().take(LONGEST).read_until(b'\n', &mut bytes)?;
        let mut line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if length as u64 == LONGEST && !bytes.ends_with(b"\n") {
            self.0.skip_until(b'\n')?;
            line.push(char::REPLACEMENT_CHARACTER);
        }
        Ok((length > 0).then_some(line))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
