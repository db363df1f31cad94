//! Positions from plausible play: both sides build lines, answer threats and forks, and now and then overlook one.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::playout::fingerprint;
use crate::random::{below, draw, mix};
use crate::ranking::{Weights, ranked_moves};
use crate::rules::bits::Bits;
use crate::rules::geometry::LineMasks;
use crate::tactics::View;
use crate::{Cell, Monitor, Position};

/// After so many games in a row with no new position, there are taken to be no more.
const PATIENCE: usize = 2000;
/// A player looks at no more moves than this, from the most promising.
const CONSIDERED: usize = 16;
/// It settles on each move that seems safe one time in this many.
const SETTLE_ODDS: usize = 3;
/// On one turn in so many it overlooks all forks, and the other side's threats.
const FORK_LAPSE_ODDS: usize = 6;
const THREAT_LAPSE_ODDS: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct Games {
    start: Box<Position>,
    lines: LineMasks,
    marks: RangeInclusive<usize>,
    pub gives_wins_in_one: bool,
    random: Rng,
    seen: HashSet<u64>,
    misses: usize,
}

impl Games {
    pub fn new(start: Position, marks: RangeInclusive<usize>, seed: u64) -> Self {
        let (lines, random) = (LineMasks::new(start.rules()), Rng::with_seed(seed));
        Self { start: start.into(), lines, marks, gives_wins_in_one: false, random, seen: HashSet::new(), misses: 0 }
    }

    /// One position a game, since those of one game are much alike.
    pub fn next_within(&mut self, monitor: &dyn Monitor) -> Option<Position> {
        while self.misses < PATIENCE && !monitor.should_stop() {
            let mut positions = self.play();
            if let Some(position) = draw(&mut positions, &mut self.random, |it| !self.seen.contains(&fingerprint(&it)))
            {
                self.seen.insert(fingerprint(&position));
                self.misses = 0;
                return Some(position);
            }
            self.misses += 1;
        }
        None
    }

    /// The positions of one game that may be given.
    fn play(&mut self) -> Vec<Position> {
        let (mut position, mut positions) = (*self.start, Vec::new());
        while position.outcome().is_none() && position.ply() <= *self.marks.end() {
            let can_win = View::new(&position, position.turn(), &self.lines).winning_cells().any();
            if self.marks.contains(&position.ply()) && (self.gives_wins_in_one || !can_win) {
                positions.push(position);
            }
            if can_win {
                break;
            }
            position = position.play(self.choose(&position)).expect("ranked moves are legal");
        }
        positions
    }

    fn choose(&mut self, position: &Position) -> Cell {
        let salt = self.random.u64(..);
        let ranked = ranked_moves(position, &self.lines, Weights::Opponent, &|index| mix(salt ^ index as u64));
        let [sees_forks, sees_threats] =
            [FORK_LAPSE_ODDS, THREAT_LAPSE_ODDS].map(|odds| below(odds, &mut self.random) > 0);
        let view = View::new(position, position.turn(), &self.lines);
        let forks = view.winning_forks().when(sees_forks);
        if let Some(&fork) = ranked.iter().find(|&&cell| forks.has(position.size().index_of(cell))) {
            return fork;
        }
        let seems_safe = |cell: &Cell| {
            let them = view.with(position.size().index_of(*cell)).flipped();
            !(sees_threats && (them.winning_cells().any() || sees_forks && them.winning_forks().any()))
        };
        let mut choice = ranked[0];
        for cell in ranked.into_iter().take(CONSIDERED).filter(seems_safe) {
            choice = cell;
            if below(SETTLE_ODDS, &mut self.random) == 0 {
                break;
            }
        }
        choice
    }
}
