//! Where the positions of a sample and the candidates for puzzles come from.

use super::games::Games;
use super::layers::Layers;
use crate::{Monitor, Position};

#[derive(Clone, Debug)]
pub(super) enum Boards {
    Random(Layers),
    Plausible(Games),
}

impl Boards {
    /// Random boards have them anyway.
    pub fn with_wins_in_one(mut self) -> Self {
        if let Self::Plausible(games) = &mut self {
            games.gives_wins_in_one = true;
        }
        self
    }

    /// Whether every position has been given. Nothing shows that of games.
    pub fn is_exhaustive(&self) -> bool {
        matches!(self, Self::Random(layers) if layers.is_exhaustive())
    }

    pub fn next_within(&mut self, monitor: &dyn Monitor) -> Option<Position> {
        match self {
            Self::Random(layers) => layers.next_within(monitor),
            Self::Plausible(games) => games.next_within(monitor),
        }
    }
}
