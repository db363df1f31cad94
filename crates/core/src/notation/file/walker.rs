//! Finds the records in objects and lists, at any depth.

use crate::notation::board::Boards;
use crate::notation::error::ReadError;
use crate::notation::fields::{BOARD, Columns, FieldNames, literal};
use crate::notation::findings::Findings;
use crate::notation::setup::Found;
use crate::notation::stated::Key;
use crate::notation::text::brackets::{self, Entries};
use crate::notation::text::{has_only, is_named, literal as lists, offset, quote};

/// How many names, and how many faults that may not matter, are remembered.
const MOST_NOTES: usize = 1000;

/// A line's number, and a key and its value. In a list the key is empty.
type Item<'a> = (u64, &'a str, &'a str);

/// Takes the items of a document one at a time, so that a long one is never whole in memory.
///
/// An object with a board or moves is a record. Any other object or list is a level, whose items are looked at in turn.
pub struct Walker<'a> {
    wanted: &'a FieldNames,
    boards: Boards,
    /// Fields of the objects around a record that hold for it too, such as `k`. The values keep their quotes.
    inherited: Vec<(String, String)>,
    /// The keys of the last object, and its columns. The objects of one file mostly have the same keys.
    last: (Vec<String>, Option<Columns>),
    /// The keys of the document's objects that had no board.
    seen: Vec<String>,
    /// How many records and errors have ever been found.
    count: usize,
}

#[derive(Default)]
pub struct Level {
    pub line: u64,
    pub is_list: bool,
    depth: usize,
    /// Whether a string or a list in it is meant as a board.
    holds_boards: bool,
    inherited_before: usize,
    count_before: usize,
    /// The keys of its first record.
    record_keys: Option<Vec<String>>,
    /// Items that are faulty records if others here are records, and otherwise none of our business.
    doubtful: Vec<Found>,
}

/// Whether the fields of an object under this key hold for the object around it.
fn is_settings(key: &str) -> bool {
    ["configuration", "config", "settings"].contains(&key)
}

impl Level {
    pub fn top() -> Self {
        Self { is_list: true, holds_boards: true, ..Self::default() }
    }
}

impl<'a> Walker<'a> {
    pub const fn new(wanted: &'a FieldNames, boards: Boards) -> Self {
        Self { wanted, boards, inherited: Vec::new(), last: (Vec::new(), None), seen: Vec::new(), count: 0 }
    }

    /// Goes into a list or an object, which is the value of `key` if that is not empty.
    pub fn enter(&mut self, outer: &Level, line: u64, key: &str, is_list: bool) -> Level {
        let (depth, holds_boards) = (outer.depth + 1, is_list && self.is_for_boards(outer, key));
        let (inherited_before, count_before) = (self.inherited.len(), self.count);
        Level { line, is_list, depth, holds_boards, inherited_before, count_before, ..Level::default() }
    }

    /// Leaves a level, and says whether anything was found in it. A document in which nothing was is an error.
    pub fn leave(&mut self, level: Level, outer: &Level, out: &mut Findings) -> bool {
        self.inherited.truncate(level.inherited_before);
        let seen = if outer.depth == 0 { std::mem::take(&mut self.seen) } else { Vec::new() };
        if outer.depth == 0 && self.count == level.count_before {
            let error =
                if seen.is_empty() { ReadError::NoBoard } else { FieldNames::unknown(self.wanted.of_board(), &seen) };
            self.fail(level.line, error, out);
        }
        self.count > level.count_before
    }

    pub fn fail(&mut self, line: u64, error: ReadError, out: &mut Findings) {
        self.count += 1;
        out.add(Found::fault(line, error));
    }

    pub fn item(&mut self, level: &mut Level, line: u64, text: &str, out: &mut Findings) {
        let (key, value) = match brackets::entry(text).filter(|_| !level.is_list) {
            Some(entry) => entry,
            None if !level.is_list => return self.doubt(level, Found::fault(line, ReadError::Unclosed), out),
            None if text.starts_with('{') => ("".into(), text),
            None => ("".into(), lists::find(text).filter(|list| brackets::holds_objects(list)).unwrap_or(text)),
        };
        let item = (line, &*key, value);
        let found = if is_settings(&key) && !level.is_list {
            self.streamed_field(level, item)
        } else if brackets::is_object(value) {
            match brackets::entries(value) {
                Ok(mut entries) => {
                    let own = entries.iter().find(|(key, _)| is_settings(key)).map(|(_, it)| brackets::entries(it));
                    entries.extend(own.into_iter().flatten().flatten());
                    self.object(level, item, entries, out)
                }
                // The fault may lie in one record of many.
                Err(error) => self.unless_within(level, item, Found::fault(line, error), out),
            }
        } else if self.is_board_key(level, line, &key, out) {
            self.keyed_record(line, &key, vec![(self.wanted.of_move().to_owned().into(), value)])
        } else if brackets::holds_objects(value) {
            self.descend(level, item, true, out);
            None
        } else if self.is_for_boards(level, &key) {
            self.boards_in(level, item, out)
        } else {
            self.streamed_field(level, item)
        };
        if let Some(found) = found {
            if level.record_keys.is_none() && level.depth > 0 {
                level.record_keys = Some(self.last.0.clone());
                level.doubtful.drain(..).for_each(|found| out.add(found));
            }
            self.count += 1;
            out.add(found);
        }
    }

    fn object(&mut self, level: &mut Level, item: Item, entries: Entries, out: &mut Findings) -> Option<Found> {
        let (line, key, _) = item;
        let holds_objects = entries.iter().any(|(_, value)| brackets::holds_objects(value));
        let has_own_board =
            || entries.iter().any(|(key, value)| is_named(key, &["board"]) && !brackets::holds_objects(value));
        match self.record(line, &entries) {
            Some(found) if holds_objects && found.reading().is_none() && !has_own_board() => {
                self.unless_within(level, item, found, out)
            }
            Some(found) => Some(found),
            None if !holds_objects && self.is_board_key(level, line, key, out) => self.keyed_record(line, key, entries),
            None if self.descend(level, item, true, out) => None,
            None if self.is_board_key(level, line, key, out) => self.keyed_record(line, key, entries),
            None => {
                let is_like_others =
                    level.record_keys.iter().flatten().any(|other| entries.iter().any(|(key, _)| key == other));
                (is_like_others || level.is_list)
                    .then(|| self.doubt(level, Found::fault(line, ReadError::NoBoard), out));
                None
            }
        }
    }

    /// The record that these fields and those inherited make, if they have a board or moves.
    fn record(&mut self, line: u64, entries: &Entries) -> Option<Found> {
        let (mut keys, mut raw): (Vec<&str>, Vec<&str>) =
            entries.iter().map(|(key, value)| (key.as_ref(), *value)).unzip();
        for (key, value) in self.inherited.iter().rev() {
            if keys.iter().all(|own| !is_named(own, &[key])) {
                keys.push(key);
                raw.push(value);
            }
        }
        if keys != self.last.0 {
            self.last =
                (keys.iter().copied().map(str::to_owned).collect(), Columns::with(&keys, self.wanted, &self.boards));
        }
        let columns = self.last.1.as_mut()?;
        let values: Vec<_> = raw.iter().map(|value| brackets::string(value)).collect();
        let setup = columns.setup(&values.iter().map(AsRef::as_ref).collect::<Vec<_>>()).and_then(|setup| {
            let lacks_move = self.wanted.needs_move && setup.played.is_none() && setup.moves.is_none();
            if lacks_move { Err(FieldNames::unknown(self.wanted.of_move(), &keys)) } else { Ok(setup) }
        });
        let is_record = columns.has_board() || !matches!(setup, Err(ReadError::NoBoard));
        is_record.then(|| Found { line, setup, kept: columns.kept(&raw, &literal) })
    }

    fn keyed_record<'e>(&mut self, line: u64, board: &'e str, mut entries: Entries<'e>) -> Option<Found> {
        entries.push((self.wanted.of_board().to_owned().into(), board));
        self.record(line, &entries)
    }

    /// Whether a key is a board. One that only looks like a board is noted as a possible fault.
    fn is_board_key(&mut self, level: &mut Level, line: u64, key: &str, out: &mut Findings) -> bool {
        let has_only_cells = || has_only(&key.replace("None", ""), b"XOxobe0123456789.-_*#/|,;()[]'\" \n");
        (key.len() >= 8 || key.contains('/'))
            && (!key.is_ascii() || has_only_cells())
            && self.boards.read(key).map_err(|error| self.doubt(level, Found::fault(line, error), out)).is_ok()
    }

    fn is_for_boards(&self, level: &Level, key: &str) -> bool {
        let is_plural = |name: &str| key.strip_suffix('s').is_some_and(|one| is_named(one, &[name]));
        let is_named_so = || self.wanted.board.as_deref().map_or_else(|| BOARD.split(' ').any(is_plural), is_plural);
        if level.is_list { level.holds_boards } else { is_named_so() }
    }

    /// Takes a board, or each of a list of them.
    fn boards_in(&mut self, level: &mut Level, item @ (line, _, value): Item, out: &mut Findings) -> Option<Found> {
        let is_board = |part: &&str| self.boards.read(part).is_ok_and(|reading| reading.board.size().area() >= 9);
        let is_list = value.starts_with('[');
        let holds_boards = || is_list && brackets::parts(value).is_ok_and(|parts| parts.iter().take(3).any(is_board));
        match self.boards.read(value) {
            Err(error) if !matches!(error, ReadError::OneOrMany(..) | ReadError::Planes) && holds_boards() => {
                self.unless_within(level, item, Found::fault(line, error), out)
            }
            Err(error) if level.depth > 0 && !is_list => {
                self.doubt(level, Found::fault(line, error), out);
                None
            }
            reading => Some(Found::new(line, reading)),
        }
    }

    /// What an item gives as a whole, unless there are records within it.
    fn unless_within(&mut self, level: &Level, item: Item, whole: Found, out: &mut Findings) -> Option<Found> {
        (!self.descend(level, item, false, out)).then_some(whole)
    }

    /// Takes each item of a list or an object, and says whether anything was found.
    fn descend(&mut self, outer: &Level, (mut line, key, text): Item, must_find: bool, out: &mut Findings) -> bool {
        let parts = if outer.depth > 2 * brackets::MAX_DEPTH { Err(ReadError::TooDeep) } else { brackets::parts(text) };
        let Ok(parts) = parts.map_err(|error| self.fail(line, error, out)) else { return true };
        let (mut level, mut counted) = (self.enter(outer, line, key, !brackets::is_object(text)), 0);
        for (key, value) in parts.iter().filter(|_| !level.is_list).filter_map(|part| brackets::entry(part)) {
            self.inherit(&level, &key, value);
        }
        for part in parts {
            line += text[counted..offset(part, text)].matches('\n').count() as u64;
            counted = offset(part, text);
            self.item(&mut level, line, part, out);
        }
        let nested = Level { depth: 1, ..Level::default() };
        self.leave(level, if must_find { outer } else { &nested }, out)
    }

    /// Notes a field for the records inside its object, and says whether it is new.
    fn inherit(&mut self, level: &Level, key: &str, value: &str) -> bool {
        if is_settings(key) && value.len() < MOST_NOTES && value.rfind('{') == Some(0) {
            for (key, value) in brackets::entries(value).unwrap_or_default() {
                self.inherit(level, &key, value);
            }
        }
        let mut wanted = self.wanted.played.iter().chain(&self.wanted.kept).flat_map(|list| list.split(','));
        let is_wanted = wanted.any(|name| is_named(key, &[name, name.split('.').next().unwrap_or(name)]));
        let is_usual = Key::of(key).is_some() || is_named(key, &["move", "width", "height", "columns", "cols", "rows"]);
        if self.seen.len() < MOST_NOTES && !self.seen.iter().any(|seen| seen == key) {
            self.seen.push(key.to_owned());
        }
        let is_new = (is_wanted
            || is_usual && value.len() < MOST_NOTES && (is_named(key, &["move"]) || !value.starts_with(['{', '['])))
            && self.inherited[level.inherited_before..].iter().all(|(other, _)| other != key);
        self.inherited.extend(is_new.then(|| (key.to_owned(), value.to_owned())));
        is_new
    }

    /// Takes a plain field of an object. If that is too long to be held whole, the field may come too late.
    fn streamed_field(&mut self, level: &Level, (line, key, value): Item) -> Option<Found> {
        let name = ["k", "first", "rules", "inarow", "size"].into_iter().find(|name| is_named(key, &[name]));
        let is_late = !level.is_list && self.inherit(level, key, value) && self.count > level.count_before;
        let late = name.filter(|_| is_late).map(|name| ReadError::Field(name, quote(value), "it before its records"));
        let is_board = self.wanted.board.is_none() && key == "board" && self.boards.read(value).is_ok();
        late.or(is_board.then_some(ReadError::TooLong)).map(|error| Found::fault(line, error))
    }

    fn doubt(&mut self, level: &mut Level, found: Found, out: &mut Findings) {
        if level.record_keys.is_some() || level.depth == 0 {
            self.count += 1;
            out.add(found);
        } else if level.doubtful.len() < MOST_NOTES {
            level.doubtful.push(found);
        }
    }
}
