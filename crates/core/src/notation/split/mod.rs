//! Where one board of a file ends and the next begins.

mod release;

use std::collections::VecDeque;

use super::block::{Block, SEPARATORS, is_empty_row};
use super::drawing::MAX_LINES;
use super::fields::Objects;
use super::fold::fold;
use super::line::Line;
use super::memo::Memo;
use super::reader::{Reader, Record};
use super::setup::{Setup, canonical, is_size};
use super::{MAX_RECORD_BYTES, ReadError, brackets, drawing, heading, list, quote, row};
use crate::{Board, Size};

/// Finds the boards in plain text or JSON Lines, a line at a time and in bounded memory.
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
    found: VecDeque<(u64, Result<Record, ReadError>)>,
    /// The lines whose meaning depends on those to come.
    held: Block,
    holding: Holding,
    /// Sentences are errors, unless they turn out to stand around a drawing.
    sentences: Vec<(u64, String)>,
    /// The length and count of the lines of spaces just passed, which may be empty rows.
    spaces_above: (usize, u64),
    /// How many empty rows of a spreadsheet stand directly above the next line, or above the rows held.
    sheet_rows_above: usize,
    sentence_line: u64,
    after_drawing: bool,
    after_board: bool,
    heading: Option<Setup>,
    objects: Objects,
    /// The lines that were a board each, wherever they directly follow another.
    boards: Memo<Board>,
    /// The lines that were a row each, and whether they drew anything.
    rows: Memo<bool>,
    /// The blocks that were a board each.
    blocks: Memo<Board>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Holding {
    Nothing,
    /// Lines of nine cells: boards, or the rows of a 9x9 one.
    Nines,
    Rows {
        drawn: bool,
    },
    /// A list or an object that is open. Once it is too long, its lines are only counted.
    Brackets {
        depth: usize,
        bytes: usize,
    },
}

impl Splitter {
    /// A splitter that reads each board with `reader`.
    pub fn new(reader: Reader) -> Self {
        Self {
            reader,
            found: VecDeque::new(),
            held: Block::default(),
            holding: Holding::Nothing,
            sentences: Vec::new(),
            spaces_above: (0, 0),
            sheet_rows_above: 0,
            sentence_line: 0,
            after_drawing: false,
            after_board: false,
            heading: None,
            objects: Objects::default(),
            boards: Memo::default(),
            rows: Memo::default(),
            blocks: Memo::default(),
        }
    }

    /// Takes the next line, without its ending.
    pub fn push(&mut self, number: u64, line: &str) {
        self.take_line(number, line);
        if self.holding == Holding::Nothing {
            let is_sheet_row = is_empty_row(line) && line.contains(SEPARATORS);
            self.sheet_rows_above = if is_sheet_row { self.sheet_rows_above + 1 } else { 0 };
        }
        let count = if self.spaces_above.0 == line.len() { self.spaces_above.1 + 1 } else { 1 };
        let is_spaces = line.bytes().all(|byte| byte == b' ') && count <= Size::MAX_SIDE as u64;
        self.spaces_above = if is_spaces { (line.len(), count) } else { (0, 0) };
    }

    fn take_line(&mut self, number: u64, line: &str) {
        if let Holding::Brackets { depth, bytes } = self.holding
            && self.continue_brackets(number, line, depth, bytes)
        {
            return;
        }
        if let Some(board) = canonical(line, self.reader.size) {
            return self.whole(number, Ok(Setup::of(board)));
        }
        let is_object = brackets::is_object(line);
        if is_object && let Ok(setup) = self.objects.read(line, self.reader.size, 0) {
            return self.whole(number, Ok(setup));
        }
        let line = if is_object { line.into() } else { fold(line) };
        if self.after_board
            && self.holding == Holding::Nothing
            && let Some(board) = self.boards.get(&line)
        {
            return self.whole(number, Ok(Setup::of(board)));
        }
        if let Some(draws) = self.rows.get(&line).filter(|_| !self.may_go_on_sentence(number)) {
            return self.row(number, &line, draws);
        }
        let line = drawing::unbracketed(&line).map_or(line, Into::into);
        if let Some(list) = list::find(&line) {
            match brackets::depth_after(list, 0) {
                Ok(0) => {}
                Ok(depth) => {
                    self.release(true);
                    return self.hold(number, &line, Holding::Brackets { depth, bytes: line.len() });
                }
                Err(error) => return self.whole(number, Err(error)),
            }
        } else if self.is_gap(&line) {
            let may_part_rows = matches!(self.holding, Holding::Rows { .. })
                && line.trim_matches(' ').is_empty()
                && self.held.is_double_spaced()
                && self.held.ends_before(number, 1);
            if !may_part_rows {
                self.release(true);
            }
            self.after_board = false;
            return;
        } else if is_empty_row(&line) {
            return self.row(number, &line, false);
        } else if let Some(heading) = heading::read(&line) {
            self.release(true);
            self.sentences.clear();
            (self.heading, self.after_drawing) = (Some(heading), true);
            return;
        }
        self.place(number, &line);
    }

    /// Says that the text has ended, or that it breaks off here.
    pub fn finish(&mut self) {
        self.release(true);
        self.refuse_sentences();
    }

    /// The records that are complete so far, each with the number of its first line.
    pub fn drain(&mut self) -> impl Iterator<Item = (u64, Result<Record, ReadError>)> {
        self.found.drain(..)
    }

    fn is_gap(&self, line: &str) -> bool {
        let is_row = || matches!(self.holding, Holding::Rows { .. }) && self.held.goes_on_with(line, self.reader.size);
        // A list of objects is read without its brackets.
        is_empty_row(line) && !is_row() || line.trim() == "]" || heading::is_comment(line)
    }

    fn may_go_on_sentence(&self, number: u64) -> bool {
        self.after_drawing && number.wrapping_sub(self.sentence_line) == 1
    }

    fn place(&mut self, number: u64, line: &str) {
        let (is_ruled, is_header, draws) = (line.contains('|'), is_header(line), draws(line));
        let is_wrapped = self.may_go_on_sentence(number) && line.starts_with("  ") && !draws;
        let kind = if is_wrapped { Line::Sentence } else { Line::of(line, self.reader.size) };
        if kind == Line::Row {
            self.rows.insert(line, draws);
        } else if self.held.ends_before(number, 2) && !(self.held.text().contains('|') && drawing::is_like_rule(line)) {
            self.release(true);
        }
        let joins_rows = match (self.holding, kind) {
            (_, Line::Sentence) => false,
            (Holding::Rows { drawn: true }, Line::Flat(_)) | (_, Line::Row) => true,
            (Holding::Rows { drawn: true }, _) if is_ruled && !line.contains(['{', '/']) => true,
            (Holding::Rows { .. }, _) if drawing::is_like_rule(line) => true,
            // "4X6" is a size, or the middle row of a numbered grid.
            (Holding::Rows { .. }, _) if is_size(line) => self.held.lines().all(|row| row.len() == line.len()),
            (_, Line::Flat(_)) => is_header || drawing::is_rule(line),
            (_, Line::Whole) => false,
        };
        match kind {
            _ if joins_rows => self.row(number, line, draws),
            Line::Sentence => {
                self.release(true);
                (self.after_board, self.sentence_line) = (false, number);
                if self.sentences.len() == MAX_LINES {
                    self.refuse_sentences();
                }
                let line = line.trim();
                if line.split([' ', ',', ';', '\t']).next().is_some_and(|word| canonical(word, None).is_some()) {
                    self.text(number, line);
                } else if !self.after_drawing && (!line.ends_with(':') || line.starts_with(':')) {
                    self.sentences.push((number, quote(line)));
                }
            }
            Line::Flat(9) if self.reader.size.is_none() && !self.after_board && self.held.len() < 9 => {
                if self.holding != Holding::Nines {
                    self.release(true);
                }
                self.hold(number, line, Holding::Nines);
            }
            // The next line shows whether this one is the top of a drawing.
            Line::Flat(_) if is_ruled || drawing::is_like_rule(line) => {
                self.release(false);
                self.hold(number, line, Holding::Nines);
                self.after_board = true;
            }
            _ => match Setup::read(line, self.reader.size, 0) {
                Ok(setup) => {
                    setup.remember(line, &mut self.boards);
                    self.whole(number, Ok(setup));
                }
                Err(_) => {
                    self.release(false);
                    self.text(number, line);
                    self.after_board = true;
                }
            },
        }
    }

    fn row(&mut self, number: u64, line: &str, draws: bool) {
        if self.held.len() > 1 && self.held.is_double_spaced() && self.held.ends_before(number, 1) {
            // The last blank line was a gap after all.
            let top = self.held.pop();
            self.release(true);
            top.into_iter().for_each(|(number, top)| self.row(number, &top, self::draws(&top)));
        } else if self.held.len() > 2 && self.held.is_double_spaced() && !drawing::is_like_rule(line) {
            // No gap can be told from the spacing, so a grid ends when it is whole.
            if self.is_whole_grid(&self.held) {
                self.release(true);
            }
        }
        let drawn = match self.holding {
            Holding::Rows { drawn } => drawn || draws,
            // What passed for a flat board was the top of a drawing.
            Holding::Nines
                if draws
                    && self.held.len() == 1
                    && (self.held.text().contains('|') || drawing::is_like_rule(self.held.text())) =>
            {
                true
            }
            _ => {
                self.release(false);
                let (length, count) = self.spaces_above;
                if length == line.len() && row::is_marks_and_spaces(line) {
                    (number.saturating_sub(count)..number).for_each(|above| self.held.push(above, &" ".repeat(length)));
                }
                draws
            }
        };
        self.hold(number, line, Holding::Rows { drawn });
        // Grids of a known size need no gap between them.
        let has_rules = || self.held.lines().any(drawing::is_like_rule);
        let is_full = !drawn
            && self.reader.size.is_some_and(|size| size.height() <= self.held.len())
            && (!has_rules() || self.reader.board(self.held.text()).is_ok());
        if is_full || self.held.len() >= MAX_LINES {
            self.release(true);
        }
    }

    /// Whether the line belongs to the list or object that is open.
    fn continue_brackets(&mut self, number: u64, line: &str, depth: usize, bytes: usize) -> bool {
        let opens_list = self.held.first().trim() == "[";
        if opens_list && self.held.len() == 1 && line.trim_start().starts_with('{') {
            self.held.clear();
            self.holding = Holding::Nothing;
            return false;
        }
        // A record that was cut short must not swallow those after it.
        let stands_alone = !line.starts_with([' ', '\t']) && !line.trim_end().ends_with(',') && !opens_list;
        let is_record = || brackets::depth_after(line, 0).is_ok() && brackets::is_object(line);
        if stands_alone && (is_record() || Setup::read(line, self.reader.size, 0).is_ok()) {
            self.release(true);
            return false;
        }
        let bytes = bytes.saturating_add(line.len() + 1);
        if bytes <= MAX_RECORD_BYTES {
            self.held.push(number, line);
        }
        // If the line is at fault, reading the record will name the fault.
        let depth = brackets::depth_after(line, depth).unwrap_or(0);
        self.holding = Holding::Brackets { depth, bytes };
        if depth == 0 {
            self.release(true);
        }
        true
    }

    fn hold(&mut self, number: u64, line: &str, holding: Holding) {
        self.held.push(number, line);
        self.holding = holding;
    }
}

fn is_header(line: &str) -> bool {
    (line.starts_with([' ', '\t', ',', 'a', 'A']) || line.contains('\\')) && drawing::is_header(line)
}

/// Whether a line has bars, a rule or labels.
fn draws(line: &str) -> bool {
    line.contains('|') || is_header(line) || drawing::is_rule(line)
}
