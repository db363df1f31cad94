//! A list or an object that goes on over many lines, or over one very long line, cut into items.
//!
//! An item is held until it ends. A list of objects is entered at once instead, and so is anything that outgrows a
//! record. That keeps the memory flat.

use super::walker::{Level, Walker};
use crate::notation::board;
use crate::notation::error::{MAX_RECORD_BYTES, ReadError};
use crate::notation::findings::Findings;
use crate::notation::source::Line;
use crate::notation::text::brackets::{self, MAX_DEPTH, Scanner};
use crate::notation::text::{has_only, normalize};

struct Document<'d, 'w, 'f> {
    walker: &'d mut Walker<'w>,
    findings: &'d mut Findings<'f>,
    text: String,
    /// Where in the text the item starts, and the number of that line.
    start: usize,
    line: u64,
    /// A line that was given up, with all that opened on it.
    lost_line: Option<u64>,
}

/// What follows, by its length.
enum Cut {
    Item(usize),
    /// The key and the bracket of a level.
    Opening(usize),
    Broken(usize),
    LostLine(ReadError),
}

pub fn read(first: Line, walker: &mut Walker, findings: &mut Findings) {
    let line = first.number;
    findings.source.unread([first]);
    let mut document = Document { walker, findings, text: String::new(), start: 0, line, lost_line: None };
    document.items(&mut Level::top(), 0);
    let rest =
        Line::all(&document.text[document.start..]).map(|it| Line { number: it.number + document.line - 1, ..it });
    document.findings.source.unread(rest.collect::<Vec<_>>());
}

impl Document<'_, '_, '_> {
    /// The byte at a distance from the start of the item.
    fn byte(&mut self, at: usize) -> Option<u8> {
        while self.start + at >= self.text.len() {
            let Line { text, is_cut, .. } = self.findings.next_part()?;
            self.text.drain(..std::mem::take(&mut self.start));
            // Normalizing JSON could turn a curly quote in one of its strings into a real one.
            let is_plain = is_cut || text.contains('"') || has_only(&text, b"0123456789 \t[]{},.-");
            self.text += &if is_plain { text } else { normalize::line(&text) };
            self.text.extend((!is_cut).then_some('\n'));
        }
        Some(self.text.as_bytes()[self.start + at])
    }

    fn advance(&mut self, length: usize) {
        self.line += self.text.as_bytes()[self.start..][..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.start += length;
    }

    /// Takes the items of a level, and says whether that was closed. The top one ends with its line.
    fn items(&mut self, level: &mut Level, depth: usize) -> bool {
        while self.lost_line.is_none_or(|line| depth > 0 && line != level.line) {
            let (Some(first), line) = (self.byte(0), self.line) else { return false };
            if depth == 0 && first == b'\n' || depth > 0 && b"]})".contains(&first) {
                self.advance(1);
                return true;
            } else if b" \t\n,;".contains(&first) {
                self.advance(1);
                continue;
            }
            match self.cut(depth, level.is_list) {
                Cut::Item(length) => {
                    self.walker.item(level, line, self.text[self.start..][..length].trim_end(), self.findings);
                    self.advance(length);
                }
                Cut::Opening(length) => {
                    let text = &self.text[self.start..];
                    let key = brackets::entry(text).map(|(key, _)| key).unwrap_or_default();
                    let mut inner = self.walker.enter(level, line, &key, !brackets::is_object(&text[length - 1..]));
                    self.advance(length);
                    if !self.items(&mut inner, depth + 1) {
                        (depth == 0).then(|| self.walker.fail(self.line - 1, ReadError::Unclosed, self.findings));
                        return false;
                    }
                    self.walker.leave(inner, level, self.findings);
                }
                Cut::Broken(length) => {
                    self.walker.fail(line, ReadError::Unclosed, self.findings);
                    // Its later lines are taken again, unless they are indented as its parts.
                    let item = &self.text[self.start..][..length];
                    let is_part = |at: usize| item[at + 1..].starts_with([' ', '\t', '\n', ']', '}', ')']);
                    self.advance(item.match_indices('\n').find(|&(at, _)| !is_part(at)).map_or(length, |(at, _)| at));
                }
                Cut::LostLine(error) => {
                    self.walker.fail(line, error, self.findings);
                    self.advance(self.text[self.start..].trim_end().len());
                    self.lost_line = Some(self.line);
                    while self.byte(0).is_some_and(|byte| byte != b'\n') {
                        self.advance(self.text[self.start..].trim_end_matches('\n').len());
                    }
                }
            }
        }
        true
    }

    fn cut(&mut self, depth: usize, is_in_list: bool) -> Cut {
        let (mut scanner, mut open, mut last) = (Scanner::default(), Vec::new(), b' ');
        for at in 0.. {
            let Some(byte) = self.byte(at) else { return Cut::Broken(at) };
            if at > MAX_RECORD_BYTES {
                let opening = open.first().filter(|_| depth < MAX_DEPTH);
                return opening.map_or(Cut::LostLine(ReadError::TooLong), |at| Cut::Opening(at + 1));
            }
            let is_first_line = || open.is_empty() || !self.text[self.start..][..at].contains('\n');
            if byte == b'\n' && (scanner.is_in_quotes() && is_first_line() || self.breaks_off(at, &open, last)) {
                return Cut::Broken(at);
            }
            match byte {
                _ if !scanner.is_syntax(byte) => {}
                b'\n' if open.is_empty() && depth == 0 => return Cut::Item(at),
                b',' | b']' | b'}' | b')' if open.is_empty() && depth > 0 => return Cut::Item(at),
                b'[' | b'{' | b'(' if open.len() == MAX_DEPTH => return Cut::LostLine(ReadError::TooDeep),
                b'{' if open.len() == 1 && last == b'[' && depth < MAX_DEPTH => return Cut::Opening(open[0] + 1),
                b'[' | b'{' | b'(' => open.push(at),
                // NumPy prints no commas, and a pipe may wait with one.
                b']' | b'}' if open.len() == 1 && is_in_list && depth > 0 => return Cut::Item(at + 1),
                b']' | b'}' | b')' => _ = open.pop(),
                _ => {}
            }
            last = if byte.is_ascii_whitespace() { last } else { byte };
        }
        Cut::Broken(0)
    }

    /// Whether the line after this break can't go on the item, but is a record of its own.
    fn breaks_off(&mut self, at: usize, open: &[usize], last: u8) -> bool {
        let Some(innermost) = open.last().filter(|_| self.byte(at + 1).is_some()) else { return false };
        let item = &self.text[self.start..];
        let line = item[at + 1..].split('\n').next().unwrap_or_default();
        let lacks_key = line.trim_start().starts_with('{') && last != b':' && brackets::is_object(&item[*innermost..]);
        let is_board = || board::read(line, None).is_ok_and(|reading| reading.board.size().area() >= 9);
        let stands_alone =
            !b"[({,:=".contains(&last) && !line.starts_with([' ', '\t']) && !line.trim_end().ends_with(',');
        lacks_key || stands_alone && (brackets::is_object(line) || is_board())
    }
}
