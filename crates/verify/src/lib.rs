#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod cells;
mod game;
mod header;
mod lemmas;
mod renju;
mod steps;
mod strategy;
mod text;
mod variant;

use std::io::{self, BufRead, BufReader, Read};
use std::num::NonZeroUsize;
use std::{error, fmt};

use flate2::bufread::MultiGzDecoder;
use game::Game;
pub use header::Header;
pub use strategy::{Place, Strategy};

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
    /// Checking needs more than [`Limits::memory_mib`], or than the system gives.
    TooLarge,
    /// The system would start no thread. Like [`Error::TooLarge`], this says nothing about the proof.
    NoThread(io::Error),
    /// Reading or decompressing failed.
    Io(io::Error),
}

impl Error {
    /// Threads may each find an error. The earliest step that does not follow is the one to report.
    fn rank(&self) -> u64 {
        match self {
            Self::Invalid { line, .. } => *line,
            Self::NotAProof(_) | Self::Io(_) => u64::MAX - 1,
            Self::TooLarge | Self::NoThread(_) => u64::MAX,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { line, position, reason } => write!(f, "line {line}, at {position}: {reason}"),
            Self::NotAProof(reason) => write!(f, "this is not a proof: {reason}"),
            Self::TooLarge => write!(f, "the proof needs more memory than it is allowed"),
            Self::NoThread(error) => write!(f, "no thread could be started to check the proof: {error}"),
            Self::Io(error) => write!(f, "the proof is damaged or can't be read: {error}"),
        }
    }
}

impl error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::OutOfMemory { Self::TooLarge } else { Self::Io(error) }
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
        Ok(Self { header: Header::read(&line)?, text })
    }

    /// What the proof says.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Checks that the header is true, and returns how many distinct lemmas show it.
    pub fn check(self, limits: Limits) -> Result<u64, Error> {
        let Self { header, text } = self;
        let ((variant, width, height), k) = (header.layout()?, header.k);
        match width * height {
            ..=64 => lemmas::check(Game::<1>::new(variant, width, height, k), &header, text, limits),
            65..=128 => lemmas::check(Game::<2>::new(variant, width, height, k), &header, text, limits),
            129..=256 => lemmas::check(Game::<4>::new(variant, width, height, k), &header, text, limits),
            _ => lemmas::check(Game::<11>::new(variant, width, height, k), &header, text, limits),
        }
    }
}
