//! Where one record of a text ends and the next begins.
//!
//! Each line is placed once. It opens a format that has a grammar, which then reads on by itself. Or it is a row of a
//! block, a list of moves, a record of its own, or words. A block is read whole or refused whole.

mod block;
mod document;
mod line;
mod moves;
mod piskvork;
mod rif;
mod sgf;
mod table;
mod walker;

use std::rc::Rc;

use self::block::Block;
use self::line::{Classified, Kind};
use self::moves::{Lists, Shape};
use self::table::Table;
use self::walker::{Level, Walker};
use super::text::{has_only, is_digit, is_digits, literal, prose, words};
use super::{Expect, Findings, Found, Line, board, cell, list};
use crate::Cache;

/// How many lines of title may stand above a header.
const MOST_TITLES: usize = 200;
const XML_STARTS: [&str; 4] = ["?xml", "!DOCTYPE", "database", "game"];

struct File<'a> {
    out: Findings<'a>,
    known_lines: Cache<Box<str>, Rc<Classified>>,
    block: Block,
    lists: Lists,
    walker: Walker,
    /// The last line of words. The next line may show it to be a damaged row.
    words: Option<block::Held>,
}

/// Adds each record in the lines to the findings.
pub fn read<'a>(lines: &'a mut dyn Iterator<Item = Line>, mut out: Findings<'a>) {
    out.source.lines = Some(lines);
    let (block, lists, walker, words) = Default::default();
    let mut file = File { out, known_lines: Cache::new(4 << 20), block, lists, walker, words };
    while let Some(line) = file.out.next_part() {
        file.take(line);
    }
    file.flush(None);
    file.out.finish();
}

impl File<'_> {
    /// Ends the block or the game so far. `record` is the number of a line that is a record of its own.
    fn flush(&mut self, record: Option<u64>) {
        self.block.end(record, &mut self.out);
        self.lists.flush(&mut self.out);
    }

    fn take(&mut self, line: Line) {
        let (number, text) = (line.number, line.text.as_str());
        let is_first = !self.out.has_records && !self.block.has_begun() && self.lists.is_empty();
        let may_be_header = is_first && self.out.idle < MOST_TITLES;
        if self.out.has_records && !line.is_cut && text.ends_with('}') && literal::is_object(text) {
            // Among JSON Lines, the walker's own scan is enough to find a bracket that is missing.
            self.flush(Some(number));
            self.walker.item(&mut Level::default(), number, text, &mut self.out);
        } else if let Some(reading) = self.out.boards.canonical(text) {
            self.flush(Some(number));
            self.out.add(Found::new(number, Ok(reading)));
        } else if let Some(read) = self.format(text, is_first) {
            self.flush(None);
            read(line, &mut self.out);
        } else if literal::holds_objects(text) || line.is_cut && text.trim_start().starts_with(['[', '{']) {
            self.open(line);
        } else if line.is_cut {
            self.flush(None);
            self.out.refuse_long(line);
        } else if let Some(tag) = moves::tag(text) {
            self.block.end(None, &mut self.out);
            self.lists.tag(number, tag, &mut self.out);
        } else if let Some(table) = may_be_header.then(|| Table::at(text, &mut self.out)).flatten() {
            self.flush(None);
            table.read(line, &mut self.out);
        } else {
            self.place(board::cached(&self.known_lines, text, &|| Classified::of(text, &self.out.boards).into()), line);
        }
    }

    /// The reader of the game file that this line starts.
    fn format(&self, text: &str, is_first: bool) -> Option<fn(Line, &mut Findings)> {
        let follows_players = is_first && self.out.idle > 1 && self.words.iter().any(|it| !it.1.text.contains(','));
        match text.trim().split_at_checked(1)? {
            ("(", rest) if rest.is_empty() || rest.trim_start().starts_with(';') => Some(sgf::read),
            ("<", rest) if is_first && XML_STARTS.iter().any(|start| rest.starts_with(start)) => Some(rif::read),
            _ if piskvork::is_header(text) || follows_players && piskvork::is_timed_move(text) => Some(piskvork::read),
            _ => None,
        }
    }

    fn open(&mut self, line: Line) {
        self.flush(Some(line.number));
        if !self.out.has_records || !line.text.ends_with('}') {
            self.out.prose.clear();
        }
        document::read(line, &mut self.walker, &mut self.out);
    }

    fn place(&mut self, line: Rc<Classified>, raw: Line) {
        let number = raw.number;
        let words_above = self.words.clone().filter(|(above, _)| above + 1 == number).map(|(_, words)| words);
        let goes_on_words = words_above.as_ref().is_some_and(|above| goes_on(above, &line));
        if let Some(shape) = line.moves.filter(|&shape| self.are_moves(&line, shape, goes_on_words)) {
            self.block.end(Some(number), &mut self.out);
            return self.lists.push(number, &line.raw, shape, &mut self.out);
        }
        // A wrapped list of columns ends in a full stop.
        let numbers = line.text.strip_suffix('.').filter(|it| it.ends_with(is_digit) && has_only(it, b"0123456789, "));
        let is_talk = goes_on_words || line.moves.is_some_and(|shape| shape.names > 0) && self.block.is_empty();
        match line.kind {
            Kind::Blank => {
                self.block.push(number, line, &mut self.out);
                self.out.captions.last_gap = number;
            }
            Kind::Prose if self.block.takes_words(number, &line, &mut self.out) => {}
            Kind::Prose | Kind::Row if self.lists.absorbs(number, &line.raw, &line.text, &self.out) => {}
            Kind::Row | Kind::Whole | Kind::Either(_) if words_above.is_some() && numbers.is_some() => {}
            Kind::Prose | Kind::Row if line.kind == Kind::Prose || is_talk => {
                self.flush(None);
                self.out.words(number, &line.text, line.kind == Kind::Prose);
                self.words = Some((number, line));
            }
            Kind::Prose | Kind::Row | Kind::Either(_) => {
                if let Some(above) = words_above.filter(|above| prose::is_damaged_row(&above.text, &line.text)) {
                    self.block.push(number - 1, Rc::new(above.as_row()), &mut self.out);
                } else if !self.lists.is_empty() {
                    self.flush(None);
                }
                self.block.push(number, line, &mut self.out);
            }
            Kind::Comment => {
                self.block.end(None, &mut self.out);
                self.out.words(number, &line.text, false);
            }
            Kind::Opens => self.open(raw),
            Kind::Whole => {
                self.flush(Some(number));
                self.walker.item(&mut Level::default(), number, &line.raw, &mut self.out);
            }
        }
    }

    /// Whether a line that could be a list of moves is one. Around grids, moves are talk; and numbers may be cells.
    fn are_moves(&self, line: &Classified, shape: Shape, goes_on_words: bool) -> bool {
        let (given, text) = (self.out.reader.given, line.text.trim());
        let is_talk = self.out.has_grids || goes_on_words && self.out.expect != Expect::Games;
        if is_talk || line.kind == Kind::Opens && shape.names == 0 {
            return false;
        } else if shape.names > 0 {
            let is_open = text.matches(literal::OPENERS).count() > text.matches([']', ')', '}']).count();
            return !line.draws && !is_open && self.out.expect != Expect::One;
        }
        let is_gravity = self.out.is_gravity();
        let width = given.size.unwrap_or(crate::Size::CONNECT_FOUR).width();
        let cells = text.replace("-1", "2").replace([' ', ',', ';', '\t', '|', '[', ']', '/'], "");
        let is_wide = cells.len() >= width && list::without_score(text).is_none_or(|moves| moves.len() == 1);
        let is_row = has_only(&cells, b"012") && cells.len() > 2 && (!is_gravity || is_wide);
        let is_labels = is_gravity && cells.len() == width && board::labels::of_columns(text).is_some();
        let is_board = text.contains(['X', 'O', 'x', 'o']) || is_row || is_labels;
        (is_gravity || given.numbering.is_some()) && self.block.is_empty() && (!is_board || !self.lists.is_empty())
    }
}

/// Whether a line is the wrapped end of the sentence above it, or the move that was typed at its prompt.
fn goes_on(above: &Classified, line: &Classified) -> bool {
    let text = &line.text;
    let is_typed = text.trim().len() <= 4 && words(text).all(|word| word.len() <= 2 && is_digits(word));
    let is_wrapped = words(text).any(|word| cell::name(word).is_some())
        && (text.starts_with("  ") || text.trim().len() <= 3 || text.ends_with('.'));
    let may_be_prompt = !above.text.to_ascii_lowercase().contains("board");
    !line.draws && (is_wrapped || may_be_prompt && is_typed && words(text).next().is_some())
}
