//! Finds the records in objects and lists, at any depth.
//!
//! An object with a board or moves is a record. Any other object or list is a level, whose items are looked at in turn.

use std::rc::Rc;

use crate::notation::fields::{self, BOARD, Columns};
use crate::notation::text::literal::{self, holds_objects};
use crate::notation::text::{has_only, is_named, offset, quote};
use crate::notation::{Findings, Found, ReadError, stated};

/// How many names, and how many faults that may not matter, are remembered.
const MOST_NOTES: usize = 1000;

type Entries<'a> = Vec<(&'a str, &'a str)>;

/// Takes the items of a document one at a time, so that a long one is never whole in memory.
#[derive(Default)]
pub struct Walker {
    /// The keys of the last object, and its columns. The objects of one file mostly have the same keys.
    keys: Vec<String>,
    columns: Option<Columns>,
    /// The keys of the document's objects that had no board.
    seen: Vec<String>,
}

/// A list or an object. The default is the file itself.
#[derive(Default)]
pub struct Level {
    pub line: u64,
    pub depth: usize,
    pub is_object: bool,
    /// Whether a string or a list in it is something other than a board.
    is_aside: bool,
    /// Fields of this object and those around it that hold for its records too, such as `k`.
    inherited: Vec<(Rc<str>, Rc<str>)>,
    /// How many records and faults had been found when it began.
    count: usize,
    /// The keys of its first record.
    record_keys: Option<Vec<String>>,
    /// Items that are faulty records if others here are records, and otherwise none of our business.
    doubtful: Vec<Found>,
}

impl Level {
    /// The level that `text` starts, which is the value of `key` if that is not empty.
    pub fn inner(&self, line: u64, key: &str, text: &str, out: &Findings) -> Self {
        let (is_object, inherited) = (literal::is_object(text), self.inherited.clone());
        let is_aside = is_object || !self.is_for_boards(key, out);
        Self { line, depth: self.depth + 1, is_object, is_aside, inherited, count: out.count, ..Self::default() }
    }

    fn doubt(&mut self, found: Found, out: &mut Findings) {
        if self.record_keys.is_some() || self.depth == 0 {
            out.add(found);
        } else if self.doubtful.len() < MOST_NOTES {
            self.doubtful.push(found);
        }
    }

    fn is_for_boards(&self, key: &str, out: &Findings) -> bool {
        let one = key.trim_matches(['"', '\'']).strip_suffix('s');
        !self.is_aside || one.is_some_and(|one| is_named(one, out.names.board.as_deref().unwrap_or(BOARD)))
    }
}

impl Walker {
    pub fn item(&mut self, level: &mut Level, line: u64, text: &str, out: &mut Findings) {
        let (key, value) = match level.is_object.then(|| literal::entry(text)) {
            Some(Some(entry)) => entry,
            Some(None) => return level.doubt(Found::fault(line, ReadError::Unclosed), out),
            None if text.starts_with('{') => ("", text),
            None => ("", literal::find(text).filter(|list| holds_objects(list)).unwrap_or(text)),
        };
        let entries = (value.starts_with('{') && !is_settings(key)).then(|| entries(value));
        let entries = entries.filter(|it| it.as_ref().is_ok_and(|it| !it.is_empty()) || literal::is_object(value));
        let whole = match &entries {
            Some(Ok(entries)) => self.record(level, line, entries, out),
            Some(Err(error)) => Some(Found::fault(line, error.clone())),
            None if holds_objects(value) || !level.is_for_boards(key, out) => None,
            None => Some(Found::new(line, out.boards.read(value))),
        };
        let whole = whole.or_else(|| self.keyed(level, line, key, value, out));
        let has_boards = |parts: Vec<&str>| parts.iter().take(3).any(|part| out.boards.is_whole(part));
        let may_hold_records = match (whole.as_ref().map(|found| &found.record), &entries) {
            (Some(Ok(setup)), _) if setup.reading.is_some() => false,
            (Some(_), Some(Ok(entries))) => {
                let is_own_board = |&(key, value): &(&str, &str)| is_named(key, "board") && !holds_objects(value);
                entries.iter().any(|(_, value)| holds_objects(value)) && !entries.iter().any(is_own_board)
            }
            (Some(Err(ReadError::OneOrMany(..) | ReadError::Planes)), None) => false,
            (Some(_), None) => value.starts_with('[') && literal::parts(value).is_ok_and(has_boards),
            // A fault may lie in one record of many.
            _ => holds_objects(value) && !is_settings(key),
        };
        let inner = may_hold_records.then(|| self.descend(level.inner(line, key, value, out), value, out));
        if inner.is_some_and(|inner| self.leave(&inner, whole.is_none(), out)) {
            return;
        }
        let is_lone_string = !level.is_object && !value.starts_with('[');
        match (whole.or_else(|| self.field(level, line, key, value, out)), entries) {
            (Some(found), None) if found.record.is_err() && is_lone_string => level.doubt(found, out),
            (Some(found), _) => {
                if level.record_keys.is_none() && level.depth > 0 {
                    level.record_keys = Some(self.keys.clone());
                    level.doubtful.drain(..).for_each(|found| out.add(found));
                }
                out.add(found);
            }
            (None, Some(Ok(entries))) => {
                let is_like_others = level.record_keys.iter().flatten().any(|key| entries.iter().any(|it| it.0 == key));
                (is_like_others || !level.is_object).then(|| level.doubt(Found::fault(line, ReadError::NoBoard), out));
            }
            _ => {}
        }
    }

    /// Takes each item of a list or an object that is whole in memory.
    fn descend(&mut self, mut level: Level, text: &str, out: &mut Findings) -> Level {
        let (mut line, mut counted) = (level.line, 0);
        let parts = literal::parts(text).map_err(|error| out.add(Found::fault(line, error))).unwrap_or_default();
        for (key, value) in parts.iter().filter_map(|part| literal::entry(part)) {
            self.inherit(&mut level, key, value, out);
        }
        for part in parts {
            line += text[counted..offset(part, text)].matches('\n').count() as u64;
            counted = offset(part, text);
            self.item(&mut level, line, part, out);
        }
        level
    }

    /// Says whether anything was found in a level. If a whole document `must_find` and did not, that is an error.
    pub fn leave(&mut self, level: &Level, must_find: bool, out: &mut Findings) -> bool {
        let seen = if level.depth == 1 { std::mem::take(&mut self.seen) } else { Vec::new() };
        if level.depth == 1 && must_find && out.count == level.count {
            let error = if seen.is_empty() { ReadError::NoBoard } else { fields::unknown(out.names.of_board(), &seen) };
            out.add(Found::fault(level.line, error));
        }
        out.count > level.count
    }

    /// The record that these fields and those inherited make, if they have a board or moves.
    fn record(&mut self, level: &Level, line: u64, own: &Entries, out: &Findings) -> Option<Found> {
        let inherited = level.inherited.iter().rev().map(|(key, value)| (&**key, &**value));
        let inherited = inherited.filter(|(key, _)| own.iter().all(|(own, _)| !is_named(own, key)));
        let fields = own.iter().copied().chain(inherited);
        if !fields.clone().map(|(key, _)| key).eq(&self.keys) {
            self.keys = fields.clone().map(|(key, _)| key.to_owned()).collect();
            self.columns = Columns::with(&self.keys, &out.names, &out.boards);
        }
        let (columns, values) = (self.columns.as_mut()?, fields.map(|(_, value)| value).collect::<Vec<_>>());
        let record = columns.setup(&values, 0).and_then(|setup| {
            let lacks_move = out.names.needs_move && setup.played.is_none() && setup.moves.is_none();
            if lacks_move { Err(fields::unknown(out.names.of_move(), &self.keys)) } else { Ok(setup) }
        });
        let is_record = columns.has_board || !matches!(record, Err(ReadError::NoBoard));
        is_record.then(|| Found { line, record, kept: columns.kept(&values, &fields::kept_literal) })
    }

    /// The record of a key that is a board. One that only looks like a board is noted as a possible fault.
    fn keyed(&mut self, level: &mut Level, line: u64, key: &str, value: &str, out: &mut Findings) -> Option<Found> {
        let (board, cells) = (literal::string(key), b"XOxobe0123456789.-_*#/|,;()[]'\" \n");
        let has_cells = !board.is_ascii() || has_only(&board.replace("None", ""), cells);
        let reading = ((board.len() >= 8 || board.contains('/')) && has_cells).then(|| out.boards.read(&board))?;
        reading.map_err(|error| level.doubt(Found::fault(line, error), out)).ok()?;
        let own = if literal::is_object(value) { entries(value).ok()? } else { vec![(out.names.of_move(), value)] };
        self.record(level, line, &[own, vec![(out.names.of_board(), key)]].concat(), out)
    }

    /// Notes a field for the records inside its object, and says whether it is new.
    fn inherit(&mut self, level: &mut Level, key: &str, value: &str, out: &Findings) -> bool {
        if is_settings(key) && value.len() < MOST_NOTES && value.rfind('{') == Some(0) {
            literal::entries(value).iter().flatten().for_each(|(key, value)| _ = self.inherit(level, key, value, out));
        }
        let name = &*literal::string(key);
        self.seen.extend((self.seen.len() < MOST_NOTES && self.seen.iter().all(|it| it != name)).then(|| name.into()));
        let mut wanted = out.names.played.iter().chain(&out.names.kept).flat_map(|list| list.split(','));
        let is_wanted = wanted.any(|it| is_named(name, it) || is_named(name, it.split('.').next().unwrap_or(it)));
        let is_rule = stated::key(name).is_some() || is_named(name, "width|height|columns|cols|rows");
        let is_usual = is_named(name, "move") || is_rule && !value.starts_with(['{', '[']);
        let is_kept = is_wanted || is_usual && value.len() < MOST_NOTES;
        let is_new = is_kept && !level.inherited.iter().any(|it| (&*it.0, &*it.1) == (key, value));
        level.inherited.retain(|(other, _)| !is_new || !is_named(other, key));
        level.inherited.extend(is_new.then(|| (key.into(), value.into())));
        is_new
    }

    /// Takes a plain field of an object. If that is too long to be held whole, the field may come too late.
    fn field(&mut self, level: &mut Level, line: u64, key: &str, value: &str, out: &Findings) -> Option<Found> {
        let is_late = level.is_object && self.inherit(level, key, value, out) && out.count > level.count;
        let name = ["k", "first", "rules", "inarow", "size"].into_iter().find(|name| is_late && is_named(key, name));
        let late = name.map(|name| ReadError::Field(name, quote(value), "it before its records"));
        let is_board = out.names.board.is_none() && literal::string(key) == "board" && out.boards.read(value).is_ok();
        late.or(is_board.then_some(ReadError::TooLong)).map(|error| Found::fault(line, error))
    }
}

/// Whether the fields of an object under this key hold for the object around it.
fn is_settings(key: &str) -> bool {
    ["configuration", "config", "settings"].contains(&key.trim_matches(['"', '\'']))
}

/// The fields of an object, and those of its settings.
fn entries(object: &str) -> Result<Entries<'_>, ReadError> {
    let mut entries = literal::entries(object)?;
    let settings = entries.iter().find(|(key, value)| literal::is_object(value) && is_settings(key));
    entries.extend(settings.map(|(_, value)| literal::entries(value)).transpose()?.into_iter().flatten());
    Ok(entries)
}
