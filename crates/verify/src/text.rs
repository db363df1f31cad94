//! Reading a proof's text in bounded memory.

use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Error;

/// A loan from the bytes that a check may use, paid back when dropped.
pub struct Memory<'a> {
    left: &'a AtomicUsize,
    taken: usize,
}

impl<'a> Memory<'a> {
    pub fn new(left: &'a AtomicUsize) -> Self {
        Self { left, taken: 0 }
    }

    pub fn take(&mut self, bytes: usize) -> Result<(), Error> {
        self.left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes)).map_err(|_| Error::TooLarge)?;
        self.taken += bytes;
        Ok(())
    }
}

impl Drop for Memory<'_> {
    fn drop(&mut self) {
        self.left.fetch_add(self.taken, Relaxed);
    }
}

/// Cuts the text into batches of whole lemmas, so that threads can take one each.
pub struct Batches<R> {
    reader: R,
    /// Text that has been read, and belongs to the next batch.
    rest: Vec<u8>,
    line: u64,
}

impl<R: Read> Batches<R> {
    pub fn new(reader: R, line: u64) -> Self {
        Self { reader, rest: Vec::new(), line }
    }

    /// The next batch and its first line. An empty batch is the end.
    pub fn next(&mut self, memory: &mut Memory) -> Result<(Vec<u8>, u64), Error> {
        const CHUNK: usize = 1 << 17;
        let (mut text, line) = (std::mem::take(&mut self.rest), self.line);
        loop {
            memory.take(2 * CHUNK)?;
            let start = text.len();
            if (&mut self.reader).take(CHUNK as u64).read_to_end(&mut text)? < CHUNK {
                break;
            }
            if let Some(cut) = text[start..].windows(7).rposition(|bytes| bytes == b"\nlemma ") {
                self.rest = text.split_off(start + cut + 1);
                break;
            }
        }
        self.line += text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        Ok((text, line))
    }
}

/// The words of a text, between spaces and line ends.
#[derive(Clone)]
pub struct Words<'a> {
    rest: &'a str,
    /// The next word, which is empty at the end, and its line.
    next: (&'a str, u64),
    line: u64,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8], line: u64) -> Result<Self, Error> {
        let rest =
            str::from_utf8(text).map_err(|_| Error::NotAProof(format!("it is not text, from line {line} on")))?;
        let mut words = Self { rest, next: ("", line), line };
        words.advance();
        Ok(words)
    }

    fn advance(&mut self) -> &'a str {
        let (word, line) = self.next;
        let text = self.rest.trim_ascii_start();
        let line_ends = self.rest[..self.rest.len() - text.len()].bytes().filter(|&byte| byte == b'\n').count();
        let (next, rest) =
            text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()));
        (self.rest, self.next, self.line) = (rest, (next, line + line_ends as u64), line);
        word
    }

    /// The line of the word that was read last.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn peek(&self) -> &'a str {
        self.next.0
    }

    pub fn skip(&mut self, word: &str) -> bool {
        self.peek() == word && self.advance() == word
    }

    pub fn expect(&mut self, word: &str) -> Result<(), Error> {
        self.read(word, |found| (found == word).then_some(()))
    }

    pub fn read<T>(&mut self, expected: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Error> {
        let word = self.advance();
        Some(word).filter(|word| !word.is_empty()).and_then(parse).ok_or_else(|| {
            let found = if word.is_empty() {
                "nothing".into()
            } else {
                format!("{:?}", word.chars().take(30).collect::<String>())
            };
            Error::NotAProof(format!("line {} has {found} where it needs {expected}", self.line))
        })
    }
}
