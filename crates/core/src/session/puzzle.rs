//! Which moves of a review a person is asked to try again, and how a try is judged.

use super::Seats;
use crate::{Cell, Grade, Lesson, Outcome, Reason, Review};

/// A person's mistake, to be tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    answer: Option<Cell>,
    grade: Option<Grade>,
}

/// How a try at a [`Puzzle`] went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// The move is proven best, or it wins and no faster win is known.
    Solved,
    /// The move keeps the win that the game threw away, but another wins sooner.
    SolvedSlowly,
    /// The move is not found to lose, and no move is proven to do better. It passes, but is unproven.
    MayHold,
    /// The move is proven to be a mistake too, or to lose.
    Missed,
    /// The move could not be graded, and another is proven better than the one played.
    Unproven,
}

impl Puzzle {
    /// The puzzle that a move makes, if it is a person's mistake.
    ///
    /// On a large board a move is often proven to lose while no other is proven to do better. That counts too.
    pub fn of(played: &Lesson, seats: Seats) -> Option<Self> {
        // In a proven position, the move to try instead is proven too.
        let answer = played.better().or(played.before().outcome().and(played.instead())).map(Lesson::cell);
        (seats.is_person(played.mover()) && is_mistake(played)).then_some(Self::new(played.grade(), answer))
    }

    /// A puzzle from its move's grade and its [`answer`](Self::answer), for a caller that no longer has the lesson.
    pub const fn new(grade: Option<Grade>, answer: Option<Cell>) -> Self {
        Self { answer, grade }
    }

    /// A move that is proven better than the one played.
    pub const fn answer(self) -> Option<Cell> {
        self.answer
    }

    /// Judges another move in the puzzle's position.
    pub fn judge(self, tried: &Lesson) -> Attempt {
        let winner = |mark| tried.after().outcome() == Some(Outcome::Win(mark));
        if tried.grade() == Some(Grade::Best) || self.answer == Some(tried.cell()) {
            Attempt::Solved
        } else if tried.reason() == &Reason::WinsSlowly && self.grade == Some(Grade::Blunder) {
            Attempt::SolvedSlowly
        } else if is_mistake(tried) || winner(tried.mover().other()) {
            Attempt::Missed
        } else if winner(tried.mover()) {
            Attempt::Solved
        } else if self.answer.is_none() && self.grade.is_none() {
            Attempt::MayHold
        } else {
            Attempt::Unproven
        }
    }
}

impl Attempt {
    /// Whether the puzzle is done.
    pub const fn passes(self) -> bool {
        matches!(self, Self::Solved | Self::SolvedSlowly | Self::MayHold)
    }

    /// The variant's name in snake case, such as `"may_hold"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::SolvedSlowly => "solved_slowly",
            Self::MayHold => "may_hold",
            Self::Missed => "missed",
            Self::Unproven => "unproven",
        }
    }
}

/// The place in [`Review::lessons`] that a walk through the review opens on.
///
/// In order of preference: a person's move that settled the game, a person's first blunder, the computer's move that
/// settled the game, a person's first lesser mistake, the first missed win, the costliest move, and the first move.
pub fn first_stop(review: &Review, seats: Seats) -> usize {
    let lessons = review.lessons();
    let is_puzzle = |&place: &usize| Puzzle::of(&lessons[place], seats).is_some();
    let is_settled = lessons.last().is_some_and(|last| last.after().outcome().is_some());
    let turning_point = review.settled_from().checked_sub(1).filter(|_| is_settled);
    let blunders = (0..lessons.len()).filter(|&place| lessons[place].grade() == Some(Grade::Blunder));
    let own = turning_point.into_iter().chain(blunders).find(is_puzzle);
    let lesser = (0..lessons.len()).find(is_puzzle).or(review.missed_wins().next()).or(review.biggest_swing());
    own.or(turning_point).or(lesser).unwrap_or(0)
}

fn is_mistake(lesson: &Lesson) -> bool {
    lesson.better().is_some() || lesson.grade() == Some(Grade::Blunder) || lesson.reason().loses()
}
