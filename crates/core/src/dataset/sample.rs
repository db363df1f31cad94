//! Distinct random positions.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::playout::fingerprint;
use super::source::Source;
use crate::random::{below, draw};
use crate::{Mark, Monitor, Position, Rules, Size, Unlimited};

/// After so many draws in a row that give nothing new, most of a layer is taken, and the rest is listed.
const MISSES_BEFORE_LISTING: u32 = 24;
/// The steps that a listing may take for each position found so far, and for a thousand more.
const STEPS_A_POSITION: usize = 200;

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
/// Each has a number of marks drawn evenly from the range, placed by random moves that end no game. A number of marks
/// drops out when its positions run out, and the sample ends when all have.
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
    source: Source,
    first: Mark,
    random: Rng,
    /// The most marks that the side to move, and the other side, get on a line that they could complete.
    longest: [usize; 2],
    layers: Vec<Layer>,
    /// The fingerprints of the positions drawn.
    seen: HashSet<u64>,
    has_given_up: bool,
}

/// The positions with one number of marks.
#[derive(Clone, Debug)]
struct Layer {
    ply: usize,
    found: usize,
    misses: u32,
    /// Once the layer is listed, what is left of it.
    rest: Option<Vec<Position>>,
}

impl Sample {
    /// A sample of the game that `first` starts. The end of `marks` may lie beyond the board.
    pub fn new(rules: Rules, first: Mark, marks: RangeInclusive<usize>, seed: u64) -> Result<Self, MarksError> {
        let (&fewest, &most, size) = (marks.start(), marks.end(), rules.size());
        if fewest > most {
            return Err(MarksError::Backwards(fewest, most));
        } else if fewest >= size.area() {
            return Err(MarksError::Full(fewest, size));
        }
        Ok(Self::with_short_lines(rules, first, fewest..=most.min(size.area() - 1), seed, [rules.k() - 1; 2]))
    }

    /// A sample that favours positions with at most `longest` marks on the open lines of the mover and of the other.
    pub(super) fn with_short_lines(
        rules: Rules,
        first: Mark,
        marks: impl Iterator<Item = usize>,
        seed: u64,
        longest: [usize; 2],
    ) -> Self {
        let layers = marks.map(|ply| Layer { ply, found: 0, misses: 0, rest: None }).collect();
        let (source, random) = (Source::new(rules, first), Rng::with_seed(seed));
        Self { source, first, random, longest, layers, seen: HashSet::new(), has_given_up: false }
    }

    /// Whether the sample has ended because every position has been given.
    ///
    /// It can also end on a board so crowded that the positions left, if there are any, are too hard to find.
    pub fn is_exhaustive(&self) -> bool {
        self.layers.is_empty() && !self.has_given_up
    }

    /// The next position, unless the monitor stops the search for it. On a crowded board that can take seconds.
    pub fn next_within(&mut self, monitor: &dyn Monitor) -> Option<Position> {
        while !self.layers.is_empty() && !monitor.should_stop() {
            let place = below(self.layers.len(), &mut self.random);
            if let Some(position) = self.draw_from(place, monitor) {
                return Some(position);
            }
        }
        None
    }

    /// A new position of a layer. A layer that has none is dropped.
    fn draw_from(&mut self, place: usize, monitor: &dyn Monitor) -> Option<Position> {
        let Self { source, random, seen, layers, .. } = self;
        let (layer, mut longest) = (&mut layers[place], self.longest);
        if self.first.turn_after(layer.ply) == Mark::O {
            longest.reverse();
        }
        while layer.rest.is_none() && layer.misses < MISSES_BEFORE_LISTING {
            let drawn = source.draw(layer.ply, longest, random, monitor);
            if let Some(position) = drawn.filter(|position| seen.insert(fingerprint(position))) {
                (layer.found, layer.misses) = (layer.found + 1, 0);
                return Some(position);
            } else if monitor.should_stop() {
                return None;
            }
            layer.misses += 1;
        }
        let rest = match &mut layer.rest {
            Some(rest) => rest,
            unlisted => {
                let (mut rest, steps) = (Vec::new(), STEPS_A_POSITION.saturating_mul(layer.found + 1000));
                let keep = |position| rest.extend(Some(position).filter(|it| !seen.contains(&fingerprint(it))));
                let is_whole = source.list(layer.ply, steps, monitor, keep);
                if !is_whole && monitor.should_stop() {
                    return None;
                }
                self.has_given_up |= !is_whole;
                unlisted.insert(rest)
            }
        };
        let position = draw(rest, random, |_| true);
        if rest.is_empty() {
            layers.remove(place);
        }
        position
    }
}

impl Iterator for Sample {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        self.next_within(&Unlimited)
    }
}
