//! Positions with exactly one winning move.

use std::num::NonZeroUsize;

use super::finder::Finder;
use crate::{Analysis, Mark, Monitor, Position, Rules};

/// Positions in which the side to move has exactly one winning move, wins in a given number of its own moves, and has
/// no threat to block. No two are rotations or mirrors of each other, and their order depends only on the arguments.
///
/// ```
/// use noughts_core::dataset::Puzzles;
/// use noughts_core::{Mark, Rules, Unlimited};
///
/// let mut puzzles = Puzzles::new(Rules::CLASSIC, Mark::X, 2.try_into()?, 1);
/// let puzzle = puzzles.next_within(&Unlimited).unwrap();
/// assert_eq!(puzzle.best().unwrap().len(), 1);
/// # Ok::<(), std::num::TryFromIntError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzles {
    start: Position,
    seed: u64,
    shortest: usize,
    /// How many lengths take turns.
    lengths: usize,
    is_plausible: bool,
    threads: NonZeroUsize,
    /// One for each length that has had its turn.
    finders: Vec<Finder>,
    given: usize,
}

impl Puzzles {
    /// The puzzles of the game that `first` starts, in which the winner needs `win_in` moves.
    pub fn new(rules: Rules, first: Mark, win_in: NonZeroUsize, seed: u64) -> Self {
        let (start, shortest, threads) = (Position::start(rules, first), win_in.get(), NonZeroUsize::MIN);
        Self { start, seed, shortest, lengths: 1, is_plausible: false, threads, finders: Vec::new(), given: 0 }
    }

    /// Gives a puzzle of each length in turn, from `win_in` up to `longest`, and ends when one of them runs out.
    #[must_use]
    pub fn up_to(self, longest: NonZeroUsize) -> Self {
        Self { lengths: longest.get().saturating_sub(self.shortest) + 1, ..self }
    }

    /// Takes the positions from [plausible](super::Sample::plausible) games.
    ///
    /// On a board of over 64 cells the answer is then the only move that wins so soon. The other moves stay unknown.
    #[must_use]
    pub fn plausible(self, is_plausible: bool) -> Self {
        Self { is_plausible, ..self }
    }

    /// Searches on so many threads. The puzzles stay the same.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// The analysis of the next puzzle, whose one best move is the answer.
    ///
    /// `None` if there are no more, if a long search has found none, or if the monitor stops the search.
    pub fn next_within(&mut self, monitor: &dyn Monitor) -> Option<Analysis> {
        let due = self.given % self.lengths;
        if due == self.finders.len() {
            // With one seed, the puzzles of two lengths would be two moments of one game.
            let seed = self.seed.wrapping_add((due as u64) << 32);
            self.finders.push(Finder::new(self.start, self.shortest + due, seed, self.is_plausible));
        }
        self.finders[due].next_within(self.threads, monitor).inspect(|_| self.given += 1)
    }

    /// Whether the search has ended because there is no next puzzle.
    pub fn is_exhaustive(&self) -> bool {
        self.finders.get(self.given % self.lengths).is_some_and(Finder::is_exhaustive)
    }
}
