//! How far ahead a player must look to tell good moves from bad ones, and samples with equal shares of each.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use super::boards::Boards;
use crate::{Mark, Monitor, NodeBudget, Position, Solver};

/// Beyond this, few positions of an open board can be graded within the budget.
const HARDEST: usize = 5;
/// A position that takes more nodes than this to grade is passed over.
const NODES_A_POSITION: u64 = 20_000;
/// The search gives up after so many positions, or nodes, with none of the difficulty that is due.
const PATIENCE: (usize, u64) = (20_000, 20_000_000);
/// So many positions of each difficulty are kept for their turn.
const WAITING: usize = 1024;
const MEMORY_MIB: usize = 64;

/// A range of difficulties.
///
/// A position's difficulty is the least number of moves, `d`, at which its moves differ: some win within `d` moves of
/// the mover's and some don't, or some lose within `d` moves of the other side's and some don't. So a win in one and
/// a forced block have 1, and a fork to make or to stop has 2. Where all moves win or lose alike, there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    easiest: usize,
    hardest: usize,
}

/// The numbers are no range of difficulties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a difficulty is from 1 to {HARDEST}, and a range has the smaller number first")]
#[non_exhaustive]
pub struct DifficultyError;

impl Difficulty {
    /// Both ends are included, and lie between 1 and 5.
    pub const fn new(easiest: usize, hardest: usize) -> Result<Self, DifficultyError> {
        if 1 <= easiest && easiest <= hardest && hardest <= HARDEST {
            Ok(Self { easiest, hardest })
        } else {
            Err(DifficultyError)
        }
    }

    /// The difficulty of the board at a place, from 0, in a sample that is spread over this range.
    pub const fn of_board(self, place: usize) -> usize {
        self.easiest + place % (self.hardest - self.easiest + 1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Spread {
    range: Difficulty,
    solver: Box<Solver>,
    /// By difficulty.
    waiting: Vec<VecDeque<Position>>,
    given: usize,
    has_passed_over: bool,
}

impl Spread {
    pub fn new(range: Difficulty) -> Self {
        let (solver, waiting) =
            (Solver::with_limits(NonZeroUsize::MIN, MEMORY_MIB), vec![VecDeque::new(); HARDEST + 1]);
        Self { range, solver: solver.into(), waiting, given: 0, has_passed_over: false }
    }

    pub fn is_exhaustive(&self) -> bool {
        !self.has_passed_over && self.waiting[self.range.of_board(self.given)].is_empty()
    }

    pub fn next_within(&mut self, boards: &mut Boards, monitor: &dyn Monitor) -> Option<Position> {
        let (due, mut tried, mut nodes) = (self.range.of_board(self.given), 0, 0);
        while self.waiting[due].is_empty() && tried < PATIENCE.0 && nodes < PATIENCE.1 {
            let (position, budget) = (boards.next_within(monitor)?, NodeBudget::new(NODES_A_POSITION, monitor));
            match self.grade(&position, &budget) {
                Some(Some(found)) if self.waiting[found].len() < WAITING => self.waiting[found].push_back(position),
                Some(None) => {}
                _ => self.has_passed_over = true,
            }
            (tried, nodes) = (tried + 1, nodes + budget.spent());
        }
        self.waiting[due].pop_front().inspect(|_| self.given += 1)
    }

    /// The position's difficulty, if that is in the range. The outer `None` means stopped.
    fn grade(&mut self, position: &Position, monitor: &dyn Monitor) -> Option<Option<usize>> {
        let mover = position.turn();
        let after: Vec<Position> = position.successors().map(|(_, next)| next).collect();
        for depth in 1..=self.range.hardest {
            // One question settles for all the moves that none wins.
            let can_win = self.solver.wins_within(position, mover, depth, monitor)?;
            let (winner, moves) = if can_win { (mover, depth - 1) } else { (mover.other(), depth) };
            match self.share_won(&after, winner, moves, monitor)? {
                Share::None => {}
                Share::Some => return Some(Some(depth).filter(|&depth| depth >= self.range.easiest)),
                Share::All => break,
            }
        }
        Some(None)
    }

    fn share_won(&mut self, after: &[Position], side: Mark, moves: usize, monitor: &dyn Monitor) -> Option<Share> {
        let mut first = None;
        for next in after {
            let wins = self.solver.wins_within(next, side, moves, monitor)?;
            if *first.get_or_insert(wins) != wins {
                return Some(Share::Some);
            }
        }
        Some(if first? { Share::All } else { Share::None })
    }
}

/// After how many of a position's moves a side wins.
enum Share {
    None,
    Some,
    All,
}
