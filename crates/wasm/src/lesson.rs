//! What the solver and the tutor found, as data.

use noughts_core::{self as core, Grade, Outcome, Position, Reason};
use serde::Serialize;

use crate::game::names;

/// Each part is null until it is proven.
#[derive(Serialize)]
struct Value {
    result: Option<&'static str>,
    /// The winner's own moves to the win.
    moves: Option<usize>,
}

impl Value {
    fn seen_from(position: &Position, value: core::Value) -> Self {
        let moves = value.score().and_then(|score| score.moves_from(position));
        Self { result: value.outcome().map(Outcome::as_str), moves }
    }
}

#[derive(Serialize)]
struct Threat {
    cell: String,
    line: Vec<String>,
}

#[derive(Serialize)]
pub struct Lesson {
    cell: String,
    mover: &'static str,
    before: Value,
    after: Value,
    grade: Option<&'static str>,
    kind: &'static str,
    fork: Option<String>,
    /// Whether the other side's fork is also a block that it had to make.
    forced: bool,
    threats: Vec<Threat>,
    refutation: Option<String>,
    line: Option<Vec<String>>,
    best: Option<Vec<String>>,
    better: Option<Box<Self>>,
    headline: String,
    english: String,
}

impl From<&core::Lesson> for Lesson {
    fn from(lesson: &core::Lesson) -> Self {
        let reason = lesson.reason();
        let threat = |threat: &core::Threat| Threat { cell: threat.cell().to_string(), line: names(threat.line()) };
        Self {
            cell: lesson.cell().to_string(),
            mover: lesson.mover().as_str(),
            before: Value::seen_from(lesson.position(), lesson.before()),
            after: Value::seen_from(lesson.position(), lesson.after()),
            grade: lesson.grade().map(Grade::as_str),
            kind: reason.kind(),
            fork: reason.fork().map(|fork| fork.cell().to_string()),
            forced: matches!(reason, Reason::AllowsFork { forced_by: Some(_), .. }),
            threats: reason.threats().iter().map(threat).collect(),
            refutation: lesson.refutation().map(|cell| cell.to_string()),
            line: lesson.line().map(names),
            best: lesson.best().map(names),
            better: lesson.better().map(|better| Box::new(better.into())),
            headline: lesson.headline(),
            english: lesson.to_string(),
        }
    }
}

#[derive(Serialize)]
pub struct Reply {
    pub lesson: Lesson,
    /// Whether time ran out before the move was proven best.
    pub unproven: bool,
}

#[derive(Serialize)]
pub struct Analysis {
    value: Value,
    lessons: Vec<Lesson>,
    line: Option<Vec<String>>,
    complete: bool,
}

impl From<&core::Analysis> for Analysis {
    fn from(analysis: &core::Analysis) -> Self {
        Self {
            value: Value::seen_from(analysis.position(), analysis.value()),
            lessons: core::Lesson::all(analysis).iter().map(Lesson::from).collect(),
            line: analysis.line().map(names),
            complete: analysis.is_complete(),
        }
    }
}

#[derive(Serialize)]
pub struct Review {
    lessons: Vec<Lesson>,
    /// The place in `lessons` of the move that decided the game.
    deciding: Option<usize>,
}

impl From<&core::Review> for Review {
    fn from(review: &core::Review) -> Self {
        Self { lessons: review.lessons().iter().map(Lesson::from).collect(), deciding: review.deciding() }
    }
}
