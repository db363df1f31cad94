//! A graded row of a log, and the analysis behind its grade.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use noughts_audit::moves::{Chances, Class};
use noughts_core::{Analysis, Cell, Lesson, Position};

/// A position with every move graded.
pub struct AnswerKey {
    pub analysis: Analysis,
    pub chances: Option<Chances>,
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
        Self { chances: Chances::of(&analysis), lessons: lessons.map(explain).collect(), analysis }
    }
}

impl Graded {
    pub fn position(&self) -> &Position {
        self.key.analysis.position()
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
        let cell = *self.played.as_ref().ok()?;
        self.key.lessons.iter().find(|explained| explained.cell == cell)
    }

    /// The reason as a sentence, whether or not reasons were asked for.
    pub fn reason_in_full(&self) -> String {
        match (&self.played, &self.own_reason) {
            (Err(refused), _) => format!("{}.", refused.why),
            (_, Some(reason)) => reason.clone(),
            (Ok(cell), None) => Lesson::of(&self.key.analysis, *cell).iter().map(Lesson::to_string).collect(),
        }
    }
}
