//! The command's records, with the pictures that a notebook draws. Python turns them into its own types.

use noughts_core::report::Record;
use noughts_core::{Lesson, Picture};

use crate::position::index;

/// Adds to a move's record what an analysis would give for it.
pub fn in_full(record: Record, lesson: &Lesson) -> Record {
    let plies = lesson.after().score().and_then(|score| score.plies_from(lesson.position()));
    let record = record.with("index", &index(lesson.position(), lesson.cell())).with("plies", &plies);
    record.with("_svg", &Picture::of_lesson(lesson).to_string())
}

pub fn lesson(lesson: &Lesson) -> Record {
    in_full(Record::of_lesson(lesson), lesson)
}
