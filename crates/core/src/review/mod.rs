//! A whole game, graded.

mod defence;
mod english;
mod results;
mod search;
mod share;

pub use defence::Defence;
use search::Search;
pub(crate) use share::Share;

use crate::{Chance, Game, Grade, Lesson, Mark, Monitor, Outcome, Solver};

/// A smaller change of an estimate, in thousandths, may be no more than its noise.
const LEAST_SWING: u16 = 200;

/// A lesson for every move of a game. It prints as a few sentences on how the game was decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    lessons: Vec<Lesson>,
    chances: Vec<Option<Chance>>,
    outcome: Option<Outcome>,
}

impl Review {
    /// Reviews the moves made so far. `monitor` is called for a fresh limit before each search.
    /// A position takes one search for its result, and another if it is next to a proven one. If it is proven, it
    /// takes more for its line and its exact score. On an open board the solver forgets its earlier work.
    pub fn new<M: Monitor>(solver: &mut Solver, game: &Game, mut monitor: impl FnMut() -> M) -> Self {
        Self::with_shares(solver, game, &[], &mut |_| monitor())
    }

    /// As [`Review::new`], but `limit` is told how much of the time each search deserves.
    pub(crate) fn with_shares<M: Monitor>(
        solver: &mut Solver,
        game: &Game,
        won: &[(usize, Mark)],
        limit: &mut dyn FnMut(Share) -> M,
    ) -> Self {
        let (lessons, chances) = Search { solver, limit }.run(game, won);
        Self { lessons, chances, outcome: game.position().outcome() }
    }

    /// One lesson for each move, in the order played.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// An estimate of X's chance after the move at a place in [`lessons`](Self::lessons); `None` if the result after
    /// it is proven.
    pub fn x_chance(&self, place: usize) -> Option<Chance> {
        *self.chances.get(place)?
    }

    /// The places of the moves that are made in a won position, and are not proven to keep the win.
    ///
    /// Such a move threw the win away if the result after it is proven. The lesson's [`better`](Lesson::better) or
    /// [`instead`](Lesson::instead) wins.
    pub fn missed_wins(&self) -> impl Iterator<Item = usize> {
        (0..self.lessons.len()).filter(|&place| {
            let (lesson, won) = (&self.lessons[place], Some(Outcome::Win(self.lessons[place].mover())));
            lesson.before().outcome() == won && lesson.after().outcome() != won
        })
    }

    /// The place of the move that cost its side the most by estimate, if that is a fifth of a point or more.
    /// Nothing is proven before or after it.
    pub fn biggest_swing(&self) -> Option<usize> {
        let cost = |place: usize| {
            let mover = self.lessons[place].mover();
            let cost = self.x_chance(place - 1)?.seen_by(mover).checked_sub(self.x_chance(place)?.seen_by(mover))?;
            (cost >= LEAST_SWING).then_some((cost, place))
        };
        (1..self.lessons.len()).filter_map(cost).max().map(|(_, place)| place)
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
