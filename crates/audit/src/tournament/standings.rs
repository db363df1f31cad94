//! The results of a round robin so far.

use std::collections::BTreeMap;

use noughts_core::{Mark, Outcome};

use super::ratings::{self, Encounter};
use super::{Pairing, Rating};
use crate::bot::Results;

/// What each player has scored against each other. Players are named by their places, from 0.
#[derive(Clone, Debug)]
pub struct Standings {
    against: Vec<Vec<Results>>,
    /// By the lower place, the higher one and the round: the games, and the half points of the lower.
    encounters: BTreeMap<([usize; 2], u64), (u8, u8)>,
}

impl Standings {
    /// Before the first game.
    pub fn new(players: usize) -> Self {
        Self { against: vec![vec![Results::default(); players]; players], encounters: BTreeMap::new() }
    }

    /// Counts a finished game. Their order makes no difference.
    pub fn add(&mut self, pairing: &Pairing, outcome: Outcome) {
        let [x, o] = pairing.players;
        for (player, other, side) in [(x, o, Mark::X), (o, x, Mark::O)] {
            let results = &mut self.against[player][other];
            let (count, half_points) = match outcome {
                Outcome::Draw => (&mut results.draws, 1),
                Outcome::Win(winner) if winner == side => (&mut results.wins, 2),
                Outcome::Win(_) => (&mut results.losses, 0),
            };
            *count += 1;
            if player < other {
                let encounter = self.encounters.entry(([player, other], pairing.round)).or_default();
                *encounter = (encounter.0 + 1, encounter.1 + half_points);
            }
        }
    }

    /// One player's games against another.
    pub fn between(&self, player: usize, other: usize) -> Results {
        self.against[player][other]
    }

    /// All of a player's games.
    pub fn total(&self, player: usize) -> Results {
        let sum = |part: fn(&Results) -> u64| self.against[player].iter().map(part).sum();
        Results { wins: sum(|it| it.wins), draws: sum(|it| it.draws), losses: sum(|it| it.losses) }
    }

    /// Each player's rating; `None` for one that has played no game.
    pub fn ratings(&self) -> Vec<Option<Rating>> {
        let encounter = |(&(players, _), &(games, half_points)): (&([usize; 2], u64), &(u8, u8))| Encounter {
            players,
            games: games.into(),
            points: f64::from(half_points) / 2.0,
            weight: 1.0,
        };
        let ratings = ratings::fit(self.against.len(), self.encounters.iter().map(encounter).collect());
        (0..).zip(ratings).map(|(player, rating)| (self.total(player).games() > 0).then_some(rating)).collect()
    }
}
