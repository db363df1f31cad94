//! A whole game, graded.

mod english;
mod search;

use search::Search;
pub(crate) use search::Share;

use crate::{Game, Grade, Lesson, Monitor, Outcome, Solver};

/// A lesson for every move of a game. It prints as a few sentences on how the game was decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    lessons: Vec<Lesson>,
    outcome: Option<Outcome>,
}

impl Review {
    /// Reviews the moves made so far. `monitor` is called for a fresh limit before each search.
    /// A position takes one search for its result and, if that is proven, more for its line and its exact score.
    ///
    /// It works back from the end, where proofs are cheap and help with the earlier ones.
    pub fn new<M: Monitor>(solver: &mut Solver, game: &Game, mut monitor: impl FnMut() -> M) -> Self {
        Self::with_shares(solver, game, |_| monitor())
    }

    /// As [`Review::new`], but `limit` is told how much of the time each search deserves.
    pub(crate) fn with_shares<M: Monitor>(solver: &mut Solver, game: &Game, limit: impl FnMut(Share) -> M) -> Self {
        Self { lessons: Search { solver, limit }.lessons(game), outcome: game.position().outcome() }
    }

    /// One lesson for each move, in the order played.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// The place in [`lessons`](Self::lessons) of the move that decided the game: the last blunder.
    ///
    /// It is `None` if there was no blunder, or if an unproven move after the last might be one.
    pub fn deciding(&self) -> Option<usize> {
        let place = self.last_open_question()?;
        (self.lessons[place].grade() == Some(Grade::Blunder)).then_some(place)
    }

    /// The place of the loser's last move from a position that is not proven lost to one that is.
    ///
    /// If the position before it is proven too, this is the [`deciding`](Self::deciding) move. Otherwise the game was
    /// lost by this move at the latest, and its lesson offers a move to try [`instead`](Lesson::instead).
    /// It is `None` if nobody is proven to lose, or if the game was lost from its start.
    pub fn lost_by(&self) -> Option<usize> {
        let result @ Outcome::Win(winner) = self.lessons.last()?.after().outcome()? else { return None };
        self.lessons.iter().rposition(|lesson| {
            let [was_lost, is_lost] = [lesson.before(), lesson.after()].map(|value| value.outcome() == Some(result));
            lesson.mover() != winner && !was_lost && is_lost
        })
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
