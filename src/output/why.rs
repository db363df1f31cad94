//! A lesson's reason as JSON, beside its sentence.

use noughts_core::{Cell, Lesson};
use serde::Serialize;

/// The value of a record's `why` key.
#[derive(Serialize)]
pub struct Why {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    fork: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    threats: Vec<Threat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    line: Vec<String>,
}

#[derive(Serialize)]
struct Threat {
    cell: String,
    line: Vec<String>,
}

impl From<&Lesson> for Why {
    fn from(lesson: &Lesson) -> Self {
        let reason = lesson.reason();
        let threats = reason.threats().iter();
        Self {
            kind: reason.kind(),
            fork: reason.fork().map(|fork| fork.cell().to_string()),
            threats: threats.map(|it| Threat { cell: it.cell().to_string(), line: names(it.line()) }).collect(),
            refutation: lesson.refutation().map(|cell| cell.to_string()),
            better: lesson.better().map(|better| better.cell().to_string()),
            line: names(lesson.line().unwrap_or_default()),
        }
    }
}

pub fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}
