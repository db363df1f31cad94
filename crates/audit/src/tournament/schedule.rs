//! The games of a round robin, in order.

use noughts_core::Game;

use super::Openings;

/// One game to play.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// Its place in the schedule, from 0.
    pub number: u64,
    /// The number of its opening, from 0. Each pair of players has two games in a round, with the sides swapped.
    pub round: u64,
    /// The places of those who play X and O, from 0.
    pub players: [usize; 2],
    /// The moves that are made for them.
    pub opening: Game,
}

/// Every pair plays each opening from both sides before the next begins, so a match that is cut short is still fair.
#[derive(Debug)]
pub struct Schedule {
    players: usize,
    games_a_pair: u64,
    openings: Openings,
    rounds: u64,
    given: u64,
    /// The present opening, and who has yet to play it, from the last.
    open: Option<(Game, Vec<[usize; 2]>)>,
}

impl Schedule {
    /// With an odd number of games, the last opening is played from one side only.
    pub fn new(players: usize, games_a_pair: u32, openings: Openings) -> Self {
        Self { players, games_a_pair: games_a_pair.into(), openings, rounds: 0, given: 0, open: None }
    }

    /// The number of games in all.
    pub fn games(&self) -> u64 {
        (self.players * self.players.saturating_sub(1) / 2) as u64 * self.games_a_pair
    }

    fn begin_round(&mut self) {
        let sides = (self.games_a_pair - 2 * self.rounds).min(2) as usize;
        let pairs = (0..self.players).flat_map(|a| (a + 1..self.players).map(move |b| [a, b]));
        // In a last single game, each player starts against half of the others.
        let pairs = pairs.map(|[a, b]| if (a + b) % 2 == 1 { [a, b] } else { [b, a] });
        let mut seats: Vec<_> = pairs.flat_map(|[a, b]| [[a, b], [b, a]].into_iter().take(sides)).collect();
        seats.reverse();
        self.open = Some((self.openings.next(), seats));
        self.rounds += 1;
    }
}

impl Iterator for Schedule {
    type Item = Pairing;

    fn next(&mut self) -> Option<Pairing> {
        if self.given == self.games() {
            return None;
        } else if self.open.as_ref().is_none_or(|(_, seats)| seats.is_empty()) {
            self.begin_round();
        }
        let (opening, seats) = self.open.as_mut()?;
        self.given += 1;
        Some(Pairing {
            number: self.given - 1,
            round: self.rounds - 1,
            players: seats.pop()?,
            opening: opening.clone(),
        })
    }
}
