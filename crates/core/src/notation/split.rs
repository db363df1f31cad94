//! Where one board of a file ends and the next begins.

use std::collections::VecDeque;
use std::mem::take;

use super::drawing::MAX_LINES;
use super::fields::Objects;
use super::fold::fold;
use super::line::Line;
use super::memo::Memo;
use super::reader::{Reader, Record, Setup, canonical, is_size};
use super::{MAX_RECORD_BYTES, ReadError, brackets, drawing, heading, list, quote, row};
use crate::Size;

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
    held: Vec<(u64, String)>,
    holding: Holding,
    /// Sentences are errors, unless they turn out to stand around a drawing.
    sentences: Vec<(u64, String)>,
    /// The length and count of the lines of spaces just passed, which may be empty rows.
    spaces_above: (usize, u64),
    sentence_line: u64,
    after_drawing: bool,
    after_board: bool,
    heading: Option<Setup>,
    objects: Objects,
    /// The lines that were a board each, wherever they directly follow another.
    memo: Memo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Holding {
    Nothing,
    /// Lines of nine cells: boards, or the rows of a 9x9 one.
    Nines,
    Rows {
        drawn: bool,
    },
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
            held: Vec::new(),
            holding: Holding::Nothing,
            sentences: Vec::new(),
            spaces_above: (0, 0),
            sentence_line: 0,
            after_drawing: false,
            after_board: false,
            heading: None,
            objects: Objects::default(),
            memo: Memo::default(),
        }
    }

    /// Takes the next line, without its ending.
    pub fn push(&mut self, number: u64, line: &str) {
        self.take_line(number, line);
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
            && let Some(board) = self.memo.get(&line)
        {
            return self.whole(number, Ok(Setup::of(board)));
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
            self.release(true);
            self.after_board = false;
            return;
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
        let is_row_of_spaces = |(_, above): &(u64, String)| {
            above.len() == line.len() && row::is_marks_and_spaces(above) && row::is_marks_and_spaces(line)
        };
        // Spreadsheets write an empty row as its separators, and a list of objects is read without its brackets.
        let is_empty_row = line.trim().bytes().all(|byte| b",;".contains(&byte));
        let is_cells = !line.trim().is_empty() && matches!(self.holding, Holding::Rows { .. });
        is_empty_row && !is_cells && !self.held.last().is_some_and(is_row_of_spaces)
            || line.trim() == "]"
            || heading::is_comment(line)
    }

    fn place(&mut self, number: u64, line: &str) {
        let is_ruled = line.contains('|');
        let is_header = (line.starts_with([' ', '\t', 'a', 'A']) || line.contains('\\')) && drawing::is_header(line);
        let draws = is_ruled || is_header || drawing::is_rule(line);
        let is_wrapped = self.after_drawing && self.sentence_line + 1 == number && line.starts_with("  ") && !draws;
        let kind = if is_wrapped { Line::Sentence } else { Line::of(line, self.reader.size) };
        let joins_rows = match (self.holding, kind) {
            (_, Line::Sentence) => false,
            (Holding::Rows { drawn: true }, Line::Flat(_)) | (_, Line::Row) => true,
            (Holding::Rows { drawn: true }, _) if is_ruled && !line.contains(['{', '/']) => true,
            (Holding::Rows { .. }, _) if drawing::is_like_rule(line) => true,
            // "4X6" is a size, or the middle row of a numbered grid.
            (Holding::Rows { .. }, _) if is_size(line) => self.held.iter().all(|(_, row)| row.len() == line.len()),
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
                let is_caption = line.trim_end().ends_with(':');
                self.sentences.extend((!self.after_drawing && !is_caption).then(|| (number, quote(line.trim()))));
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
                    setup.remember(line, &mut self.memo);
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
        let drawn = match self.holding {
            Holding::Rows { drawn } => drawn || draws,
            // What passed for a flat board was the top of a drawing.
            Holding::Nines
                if draws
                    && self.held.len() == 1
                    && (self.held[0].1.contains('|') || drawing::is_like_rule(&self.held[0].1)) =>
            {
                true
            }
            _ => {
                self.release(false);
                let (length, count) = self.spaces_above;
                if length == line.len() && row::is_marks_and_spaces(line) {
                    self.held.extend((number.saturating_sub(count)..number).map(|above| (above, " ".repeat(length))));
                }
                draws
            }
        };
        self.hold(number, line, Holding::Rows { drawn });
        // Grids of a known size need no gap between them.
        let has_rules = || self.held.iter().any(|(_, line)| drawing::is_like_rule(line));
        let is_full = !drawn
            && self.reader.size.is_some_and(|size| size.height() <= self.held.len())
            && (!has_rules() || self.reader.board(&joined(&self.held)).is_ok());
        if is_full || self.held.len() >= MAX_LINES {
            self.release(true);
        }
    }

    /// Whether the line belongs to the list or object that is open.
    fn continue_brackets(&mut self, number: u64, line: &str, depth: usize, bytes: usize) -> bool {
        let is_list_of_records = self.held[0].1.trim() == "[";
        if is_list_of_records && self.held.len() == 1 && line.trim_start().starts_with('{') {
            (self.held, self.holding) = (Vec::new(), Holding::Nothing);
            return false;
        }
        // A record that was cut short must not swallow those after it.
        let stands_alone = !line.starts_with([' ', '\t']) && !line.trim_end().ends_with(',') && !is_list_of_records;
        if stands_alone && (brackets::is_object(line) || Setup::read(line, self.reader.size, 0).is_ok()) {
            self.release(true);
            return false;
        }
        let bytes = bytes + line.len() + 1;
        match brackets::depth_after(line, depth) {
            Ok(depth) if bytes <= MAX_RECORD_BYTES => {
                self.hold(number, line, Holding::Brackets { depth, bytes });
                if depth == 0 {
                    self.release(true);
                }
            }
            depth => {
                self.holding = Holding::Nothing;
                let start = take(&mut self.held)[0].0;
                self.emit(start, Err(depth.err().unwrap_or(ReadError::TooLong)));
            }
        }
        true
    }

    fn hold(&mut self, number: u64, line: &str, holding: Holding) {
        self.held.push((number, line.to_owned()));
        self.holding = holding;
    }

    /// Reads the lines held. `at_gap` says that no board follows them directly.
    fn release(&mut self, at_gap: bool) {
        let holding = std::mem::replace(&mut self.holding, Holding::Nothing);
        let held = take(&mut self.held);
        let Some(&(start, _)) = held.first() else { return };
        match holding {
            Holding::Nines => {
                let is_legal = |text: &str| self.read(text).is_ok();
                if !(at_gap && held.len() == 9 && is_legal(&joined(&held))) {
                    held.iter().for_each(|(number, line)| self.text(*number, line));
                } else if held.iter().all(|(_, line)| is_legal(line)) {
                    let refuse =
                        |one: Record| Err(ReadError::OneOrMany { whole: one.position().size(), each: Size::CLASSIC });
                    self.emit(start, self.read(&joined(&held)).and_then(refuse));
                } else {
                    self.text(start, &joined(&held));
                }
            }
            Holding::Rows { .. } if held.iter().all(|(_, line)| drawing::is_rule(line)) => {}
            // Labels under a grid that was already complete.
            Holding::Rows { drawn: true }
                if held.len() == 1
                    && self.reader.size.is_some()
                    && held[0].1.starts_with(' ')
                    && drawing::is_header(&held[0].1) => {}
            Holding::Rows { drawn: true } if held.len() > 1 => {
                self.sentences.clear();
                self.text(start, &joined(&held));
                self.after_drawing = true;
            }
            _ => self.text(start, &joined(&held)),
        }
    }

    fn read(&self, text: &str) -> Result<Record, ReadError> {
        self.reader.settle(Setup::read(text, self.reader.size, 0)?.under(self.heading.as_ref()))
    }

    /// Reads one record, or each of a list of them.
    fn text(&mut self, number: u64, text: &str) {
        let setup = Setup::read(text, self.reader.size, 0);
        if setup.is_err()
            && text.trim_start().starts_with('[')
            && let Ok(parts) = brackets::parts(text)
            && parts.first().is_some_and(|first| self.reader.board(first).is_ok_and(|board| board.size().area() >= 9))
            && !matches!(setup, Err(ReadError::OneOrMany { .. }))
        {
            return parts.into_iter().for_each(|part| self.emit(number, Setup::read(part, self.reader.size, 0)));
        }
        self.emit(number, setup);
    }

    fn whole(&mut self, number: u64, setup: Result<Setup, ReadError>) {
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

    fn refuse_sentences(&mut self) {
        self.found.extend(self.sentences.drain(..).map(|(number, quoted)| (number, Err(ReadError::NotABoard(quoted)))));
    }
}

fn joined(lines: &[(u64, String)]) -> String {
    lines.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n")
}
