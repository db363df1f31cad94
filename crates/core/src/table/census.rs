//! How many positions and games there are.

use super::slots::counts_at;
use super::{Space, State, TableError};
use crate::{Mark, Monitor, Outcome, Rules};

/// The numbers of positions and of games under some rules.
///
/// ```
/// use noughts_core::{Census, Mark, Rules, Unlimited};
///
/// let census = Census::take(Rules::CLASSIC, Mark::X, 1, &Unlimited)?;
/// assert_eq!((census.positions(), census.games()), (5_478, 255_168));
/// # Ok::<(), noughts_core::TableError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    positions: u64,
    unique: u64,
    finished: u64,
    wins: [u128; 2],
    draws: u128,
}

impl Census {
    /// Counts by visiting every position, so it refuses the boards that [`Table::build`](super::Table::build) does.
    pub fn take(rules: Rules, first: Mark, memory_mib: usize, monitor: &dyn Monitor) -> Result<Self, TableError> {
        let space = Space::new(rules, first, memory_mib)?;
        let factorial = |count: usize| (1..=count as u128).product::<u128>();
        let orders = |ply: usize| counts_at(ply).map(factorial).into_iter().product::<u128>();
        let mut census = Self::default();
        for ply in 0..=rules.size().area() {
            // Until a line is made, each side's marks can have come in any order.
            let (to_full_board, to_last_move) = (orders(ply), orders(ply.saturating_sub(1)));
            space.for_each_class(ply, monitor, |marks, state| {
                let symmetries = 1 + space.slots.images(marks).count() as u64;
                let copies =
                    symmetries / (1 + space.slots.images(marks).filter(|&image| image == marks).count() as u64);
                census.unique += 1;
                census.positions += copies;
                census.finished += if state == State::Open { 0 } else { copies };
                match state {
                    State::Open => {}
                    State::Full => census.draws += u128::from(copies) * to_full_board,
                    State::Won { last_moves } => {
                        let endings = copies * u64::from(last_moves.count_ones());
                        census.wins[space.mover_at(ply).other() as usize] += u128::from(endings) * to_last_move;
                    }
                }
            })?;
        }
        Ok(census)
    }

    /// The positions that play can reach, the empty board included.
    pub const fn positions(&self) -> u64 {
        self.positions
    }

    /// Their classes of rotations and mirrors.
    pub const fn unique(&self) -> u64 {
        self.unique
    }

    /// The positions in which the game is over.
    pub const fn finished(&self) -> u64 {
        self.finished
    }

    /// The sequences of moves from the empty board to the end of a game.
    pub const fn games(&self) -> u128 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The games that end in one way.
    pub const fn games_ending_in(&self, outcome: Outcome) -> u128 {
        match outcome {
            Outcome::Win(winner) => self.wins[winner as usize],
            Outcome::Draw => self.draws,
        }
    }
}
