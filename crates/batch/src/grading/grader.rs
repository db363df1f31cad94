//! Grades one row of a log.

use std::sync::{Arc, Once};
use std::time::Duration;

use noughts_audit::moves::Class;
use noughts_core::notation::{CellError, Record};
use noughts_core::session::is_too_open;
use noughts_core::{Cache, Cell, Grade, Lesson, MoveError, Outcome, Position, Solver, Value};

use super::graded::{AnswerKey, Graded, Refused, Row};
use crate::args::{NOTATION_HINT, SearchArgs};
use crate::limits::{self, Deadline};
use crate::output;
use crate::output::progress::Progress;

/// How many moves' worth of positions are remembered: all of 3x3, whoever started.
const REMEMBERED_MOVES: usize = 40_000;
/// With more empty cells than this, grading every move may take far longer than grading the one played.
const EASY_EMPTY_CELLS: usize = 16;
/// How long the other moves of such a position get, unless there is a time limit.
const OTHER_MOVES_LIMIT: Duration = Duration::from_secs(2);
/// How long a row gets if its board is too open to finish, unless there is a time limit.
const OPEN_ROW_LIMIT: Duration = Duration::from_secs(1);

static LIMIT_IS_TOLD: Once = Once::new();

/// Clones share the solver's memory and the keys.
#[derive(Clone)]
pub struct Grader {
    solver: Solver,
    search: SearchArgs,
    with_reasons: bool,
    /// Without a search only a win in one gets its grade.
    pub searches: bool,
    progress: Progress,
    /// Logs repeat their positions.
    keys: Cache<Position, Arc<AnswerKey>>,
}

impl Grader {
    pub fn new(search: SearchArgs, with_reasons: bool, progress: Progress) -> Self {
        Self {
            solver: search.solver(),
            search,
            with_reasons,
            searches: true,
            progress,
            keys: Cache::new(REMEMBERED_MOVES),
        }
    }

    pub fn grade(&mut self, line: u64, record: Result<Record, String>) -> Row {
        match record {
            Ok(record) => self.grade_record(line, &record),
            Err(message) => Row::Unreadable { line, message },
        }
    }

    fn grade_record(&mut self, line: u64, record: &Record) -> Row {
        let position = record.position();
        let Some((text, cell)) = record.move_text().zip(record.played()) else {
            let message = "there is a board but no move; name a CSV column or a JSON key \"move\"";
            return Row::Unreadable { line, message: message.to_owned() };
        };
        // A move that has a grade is legal.
        if let Ok(cell) = cell
            && let Some(key) = self.keys.get(position)
            && let class @ (Class::Best | Class::Inaccurate | Class::Blunder) = key.class_of(cell)
        {
            return Row::Graded(Graded { line, key, played: Ok(cell), class, own_reason: None });
        }
        let is_unparsed = cell.as_ref().is_err_and(|error| !matches!(error, CellError::OffBoard { .. }));
        let played = match cell {
            // The move may be a good one, so it is not held against the player.
            Err(error @ CellError::NoNumbering(_)) => {
                return Row::Unreadable { line, message: format!("{error}; {NOTATION_HINT}") };
            }
            Err(error) => Err(error.to_string()),
            Ok(cell) => position.play(cell).map(|_| cell).map_err(|error| match error {
                MoveError::GameOver(_) => "the game is over on this board; log the board before each move".to_owned(),
                _ => error.to_string(),
            }),
        };
        let (key, class, own_reason) = match played {
            _ if !self.searches => {
                let key = Arc::new(AnswerKey::at_a_glance(position));
                let class = played.as_ref().map_or(Class::Illegal, |&cell| key.class_of(cell));
                (key, class, None)
            }
            Ok(cell) => self.grade_move(position, cell),
            Err(_) => (self.key(position, None), Class::Illegal, None),
        };
        let played = played.map_err(|why| Refused { text: text.to_owned(), why, is_unparsed }.into());
        Row::Graded(Graded { line, key, played, class, own_reason })
    }

    fn grade_move(&mut self, position: &Position, cell: Cell) -> (Arc<AnswerKey>, Class, Option<String>) {
        // The move played comes first, so that hard alternatives can't use up its time.
        let limit = self.search.limit_for(position, OPEN_ROW_LIMIT);
        let (deadline, is_default) = (Deadline::after(limit), limit != self.search.time_limit);
        let grade = position.to_move().zip(position.play(cell).ok()).and_then(|(mover, next)| {
            let watch = self.progress.watch(deadline);
            // On an open board a blunder is often within reach where no score is.
            let mut winner =
                |position| match is_too_open(position).then(|| self.solver.solve(position, &watch).outcome()) {
                    Some(Some(Outcome::Win(winner))) => Value::Won(winner),
                    _ => Value::Unknown,
                };
            Grade::of(mover, winner(position), winner(&next))
                .or_else(|| Grade::of(mover, self.solver.value(position, &watch), self.solver.value(&next, &watch)))
        });
        let key = self.key(position, Some(deadline));
        match (key.class_of(cell), grade) {
            (Class::Unknown, Some(_)) => {
                let deadline = if is_default { deadline } else { Deadline::after(limit.or(Some(OTHER_MOVES_LIMIT))) };
                let watch = self.progress.watch(deadline);
                let lesson = Lesson::search(&mut self.solver, position, cell, &watch).ok();
                let reason = lesson.filter(|lesson| lesson.grade() == grade).map(|lesson| lesson.to_string());
                (key, grade.into(), Some(reason.unwrap_or_default()))
            }
            (known, _) => {
                if known == Class::Unknown && is_default && !limits::interrupted() {
                    let tell = || {
                        output::time_ran_out("a row with an open board", limit);
                        output::warning("to count only missed wins and blocks, which takes no time, add --no-search");
                    };
                    LIMIT_IS_TOLD.call_once(|| self.progress.aside(tell));
                }
                (key, known, None)
            }
        }
    }

    /// `begun` is the position's time limit, if its clock is running already.
    fn key(&mut self, position: &Position, begun: Option<Deadline>) -> Arc<AnswerKey> {
        if let Some(key) = self.keys.get(position) {
            return key;
        }
        let limit = self.search.limit_for(position, OPEN_ROW_LIMIT);
        let watch = self.progress.watch(match limit {
            None if position.board().empty_count() > EASY_EMPTY_CELLS => Deadline::after(Some(OTHER_MOVES_LIMIT)),
            _ => begun.unwrap_or_else(|| Deadline::after(limit)),
        });
        let analysis = self.solver.analyze(position, &watch);
        let lessons = if self.with_reasons { Lesson::all(&analysis) } else { Vec::new() };
        let lessons = lessons.into_iter().map(|lesson| lesson.with_line(&mut self.solver, &watch));
        let (cost, key) = (analysis.moves().len().max(1), Arc::new(AnswerKey::new(analysis, lessons)));
        self.keys.insert(*position, Arc::clone(&key), cost);
        key
    }
}
