//! The records of a file.

use std::mem::discriminant;

use super::error::ReadError;
use super::reader::{Reader, Record};
use super::record::{FieldNames, Found, Kept};
use super::segment::{Event, Expect, Segmenter};
use super::warning::Warning;
use crate::{Mark, Position};

/// Finds the boards in plain text, JSON or CSV, a line at a time and in bounded memory.
///
/// ```
/// use noughts_core::notation::{Reader, Splitter};
///
/// let mut splitter = Splitter::new(Reader::new());
/// for (number, line) in (1..).zip("XO./.X./..O\n\nx..\n.o.\n...".lines()) {
///     splitter.push(number, line);
/// }
/// splitter.finish();
/// let boards: Vec<_> = splitter.drain().map(|(line, record)| (line, record.unwrap().position().to_string())).collect();
/// assert_eq!(boards, [(1, "XO./.X./..O".into()), (3, "X../.O./...".into())]);
/// ```
#[derive(Clone, Debug)]
pub struct Splitter {
    reader: Reader,
    segmenter: Segmenter,
    captions: Captions,
    warnings: Vec<(u64, Warning)>,
}

/// A record of a file, or why it can't be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line that it starts on.
    pub line: u64,
    /// The record.
    pub record: Result<Record, ReadError>,
    /// The fields that [`FieldNames::keep`] names, in that order. It is empty for a record that has no fields.
    pub kept: Vec<Kept>,
}

/// Which board a caption such as `O to move` belongs to. A file puts all its captions on the same side.
#[derive(Clone, Debug)]
enum Captions {
    /// The caption that waits for its board, in a file that starts with one.
    Above(Option<(u64, Mark)>),
    /// The last board, in a file that starts with one.
    Below(Option<Position>),
}

impl Splitter {
    /// A splitter that reads each board with `reader`.
    pub fn new(reader: Reader) -> Self {
        Self::with_fields(reader, FieldNames::new())
    }

    /// A splitter for a file whose fields have other names than the usual ones.
    pub fn with_fields(reader: Reader, names: FieldNames) -> Self {
        let segmenter = Segmenter::new(reader.given, names, Expect::Any);
        Self { reader, segmenter, captions: Captions::Below(None), warnings: Vec::new() }
    }

    /// Takes the next line, without its ending.
    pub fn push(&mut self, number: u64, line: &str) {
        self.segmenter.push(number, line);
    }

    /// Takes a part of a line that is over [`MAX_RECORD_BYTES`](super::MAX_RECORD_BYTES), as a list of records may
    /// be. The last part goes to [`push`](Self::push).
    pub fn push_part(&mut self, number: u64, part: &str) {
        self.segmenter.push_part(number, part);
    }

    /// Says that the text has ended, or that it breaks off here.
    pub fn finish(&mut self) {
        self.segmenter.finish();
    }

    /// The records that are complete so far, each with the number of its first line.
    pub fn drain(&mut self) -> impl Iterator<Item = (u64, Result<Record, ReadError>)> {
        self.entries().collect::<Vec<_>>().into_iter().map(|entry| (entry.line, entry.record))
    }

    /// The records that are complete so far, with their kept fields.
    pub fn entries(&mut self) -> impl Iterator<Item = Entry> {
        std::iter::from_fn(|| {
            loop {
                match self.segmenter.events().pop_front()? {
                    Event::Record(found) => return Some(self.entry(found)),
                    Event::Turn(line, stated) => match &self.captions {
                        Captions::Below(Some(position)) => self.warn(line, Warning::of_turn(stated, position)),
                        _ => self.captions = Captions::Above(Some((line, stated))),
                    },
                }
            }
        })
    }

    /// What was assumed in the records handed out so far, with the line. Only the first of each kind is given.
    pub fn warnings(&self) -> &[(u64, Warning)] {
        &self.warnings
    }

    fn entry(&mut self, Found { line, setup, kept }: Found) -> Entry {
        let record = setup.and_then(|setup| self.reader.settle(setup));
        if let Ok(record) = &record {
            record.warnings().iter().for_each(|warning| self.warn(line, Some(warning.clone())));
            match &mut self.captions {
                Captions::Below(last) => *last = Some(*record.position()),
                Captions::Above(caption) => {
                    if let Some((line, stated)) = caption.take() {
                        self.warn(line, Warning::of_turn(stated, record.position()));
                    }
                }
            }
        }
        Entry { line, record, kept }
    }

    fn warn(&mut self, line: u64, warning: Option<Warning>) {
        let is_new =
            |warning: &Warning| self.warnings.iter().all(|(_, other)| discriminant(other) != discriminant(warning));
        let warning = warning.filter(is_new);
        self.warnings.extend(warning.map(|warning| (line, warning)));
    }
}
