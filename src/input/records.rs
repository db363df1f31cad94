//! The records of a file.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::Args;
use noughts_core::notation::{FieldNames, Kept, ReadError, Reader, Record, Splitter};

use super::advice;
use super::lines::Lines;
use super::text::Text;
use crate::output;

/// A position with no more empty cells than this takes less time than handing it to a thread.
pub const QUICK_EMPTY_CELLS: usize = 9;

/// The flags that name a file's fields.
#[derive(Args, Debug)]
pub struct FieldArgs {
    /// The field that holds the board, if it has no usual name
    #[arg(long, value_name = "NAME", requires = "file")]
    board_field: Option<String>,
    /// Copy these fields of each record to its answer
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', requires = "file")]
    pub keep: Vec<String>,
}

impl FieldArgs {
    pub fn names(&self) -> FieldNames {
        FieldNames::new().board(self.board_field.clone()).keep(self.keep.clone())
    }
}

/// A record, or a message that says why it can't be read.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: u64,
    pub record: Result<Record, String>,
    pub kept: Vec<Kept>,
}

impl Entry {
    pub fn is_quick(&self) -> bool {
        self.record.as_ref().map_or(true, |record| record.position().board().empty_count() <= QUICK_EMPTY_CELLS)
    }
}

/// Streams a file's records. Each item holds all that one read completed, so none waits for later input.
///
/// An error ends the stream: the file can't be read, is not text, or holds no record.
pub struct Records {
    text: Text,
    lines: Lines,
    splitter: Splitter,
    kept_names: Vec<String>,
    /// The complaint about the names of the fields. It ends the stream if no record follows.
    unknown_fields: Option<Entry>,
    warned: usize,
    any_found: bool,
    ended: bool,
}

impl Records {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, reader: Reader, fields: &FieldArgs) -> Result<Self> {
        Self::with_names(path, reader, fields, fields.names())
    }

    /// The same, with more names than the shared flags give.
    pub fn with_names(path: &Path, reader: Reader, fields: &FieldArgs, names: FieldNames) -> Result<Self> {
        Ok(Self {
            text: Text::open(path)?,
            lines: Lines::of_any_length(),
            splitter: Splitter::with_fields(reader, names),
            kept_names: fields.keep.clone(),
            unknown_fields: None,
            warned: 0,
            any_found: false,
            ended: false,
        })
    }

    fn read_chunk(&mut self) -> Result<Vec<Entry>> {
        let chunk = self.text.next_chunk()?;
        self.ended = chunk.is_empty();
        let mut lines = 0;
        self.lines.feed(chunk, |number, line| {
            lines += 1;
            self.splitter.push(number, &line.unwrap_or_default());
        });
        if self.ended {
            self.splitter.finish();
        } else if let Some((number, part)) = self.lines.take_long_part() {
            self.splitter.push_part(number, &part);
        }
        let mut entries = Vec::with_capacity(lines);
        for found in self.splitter.entries() {
            let waits = !self.any_found && matches!(found.record, Err(ReadError::UnknownFields { .. }));
            let record = found.record.map_err(|error| advice::explain(&error, &self.kept_names));
            let entry = Entry { line: found.line, record, kept: found.kept };
            if self.unknown_fields.is_some() {
                entries.extend(self.unknown_fields.take());
            }
            if waits {
                self.unknown_fields = Some(entry);
                continue;
            } else if !self.any_found && entry.record.is_ok() {
                let is_missing =
                    |(at, _): &(usize, &String)| entry.kept.get(*at).is_none_or(|value| *value == Kept::Missing);
                for (_, name) in self.kept_names.iter().enumerate().filter(is_missing) {
                    output::warning(format_args!("line {}: the record has no field {name:?} to keep", entry.line));
                }
            }
            self.any_found = true;
            entries.push(entry);
        }
        for (line, warning) in &self.splitter.warnings()[self.warned..] {
            output::warning(format_args!("line {line}: {}", advice::caution(warning)));
            self.warned += 1;
        }
        Ok(entries)
    }
}

impl Iterator for Records {
    type Item = Result<Vec<Entry>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            match self.read_chunk() {
                Ok(entries) if !entries.is_empty() => return Some(Ok(entries)),
                Ok(_) if self.any_found || !self.ended => {}
                Ok(_) => {
                    return Some(Err(match self.unknown_fields.take() {
                        Some(Entry { line, record: Err(message), .. }) => anyhow!("line {line}: {message}"),
                        _ => anyhow!("{} has no boards; write one a line, such as XO./.X./...", self.text.name()),
                    }));
                }
                Err(error) => {
                    self.ended = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}
