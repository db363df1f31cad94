//! The records found so far, and the account of the lines around them.

use super::captions::Captions;
use super::error::ReadError;
use super::reader::{Reader, Record};
use super::setup::{Found, Setup};
use super::source::{Line, Source};
use super::text::{csv::SEPARATORS, quote};
use crate::{Mark, Variant};

/// How many lines in a row may hold nothing that can be read.
const MOST_IDLE: usize = 5000;
/// How many of a file's first records show what its digits mean.
const SAMPLE: usize = 64;

/// What a text is expected to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    One,
    Boards,
    Games,
}

pub struct Findings<'a> {
    pub source: Source<'a>,
    pub reader: &'a Reader,
    pub expect: Expect,
    pub captions: Captions,
    pub has_records: bool,
    pub has_grids: bool,
    /// The lines and faults since the last record.
    pub idle: usize,
    take: &'a mut dyn FnMut(Found),
    /// Records that are not handed on yet. A caption may follow the last.
    held: Vec<Found>,
    /// The last record, if it had to be handed on before its caption could come.
    answered: Option<Setup>,
    /// Whether the file's digits have another meaning than ours, once a sample has shown it.
    has_other_digits: Option<bool>,
    /// Lines of words are errors, unless they turn out to stand around a grid or above a table or a game.
    prose: Vec<Found>,
    is_after_grid: bool,
    /// Before any record, an error in the names of the fields is given once. These repeated it.
    withheld: Option<Vec<Found>>,
}

impl<'a> Findings<'a> {
    pub fn new(source: Source<'a>, reader: &'a Reader, expect: Expect, take: &'a mut dyn FnMut(Found)) -> Self {
        let (captions, has_records, has_grids, idle, held, answered) = Default::default();
        let (has_other_digits, prose, is_after_grid, withheld) = Default::default();
        Self {
            source,
            reader,
            expect,
            captions,
            has_records,
            has_grids,
            idle,
            take,
            held,
            answered,
            has_other_digits,
            prose,
            is_after_grid,
            withheld,
        }
    }

    /// The next line or part. No record waits for input that has not come.
    pub fn next_part(&mut self) -> Option<Line> {
        if self.source.may_wait() && !self.held.is_empty() {
            self.captions.close(self.held.last_mut(), None);
            self.answered = self.held.last().and_then(|found| found.setup.clone().ok());
            self.release();
        }
        self.source.next()
    }

    /// The next line that is short enough for a record.
    pub fn next_line(&mut self) -> Option<Line> {
        loop {
            match self.next_part()? {
                line if line.is_cut => self.refuse_long(line),
                line => return Some(line),
            }
        }
    }

    pub fn refuse_long(&mut self, line: Line) {
        while self.source.next().is_some_and(|part| part.is_cut) {}
        self.add(Found::fault(line.number, ReadError::TooLong));
    }

    /// The record that a setup would give here.
    pub fn settle(&self, mut setup: Setup) -> Result<Record, ReadError> {
        self.captions.clone().apply(&mut setup)?;
        self.reader.settle(setup)
    }

    pub fn is_gravity(&self) -> bool {
        self.reader.given.rules.or(self.captions.rules()).is_some_and(|rules| rules.variant() == Variant::Gravity)
    }

    /// Counts a line that holds no record.
    pub fn skip(&mut self, number: u64) {
        self.idle += 1;
        if self.idle == MOST_IDLE {
            self.prose.truncate(1);
            self.held.extend(self.prose.drain(..).chain([Found::fault(number, ReadError::GaveUp(MOST_IDLE))]));
            self.source.stop();
        }
    }

    /// Takes a line of words, and says whether it states anything.
    pub fn caption(&mut self, number: u64, line: &str) -> bool {
        let states = self.captions.take(number, line, self.has_records, self.held.last_mut());
        if let Some(before) = self.answered.clone().filter(|_| states && self.held.is_empty()) {
            let mut after = Found::new(number, Ok(before.clone()));
            self.captions.close(Some(&mut after), None);
            let position = |setup: Result<Setup, _>| setup.and_then(|it| self.reader.settle(it)).map(|it| it.position);
            let is_changed = position(after.setup) != position(Ok(before));
            self.held.extend(is_changed.then(|| Found::fault(number, ReadError::Late)));
        }
        self.skip(number);
        states
    }

    pub fn prose(&mut self, number: u64, line: &str) {
        let is_title = line.trim_end_matches(SEPARATORS).trim_end().ends_with(':');
        let is_stray = !self.caption(number, line) && !self.is_after_grid && self.expect != Expect::One && !is_title;
        if is_stray && self.idle < MOST_IDLE {
            self.prose.push(Found::fault(number, ReadError::NotABoard(quote(line.trim()))));
        }
    }

    /// Takes the words so far as a title.
    pub fn forget_prose(&mut self) {
        self.prose.clear();
    }

    /// Adds a board that was drawn on several lines.
    pub fn add_grid(&mut self, found: Found) {
        self.forget_prose();
        self.has_grids |= found.setup.is_ok();
        self.add(found);
        self.is_after_grid = true;
    }

    /// Adds a record that may have a title: words that start the file or follow a gap.
    pub fn add_titled(&mut self, found: Found) {
        let is_title = |first: &Found| !self.has_records || self.captions.last_gap + 1 >= first.line;
        self.prose.truncate(if self.prose.first().is_some_and(is_title) { 0 } else { usize::MAX });
        self.add(found);
    }

    pub fn add(&mut self, mut found: Found) {
        if self.idle >= MOST_IDLE {
            return;
        }
        self.captions.close(self.held.last_mut(), Some(found.line));
        if !self.prose.is_empty() {
            let is_apart = |words: &Found| words.line <= self.captions.last_gap && words.line + 1 != found.line;
            self.prose.retain(|words| self.has_records || !is_apart(words));
            self.held.append(&mut self.prose);
        }
        (self.is_after_grid, self.answered) = (self.has_grids && self.captions.has_heading(), None);
        if let Err(error) = found.setup.as_mut().map_or(Ok(()), |setup| self.captions.apply(setup)) {
            found.setup = Err(error);
        }
        let line = found.line;
        match &found.setup {
            Ok(_) => {
                self.held.extend(self.withheld.take().into_iter().flatten());
                (self.has_records, self.idle) = (true, 0);
            }
            Err(ReadError::UnknownFields(..)) if !self.has_records => match &mut self.withheld {
                Some(withheld) => return withheld.extend((withheld.len() < MOST_IDLE).then_some(found)),
                None => self.withheld = Some(Vec::new()),
            },
            Err(_) => {}
        }
        if self.has_other_digits.is_some() || self.held.len() >= SAMPLE {
            self.release();
        }
        let is_junk = found.setup.as_ref().is_err_and(|error| !matches!(error, ReadError::Rules(_)));
        self.held.push(found);
        if is_junk {
            self.skip(line);
        }
    }

    pub fn finish(mut self) {
        self.captions.finish(self.held.last_mut());
        self.held.append(&mut self.prose);
        self.release();
    }

    fn release(&mut self) {
        // No game gives one side over half of the cells. If many boards do, a mark's digit is the file's blank.
        let has_other_digits = *self.has_other_digits.get_or_insert_with(|| {
            let boards = || self.held.iter().filter_map(Found::reading).filter(|it| it.has_digits).map(|it| it.board);
            let is_crowded = |it: &crate::Board| it.count(Mark::X).max(it.count(Mark::O)) > it.size().area() / 2 + 1;
            let crowded = boards().filter(is_crowded).count();
            crowded > 1 && 8 * crowded > boards().count()
                || boards().next().is_some_and(|it| it.count(Mark::O) == it.size().area())
        });
        for mut found in self.held.drain(..) {
            if has_other_digits && found.reading().is_some_and(|reading| reading.has_digits) {
                found.setup = Err(ReadError::OtherDigits);
            }
            (self.take)(found);
        }
    }
}
