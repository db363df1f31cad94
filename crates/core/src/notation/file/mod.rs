//! Where one record of a text ends and the next begins.
//!
//! Each line is placed once. It opens a format that has a grammar, which then reads on by itself. Or it is a row of a
//! block, a list of moves, a record of its own, or words. A block is read whole or refused whole.

mod block;
mod document;
mod grids;
mod line;
mod table;
mod walker;

use std::rc::Rc;

use self::block::Block;
use self::line::{Classified, Kind};
use self::walker::{Level, Walker};
use super::board::{self, Boards, Reading};
use super::cell;
use super::fields::FieldNames;
use super::findings::{Expect, Findings};
use super::game::lines::{self, Lists, Shape};
use super::game::piskvork;
use super::reader::Reader;
use super::setup::{Found, READS_GAMES};
use super::source::{Line, Source};
use super::stated::{Stated, caption};
use super::text::{brackets, has_only, is_digits, prose, words};
use crate::Cache;

/// How many lines of title may stand above a header.
const MOST_TITLES: usize = 200;

struct File<'a> {
    findings: Findings<'a>,
    names: &'a FieldNames,
    boards: Boards,
    known_lines: Cache<Box<str>, Rc<Classified>>,
    block: Block,
    lists: Lists,
    walker: Walker<'a>,
    /// The last line of words. The next line may show it to be a damaged row.
    words: Option<(u64, Rc<Classified>)>,
}

/// Tells `take` of each record in the lines.
pub fn read(
    reader: &Reader,
    names: &FieldNames,
    expect: Expect,
    lines: &mut dyn Iterator<Item = Line>,
    take: &mut dyn FnMut(Found),
) {
    let (findings, boards) = (Findings::new(Source::new(lines), reader, expect, take), reader.boards());
    let (block, walker) = (Block::new(boards.clone()), Walker::new(names, boards.clone()));
    let (known_lines, lists) = (Cache::new(4 << 20), Lists::default());
    let mut file = File { findings, names, boards, known_lines, block, lists, walker, words: None };
    while let Some(line) = file.findings.next_part() {
        file.take(line);
    }
    file.flush(None);
    file.findings.finish();
}

impl File<'_> {
    /// Ends the block or the game so far. `record` is the number of a line that is a record of its own.
    fn flush(&mut self, record: Option<u64>) {
        self.block.end(record, &mut self.findings);
        self.lists.flush(&mut self.findings);
    }

    fn take(&mut self, line: Line) {
        let (number, text) = (line.number, line.text.trim_start_matches('\u{feff}'));
        let is_first = !self.findings.has_records && !self.block.is_drawn() && self.lists.is_empty();
        let is_braced = !line.is_cut && text.starts_with('{') && text.ends_with('}');
        if self.findings.has_records && is_braced && brackets::is_object(text) {
            // Among JSON Lines, the walker's own scan is enough to find a bracket that is missing.
            self.flush(Some(number));
            self.walker.item(&mut Level::top(), number, text, &mut self.findings);
        } else if let Some(board) = board::canonical(text, self.boards.size).filter(|_| self.boards.symbols.is_none()) {
            self.flush(Some(number));
            self.findings.add(Found::new(number, Ok(Reading::of(board))));
        } else if let Some(read) = READS_GAMES.then(|| self.format(text, is_first)).flatten() {
            self.flush(None);
            read(line, &mut self.findings);
        } else if brackets::holds_objects(text) || line.is_cut && text.trim_start().starts_with(['[', '{']) {
            self.open(line);
        } else if line.is_cut {
            self.flush(None);
            self.findings.refuse_long(line);
        } else if let Some(tag) = lines::tag(text).filter(|_| READS_GAMES) {
            self.block.end(None, &mut self.findings);
            self.lists.tag(number, tag, &mut self.findings);
        } else if is_first
            && self.findings.idle < MOST_TITLES
            && let Some(header) = table::header(&line, self.names, &self.boards, &mut self.findings)
        {
            self.flush(None);
            table::read(header, &mut self.findings);
        } else {
            let classified = self.classify(text);
            self.place(line, classified);
        }
    }

    /// The reader of the game file that this line starts.
    fn format(&self, text: &str, is_first: bool) -> Option<fn(Line, &mut Findings)> {
        #[cfg(feature = "game-files")]
        match text.trim_start().split_at_checked(1) {
            Some(("(", rest)) if rest.trim_start().starts_with(';') || rest.trim().is_empty() => {
                return Some(super::game::sgf::read);
            }
            Some(("<", rest))
                if is_first && ["?xml", "!DOCTYPE", "database", "game"].iter().any(|it| rest.starts_with(it)) =>
            {
                return Some(super::game::rif::read);
            }
            _ => {}
        }
        let follows_players = is_first && self.words.as_ref().is_some_and(|(_, line)| !line.text.contains(','));
        (piskvork::is_header(text) || follows_players && self.findings.idle > 1 && piskvork::is_timed_move(text))
            .then_some(piskvork::read)
    }

    fn open(&mut self, line: Line) {
        self.flush(Some(line.number));
        if !self.findings.has_records || !line.text.ends_with('}') {
            self.findings.forget_prose();
        }
        document::read(line, &mut self.walker, &mut self.findings);
    }

    fn classify(&self, text: &str) -> Rc<Classified> {
        if !board::USES_CACHES {
            return Rc::new(Classified::of(text, &self.boards));
        }
        self.known_lines.get(text).unwrap_or_else(|| {
            let line = Rc::new(Classified::of(text, &self.boards));
            self.known_lines.insert(text.into(), Rc::clone(&line), 3 * text.len() + size_of::<Classified>());
            line
        })
    }

    fn place(&mut self, raw: Line, line: Rc<Classified>) {
        let number = raw.number;
        let words_above = self.words.clone().filter(|(above, _)| above + 1 == number).map(|(_, words)| words);
        let goes_on_words = words_above.as_ref().is_some_and(|above| goes_on(above, &line));
        if let Some(shape) = line.moves.filter(|&shape| READS_GAMES && self.are_moves(&line, shape, goes_on_words)) {
            self.block.end(Some(number), &mut self.findings);
            return self.lists.push(number, &line.raw, shape, &mut self.findings);
        }
        match line.kind {
            Kind::Blank => {
                self.block.push(number, line, &mut self.findings);
                self.findings.captions.last_gap = number;
            }
            Kind::Prose
                if self.block.last_row(number).is_some_and(|row| prose::is_damaged_row(&line.text, row))
                    || self.block.is_interrupted(number, &mut self.findings) =>
            {
                self.block.push(number, Rc::new(line.as_row()), &mut self.findings)
            }
            Kind::Prose | Kind::Row
                if caption(&line.text) == Ok(Stated::default())
                    && self.lists.absorbs(number, &line.raw, &self.findings) => {}
            Kind::Row | Kind::Whole | Kind::Either(_) if words_above.is_some() && ends_sentence(&line.text) => {}
            Kind::Row if goes_on_words || line.moves.is_some_and(|shape| shape.names > 0) && self.block.is_empty() => {
                self.flush(None);
                self.findings.caption(number, &line.text);
                self.words = Some((number, line));
            }
            Kind::Row | Kind::Either(_) => {
                if let Some(above) = words_above.filter(|above| prose::is_damaged_row(&above.text, &line.text)) {
                    self.block.push(number - 1, Rc::new(above.as_row()), &mut self.findings);
                } else if !self.lists.is_empty() {
                    self.flush(None);
                }
                self.block.push(number, line, &mut self.findings);
            }
            Kind::Comment => {
                self.block.end(None, &mut self.findings);
                self.findings.caption(number, &line.text);
            }
            Kind::Prose => {
                self.flush(None);
                self.findings.prose(number, &line.text);
                self.words = Some((number, line));
            }
            Kind::Opens => self.open(raw),
            Kind::Whole => {
                self.flush(Some(number));
                self.walker.item(&mut Level::top(), number, &line.raw, &mut self.findings);
            }
        }
    }

    /// Whether a line that could be a list of moves is one. Around grids, moves are talk; and numbers may be cells.
    fn are_moves(&self, line: &Classified, shape: Shape, goes_on_words: bool) -> bool {
        let (given, text) = (self.findings.reader.given, line.text.trim());
        let is_talk = self.findings.has_grids || goes_on_words && self.findings.expect != Expect::Games;
        if is_talk || line.kind == Kind::Opens && shape.names == 0 {
            return false;
        } else if shape.names > 0 {
            let is_open = brackets::depth(text).is_ok_and(|depth| depth > 0);
            return !line.draws && !is_open && self.findings.expect != Expect::One;
        }
        let is_gravity = self.findings.is_gravity();
        let width = given.size.unwrap_or(crate::Size::CONNECT_FOUR).width();
        let cells = text.replace("-1", "2").replace([' ', ',', ';', '\t', '|', '[', ']', '/'], "");
        let is_row =
            has_only(&cells, b"012") && cells.len() > 2 && (!is_gravity || cells.len() >= width && !is_scored(text));
        let is_labels = is_gravity && cells.len() == width && board::labels::of_columns(text).is_some();
        let is_board = text.contains(['X', 'O', 'x', 'o']) || is_row || is_labels;
        (is_gravity || given.numbering.is_some()) && self.block.is_empty() && (!is_board || !self.lists.is_empty())
    }
}

/// Whether a line is digits and then a score, as in Pons's files.
fn is_scored(text: &str) -> bool {
    text.split_once(' ').is_some_and(|(moves, score)| moves.len() > 1 && is_digits(score.trim_start_matches('-')))
}

/// Whether a line is numbers and then a full stop, as a wrapped list of columns ends.
fn ends_sentence(text: &str) -> bool {
    text.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_numeric) && has_only(rest, b"0123456789, "))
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
