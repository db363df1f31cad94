//! The records found so far, and what the words around them say.

use std::collections::VecDeque;

use super::Expect;
use crate::notation::error::{ReadError, quote};
use crate::notation::record::{Found, Setup};
use crate::notation::text::prose;
use crate::{Mark, Size};

/// How many lines of prose may wait for a grid, and how many rows for one with a board.
const MOST_PROSE: usize = 1000;
const MOST_WITHHELD: usize = 100_000;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every event is a record")]
pub enum Event {
    Record(Found),
    /// The words on this line say whose turn it is.
    Turn(u64, Mark),
}

#[derive(Clone, Debug)]
pub struct Findings {
    pub events: VecDeque<Event>,
    expect: Expect,
    has_boards: bool,
    /// Lines of prose are errors, unless they turn out to stand around a grid or above a table.
    prose: Vec<(u64, String)>,
    after_grid: bool,
    heading: Option<Heading>,
    /// Before any board, an error in the names of the fields is given once. These lines repeated it.
    withheld: Option<(ReadError, Vec<u64>)>,
}

/// The line above our own drawings: `4x4, 3 in a row, X started, O to move`.
#[derive(Clone, Copy, Debug)]
struct Heading {
    size: Size,
    k: usize,
    first: Option<Mark>,
    to_move: Option<Mark>,
}

impl Heading {
    fn of(line: &str) -> Option<Self> {
        let (before, after) = line.split_once(" in a row")?;
        let (size, k) = before.rsplit_once(", ")?;
        let side = |role: &str| after.split_once(role)?.0.rsplit(' ').next()?.parse().ok();
        Some(Self {
            size: size.rsplit(' ').next()?.parse().ok()?,
            k: k.parse().ok()?,
            first: side(" started"),
            to_move: side(" to move"),
        })
    }

    /// The rules hold for later drawings of the same game; the turn does not.
    fn apply(&mut self, setup: &mut Setup) {
        if self.size == setup.board.size() {
            setup.k = setup.k.or(Some(self.k));
            setup.first = setup.first.or(self.first);
            setup.to_move = setup.to_move.or(self.to_move.take());
        }
    }
}

impl Findings {
    pub fn new(expect: Expect) -> Self {
        let (events, prose) = Default::default();
        Self { events, expect, has_boards: false, prose, after_grid: false, heading: None, withheld: None }
    }

    pub fn has_boards(&self) -> bool {
        self.has_boards
    }

    pub fn prose(&mut self, number: u64, line: &str) {
        if let Some(heading) = Heading::of(line) {
            self.prose.clear();
            (self.heading, self.after_grid) = (Some(heading), true);
        } else if let Some(mover) = prose::stated_turn(line) {
            self.events.push_back(Event::Turn(number, mover));
        } else if !self.after_grid && self.expect == Expect::Any && !line.trim_end().ends_with(':') {
            if self.prose.len() == MOST_PROSE {
                self.refuse_prose();
            }
            self.prose.push((number, quote(line.trim())));
        }
    }

    /// Takes the prose so far as a title.
    pub fn forget_prose(&mut self) {
        self.prose.clear();
    }

    /// Adds a board that was drawn on several lines.
    pub fn add_grid(&mut self, found: Found) {
        self.forget_prose();
        self.add(found);
        self.after_grid = true;
    }

    pub fn add_all(&mut self, found: &mut Vec<Found>) {
        found.drain(..).for_each(|found| self.add(found));
    }

    pub fn add(&mut self, mut found: Found) {
        self.refuse_prose();
        self.after_grid = self.heading.is_some();
        match &mut found.setup {
            Ok(setup) => {
                self.heading.iter_mut().for_each(|heading| heading.apply(setup));
                self.has_boards = true;
                if let Some((error, lines)) = self.withheld.take() {
                    self.events
                        .extend(lines.into_iter().map(|line| Event::Record(Found::new(line, Err(error.clone())))));
                }
            }
            Err(error @ ReadError::UnknownFields { .. }) if !self.has_boards => match &mut self.withheld {
                Some((_, lines)) if lines.len() == MOST_WITHHELD => return,
                Some((_, lines)) => return lines.push(found.line),
                None => self.withheld = Some((error.clone(), Vec::new())),
            },
            Err(_) => {}
        }
        self.events.push_back(Event::Record(found));
    }

    pub fn finish(&mut self) {
        self.refuse_prose();
    }

    fn refuse_prose(&mut self) {
        let refused = |(number, quoted)| Event::Record(Found::new(number, Err(ReadError::NotABoard(quoted))));
        if !self.prose.is_empty() {
            self.events.extend(self.prose.drain(..).map(refused));
        }
    }
}
