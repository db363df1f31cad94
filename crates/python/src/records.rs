//! Results as JSON, under the keys that the command prints. Python turns them into its own types.

use noughts_core::json::Why;
use noughts_core::{Analysis, Grade, Lesson, Outcome, Picture, Position, Score};
use serde_json::{Value, json};

use crate::position::index;

/// The keys of all the objects together.
pub fn merged<const N: usize>(objects: [Value; N]) -> Value {
    let entries = |object| if let Value::Object(entries) = object { Some(entries) } else { None };
    Value::Object(objects.into_iter().filter_map(entries).flatten().collect())
}

pub fn position(position: &Position) -> Value {
    json!({ "board": position.to_string(), "k": position.rules().k(), "first": position.first() })
}

pub fn result(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("unknown", Outcome::as_str)
}

fn value(value: noughts_core::Value, from: &Position) -> Value {
    let plies = value.score().and_then(|score| score.plies_from(from));
    json!({ "result": result(value.outcome()), "score": value.score().map(Score::get), "plies": plies })
}

fn explained_move(lesson: &Lesson) -> Value {
    let explanation = json!({
        "cell": lesson.cell(),
        "index": index(lesson.position(), lesson.cell()),
        "grade": lesson.grade().map_or("unknown", Grade::as_str),
        "reason": lesson.to_string(),
        "why": Why::from(lesson),
    });
    merged([explanation, value(lesson.after(), lesson.position())])
}

pub fn lesson(lesson: &Lesson) -> Value {
    let context = json!({
        "ply": lesson.position().ply() + 1,
        "player": lesson.mover(),
        "best": lesson.best(),
        "_svg": Picture::of_lesson(lesson).to_string(),
    });
    merged([position(lesson.position()), explained_move(lesson), context])
}

pub fn analysis(analysis: &Analysis, lessons: &[Lesson]) -> Value {
    let rest = json!({
        "to_move": analysis.position().to_move(),
        "best": analysis.best(),
        "line": analysis.line(),
        "moves": lessons.iter().map(explained_move).collect::<Vec<_>>(),
        "complete": analysis.is_complete(),
        "_svg": Picture::of_analysis(analysis).to_string(),
    });
    merged([position(analysis.position()), value(analysis.value(), analysis.position()), rest])
}
