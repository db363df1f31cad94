//! A graded row of a log, and the analysis behind its grade.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use noughts_audit::moves::{Chances, Class, Urgent};
use noughts_core::{Analysis, Cell, Lesson, Position, Urgency};

/// What is known of the moves of a position.
pub struct AnswerKey {
    study: Study,
    pub chances: Option<Chances>,
    pub urgent: Option<Urgent>,
    /// One for each move, or none if they are not wanted.
    lessons: Vec<Explained>,
}

enum Study {
    Searched(Analysis),
    Glanced(Position),
}

struct Explained {
    cell: Cell,
    reason: String,
    printed: OnceLock<Vec<u8>>,
}

pub struct Graded {
    pub line: u64,
    pub key: Arc<AnswerKey>,
    pub played: Result<Cell, Box<Refused>>,
    pub class: Class,
    /// The reason for a grade that the key lacks.
    pub own_reason: Option<String>,
}

/// A move that can't be played.
pub struct Refused {
    /// What the log has for it.
    pub text: String,
    pub why: String,
    /// Whether the text names no cell, or several.
    pub is_unparsed: bool,
}

pub enum Row {
    Graded(Graded),
    Unreadable { line: u64, message: String },
}

impl AnswerKey {
    pub fn new(analysis: Analysis, lessons: impl Iterator<Item = Lesson>) -> Self {
        let explain =
            |lesson: Lesson| Explained { cell: lesson.cell(), reason: lesson.to_string(), printed: OnceLock::new() };
        let (chances, urgent) = (Chances::of(&analysis), Urgent::of(analysis.position()));
        Self { study: Study::Searched(analysis), chances, urgent, lessons: lessons.map(explain).collect() }
    }

    /// With no search.
    pub fn at_a_glance(position: &Position) -> Self {
        Self { study: Study::Glanced(*position), chances: None, urgent: Urgent::of(position), lessons: Vec::new() }
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        if let Study::Searched(analysis) = &self.study { Some(analysis) } else { None }
    }

    /// The class of a legal move.
    pub fn class_of(&self, cell: Cell) -> Class {
        match (&self.study, &self.urgent) {
            (Study::Searched(analysis), _) => Class::of(analysis, cell),
            (_, Some(urgent)) if urgent.urgency == Urgency::Win && urgent.cells.contains(&cell) => Class::Best,
            _ => Class::Unknown,
        }
    }
}

impl Graded {
    pub fn position(&self) -> &Position {
        match &self.key.study {
            Study::Searched(analysis) => analysis.position(),
            Study::Glanced(position) => position,
        }
    }

    /// The move, if it is legal.
    pub fn cell(&self) -> Option<Cell> {
        self.played.as_ref().ok().copied()
    }

    /// `"win"` or `"block"`, if the move passes one up.
    pub fn missed(&self) -> Option<&'static str> {
        let urgent = self.key.urgent.as_ref().filter(|urgent| urgent.is_missed_by(self.cell()))?;
        Some(if urgent.urgency == Urgency::Win { "win" } else { "block" })
    }

    pub fn is_unparsed(&self) -> bool {
        self.played.as_ref().is_err_and(|refused| refused.is_unparsed)
    }

    /// Why the move is illegal, or else the tutor's sentence if reasons were asked for.
    pub fn reason(&self) -> &str {
        match &self.played {
            Ok(_) => self.own_reason.as_ref().or_else(|| Some(&self.explained()?.reason)).map_or("", String::as_str),
            Err(refused) => &refused.why,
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
        let cell = self.cell()?;
        self.key.lessons.iter().find(|explained| explained.cell == cell)
    }

    /// The reason as a sentence, whether or not reasons were asked for.
    pub fn reason_in_full(&self) -> String {
        match (&self.played, &self.own_reason) {
            (Err(refused), _) => format!("{}.", refused.why),
            (_, Some(reason)) => reason.clone(),
            (Ok(cell), None) => {
                self.key.analysis().and_then(|it| Lesson::of(it, *cell)).iter().map(Lesson::to_string).collect()
            }
        }
    }
}
