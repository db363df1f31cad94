//! What the searches found, as data.

use noughts_core::report::{Lesson, Value};
use noughts_core::session::{self, Puzzle, Seats, first_stop};
use noughts_core::{self as core, Basis, Cell};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Reply {
    lesson: Lesson,
    /// Whether the move may not be the best, since time ran out or a book gave it.
    unproven: bool,
}

impl From<&core::Reply> for Reply {
    fn from(reply: &core::Reply) -> Self {
        Self { lesson: reply.lesson().into(), unproven: matches!(reply.basis(), Basis::OutOfTime | Basis::Strategy) }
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
#[serde(rename_all = "camelCase")]
pub struct Review {
    lessons: Vec<Lesson>,
    /// An estimate of X's expected points after each move whose result is not proven.
    chances: Vec<Option<f64>>,
    /// Whether each move is set as a puzzle.
    puzzles: Vec<bool>,
    /// The proven answer of each puzzle that has one.
    answers: Vec<Option<Cell>>,
    /// The place in `lessons` that the review opens on.
    first_stop: usize,
    /// The place of the move that decided the game.
    deciding: Option<usize>,
    /// The place of the loser's last move from a position that is not proven lost to one that is.
    lost_by: Option<usize>,
    /// The places of the moves in a won position that are not proven to keep the win.
    missed_wins: Vec<usize>,
    /// The place of the move that cost its side the most by estimate, if that is much.
    biggest_swing: Option<usize>,
    /// The place of the first move from which the result is proven never to change.
    settled_from: usize,
}

impl Review {
    pub fn of(review: &core::Review, seats: Seats) -> Self {
        let lessons = review.lessons();
        let puzzles = || lessons.iter().map(|lesson| Puzzle::of(lesson, seats));
        Self {
            lessons: lessons.iter().map(Lesson::from).collect(),
            chances: (0..lessons.len()).map(|place| review.x_chance(place).map(core::Chance::get)).collect(),
            puzzles: puzzles().map(|puzzle| puzzle.is_some()).collect(),
            answers: puzzles().map(|puzzle| puzzle?.answer()).collect(),
            first_stop: first_stop(review, seats),
            deciding: review.deciding(),
            lost_by: review.lost_by(),
            missed_wins: review.missed_wins().collect(),
            biggest_swing: review.biggest_swing(),
            settled_from: review.settled_from(),
        }
    }
}

/// A move to advise. With none, either all are proven to lose, or time ran out.
#[derive(Serialize, Tsify)]
pub struct Defence {
    cell: Option<Cell>,
    hopeless: bool,
}

impl From<session::Defence> for Defence {
    fn from(defence: session::Defence) -> Self {
        let cell = if let session::Defence::Move(cell) = defence { Some(cell) } else { None };
        Self { cell, hopeless: defence == session::Defence::Hopeless }
    }
}

/// A try at a puzzle.
#[derive(Serialize, Tsify)]
pub struct Attempt {
    lesson: Lesson,
    #[tsify(type = r#""solved" | "solved_slowly" | "may_hold" | "missed" | "unproven""#)]
    verdict: &'static str,
    passes: bool,
}

impl Attempt {
    pub fn of(puzzle: Puzzle, tried: &core::Lesson) -> Self {
        let attempt = puzzle.judge(tried);
        Self { lesson: tried.into(), verdict: attempt.as_str(), passes: attempt.passes() }
    }
}
