//! The records of a file.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem::discriminant;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use noughts_core::notation::{self, FieldNames, Kept, Line, ReadError, Reader, Record, Splitter, Warning};

use super::advice;
use super::lines::Lines;
use super::text::Text;
use crate::output;
use crate::pipeline::{Batches, GROUP};

/// A position with no more empty cells than this takes less time than handing it to a thread.
pub const QUICK_EMPTY_CELLS: usize = 9;

/// The flags that name a file's fields.
#[derive(Args, Debug, Default)]
pub struct FieldArgs {
    /// The field that holds the board, if it has no usual name; in a table with no header, its number from 1
    #[arg(long, value_name = "NAME", requires = "file")]
    board_field: Option<String>,
    /// The field that lists the moves of a game, if it is not named moves
    #[arg(long, value_name = "NAME", requires = "file")]
    moves_field: Option<String>,
    /// Copy these fields of each record to its answer
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', requires = "file")]
    pub keep: Vec<String>,
}

impl FieldArgs {
    pub fn names(&self) -> FieldNames {
        FieldNames::new().board(self.board_field.clone()).moves(self.moves_field.clone()).keep(self.keep.clone())
    }
}

/// A record, or a message that says why it can't be read.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: u64,
    pub record: Result<Record, String>,
    pub kept: Vec<Kept>,
}

impl Entry {
    pub fn is_quick(&self) -> bool {
        self.record.as_ref().map_or(true, |record| record.position().board().empty_count() <= QUICK_EMPTY_CELLS)
    }
}

/// What a command takes from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    Positions,
    /// Each position with its move, whose field may have this name. A game gives one for each of its moves.
    Moves(Option<String>),
    Games,
}

/// Streams a file's records. Each batch holds what one read completed, so that none waits for later input.
///
/// An error ends the stream: the file can't be read, is not text, or holds no record.
pub struct Records {
    text: Text,
    splitter: Splitter,
    tally: Tally,
}

/// Turns what the splitter finds into entries, and says once what was assumed.
struct Tally {
    wanted: Wanted,
    kept_names: Vec<String>,
    batch: Vec<Entry>,
    /// The complaint about the names of the fields. It ends the stream if no record follows.
    unknown_fields: Option<Entry>,
    warned: Vec<Warning>,
    any_found: bool,
}

impl Records {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, reader: Reader, fields: &FieldArgs) -> Result<Self> {
        Ok(Self::of(Text::open(path)?, reader, fields, Wanted::Positions))
    }

    pub fn of(text: Text, reader: Reader, fields: &FieldArgs, wanted: Wanted) -> Self {
        let names =
            if let Wanted::Moves(name) = &wanted { fields.names().played(name.clone()) } else { fields.names() };
        let (batch, unknown_fields, warned, any_found) = Default::default();
        let tally = Tally { wanted, kept_names: fields.keep.clone(), batch, unknown_fields, warned, any_found };
        Self { text, splitter: Splitter::with_fields(reader, names), tally }
    }
}

impl Batches<Entry> for Records {
    fn each(self, give: &mut dyn FnMut(Vec<Entry>) -> bool) -> Result<()> {
        let Self { mut text, splitter, tally } = self;
        let wants_games = tally.wanted == Wanted::Games;
        let shared = RefCell::new((tally, give, true));
        let hand_on = || {
            let (tally, give, is_heard) = &mut *shared.borrow_mut();
            let room = Vec::with_capacity(tally.batch.len());
            let batch = std::mem::replace(&mut tally.batch, room);
            *is_heard = *is_heard && (batch.is_empty() || give(batch));
            *is_heard
        };
        let (mut lines, mut ready, mut ended, fault) =
            (Lines::default(), VecDeque::<Line>::new(), false, RefCell::new(None));
        let source = std::iter::from_fn(|| {
            while ready.is_empty() && !ended {
                ended = !hand_on() || {
                    let chunk = text.next_chunk().map_err(|error| fault.replace(Some(error))).unwrap_or_default();
                    lines.feed(chunk, |line| ready.push_back(line));
                    chunk.is_empty()
                };
                ready
                    .back_mut()
                    .into_iter()
                    .for_each(|last| last.is_last_ready = text.may_wait && !ended && !lines.is_in_line());
            }
            let line = ready.pop_front()?;
            if lines.first_garbled == Some(line.number) {
                fault.replace(Some(anyhow!("line {}: {} is not UTF-8; save it as UTF-8", line.number, text.name())));
                (ready, ended) = (VecDeque::new(), true);
                return None;
            }
            Some(line)
        });
        let take = |found| {
            // What was read before a fault may be only a part of its record.
            let waiting = if fault.borrow().is_none() { shared.borrow_mut().0.add(found) } else { 0 };
            _ = waiting >= GROUP && hand_on();
        };
        if wants_games {
            splitter.games(source, take)
        } else {
            splitter.records(source, take)
        }
        hand_on();
        match (fault.into_inner(), shared.into_inner().0) {
            (Some(error), _) => Err(error),
            (_, Tally { any_found: true, .. }) => Ok(()),
            (_, Tally { unknown_fields: Some(Entry { line, record: Err(why), .. }), .. }) => {
                bail!("line {line}: {why}")
            }
            _ => bail!("{} has no boards; write one a line, such as XO./.X./...", text.name()),
        }
    }
}

impl Tally {
    /// Returns how many entries wait.
    fn add(&mut self, notation::Entry { line, record, kept, .. }: notation::Entry) -> usize {
        let waits = !self.any_found && matches!(record, Err(ReadError::UnknownFields(..)));
        let record = record.map_err(|error| advice::explain(&error, &self.kept_names, &self.wanted));
        self.batch.extend(self.unknown_fields.take());
        if waits {
            self.unknown_fields = Some(Entry { line, record, kept });
            return 0;
        } else if !self.any_found && record.is_ok() {
            let is_missing = |(at, _): &(usize, &String)| kept.get(*at).is_none_or(|value| *value == Kept::Missing);
            for (_, name) in self.kept_names.iter().enumerate().filter(is_missing) {
                output::warning(format_args!("line {line}: the record has no field {name:?} to keep"));
            }
        }
        self.any_found = true;
        for warning in record.iter().flat_map(Record::warnings) {
            // A game's result is its own; all else holds for the whole file.
            if self.warned.iter().all(|other| discriminant(other) != discriminant(warning)) {
                output::warning(format_args!("line {line}: {}", advice::caution(warning)));
                self.warned.extend((!matches!(warning, Warning::Result(..))).then(|| warning.clone()));
            }
        }
        match record {
            Ok(game)
                if matches!(self.wanted, Wanted::Moves(_)) && game.move_text().is_none() && game.game().is_some() =>
            {
                self.batch.extend(game.moves().map(|record| Entry { line, record: Ok(record), kept: kept.clone() }));
            }
            record => self.batch.push(Entry { line, record, kept }),
        }
        self.batch.len()
    }
}
