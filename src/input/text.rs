//! A file or standard input, as UTF-8 whatever it was saved as.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;

const CHUNK_BYTES: usize = 32 << 10;

/// Text in the pieces that it arrives in. Bytes that are not UTF-8 pass through.
pub struct Text {
    name: String,
    source: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    started: bool,
}

impl Text {
    /// Opens a file, or standard input for `-`. Nothing is read yet.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new("the input".to_owned(), io::stdin()));
        }
        let name = format!("{:?}", path.to_string_lossy());
        let file = File::open(path).with_context(|| format!("can't open {name}"))?;
        Ok(Self::new(name, file))
    }

    pub fn new(name: String, source: impl Read + Send + 'static) -> Self {
        Self { name, source: Box::new(source), buffer: vec![0; CHUNK_BYTES], started: false }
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
        // In a dialogue, nothing more comes until an empty first line is answered.
        while !ended && self.buffer[..length] != *b"\n" && (length < 2 || length == 2 && self.buffer[0] == 0xef) {
            let more = self.read_at(length)?;
            (length, ended) = (length + more, more == 0);
        }
        let head = &self.buffer[..length];
        let guessed_mark = utf16_mark_of(head).unwrap_or_default();
        // The decoder goes by the byte-order mark, so UTF-16 without one is given one.
        let (utf16_mark, head): (&[u8], &[u8]) = match head {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => bail!("{} is UTF-32; save it as UTF-8", self.name),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => head.split_at(2),
            [0xef, 0xbb, 0xbf, rest @ ..] => (&[], rest),
            [1..=127, 0, ..] => (&[0xff, 0xfe], head),
            [0, 1..=127, ..] => (&[0xfe, 0xff], head),
            // Text that starts in another script has its first zero byte later, beside a line feed or a comma.
            _ if !guessed_mark.is_empty() => (guessed_mark, head),
            _ if head[..length.min(32)].contains(&0) => bail!(
                "{} is not text, but perhaps a workbook, an archive or an image; save the boards as CSV or plain text",
                self.name
            ),
            _ => (&[], head),
        };
        // A terminal would wait again after the end of its input.
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty())).take(if ended { 0 } else { u64::MAX });
        let whole = Cursor::new([utf16_mark, head].concat()).chain(rest);
        self.source = match utf16_mark {
            [] => Box::new(whole),
            _ => Box::new(DecodeReaderBytesBuilder::new().build(whole)),
        };
        Ok(())
    }
}

/// The byte-order mark that text lacks, if it is UTF-16: it decodes, holds ASCII, and has no control characters.
fn utf16_mark_of(head: &[u8]) -> Option<&'static [u8]> {
    let fits = |unit: fn([u8; 2]) -> u16| {
        let units = || head.chunks_exact(2).take(512).map(|pair| unit([pair[0], pair[1]]));
        let is_text = |unit: u16| unit >= 0x20 || b"\t\n\r".map(u16::from).contains(&unit);
        units().all(is_text)
            && units().any(|unit| unit == u16::from(b'\n') || unit == u16::from(b'\r'))
            && units().filter(|&unit| unit < 0x80).count() > 8
    };
    [(u16::from_le_bytes as fn(_) -> _, &[0xff, 0xfe][..]), (u16::from_be_bytes, &[0xfe, 0xff])]
        .into_iter()
        .find(|&(unit, _)| fits(unit))
        .map(|(_, mark)| mark)
}
