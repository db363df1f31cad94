//! What the searches found, as data.

use noughts_core::json::{Lesson, Value};
use noughts_core::{self as core, Basis, Cell};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Reply {
    lesson: Lesson,
    /// Whether time ran out before the move was proven best.
    unproven: bool,
}

impl From<&core::Reply> for Reply {
    fn from(reply: &core::Reply) -> Self {
        Self { lesson: reply.lesson().into(), unproven: reply.basis() == Basis::OutOfTime }
    }
}

#[derive(Serialize, Tsify)]
pub struct Analysis {
    value: Value,
    lessons: Vec<Lesson>,
    line: Option<Vec<Cell>>,
    complete: bool,
}

impl From<&core::Analysis> for Analysis {
    fn from(analysis: &core::Analysis) -> Self {
        Self {
            value: Value::seen_from(analysis.position(), analysis.value()),
            lessons: core::Lesson::all(analysis).iter().map(Lesson::from).collect(),
            line: analysis.line().map(<[Cell]>::to_vec),
            complete: analysis.is_complete(),
        }
    }
}

#[derive(Serialize, Tsify)]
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
