#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod cells;
mod game;
mod lemmas;
mod steps;
mod text;

use std::io::{self, BufRead, BufReader, Read};
use std::num::NonZeroUsize;
use std::{error, fmt};

use flate2::bufread::MultiGzDecoder;
use game::Game;
use text::Words;

/// What a proof says, on its first line. Nothing here is known to be true until [`Proof::check`] passes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// Rows of `X`, `O` and `.`, joined by `/`.
    pub board: String,
    /// How many in a row win.
    pub k: usize,
    /// The side that started: `X` or `O`.
    pub first: String,
    /// `X`, `O` or `draw`; or `not-X` or `not-O`, if the proof shows only that this side can't force a win.
    pub result: String,
}

/// What a check may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How many threads check lemmas.
    pub threads: NonZeroUsize,
    /// The most memory for the proof's text and claims.
    pub memory_mib: usize,
}

/// One thread, and 2 GiB.
impl Default for Limits {
    fn default() -> Self {
        Self { threads: NonZeroUsize::MIN, memory_mib: 2048 }
    }
}

/// Why a proof is refused.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A step does not follow.
    Invalid {
        /// The step's line in the uncompressed text, from 1.
        line: u64,
        /// The board at that step. A citation's is reduced: it may be turned, and has `#` where cells don't matter.
        position: String,
        /// The rule that it breaks.
        reason: String,
    },
    /// The text is not in the format, for this reason.
    NotAProof(String),
    /// Checking needs more than [`Limits::memory_mib`].
    TooLarge,
    /// Reading or decompressing failed.
    Io(io::Error),
}

impl Error {
    /// Threads may each find an error. The earliest step that does not follow is the one to report.
    fn rank(&self) -> u64 {
        if let Self::Invalid { line, .. } = self { *line } else { u64::MAX }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { line, position, reason } => write!(f, "line {line}, at {position}: {reason}"),
            Self::NotAProof(reason) => write!(f, "this is not a proof: {reason}"),
            Self::TooLarge => write!(f, "the proof needs more memory than it is allowed"),
            Self::Io(error) => write!(f, "the proof is damaged or can't be read: {error}"),
        }
    }
}

impl error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A proof of which only the first line has been read.
pub struct Proof<'a> {
    header: Header,
    text: Box<dyn BufRead + Send + 'a>,
}

impl<'a> Proof<'a> {
    /// Reads the first line of a proof, compressed or not.
    pub fn open(file: impl Read + Send + 'a) -> Result<Self, Error> {
        let mut file = BufReader::with_capacity(1 << 16, file);
        let is_gzip = file.fill_buf()?.first() == Some(&0x1f);
        let mut text: Box<dyn BufRead + Send> =
            if is_gzip { Box::new(BufReader::new(MultiGzDecoder::new(file))) } else { Box::new(file) };
        let mut line = Vec::new();
        text.by_ref().take(1024).read_until(b'\n', &mut line)?;
        let mut words = Words::new(&line, 1)?;
        words.expect("noughts-proof")?;
        words.read("1, the only version that this checker knows", |word| (word == "1").then_some(()))?;
        let board = words.read("a board", |word| Some(word.to_owned()))?;
        let mut field = |name| words.expect(name).and_then(|()| words.read("a value", |word| Some(word.to_owned())));
        let (k, first, result) = (field("k")?, field("first")?, field("result")?);
        let k = k.parse().ok().filter(|number: &usize| number.to_string() == k).unwrap_or(0);
        if !words.peek().is_empty() || !line.ends_with(b"\n") {
            return Err(Error::NotAProof("line 1 does not end after its result".into()));
        }
        Ok(Self { header: Header { board, k, first, result }, text })
    }

    /// What the proof says.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Checks that the header is true, and returns how many distinct lemmas show it.
    pub fn check(self, limits: Limits) -> Result<u64, Error> {
        let Self { header, text } = self;
        let (width, height, k) = (header.board.find('/').unwrap_or(0), header.board.split('/').count(), header.k);
        if ![width, height].iter().all(|side| (2..=26).contains(side)) || !(1..=width.max(height)).contains(&k) {
            return Err(Error::NotAProof("line 1 needs sides of 2 to 26, and a k from 1 to the longer side".into()));
        }
        match width * height {
            ..=64 => lemmas::check(Game::<1>::new(width, height, k), &header, text, limits),
            65..=128 => lemmas::check(Game::<2>::new(width, height, k), &header, text, limits),
            129..=256 => lemmas::check(Game::<4>::new(width, height, k), &header, text, limits),
            _ => lemmas::check(Game::<11>::new(width, height, k), &header, text, limits),
        }
    }
}
