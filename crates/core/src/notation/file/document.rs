//! A list or an object that goes on over many lines, or over one very long line, cut into items.
//!
//! An item is held until it ends. A list of objects is entered at once instead, and so is anything that outgrows a
//! record. That keeps the memory flat.

use super::walker::{Level, Walker};
use crate::notation::text::literal::{self, MAX_DEPTH};
use crate::notation::text::{has_only, prose};
use crate::notation::{Findings, Found, Line, MAX_RECORD_BYTES, ReadError};

struct Document<'d, 'f> {
    walker: &'d mut Walker,
    out: &'d mut Findings<'f>,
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

pub fn read(first: Line, walker: &mut Walker, out: &mut Findings) {
    let mut document = Document { walker, out, text: String::new(), start: 0, line: first.number, lost_line: None };
    document.out.source.unread([first]);
    document.items(&mut Level::default());
    let Document { text, start, line, .. } = document;
    out.source.unread(Line::all(&text[start..]).map(|it| Line { number: it.number + line - 1, ..it }));
}

impl Document<'_, '_> {
    /// The byte at a distance from the start of the item.
    fn byte(&mut self, at: usize) -> Option<u8> {
        while self.start + at >= self.text.len() {
            let Line { text, is_cut, .. } = self.out.next_part()?;
            self.text.drain(..std::mem::take(&mut self.start));
            // Normalizing JSON could turn a curly quote in one of its strings into a real one.
            let is_plain = is_cut || text.contains('"') || has_only(&text, b"0123456789 \t[]{},.-");
            self.text += &(if is_plain { text } else { prose::plain(&text) } + if is_cut { "" } else { "\n" });
        }
        Some(self.text.as_bytes()[self.start + at])
    }

    fn advance(&mut self, length: usize) {
        self.line += self.text.as_bytes()[self.start..][..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.start += length;
    }

    /// Takes the items of a level, and says whether that was closed. The top one ends with its line.
    fn items(&mut self, level: &mut Level) -> bool {
        while self.lost_line.is_none_or(|line| level.depth > 0 && line != level.line) {
            match self.byte(0) {
                None => return false,
                Some(end) if level.depth == 0 && end == b'\n' || level.depth > 0 && b"]})".contains(&end) => {
                    self.advance(1);
                    break;
                }
                Some(b' ' | b'\t' | b'\n' | b',' | b';') => self.advance(1),
                Some(_) => self.take(level),
            }
        }
        true
    }

    fn take(&mut self, level: &mut Level) {
        let (cut, line, text) = (self.cut(level), self.line, &self.text[self.start..]);
        match cut {
            Cut::Item(length) => {
                self.walker.item(level, line, text[..length].trim_end(), self.out);
                self.advance(length);
            }
            Cut::Opening(length) => {
                let key = literal::entry(text).unwrap_or_default().0;
                let mut inner = level.inner(line, key, &text[length - 1..], self.out);
                self.advance(length);
                if !self.items(&mut inner) && level.depth == 0 {
                    self.out.add(Found::fault(self.line - 1, ReadError::Unclosed));
                }
                self.walker.leave(&inner, true, self.out);
            }
            Cut::Broken(length) => {
                self.out.add(Found::fault(line, ReadError::Unclosed));
                // Its later lines are taken again, unless they are indented as its parts.
                let is_apart = |at: &usize| !text[at + 1..length].starts_with([' ', '\t', '\n', ']', '}', ')']);
                self.advance(text[..length].match_indices('\n').map(|it| it.0).find(is_apart).unwrap_or(length));
            }
            Cut::LostLine(error) => {
                self.out.add(Found::fault(line, error));
                while self.byte(0).is_some_and(|byte| byte != b'\n') {
                    self.advance(self.text[self.start..].trim_end_matches('\n').len());
                }
                self.lost_line = Some(self.line);
            }
        }
    }

    fn cut(&mut self, &Level { depth, is_object, .. }: &Level) -> Cut {
        let (mut at, mut open, mut last, mut quote, mut is_escaped) = (0, Vec::new(), b' ', None, false);
        while let Some(byte) = self.byte(at) {
            let is_first_line = || open.is_empty() || !self.text[self.start..][..at].contains('\n');
            if byte == b'\n' && (quote.is_some() && is_first_line() || self.breaks_off(at, &open, last)) {
                break;
            }
            let may_enter = depth < MAX_DEPTH && !open.is_empty();
            match byte {
                _ if at > MAX_RECORD_BYTES && may_enter => return Cut::Opening(open[0] + 1),
                _ if at > MAX_RECORD_BYTES => return Cut::LostLine(ReadError::TooLong),
                // A quote that is never closed takes the rest of its line, so that it spoils no later record.
                _ if quote.is_some() => _ = quote.take_if(|quote| byte == b'\n' || byte == *quote && !is_escaped),
                b'"' | b'\'' => quote = Some(byte),
                b'\n' if open.is_empty() && depth == 0 => return Cut::Item(at),
                b',' | b']' | b'}' | b')' if open.is_empty() && depth > 0 => return Cut::Item(at),
                b'[' | b'{' | b'(' if open.len() == MAX_DEPTH => return Cut::LostLine(ReadError::TooDeep),
                b'{' if open.len() == 1 && last == b'[' && may_enter => return Cut::Opening(open[0] + 1),
                b'[' | b'{' | b'(' => open.push(at),
                // NumPy prints no commas, and a pipe may wait with one.
                b']' | b'}' if open.len() == 1 && !is_object && depth > 0 => return Cut::Item(at + 1),
                b']' | b'}' | b')' => _ = open.pop(),
                _ => {}
            }
            last = if byte.is_ascii_whitespace() { last } else { byte };
            (at, is_escaped) = (at + 1, byte == b'\\' && !is_escaped);
        }
        Cut::Broken(at)
    }

    /// Whether the line after this break can't go on the item, but is a record of its own.
    fn breaks_off(&mut self, at: usize, open: &[usize], last: u8) -> bool {
        let Some(innermost) = open.last().filter(|_| self.byte(at + 1).is_some()) else { return false };
        let item = &self.text[self.start..];
        let line = item[at + 1..].split('\n').next().unwrap_or_default();
        let lacks_key = line.trim_start().starts_with('{') && last != b':' && literal::is_object(&item[*innermost..]);
        let is_apart = !b"[({,:=".contains(&last) && !line.starts_with([' ', '\t']) && !line.trim_end().ends_with(',');
        lacks_key || is_apart && (literal::is_object(line) || self.out.boards.is_whole(line))
    }
}
