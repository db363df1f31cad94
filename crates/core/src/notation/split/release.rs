//! The lines that the splitter has gathered, to records.

use std::mem::take;

use super::{Holding, Splitter, is_header};
use crate::Size;
use crate::notation::block::Block;
use crate::notation::setup::Setup;
use crate::notation::{MAX_RECORD_BYTES, ReadError, Record, brackets, drawing};

impl Splitter {
    /// Reads the lines held. `at_gap` says that no board follows them directly.
    pub(super) fn release(&mut self, at_gap: bool) {
        let holding = std::mem::replace(&mut self.holding, Holding::Nothing);
        let Some(start) = self.held.start() else { return };
        let mut held = take(&mut self.held);
        match holding {
            Holding::Nines => self.nines(start, &held, at_gap),
            Holding::Rows { drawn } => self.grid(start, &held, drawn),
            Holding::Brackets { bytes, .. } if bytes > MAX_RECORD_BYTES => self.emit(start, Err(ReadError::TooLong)),
            _ => self.text(start, held.text()),
        }
        held.clear();
        self.held = held;
    }

    fn nines(&mut self, start: u64, held: &Block, at_gap: bool) {
        match (at_gap && held.len() == 9).then(|| self.read(held.text())) {
            Some(Ok(one)) if held.lines().all(|line| self.read(line).is_ok()) => {
                self.emit(start, Err(ReadError::OneOrMany { whole: one.position().size(), each: Size::CLASSIC }));
            }
            Some(Ok(_)) => self.text(start, held.text()),
            _ => held.numbered().for_each(|(number, line)| self.text(number, line)),
        }
    }

    fn grid(&mut self, start: u64, held: &Block, drawn: bool) {
        let (size, above) = (self.reader.size, take(&mut self.sheet_rows_above));
        // Labels may stand under a grid that was already complete.
        let is_footer = held.len() == 1 && size.is_some() && held.text().starts_with(' ') && is_header(held.text());
        if is_footer || held.lines().all(drawing::is_rule) {
            return;
        }
        // Double-spaced lines may as well be separate boards gone wrong, so they must have the shape expected.
        if held.len() > 1 && held.is_double_spaced() && !self.is_whole_grid(held) {
            let rows = held.numbered().filter(|(_, line)| !drawing::is_rule(line));
            return rows.for_each(|(number, line)| self.text(number, line));
        }
        let is_drawing = drawn && held.len() > 1;
        if is_drawing {
            self.sentences.clear();
        }
        match held.with_rows_above(above, size) {
            Ok(whole) => self.text(start, whole.as_deref().unwrap_or(held.text())),
            Err(error) => self.emit(start, Err(error)),
        }
        self.after_drawing |= is_drawing;
    }

    /// Whether lines are a board of the size stated, or else a square one.
    pub(super) fn is_whole_grid(&self, lines: &Block) -> bool {
        let fits = |size: Size| self.reader.size.is_some() || size.width() == size.height();
        self.reader.board(lines.text()).is_ok_and(|board| fits(board.size()))
    }

    fn setup(&mut self, text: &str) -> Result<Setup, ReadError> {
        if let Some(board) = self.blocks.get(text) {
            return Ok(Setup::of(board));
        }
        Setup::read(text, self.reader.size, 0).inspect(|setup| setup.remember(text, &mut self.blocks))
    }

    fn read(&self, text: &str) -> Result<Record, ReadError> {
        self.reader.settle(Setup::read(text, self.reader.size, 0)?.under(self.heading.as_ref()))
    }

    /// Reads one record, or each of a list of them.
    pub(super) fn text(&mut self, number: u64, text: &str) {
        let setup = self.setup(text);
        let is_record = |part: &&str| {
            brackets::is_object(part) || self.reader.board(part).is_ok_and(|board| board.size().area() >= 9)
        };
        if setup.is_err()
            && text.trim_start().starts_with('[')
            && let Ok(parts) = brackets::parts(text)
            && parts.first().is_some_and(is_record)
            && !matches!(setup, Err(ReadError::OneOrMany { .. }))
        {
            return parts.into_iter().for_each(|part| self.emit(number, Setup::read(part, self.reader.size, 0)));
        }
        self.emit(number, setup);
    }

    pub(super) fn whole(&mut self, number: u64, setup: Result<Setup, ReadError>) {
        self.release(false);
        self.emit(number, setup);
        self.after_board = true;
    }

    fn emit(&mut self, number: u64, setup: Result<Setup, ReadError>) {
        self.refuse_sentences();
        let record = setup.and_then(|setup| self.reader.settle(setup.under(self.heading.as_ref())));
        self.found.push_back((number, record));
        // The rules hold for later drawings of the same game; the turn does not.
        self.heading.iter_mut().for_each(|heading| heading.to_move = None);
        self.after_drawing = self.heading.is_some();
    }

    pub(super) fn refuse_sentences(&mut self) {
        self.found.extend(self.sentences.drain(..).map(|(number, quoted)| (number, Err(ReadError::NotABoard(quoted)))));
    }
}
