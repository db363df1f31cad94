//! A whole game, graded.

use super::Lesson;
use crate::{Game, Grade, Monitor, Outcome, Solver, Value};

/// A lesson for every move of a game. It prints as one sentence on how the game was decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    lessons: Vec<Lesson>,
    outcome: Option<Outcome>,
}

impl Review {
    /// Reviews the moves made so far. `monitor` is called for a fresh limit before each position.
    ///
    /// It works back from the end, where proofs are cheap and help with the earlier ones.
    pub fn new<M: Monitor>(solver: &mut Solver, game: &Game, mut monitor: impl FnMut() -> M) -> Self {
        let end = game.position();
        let mut after = end.final_score().map_or_else(|| solver.value(end, &monitor()), Value::Exact);
        let history: Vec<_> = game.history().collect();
        let step_back = |(position, cell)| {
            let lesson = Lesson::search_back(solver, position, cell, after, &monitor())?;
            after = lesson.before();
            Some(lesson)
        };
        let mut lessons: Vec<Lesson> = history.into_iter().rev().filter_map(step_back).collect();
        lessons.reverse();
        Self { lessons, outcome: end.outcome() }
    }

    /// One lesson for each move, in the order played.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// How the game ended, if it has.
    pub(super) const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The place in [`lessons`](Self::lessons) of the move that decided the game: the last blunder.
    ///
    /// It is `None` if there was no blunder, or if an unproven move after the last might be one.
    pub fn deciding(&self) -> Option<usize> {
        let place = self.last_open_question()?;
        (self.lessons[place].grade() == Some(Grade::Blunder)).then_some(place)
    }

    /// The place of the first move from which the last position's result is proven never to change.
    pub fn settled_from(&self) -> usize {
        self.last_open_question().map_or(0, |place| place + 1)
    }

    /// The last move that is not proven to keep the result.
    fn last_open_question(&self) -> Option<usize> {
        self.lessons.iter().rposition(|lesson| {
            lesson.before().outcome().is_none() || lesson.before().outcome() != lesson.after().outcome()
        })
    }
}
