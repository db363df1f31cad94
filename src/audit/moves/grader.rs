//! Grades one row of a log.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use noughts_core::notation::{CellError, Numbering, Record, read_cell};
use noughts_core::{Analysis, Cell, Grade, Lesson, MoveError, Position, Solver};

use crate::args::SearchArgs;
use crate::input::Entry;
use crate::limits::Deadline;
use crate::output::progress::Progress;

/// How many moves' worth of positions are remembered: all of 3x3, whoever started.
const REMEMBERED_MOVES: usize = 40_000;

/// With more empty cells than this, grading every move may take far longer than grading the one played.
const EASY_EMPTY_CELLS: usize = 16;
/// How long the other moves of such a position get, unless there is a time limit.
const OTHER_MOVES_LIMIT: Duration = Duration::from_secs(2);

/// A grade, or why a move has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Best,
    Inaccurate,
    Blunder,
    Illegal,
    Unknown,
}

impl Class {
    pub const ALL: [Self; 5] = [Self::Best, Self::Inaccurate, Self::Blunder, Self::Illegal, Self::Unknown];

    pub fn as_str(self) -> &'static str {
        ["best", "inaccurate", "blunder", "illegal", "unknown"][self as usize]
    }

    fn of(grade: Option<Grade>) -> Self {
        grade.map_or(Self::Unknown, |grade| match grade {
            Grade::Best => Self::Best,
            Grade::Inaccurate => Self::Inaccurate,
            Grade::Blunder => Self::Blunder,
        })
    }
}

/// A position with every move graded.
pub struct Key {
    pub analysis: Analysis,
    /// The chance of each class for a random legal move; `None` unless there are moves, and all have a grade.
    pub chances: Option<[f64; 5]>,
    /// One for each move, or none if they are not wanted.
    lessons: Vec<Explained>,
}

struct Explained {
    cell: Cell,
    reason: String,
    printed: OnceLock<Vec<u8>>,
}

pub struct Graded {
    pub line: u64,
    pub key: Arc<Key>,
    /// The cell, or the text that was given for one and why it can't be played.
    pub played: Result<Cell, Box<(String, String)>>,
    pub class: Class,
    /// The reason for a grade that the key lacks.
    own_reason: Option<String>,
}

pub enum Row {
    Graded(Graded),
    Unreadable {
        line: u64,
        message: String,
    },
    /// The move is a number, and nothing says how numbers count.
    Numbered {
        line: u64,
        error: CellError,
    },
}

/// Logs repeat their positions.
#[derive(Default)]
struct Keys {
    known: HashMap<Position, Arc<Key>>,
    moves: usize,
}

/// Clones share the solver's memory and the keys.
#[derive(Clone)]
pub struct Grader {
    solver: Solver,
    search: SearchArgs,
    numbering: Option<Numbering>,
    with_reasons: bool,
    progress: Progress,
    keys: Arc<Mutex<Keys>>,
}

impl Grader {
    pub fn new(search: SearchArgs, numbering: Option<Numbering>, with_reasons: bool, progress: Progress) -> Self {
        Self { solver: search.solver(), search, numbering, with_reasons, progress, keys: Arc::default() }
    }

    fn keys(&self) -> MutexGuard<'_, Keys> {
        self.keys.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn grade(&mut self, Entry { line, record }: Entry) -> Row {
        match record {
            Ok(record) => self.grade_record(line, &record),
            Err(message) => Row::Unreadable { line, message },
        }
    }

    fn grade_record(&mut self, line: u64, record: &Record) -> Row {
        let position = record.position();
        let Some(text) = record.move_text() else {
            let message = "there is a board but no move; name a CSV column or a JSON key \"move\"";
            return Row::Unreadable { line, message: message.to_owned() };
        };
        let played = match read_cell(text, position.size(), self.numbering) {
            Err(error @ CellError::NoNumbering(_)) => return Row::Numbered { line, error },
            Err(error) => Err(error.to_string()),
            Ok(cell) => position.play(cell).map(|_| cell).map_err(|error| match error {
                MoveError::GameOver(_) => "the game is over on this board; log the board before each move".to_owned(),
                _ => error.to_string(),
            }),
        };
        let (key, class, own_reason) = match played {
            Ok(cell) => self.grade_move(position, cell),
            Err(_) => (self.key(position, None), Class::Illegal, None),
        };
        let played = played.map_err(|why| (text.to_owned(), why).into());
        Row::Graded(Graded { line, key, played, class, own_reason })
    }

    fn grade_move(&mut self, position: &Position, cell: Cell) -> (Arc<Key>, Class, Option<String>) {
        if let Some(key) = self.keys().known.get(position)
            && let known @ (Class::Best | Class::Inaccurate | Class::Blunder) = class(&key.analysis, cell)
        {
            return (Arc::clone(key), known, None);
        }
        // The move played comes first, so that hard alternatives can't use up its time.
        let deadline = self.search.deadline();
        let grade = position.to_move().zip(position.play(cell).ok()).and_then(|(mover, next)| {
            let watch = self.progress.watch(deadline);
            Grade::of(mover, self.solver.value(position, &watch), self.solver.value(&next, &watch))
        });
        let key = self.key(position, Some(deadline));
        match (class(&key.analysis, cell), grade) {
            (Class::Unknown, Some(_)) => {
                let watch = self.progress.watch(Deadline::after(self.search.time_limit.or(Some(OTHER_MOVES_LIMIT))));
                let lesson = Lesson::search(&mut self.solver, position, cell, &watch).ok();
                let reason = lesson.filter(|lesson| lesson.grade() == grade).map(|lesson| lesson.to_string());
                (key, Class::of(grade), Some(reason.unwrap_or_default()))
            }
            (known, _) => (key, known, None),
        }
    }

    /// `begun` is the position's time limit, if its clock is running already.
    fn key(&mut self, position: &Position, begun: Option<Deadline>) -> Arc<Key> {
        if let Some(key) = self.keys().known.get(position) {
            return Arc::clone(key);
        }
        let watch = self.progress.watch(match self.search.time_limit {
            None if position.moves().count() > EASY_EMPTY_CELLS => Deadline::after(Some(OTHER_MOVES_LIMIT)),
            _ => begun.unwrap_or_else(|| self.search.deadline()),
        });
        let analysis = self.solver.analyze(position, &watch);
        let lessons = if self.with_reasons { Lesson::all(&analysis) } else { Vec::new() };
        let explain = |lesson: Lesson| Explained {
            cell: lesson.cell(),
            reason: lesson.with_line(&mut self.solver, &watch).to_string(),
            printed: OnceLock::new(),
        };
        let key = Arc::new(Key {
            chances: chances(&analysis),
            lessons: lessons.into_iter().map(explain).collect(),
            analysis,
        });
        let mut keys = self.keys();
        if keys.moves > REMEMBERED_MOVES {
            *keys = Keys::default();
        }
        if keys.known.insert(*position, Arc::clone(&key)).is_none() {
            keys.moves += key.analysis.moves().len().max(1);
        }
        key
    }
}

impl Graded {
    pub fn position(&self) -> &Position {
        self.key.analysis.position()
    }

    /// Why the move is illegal, or else the tutor's sentence if reasons were asked for.
    pub fn reason(&self) -> &str {
        match &self.played {
            Ok(_) => self.own_reason.as_ref().or_else(|| Some(&self.explained()?.reason)).map_or("", String::as_str),
            Err(refused) => &refused.1,
        }
    }

    /// What `print` makes of the row, which must not depend on its line. A repeated move is only printed once.
    pub fn printed(&self, print: fn(&Self) -> Vec<u8>) -> Cow<'_, [u8]> {
        match self.explained().filter(|_| self.own_reason.is_none()) {
            Some(explained) => Cow::Borrowed(explained.printed.get_or_init(|| print(self))),
            None => Cow::Owned(print(self)),
        }
    }

    fn explained(&self) -> Option<&Explained> {
        let cell = *self.played.as_ref().ok()?;
        self.key.lessons.iter().find(|explained| explained.cell == cell)
    }

    /// The reason as a sentence, whether or not reasons were asked for.
    pub fn reason_in_full(&self) -> String {
        match (&self.played, &self.own_reason) {
            (Err(refused), _) => format!("{}.", refused.1),
            (_, Some(reason)) => reason.clone(),
            (Ok(cell), None) => Lesson::of(&self.key.analysis, *cell).iter().map(Lesson::to_string).collect(),
        }
    }
}

fn class(analysis: &Analysis, cell: Cell) -> Class {
    let grade = || Grade::of(analysis.position().to_move()?, analysis.value(), analysis.value_of(cell)?);
    Class::of(grade())
}

fn chances(analysis: &Analysis) -> Option<[f64; 5]> {
    let (mut chances, moves) = ([0.0; 5], analysis.moves());
    for &(cell, _) in moves {
        chances[class(analysis, cell) as usize] += 1.0 / moves.len() as f64;
    }
    (!moves.is_empty() && chances[Class::Unknown as usize] == 0.0).then_some(chances)
}
