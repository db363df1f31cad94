//! The records of a plain, JSON Lines or CSV file.

use std::path::Path;

use anyhow::{Result, anyhow};
use noughts_core::notation::{ReadError, Reader, Record, Splitter};

use super::explain;
use super::lines::{Line, Lines};
use super::table::Table;
use super::text::Text;

/// How many lines may stand above a table's header.
const MAX_TITLE_LINES: usize = 32;

/// A position with no more empty cells than this takes less time than handing it to a thread.
pub const QUICK_EMPTY_CELLS: usize = 9;

/// A record, or a message that says why it can't be read.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: u64,
    pub record: Result<Record, String>,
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
    parser: Parser,
    any_found: bool,
    ended: bool,
}

impl Records {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, reader: Reader) -> Result<Self> {
        let parser = Parser { reader, format: Format::Unknown(Vec::new()), found: Vec::new() };
        Ok(Self { text: Text::open(path)?, lines: Lines::default(), parser, any_found: false, ended: false })
    }
}

impl Iterator for Records {
    type Item = Result<Vec<Entry>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            self.ended = true;
            let chunk = match self.text.next_chunk() {
                Ok(chunk) => chunk,
                Err(error) => return Some(Err(error)),
            };
            self.ended = chunk.is_empty();
            self.lines.feed(chunk, |number, line| self.parser.push(number, line));
            if self.ended {
                self.parser.finish();
            }
            if !self.parser.found.is_empty() {
                self.any_found = true;
                return Some(Ok(std::mem::take(&mut self.parser.found)));
            } else if self.ended && !self.any_found {
                return Some(Err(anyhow!("{} has no boards; write one a line, such as XO./.X./...", self.text.name())));
            }
        }
        None
    }
}

enum Format {
    /// No header and no board so far, only these lines, which may be a title.
    Unknown(Vec<(u64, String)>),
    Plain(Box<Splitter>),
    Table(Box<Table>),
}

struct Parser {
    reader: Reader,
    format: Format,
    found: Vec<Entry>,
}

impl Parser {
    fn push(&mut self, number: u64, line: Line) {
        let Some(line) = line else {
            self.finish();
            return self.found.push(Entry { line: number, record: Err(ReadError::TooLong.to_string()) });
        };
        match &mut self.format {
            Format::Table(table) => table.push(number, &line, &mut self.found),
            Format::Plain(splitter) => {
                splitter.push(number, &line);
                self.found.extend(entries(splitter));
            }
            Format::Unknown(title) => {
                // "0,1,2,3,4,5,6,7,8" is a header, or an empty board if the next line has its cells numbered too.
                let is_numbered = line.contains(|c| ('3'..='9').contains(&c));
                let above = title.last().and_then(|(_, above)| Table::under(above, self.reader));
                let is_board = || !has_names(&line) && self.reader.board(&line).is_ok();
                if let Some(table) = above.filter(|_| !is_numbered) {
                    self.format = Format::Table(table.into());
                } else if let Some(table) = Table::under(&line, self.reader).filter(|_| !is_board()) {
                    return self.format = Format::Table(table.into());
                } else if title.len() < MAX_TITLE_LINES && could_be_title(&line, self.reader) {
                    return title.push((number, line.into_owned()));
                } else {
                    self.settle_on_plain();
                }
                self.push(number, Some(line));
            }
        }
    }

    fn settle_on_plain(&mut self) {
        if let Format::Unknown(title) = &mut self.format {
            let title = std::mem::take(title);
            self.format = Format::Plain(Splitter::new(self.reader).into());
            title.into_iter().for_each(|(number, line)| self.push(number, Some(line.into())));
        }
    }

    fn finish(&mut self) {
        self.settle_on_plain();
        match &mut self.format {
            Format::Table(table) => table.finish(&mut self.found),
            Format::Plain(splitter) => {
                splitter.finish();
                self.found.extend(entries(splitter));
            }
            Format::Unknown(_) => {}
        }
    }
}

fn entries(splitter: &mut Splitter) -> impl Iterator<Item = Entry> {
    splitter.drain().map(|(line, record)| Entry { line, record: record.map_err(|error| explain(&error)) })
}

fn has_names(line: &str) -> bool {
    line.contains(|c: char| c.is_alphabetic() && !"xXoO".contains(c))
}

/// A title has words or a date, or is an empty row. A header of bare numbers waits with it.
fn could_be_title(line: &str, reader: Reader) -> bool {
    let is_empty = line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
    let has_text = line.chars().filter(|&c| c.is_alphanumeric() && !"xXoO01".contains(c)).nth(1).is_some();
    let is_bare_header = || !line.contains(char::is_alphabetic) && Table::under(line, reader).is_some();
    is_empty
        || has_text && !line.trim_start().starts_with(['{', '[']) && (reader.board(line).is_err() || is_bare_header())
}
