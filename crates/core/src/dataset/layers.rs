//! Distinct positions from random moves that end no game.

use std::collections::HashSet;

use fastrand::Rng;

use super::playout::fingerprint;
use super::source::Source;
use crate::random::{below, draw};
use crate::{Mark, Monitor, Position, Rules};

/// After so many draws in a row that give nothing new, most of a layer is taken, and the rest is listed.
const MISSES_BEFORE_LISTING: u32 = 24;
/// The steps that a listing may take for each position found so far, and for a thousand more.
const STEPS_A_POSITION: usize = 200;

/// Each position has a number of marks drawn evenly from a range. A number drops out when its positions run out.
#[derive(Clone, Debug)]
pub(super) struct Layers {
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

impl Layers {
    /// It favours positions with at most `longest` marks on the open lines of the mover and of the other side.
    pub fn new(rules: Rules, first: Mark, marks: impl Iterator<Item = usize>, seed: u64, longest: [usize; 2]) -> Self {
        let layers = marks.map(|ply| Layer { ply, found: 0, misses: 0, rest: None }).collect();
        let (source, random) = (Source::new(rules, first), Rng::with_seed(seed));
        Self { source, first, random, longest, layers, seen: HashSet::new(), has_given_up: false }
    }

    /// Whether every position has been given.
    pub fn is_exhaustive(&self) -> bool {
        self.layers.is_empty() && !self.has_given_up
    }

    /// The next position, unless the monitor stops the search for it.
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
