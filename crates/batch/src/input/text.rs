//! A file or standard input, as UTF-8.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

const CHUNK_BYTES: usize = 32 << 10;

/// Text in the pieces that it arrives in. It is decoded if it states its character set, and else passes through.
pub struct Text {
    name: String,
    source: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    started: bool,
    /// Whether it comes from a pipe or a terminal, which may keep a read waiting.
    pub may_wait: bool,
}

impl Text {
    /// Opens a file, or standard input for `-`. Nothing is read yet.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            let may_wait = !Path::new("/dev/stdin").is_file();
            return Ok(Self { may_wait, ..Self::new("the input".to_owned(), io::stdin()) });
        }
        let name = format!("{:?}", path.to_string_lossy());
        let file = File::open(path).with_context(|| format!("can't open {name}"))?;
        Ok(Self { may_wait: !path.is_file(), ..Self::new(name, file) })
    }

    pub fn new(name: String, source: impl Read + Send + 'static) -> Self {
        Self { name, source: Box::new(source), buffer: vec![0; CHUNK_BYTES], started: false, may_wait: true }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Waits for more text, which is empty at the end.
    pub fn next_chunk(&mut self) -> Result<&[u8]> {
        if !std::mem::replace(&mut self.started, true) {
            self.choose_encoding()?;
        }
        let length = self.read_at(0)?;
        Ok(&self.buffer[..length])
    }

    fn read_at(&mut self, start: usize) -> Result<usize> {
        loop {
            match self.source.read(&mut self.buffer[start..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                length => return length.with_context(|| format!("can't read {}", self.name)),
            }
        }
    }

    fn choose_encoding(&mut self) -> Result<()> {
        let (mut length, mut ended) = (0, false);
        // Only what may be a byte-order mark waits for more, since a dialogue sends no more until it is answered.
        while !ended && (length == 0 || length < 3 && self.buffer[0] >= 0xef) {
            let more = self.read_at(length)?;
            (length, ended) = (length + more, more == 0);
        }
        let head = &self.buffer[..length];
        let (encoding, mark) = match Encoding::for_bom(head) {
            Some(marked) if !head.starts_with(&[0xff, 0xfe, 0, 0]) => marked,
            _ if head[..length.min(32)].contains(&0) => bail!(
                "{} is not text in UTF-8, but perhaps a workbook or an image; save it as CSV or plain text in UTF-8",
                self.name
            ),
            _ => (self.stated_encoding(head)?, 0),
        };
        let head = Cursor::new(head[mark..].to_vec());
        // A terminal would wait again after the end of its input.
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty())).take(if ended { 0 } else { u64::MAX });
        self.source = match encoding == UTF_8 {
            true => Box::new(head.chain(rest)),
            false => Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(head.chain(rest))),
        };
        Ok(())
    }

    /// The character set that SGF's `CA` or XML's declaration names, or else UTF-8.
    fn stated_encoding(&self, head: &[u8]) -> Result<&'static Encoding> {
        let key: &[u8] = match head.trim_ascii_start() {
            [b'(', ..] => b"CA[",
            [b'<', b'?', ..] => b"encoding=",
            _ => return Ok(UTF_8),
        };
        let Some(at) = memchr::memmem::find(head, key) else { return Ok(UTF_8) };
        let mut parts = head[at + key.len()..].split(|byte| b"]\"'".contains(byte));
        let label = parts.nth(usize::from(key.ends_with(b"="))).unwrap_or_default();
        // A file whose label could be read as ASCII is no UTF-16, whatever it says.
        match Encoding::for_label_no_replacement(label).map(Encoding::output_encoding) {
            None if !head.is_ascii() => {
                bail!("{} names a character set that we don't know; save it as UTF-8, and name that", self.name)
            }
            encoding => Ok(encoding.unwrap_or(UTF_8)),
        }
    }
}
