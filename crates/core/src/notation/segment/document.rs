//! A list or an object that goes on over many lines, or over one very long line, cut into items.
//!
//! An item is held until it ends. A list of objects is entered at once instead, and so is anything that outgrows a
//! record. That keeps the memory flat.

use super::Lines;
use crate::notation::board;
use crate::notation::error::{MAX_RECORD_BYTES, ReadError};
use crate::notation::record::Walker;
use crate::notation::text::brackets::{self, MAX_DEPTH};
use crate::notation::text::normalize;

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The item so far, and the line that it starts on.
    item: String,
    line: u64,
    /// Where in `item` the brackets stand that are still open.
    open: Vec<usize>,
    quote: Option<char>,
    is_escaped: bool,
    skipping: Option<Skip>,
}

/// How much is left unread after a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Skip {
    Item,
    Line,
}

impl Document {
    pub fn is_done(&self, walker: &Walker) -> bool {
        self.item.is_empty() && self.open.is_empty() && self.skipping.is_none() && walker.depth() == 0
    }

    /// Takes a line. If that shows the item to have broken off, the lines that it swallowed are given back.
    pub fn push(&mut self, number: u64, line: &str, walker: &mut Walker) -> Lines {
        if self.breaks_off_before(line) {
            let mut again = self.break_off(walker);
            again.push((number, line.to_owned()));
            return again;
        }
        // Normalizing JSON could turn a curly quote in one of its strings into a real one.
        let is_plain = || line.bytes().all(|byte| byte.is_ascii_digit() || b" \t[]{},.-".contains(&byte));
        if line.contains('"') || is_plain() {
            self.feed(number, line, walker);
        } else {
            self.feed(number, &normalize::line(line), walker);
        }
        self.end_line(number, walker);
        Vec::new()
    }

    pub fn finish(&mut self, last_line: u64, walker: &mut Walker) -> Lines {
        let is_whole = self.open.is_empty();
        if is_whole {
            self.end_item(walker);
        }
        let again = if is_whole { Vec::new() } else { self.break_off(walker) };
        if again.is_empty() {
            walker.abandon(last_line);
        }
        again
    }

    /// Takes a part of the line `number`.
    pub fn feed(&mut self, number: u64, text: &str, walker: &mut Walker) {
        for next in text.chars() {
            if self.skipping == Some(Skip::Line) {
                return;
            }
            self.take(number, next, walker);
            if self.item.len() > MAX_RECORD_BYTES {
                self.outgrow(walker);
            }
        }
    }

    pub fn end_line(&mut self, number: u64, walker: &mut Walker) {
        self.is_escaped = false;
        if self.skipping == Some(Skip::Line) {
            *self = Self::default();
        } else if self.quote.take().is_some() && self.line == number {
            self.break_off(walker);
        } else if self.open.is_empty() && walker.depth() == 0 {
            self.end_item(walker);
        } else if !self.item.is_empty() {
            self.item.push('\n');
        }
    }

    fn take(&mut self, number: u64, next: char, walker: &mut Walker) {
        let is_between_items = self.open.is_empty() && walker.depth() > 0;
        match (self.quote, next) {
            (Some(_), _) if std::mem::take(&mut self.is_escaped) => {}
            (Some(_), '\\') => self.is_escaped = true,
            (Some(quote), _) => self.quote = Some(quote).filter(|&quote| quote != next),
            (None, ',') if is_between_items => return self.end_item(walker),
            (None, ']' | '}' | ')') if is_between_items => {
                self.end_item(walker);
                walker.leave();
                return;
            }
            (None, ' ' | '\t' | ',' | ';') if self.item.is_empty() => return,
            (None, '"' | '\'') => self.quote = Some(next),
            (None, '[' | '{' | '(') if self.open.len() == MAX_DEPTH => {
                walker.fail(self.line, ReadError::TooDeep);
                return self.skipping = Some(Skip::Line);
            }
            (None, '[' | '{' | '(') => {
                if next == '{' && self.open.len() == 1 && self.item[self.open[0]..].trim_end() == "[" {
                    self.enter(walker);
                }
                self.open.push(self.item.len());
            }
            (None, ']' | '}' | ')') => _ = self.open.pop(),
            (None, _) => {}
        }
        if self.item.is_empty() {
            self.line = number;
        }
        self.item.push(next);
        // NumPy prints no commas, and a pipe may wait with one.
        if matches!(next, ']' | '}') && self.quote.is_none() && self.open.is_empty() && walker.is_in_list() {
            self.end_item(walker);
        }
    }

    fn end_item(&mut self, walker: &mut Walker) {
        if self.skipping.take().is_none() && !self.item.trim().is_empty() {
            walker.item(self.line, self.item.trim_end());
        }
        self.item.clear();
    }

    /// Makes the outermost open bracket a level of its own, and takes what follows it again.
    fn enter(&mut self, walker: &mut Walker) {
        let (start, Self { item, line, .. }) = (self.open[0], std::mem::take(self));
        let key = brackets::entry(&item).map(|(key, _)| key).unwrap_or_default();
        walker.enter(line, &key, !brackets::is_object(&item[start..]));
        let first = line + item[..start].matches('\n').count() as u64;
        for (number, text) in (first..).zip(item[start + 1..].split_inclusive('\n')) {
            self.feed(number, text.trim_end_matches('\n'), walker);
            if text.ends_with('\n') {
                self.end_line(number, walker);
            }
        }
    }

    fn outgrow(&mut self, walker: &mut Walker) {
        if self.skipping.is_none() && !self.open.is_empty() && walker.depth() < MAX_DEPTH {
            return self.enter(walker);
        } else if self.skipping.replace(Skip::Item).is_none() {
            walker.fail(self.line, ReadError::TooLong);
        }
        self.item.truncate(self.item.chars().next().map_or(0, char::len_utf8));
        self.open.fill(0);
    }

    /// Whether a line can't go on the item, but is a record of its own.
    fn breaks_off_before(&self, line: &str) -> bool {
        let Some(&innermost) = self.open.last() else { return false };
        let last = self.item.trim_end().chars().next_back().unwrap_or_default();
        let lacks_key =
            line.trim_start().starts_with('{') && last != ':' && brackets::is_object(&self.item[innermost..]);
        let is_record = || {
            let is_board = || board::read(line, None).is_ok_and(|reading| reading.board.size().area() >= 9);
            !line.starts_with([' ', '\t'])
                && !line.trim_end().ends_with(',')
                && (brackets::is_object(line) || is_board())
        };
        lacks_key || !"[({,:=".contains(last) && is_record()
    }

    /// Gives up on the item. Its later lines come back, unless they are indented as its parts.
    fn break_off(&mut self, walker: &mut Walker) -> Lines {
        let Self { item, line, skipping, .. } = std::mem::take(self);
        if skipping.is_some() {
            return Vec::new();
        }
        walker.fail(line, ReadError::Unclosed);
        let stands_alone = |text: &str| !text.is_empty() && !text.starts_with([' ', '\t', ']', '}', ')']);
        (line..)
            .zip(item.split('\n'))
            .skip(1)
            .filter(|(_, text)| stands_alone(text))
            .map(|(number, text)| (number, text.to_owned()))
            .collect()
    }
}
