//! Where one record of a text ends and the next begins.
//!
//! One state machine takes each line. It starts in `Plain`:
//!
//! ```text
//! Plain -- a bracket stays open --> Document -- it closes, or breaks off --> Plain
//! Plain -- a header, before any board --> Table -- the header was only a title --> Plain
//! ```

mod csv_reader;
mod document;
mod findings;
mod grids;
mod header;
mod line;
mod run;

use std::collections::VecDeque;
use std::sync::Arc;

use self::csv_reader::CsvReader;
use self::document::Document;
pub use self::findings::Event;
use self::findings::Findings;
use self::line::{Kind, Line};
use self::run::Run;
use super::board::{self, Boards, Reading};
use super::error::{MAX_RECORD_BYTES, ReadError};
use super::record::{FieldNames, Found, Given, Walker};
use super::text::{brackets, is_digits, words};
use crate::Cache;

/// Lines, with their numbers, that a state has given back to be taken again.
type Lines = Vec<(u64, String)>;

/// How many records a text is expected to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    One,
    Any,
}

#[derive(Clone, Debug)]
enum State {
    Plain,
    Document(Document),
    Table(Box<CsvReader>),
}

#[derive(Clone, Debug)]
pub struct Segmenter {
    state: State,
    wanted: FieldNames,
    boards: Boards,
    lines: Cache<Box<str>, Arc<Line>>,
    /// The lines of a grid so far.
    run: Run,
    walker: Walker,
    findings: Findings,
    last_line: u64,
    /// The last line of prose, and whether it may be a prompt.
    last_prose: (u64, bool),
    /// Whether a line is coming in parts.
    is_in_long_line: bool,
    /// A line that was taken for a header, and turned out to be none.
    no_header: Option<u64>,
}

impl Segmenter {
    pub fn new(given: Given, wanted: FieldNames, expect: Expect) -> Self {
        let boards = Boards::new(given.size);
        Self {
            state: State::Plain,
            lines: Cache::new(4 << 20),
            run: Run::new(given, boards.clone(), expect),
            walker: Walker::new(wanted.clone(), boards.clone()),
            findings: Findings::new(expect),
            wanted,
            boards,
            last_line: 0,
            last_prose: (u64::MAX, false),
            is_in_long_line: false,
            no_header: None,
        }
    }

    /// What has been found so far.
    pub fn events(&mut self) -> &mut VecDeque<Event> {
        &mut self.findings.events
    }

    /// Takes a line, or the last part of one.
    pub fn push(&mut self, number: u64, line: &str) {
        self.last_line = number;
        if self.is_in_long_line || line.len() > MAX_RECORD_BYTES {
            self.push_part(number, line);
            self.is_in_long_line = false;
            if let State::Document(document) = &mut self.state {
                document.end_line(number, &mut self.walker);
            }
            return self.collect();
        }
        let again = self.take(number, line);
        self.take_again(again);
    }

    /// Takes a part of a line that is too long for a record. Only a list or an object of records may be.
    pub fn push_part(&mut self, number: u64, part: &str) {
        if !std::mem::replace(&mut self.is_in_long_line, true) {
            self.run.flush(&mut self.findings);
            match self.state {
                State::Plain if part.trim_start().starts_with(['[', '{']) => {
                    self.state = State::Document(Document::default())
                }
                State::Document(_) => {}
                _ => self.findings.add(Found::new(number, Err(ReadError::TooLong))),
            }
        }
        if let State::Document(document) = &mut self.state {
            document.feed(number, part, &mut self.walker);
            self.findings.add_all(&mut self.walker.found);
        }
    }

    /// Says that the text has ended, or that it breaks off here.
    pub fn finish(&mut self) {
        loop {
            let again = match &mut self.state {
                State::Plain => break,
                State::Document(document) => document.finish(self.last_line, &mut self.walker),
                State::Table(table) => table.finish(&mut self.findings),
            };
            self.collect();
            if again.is_empty() {
                break;
            }
            self.take_again(again);
        }
        self.run.flush(&mut self.findings);
        self.findings.finish();
    }

    fn take_again(&mut self, mut lines: Lines) {
        lines.reverse();
        while let Some((number, line)) = lines.pop() {
            lines.extend(self.take(number, &line).into_iter().rev());
        }
    }

    fn take(&mut self, number: u64, line: &str) -> Lines {
        let again = match &mut self.state {
            State::Plain => self.plain(number, line),
            State::Document(document) => document.push(number, line, &mut self.walker),
            State::Table(table) => table.push(number, line, &mut self.findings),
        };
        self.collect();
        again
    }

    /// Passes on what the walker has found, and leaves a state that has ended.
    fn collect(&mut self) {
        self.findings.add_all(&mut self.walker.found);
        match &self.state {
            State::Document(document) if document.is_done(&self.walker) => self.state = State::Plain,
            State::Table(table) if table.is_withdrawn() => {
                self.no_header = Some(table.line());
                self.state = State::Plain;
            }
            _ => {}
        }
    }

    fn plain(&mut self, number: u64, text: &str) -> Lines {
        let text = text.trim_start_matches('\u{feff}');
        if let Some(board) = board::canonical(text, self.boards.size) {
            self.run.before_record(number, &mut self.findings);
            self.findings.add(Found::new(number, Ok(Reading::of(board).into())));
        } else if brackets::holds_objects(text) {
            return self.open(number, text);
        } else if !self.findings.has_boards()
            && !self.run.is_drawn()
            && self.no_header != Some(number)
            && let Some(table) = CsvReader::under(number, text, &self.wanted, &self.boards)
        {
            self.state = State::Table(table.into());
            self.run.flush(&mut self.findings);
        } else {
            let line = self.classify(text);
            return self.place(number, text, line);
        }
        Vec::new()
    }

    fn open(&mut self, number: u64, text: &str) -> Lines {
        self.run.before_record(number, &mut self.findings);
        // Among JSON Lines, the walker's own scan is enough to find a bracket that is missing.
        let is_one_of_many = self.findings.has_boards() && text.starts_with('{') && text.ends_with('}');
        if is_one_of_many || brackets::depth(text) == Ok(0) {
            self.walker.item(number, text.trim());
            return Vec::new();
        }
        let mut document = Document::default();
        let again = document.push(number, text, &mut self.walker);
        self.state = State::Document(document);
        again
    }

    fn classify(&self, text: &str) -> Arc<Line> {
        if !board::USES_CACHES {
            return Arc::new(Line::of(text, &self.boards));
        }
        self.lines.get(text).unwrap_or_else(|| {
            let line = Arc::new(Line::of(text, &self.boards));
            self.lines.insert(text.into(), Arc::clone(&line), 2 * text.len() + size_of::<Line>());
            line
        })
    }

    fn place(&mut self, number: u64, text: &str, line: Arc<Line>) -> Lines {
        match &line.kind {
            Kind::Row if self.goes_on_prose(number, &line) => self.last_prose = (number, false),
            Kind::Row | Kind::Either(_) | Kind::Blank => self.run.push(number, line, &mut self.findings),
            Kind::Comment => self.run.flush(&mut self.findings),
            Kind::Prose => {
                self.run.flush(&mut self.findings);
                self.last_prose = (number, !line.text.to_ascii_lowercase().contains("board"));
                self.findings.prose(number, &line.text);
            }
            Kind::Opens => return self.open(number, if text.contains('"') { text } else { &line.text }),
            Kind::Whole => {
                self.run.before_record(number, &mut self.findings);
                self.walker.item(number, &line.text);
            }
        }
        Vec::new()
    }

    /// Whether a line is the wrapped end of a sentence, or the move that was typed at a prompt.
    fn goes_on_prose(&self, number: u64, line: &Line) -> bool {
        let (prose, may_be_prompt) = self.last_prose;
        if number.wrapping_sub(prose) != 1 || line.draws {
            return false;
        }
        let is_name = |word: &str| word.parse::<crate::Cell>().is_ok();
        let is_typed = line.text.trim().len() <= 4 && words(&line.text).all(|word| word.len() <= 2 && is_digits(word));
        let has_words = words(&line.text).next().is_some();
        let is_wrapped = words(&line.text).any(is_name)
            && (line.text.starts_with("  ") || line.text.trim().len() <= 3 || line.text.ends_with('.'));
        is_wrapped || may_be_prompt && has_words && is_typed
    }
}
