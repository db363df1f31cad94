//! Finds the records in objects and lists, at any depth.

use std::borrow::Cow;

use super::columns::Columns;
use super::names::{self, FieldNames, Kept, is_named};
use super::setup::{Found, Setup};
use crate::notation::board::Boards;
use crate::notation::error::{ReadError, quote};
use crate::notation::text::{brackets, has_only, literal, offset};

/// How many names, and how many faults that may not matter, are remembered.
const MOST_NOTES: usize = 1000;

type Entries<'a> = Vec<(Cow<'a, str>, &'a str)>;

/// Takes the items of a document one at a time, so that a long one is never whole in memory.
///
/// An object with a board is a record. Any other object or list is a level, whose items are looked at in turn.
#[derive(Clone, Debug)]
pub struct Walker {
    wanted: FieldNames,
    boards: Boards,
    levels: Vec<Level>,
    /// Fields of the objects around a record that hold for it too, such as `k`. The values keep their quotes.
    inherited: Vec<(String, String)>,
    /// The keys of the last object, and its columns. The objects of one file mostly have the same keys.
    last: (Vec<String>, Option<Columns>),
    /// The keys of the document's objects that had no board.
    seen: Vec<String>,
    pub found: Vec<Found>,
    /// How many records and errors have ever been found.
    count: usize,
}

#[derive(Clone, Debug)]
struct Level {
    line: u64,
    is_list: bool,
    /// Whether a string or a list in it is meant as a board.
    holds_boards: bool,
    inherited_before: usize,
    count_before: usize,
    /// The keys of its first record.
    record_keys: Option<Vec<String>>,
    /// Items that are faulty records if others here are records, and otherwise none of our business.
    doubtful: Vec<Found>,
}

impl Walker {
    pub fn new(wanted: FieldNames, boards: Boards) -> Self {
        let (levels, inherited, seen, found) = Default::default();
        Self { wanted, boards, levels, inherited, last: (Vec::new(), None), seen, found, count: 0 }
    }

    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    pub fn is_in_list(&self) -> bool {
        self.levels.last().is_some_and(|level| level.is_list)
    }

    /// Goes into a list or an object, which is the value of `key` if that is not empty.
    pub fn enter(&mut self, line: u64, key: &str, is_list: bool) {
        if self.levels.is_empty() {
            self.seen.clear();
        }
        self.levels.push(Level {
            line,
            is_list,
            holds_boards: is_list && self.is_for_boards(key),
            inherited_before: self.inherited.len(),
            count_before: self.count,
            record_keys: None,
            doubtful: Vec::new(),
        });
    }

    /// Leaves the innermost level, and says whether anything was found in it.
    pub fn leave(&mut self) -> bool {
        let Some(level) = self.levels.pop() else { return false };
        self.inherited.truncate(level.inherited_before);
        let has_records = self.count > level.count_before;
        if !has_records && self.levels.is_empty() {
            let seen: Vec<&str> = self.seen.iter().map(String::as_str).collect();
            let error =
                if seen.is_empty() { ReadError::NoBoard } else { self.wanted.lacking(self.wanted.of_board(), &seen) };
            self.fail(level.line, error);
        }
        has_records
    }

    /// Gives up on the document, which should have ended by this line.
    pub fn abandon(&mut self, line: u64) {
        if !self.levels.is_empty() {
            (self.levels, self.inherited) = Default::default();
            self.fail(line, ReadError::Unclosed);
        }
    }

    pub fn fail(&mut self, line: u64, error: ReadError) {
        self.count += 1;
        self.found.push(Found::new(line, Err(error)));
    }

    /// Takes an item of the innermost level, or a whole document if there is no level.
    pub fn item(&mut self, line: u64, text: &str) {
        let is_entry = self.levels.last().is_some_and(|level| !level.is_list);
        let (key, value) = match brackets::entry(text).filter(|_| is_entry) {
            Some(entry) => entry,
            None if is_entry => return self.doubt(line, ReadError::Unclosed),
            None if text.starts_with('{') => ("".into(), text),
            None => ("".into(), literal::find(text).filter(|list| brackets::holds_objects(list)).unwrap_or(text)),
        };
        if brackets::is_object(value) {
            match brackets::entries(value) {
                Ok(entries) => self.object(line, &key, value, entries),
                // The fault may lie in one record of many.
                Err(error) => self.descend_or_fail(line, &key, value, error),
            }
        } else if self.is_board_key(line, &key) {
            let name = self.wanted.of_move().to_owned();
            self.keyed_record(line, &key, vec![(name.into(), value)]);
        } else if brackets::holds_objects(value) {
            self.descend(line, &key, value);
        } else if self.is_for_boards(&key) {
            self.boards_in(line, &key, value);
        } else if is_entry {
            self.streamed_field(line, &key, value);
        }
    }

    fn object(&mut self, line: u64, key: &str, text: &str, entries: Entries) {
        let holds_objects = entries.iter().any(|(_, value)| brackets::holds_objects(value));
        let has_own_board =
            || entries.iter().any(|(key, value)| is_named(key, &["board"]) && !brackets::holds_objects(value));
        match self.record(line, &entries) {
            Some(Found { setup: Err(error), .. }) if holds_objects && !has_own_board() => {
                self.descend_or_fail(line, key, text, error)
            }
            Some(found) => self.add(found),
            None if !holds_objects && self.is_board_key(line, key) => self.keyed_record(line, key, entries),
            None if self.descend(line, key, text) || self.levels.is_empty() => {}
            None if self.is_board_key(line, key) => self.keyed_record(line, key, entries),
            None => {
                let keys = self.levels.last().and_then(|level| level.record_keys.as_ref());
                let is_like_others =
                    keys.is_some_and(|keys| entries.iter().any(|(key, _)| keys.iter().any(|other| other == key)));
                if is_like_others || self.is_in_list() {
                    self.doubt(line, ReadError::NoBoard);
                }
            }
        }
    }

    /// The record that these fields and those inherited make, if they have a board.
    fn record(&mut self, line: u64, entries: &Entries) -> Option<Found> {
        let mut fields: Vec<(&str, &str)> = entries.iter().map(|(key, value)| (key.as_ref(), *value)).collect();
        for (key, value) in self.inherited.iter().rev() {
            fields
                .extend(fields.iter().all(|(own, _)| !is_named(own, &[key])).then_some((key.as_str(), value.as_str())));
        }
        let keys = || fields.iter().map(|&(key, _)| key).collect::<Vec<_>>();
        if !fields.iter().map(|(key, _)| key).eq(&self.last.0) {
            let keys = keys();
            self.last =
                (keys.iter().copied().map(str::to_owned).collect(), Columns::with(&keys, &self.wanted, &self.boards));
        }
        let columns = self.last.1.as_mut()?;
        let values: Vec<_> = fields.iter().map(|(_, value)| brackets::string(value)).collect();
        let setup = columns.setup(&values.iter().map(AsRef::as_ref).collect::<Vec<_>>(), self.boards.size);
        let lacks_move = |setup: &Setup| self.wanted.needs_move && setup.played.is_none();
        let setup = setup.and_then(|setup| {
            if lacks_move(&setup) { Err(self.wanted.lacking(self.wanted.of_move(), &keys())) } else { Ok(setup) }
        });
        let raw: Vec<&str> = fields.iter().filter(|_| !self.wanted.kept.is_empty()).map(|&(_, value)| value).collect();
        Some(Found {
            line,
            setup,
            kept: columns.kept(&raw).map(|value| value.map_or(Kept::Missing, |(raw, _)| Kept::of_json(raw))).collect(),
        })
    }

    fn keyed_record<'a>(&mut self, line: u64, board: &'a str, mut entries: Entries<'a>) {
        entries.push((self.wanted.of_board().to_owned().into(), board));
        if let Some(found) = self.record(line, &entries) {
            self.add(found);
        }
    }

    /// Whether a key is a board. One that only looks like a board is noted as a possible fault.
    fn is_board_key(&mut self, line: u64, key: &str) -> bool {
        let is_long = key.len() >= 8 || key.contains('/');
        let has_only_cells = || has_only(&key.replace("None", ""), b"XOxobe0123456789.-_*#/|,;()[]'\" \n");
        let looks_so = is_long && (!key.is_ascii() || has_only_cells());
        looks_so && self.boards.read(key).map_err(|error| self.doubt(line, error)).is_ok()
    }

    fn is_for_boards(&self, key: &str) -> bool {
        let is_plural = |name: &str| key.strip_suffix('s').is_some_and(|one| is_named(one, &[name]));
        match self.levels.last() {
            Some(level) if level.is_list => level.holds_boards,
            Some(_) => self.wanted.board.as_deref().map_or_else(|| names::BOARD.into_iter().any(is_plural), is_plural),
            None => true,
        }
    }

    /// Takes a board, or each of a list of them.
    fn boards_in(&mut self, line: u64, key: &str, text: &str) {
        let is_board = |part: &&str| self.boards.read(part).is_ok_and(|reading| reading.board.size().area() >= 9);
        let holds_boards =
            || text.starts_with('[') && brackets::parts(text).is_ok_and(|parts| parts.iter().take(3).any(is_board));
        match self.boards.read(text) {
            Err(error) if !matches!(error, ReadError::OneOrMany { .. } | ReadError::Planes) && holds_boards() => {
                self.descend_or_fail(line, key, text, error)
            }
            Err(error) if !self.levels.is_empty() && !text.starts_with('[') => self.doubt(line, error),
            reading => self.add(Found::new(line, reading.map(Setup::from))),
        }
    }

    /// Takes each item of a list or an object, and says whether anything was found.
    fn descend(&mut self, mut line: u64, key: &str, text: &str) -> bool {
        let is_list = !brackets::is_object(text);
        let parts = match brackets::parts(text) {
            Ok(_) if self.depth() > 2 * brackets::MAX_DEPTH => Err(ReadError::TooDeep),
            parts => parts,
        };
        let Ok(parts) = parts.map_err(|error| self.fail(line, error)) else { return true };
        self.enter(line, key, is_list);
        parts
            .iter()
            .filter(|_| !is_list)
            .filter_map(|part| brackets::entry(part))
            .for_each(|(key, value)| _ = self.inherit(&key, value));
        let mut counted = 0;
        for part in parts {
            let start = offset(part, text);
            line += text[counted..start].matches('\n').count() as u64;
            counted = start;
            self.item(line, part);
        }
        self.leave()
    }

    fn descend_or_fail(&mut self, line: u64, key: &str, text: &str, error: ReadError) {
        let is_document = self.levels.is_empty();
        if !self.descend(line, key, text) {
            // This error says more than that the document has no board.
            self.found.truncate(self.found.len() - usize::from(is_document));
            self.fail(line, error);
        }
    }

    /// Notes a field for the records inside its object, and says whether it is new.
    fn inherit(&mut self, key: &str, value: &str) -> bool {
        let lists = [&self.wanted.played].into_iter().flatten().chain(&self.wanted.kept);
        let is_wanted = lists
            .flat_map(|list| list.split(','))
            .any(|name| is_named(key, &[name, name.split('.').next().unwrap_or(name)]));
        let is_usual = [&["size", "first", "to_move", "move"][..], &names::K, &names::WIDTH, &names::HEIGHT]
            .iter()
            .any(|names| is_named(key, names));
        if self.seen.len() < MOST_NOTES && !self.seen.iter().any(|seen| seen == key) {
            self.seen.push(key.to_owned());
        }
        let own = &self.inherited[self.levels.last().map_or(0, |level| level.inherited_before)..];
        let is_new = (is_wanted || is_usual && value.len() < MOST_NOTES) && own.iter().all(|(other, _)| other != key);
        self.inherited.extend(is_new.then(|| (key.to_owned(), value.to_owned())));
        is_new
    }

    /// Takes a plain field of an object. If that is too long to be held whole, the field may come too late.
    fn streamed_field(&mut self, line: u64, key: &str, value: &str) {
        let has_records = self.levels.last().is_some_and(|level| self.count > level.count_before);
        if self.inherit(key, value)
            && has_records
            && let Some(name) = ["k", "first"].into_iter().find(|name| is_named(key, &[name]))
        {
            self.fail(
                line,
                ReadError::Field { name, value: quote(value), wanted: "it before the records that it holds for" },
            );
        } else if self.wanted.board.is_none() && key == "board" && self.boards.read(value).is_ok() {
            self.fail(line, ReadError::TooLong);
        }
    }

    fn add(&mut self, found: Found) {
        if let Some(level) = self.levels.last_mut().filter(|level| level.record_keys.is_none()) {
            level.record_keys = Some(self.last.0.clone());
            self.found.append(&mut level.doubtful);
        }
        self.count += 1;
        self.found.push(found);
    }

    fn doubt(&mut self, line: u64, error: ReadError) {
        match self.levels.last_mut() {
            Some(level) if level.record_keys.is_none() => {
                level.doubtful.extend((level.doubtful.len() < MOST_NOTES).then(|| Found::new(line, Err(error))));
            }
            _ => self.fail(line, error),
        }
    }
}
