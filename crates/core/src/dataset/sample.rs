//! Distinct random positions.

use std::ops::RangeInclusive;

use super::boards::Boards;
use super::difficulty::{Difficulty, Spread};
use super::games::Games;
use super::layers::Layers;
use crate::{Mark, Monitor, Position, Rules, Size, Unlimited};

/// No unfinished board has that number of marks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarksError {
    /// The range runs backwards.
    #[error("{0} to {1} marks is no range; put the smaller number first")]
    Backwards(usize, usize),
    /// Even the fewest marks would fill the board.
    #[error("{0} marks leave no move on {1}; use at most {most}", most = .1.area() - 1)]
    Full(usize, Size),
}

/// Distinct, legal, unfinished positions in a random order, which depends only on the arguments.
///
/// ```
/// use noughts_core::dataset::Sample;
/// use noughts_core::{Mark, Rules};
///
/// let mut sample = Sample::new(Rules::CLASSIC, Mark::X, 0..=8, 1)?;
/// assert_eq!(sample.by_ref().count(), 4_520);
/// assert!(sample.is_exhaustive());
/// # Ok::<(), noughts_core::dataset::MarksError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sample {
    boards: Boards,
    spread: Option<Spread>,
}

impl Sample {
    /// A sample of the game that `first` starts. The end of `marks` may lie beyond the board.
    ///
    /// Each position has a number of marks drawn evenly from the range, placed by random moves that end no game. A
    /// number of marks drops out when its positions run out, and the sample ends when all have.
    pub fn new(rules: Rules, first: Mark, marks: RangeInclusive<usize>, seed: u64) -> Result<Self, MarksError> {
        let layers = Layers::new(rules, first, within(rules.size(), marks)?, seed, [rules.k() - 1; 2]);
        Ok(Self { boards: Boards::Random(layers), spread: None })
    }

    /// As [`Sample::new`], but each position is from a game of its own between two fair players who sometimes slip.
    ///
    /// None has a win in one move, unless the sample is [spread](Sample::spread) over the first difficulty.
    pub fn plausible(rules: Rules, first: Mark, marks: RangeInclusive<usize>, seed: u64) -> Result<Self, MarksError> {
        let games = Games::new(Position::start(rules, first), within(rules.size(), marks)?, seed);
        Ok(Self { boards: Boards::Plausible(games), spread: None })
    }

    /// Gives positions of each difficulty in turn, from the easiest, and ends when one of them runs out.
    #[must_use]
    pub fn spread(self, difficulty: Difficulty) -> Self {
        let boards = if difficulty.of_board(0) == 1 { self.boards.with_wins_in_one() } else { self.boards };
        Self { boards, spread: Some(Spread::new(difficulty)) }
    }

    /// Whether the sample has ended because there is no next position.
    ///
    /// It can also end because the positions left, if there are any, are too hard to find.
    pub fn is_exhaustive(&self) -> bool {
        self.boards.is_exhaustive() && self.spread.as_ref().is_none_or(Spread::is_exhaustive)
    }

    /// The next position, unless the monitor stops the search for it. That can take seconds.
    pub fn next_within(&mut self, monitor: &dyn Monitor) -> Option<Position> {
        match &mut self.spread {
            Some(spread) => spread.next_within(&mut self.boards, monitor),
            None => self.boards.next_within(monitor),
        }
    }
}

impl Iterator for Sample {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        self.next_within(&Unlimited)
    }
}

fn within(size: Size, marks: RangeInclusive<usize>) -> Result<RangeInclusive<usize>, MarksError> {
    match marks.into_inner() {
        (fewest, most) if fewest > most => Err(MarksError::Backwards(fewest, most)),
        (fewest, _) if fewest >= size.area() => Err(MarksError::Full(fewest, size)),
        (fewest, most) => Ok(fewest..=most.min(size.area() - 1)),
    }
}
