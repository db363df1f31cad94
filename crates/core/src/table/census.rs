//! How many positions and games there are.

use super::slots::counts_at;
use super::space::{Space, TableError, widest_pair};
use crate::rules::small::State;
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
        let is_traced = !rules.allows_any_order();
        let bytes =
            |slots: &[f64]| f64::max(slots.iter().sum(), if is_traced { 8.0 * widest_pair(slots) } else { 0.0 });
        let space = Space::new(rules, first, memory_mib, bytes, monitor)?;
        let factorial = |count: usize| (1..=count as u128).product::<u128>();
        let all_orders = |ply: usize| counts_at(ply).map(factorial).into_iter().product::<u128>();
        // Where the order matters, how many games lead to each slot of the ply. That is at most 13! times 12!.
        let (mut census, mut orders) = (Self::default(), vec![1_u64]);
        for ply in 0..=rules.size().area() {
            // Otherwise, until a line is made, each side's marks can have come in any order.
            let (to_full_board, to_last_move) = (all_orders(ply), all_orders(ply.saturating_sub(1)));
            space.for_each_class(ply, monitor, |marks, state| {
                let symmetries = 1 + space.slots.images(marks).count() as u64;
                let copies =
                    symmetries / (1 + space.slots.images(marks).filter(|&image| image == marks).count() as u64);
                census.unique += 1;
                census.positions += copies;
                let (total, games) = match state {
                    State::Open => return,
                    State::Full => (&mut census.draws, to_full_board),
                    State::Won { shared } => {
                        let winner = space.mover_at(ply).other();
                        (&mut census.wins[winner as usize], u128::from(shared.count_ones()) * to_last_move)
                    }
                };
                let games = if is_traced { orders[space.slots.slot(marks, ply)].into() } else { games };
                *total += u128::from(copies) * games;
                census.finished += copies;
            })?;
            if is_traced && ply < rules.size().area() {
                let mut next = space.filled(space.slots.count(ply + 1), 0, monitor)?;
                space.for_each_move(ply, monitor, |from, to| next[to] += orders[from])?;
                orders = next;
            }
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
