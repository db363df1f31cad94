//! The records found so far, and the account of the lines around them.

use super::text::{SEPARATORS, is_digit, quote};
use super::{Boards, FieldNames, Found, Line, ReadError, Reader, Record, Setup, Source, Stated, Wording, caption};
use crate::{Board, Mark, Variant};

/// How many lines in a row may hold nothing that can be read.
const MOST_IDLE: usize = 5000;
/// How many of a file's first records show what its digits mean.
const SAMPLE: usize = 64;

/// What a text is expected to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Expect {
    #[default]
    One,
    Boards,
    Games,
}

#[derive(Default)]
pub struct Findings<'a> {
    pub source: Source<'a>,
    pub reader: Reader,
    pub names: FieldNames,
    pub boards: Boards,
    pub expect: Expect,
    pub captions: Captions,
    pub has_records: bool,
    pub has_grids: bool,
    /// How many records and faults have been found.
    pub count: usize,
    /// The lines and faults since the last record.
    pub idle: usize,
    take: Option<&'a mut dyn FnMut(Found)>,
    /// Records that are not handed on yet. A caption may follow the last.
    held: Vec<Found>,
    /// The last record, if it had to be handed on before its caption could come.
    answered: Option<Setup>,
    /// Whether the file's digits have another meaning than ours, once a sample has shown it.
    has_other_digits: Option<bool>,
    /// How the boards with marks write an empty cell, in a table with a column for each.
    blank: Option<u8>,
    /// Lines of words are errors, unless they turn out to stand around a grid or above a table or a game.
    pub prose: Vec<Found>,
    is_after_grid: bool,
    /// Before any record, an error in the names of the fields is given once. These repeated it.
    withheld: Option<Vec<Found>>,
}

impl<'a> Findings<'a> {
    pub fn new(reader: Reader, names: FieldNames, expect: Expect, take: &'a mut dyn FnMut(Found)) -> Self {
        Self { reader, names, boards: reader.boards(), expect, take: Some(take), ..Self::default() }
    }

    /// The next line or part. No record waits for input that has not come.
    pub fn next_part(&mut self) -> Option<Line> {
        if self.source.may_wait() && !self.held.is_empty() {
            self.captions.close(self.held.last_mut(), None);
            self.answered = self.held.last().and_then(|found| found.record.clone().ok());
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
        self.reader.given.rules.or(self.captions.lasting.rules).is_some_and(|rules| rules.variant() == Variant::Gravity)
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

    /// Takes a line of words. If it `is_prose` and states nothing, it may be a record that can't be read.
    pub fn words(&mut self, number: u64, line: &str, is_prose: bool) {
        let states = self.captions.take(number, line, self.has_records, self.held.last_mut());
        if let Some(before) = self.answered.clone().filter(|_| states && self.held.is_empty()) {
            let mut after = Found::new(number, Ok(before.clone()));
            self.captions.close(Some(&mut after), None);
            let position = |setup: Result<Setup, _>| setup.and_then(|it| self.reader.settle(it)).map(|it| it.position);
            let is_changed = position(after.record) != position(Ok(before));
            self.held.extend(is_changed.then(|| Found::fault(number, ReadError::Late)));
        }
        self.skip(number);
        let is_title = line.trim_end_matches(SEPARATORS).trim_end().ends_with(':');
        let is_stray = is_prose && !states && !self.is_after_grid && self.expect != Expect::One && !is_title;
        if is_stray && self.idle < MOST_IDLE {
            self.prose.push(Found::fault(number, ReadError::NotABoard(quote(line.trim()))));
        }
    }

    /// Adds a board that was drawn on several lines.
    pub fn add_grid(&mut self, found: Found) {
        self.prose.clear();
        self.has_grids |= found.record.is_ok();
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
        self.count += 1;
        if self.idle >= MOST_IDLE {
            return;
        }
        self.captions.close(self.held.last_mut(), Some(found.line));
        if !self.prose.is_empty() {
            let is_apart = |words: &Found| words.line <= self.captions.last_gap && words.line + 1 != found.line;
            self.held.extend(self.prose.drain(..).filter(|words| self.has_records || !is_apart(words)));
        }
        (self.is_after_grid, self.answered) = (self.has_grids && self.captions.has_heading(), None);
        if let Err(error) = found.record.as_mut().map_or(Ok(()), |setup| self.captions.apply(setup)) {
            found.record = Err(error);
        }
        let line = found.line;
        match &found.record {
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
        let is_junk = found.record.as_ref().is_err_and(|error| !matches!(error, ReadError::Rules(_)));
        self.held.push(found);
        if is_junk {
            self.skip(line);
        }
    }

    pub fn finish(mut self) {
        // The last record gets the caption that no later one took.
        self.captions.below.get_or_insert((Ok(Stated { size: None, ..self.captions.above }), None));
        self.captions.close(self.held.last_mut(), None);
        self.held.append(&mut self.prose);
        self.release();
    }

    fn release(&mut self) {
        let readings = || self.held.iter().filter_map(Found::reading);
        // No game gives one side over half of the cells. If many boards do, a mark's digit is the file's blank.
        let has_other_digits = *self.has_other_digits.get_or_insert_with(|| {
            let boards = || readings().filter(|it| it.has_digits).map(|it| it.board);
            let is_crowded = |it: &Board| it.count(Mark::X).max(it.count(Mark::O)) > it.size().area() / 2 + 1;
            let crowded = boards().filter(is_crowded).count();
            let is_all_o = |it: Board| it.count(Mark::O) == it.size().area();
            crowded > 1 && 8 * crowded > boards().count() || boards().next().is_some_and(is_all_o)
        });
        self.blank = self.blank.or_else(|| readings().find_map(|it| it.blank.filter(|_| !it.is_empty())));
        // A row with nothing in its cells is units or a total, unless the others write their empty cells so.
        let is_odd = |blank: Option<u8>| blank.zip(self.blank).is_some_and(|(own, usual)| own != usual && own != b'0');
        for mut found in self.held.drain(..) {
            match found.reading() {
                Some(it) if has_other_digits && it.has_digits => found.record = Err(ReadError::OtherDigits),
                Some(it) if is_odd(it.blank) && it.is_empty() => found.record = Err(ReadError::MissingCells),
                _ => {}
            }
            _ = self.take.as_mut().map(|take| take(found));
        }
    }
}

/// A file puts its captions on the side of its boards that it starts with.
#[derive(Clone, Debug, Default)]
pub struct Captions {
    /// For the next record.
    pub above: Stated,
    /// For all that follow.
    pub lasting: Stated,
    /// Rules that we don't play, which hold until others are named.
    refusal: Option<ReadError>,
    /// For the last record, unless the next stands directly under this line.
    below: Option<(Result<Stated, ReadError>, Option<u64>)>,
    has_led: bool,
    turns_lead: bool,
    /// The last blank line.
    pub last_gap: u64,
}

impl Captions {
    /// Whether the boards have headings such as our own, which other words may stand around.
    const fn has_heading(&self) -> bool {
        self.lasting.size.is_some() && self.lasting.k.is_some()
    }

    /// Takes a line of words, and says whether it states anything.
    fn take(&mut self, number: u64, line: &str, has_records: bool, last: Option<&mut Found>) -> bool {
        let read = caption(line);
        if read == Ok(Stated::default()) {
            // After a prompt and the move that was typed, the turn has passed.
            self.above.turn.take_if(|turn| turn.1 != Wording::ToMove && line.contains(is_digit));
            return false;
        }
        self.close(last, None);
        let stated = read.clone().unwrap_or_default();
        let is_sure = stated.turn.is_none_or(|turn| turn.1 == Wording::ToMove);
        let rules_lead = self.lasting != Stated::default() || self.refusal.is_some();
        let led_before = if stated.turn.is_some() { self.turns_lead } else { rules_lead };
        let is_heading = stated.size.and(stated.k).is_some() || is_sure && line.trim_end().ends_with(':');
        if !has_records || led_before || is_heading {
            self.lead(read);
        } else {
            self.below = Some((read, (self.last_gap + 1 == number && is_sure).then_some(number)));
        }
        true
    }

    fn lead(&mut self, read: Result<Stated, ReadError>) {
        self.has_led = true;
        let Ok(stated) = read else { return self.refusal = read.err() };
        let is_heading = stated.size.and(stated.k).is_some();
        self.refusal.take_if(|_| stated.rules.is_some());
        let lasting = stated.or(if is_heading && self.has_heading() { Stated::default() } else { self.lasting });
        self.lasting = Stated { turn: None, result: None, is_set_up: false, ..lasting };
        self.above = stated.or(self.above);
        self.turns_lead |= stated.turn.is_some();
    }

    /// Gives a caption that followed a record to that one, or to the one that starts on the line `next`.
    fn close(&mut self, last: Option<&mut Found>, next: Option<u64>) {
        let Some(below) = self.below.take() else { return };
        match (below, last) {
            ((read, Some(line)), _) if Some(line + 1) == next => self.lead(read),
            ((Ok(stated), _), Some(Found { record: Ok(setup), .. })) => setup.stated = setup.stated.or(stated),
            ((Err(error), _), Some(last)) => last.record = Err(error),
            (below, None) => self.below = Some(below),
            _ => {}
        }
    }

    fn apply(&mut self, setup: &mut Setup) -> Result<(), ReadError> {
        if !self.has_led {
            return Ok(());
        }
        let mut lasting = self.lasting;
        if setup.reading.as_ref().is_some_and(|it| lasting.size.take().is_some_and(|size| size != it.board.size())) {
            (lasting.k, lasting.first) = (None, None);
        }
        setup.stated = setup.stated.or(std::mem::take(&mut self.above)).or(lasting);
        self.refusal.clone().filter(|_| setup.stated.rules.is_none()).map_or(Ok(()), Err)
    }
}
