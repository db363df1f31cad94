//! What the search needs besides the rules: a table and an order of moves. 7x6 has its own, and other boards share these.

use super::grid::{Grid, Word};
use super::node::Node;
use super::settle::Turn;
use crate::solver::shared::parallel::{Halt, Worker};
use crate::solver::shared::table::{Entry, Key};

/// What is proven about a node's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub lower: i32,
    pub upper: i32,
}

impl Range {
    pub const ANY: Self = Self { lower: -100, upper: 100 };

    /// The bound that answers the goal of an earlier node, whose forced moves lead to this one.
    #[inline(always)]
    pub fn answer(self, turn: Turn, goal: i32) -> Option<i32> {
        let (lower, upper) = if turn == Turn::Same { (self.lower, self.upper) } else { (-self.upper, -self.lower) };
        if lower >= goal { Some(lower) } else { (upper < goal).then_some(upper) }
    }
}

/// A move, and the next node after it that has a choice.
#[derive(Clone, Copy)]
pub(super) struct Child<B> {
    pub cell: B,
    /// The mover's threats right after the move.
    pub threats: B,
    pub node: Node<B>,
    pub turn: Turn,
    pub key: B,
    pub rank: i32,
}

pub(super) trait Game: Sync {
    type Word: Word;

    fn grid(&self) -> Grid<Self::Word>;
    /// Gives the more promising moves the higher ranks. `killer` is the bit of a move that served a like node.
    fn rank(&self, node: &Node<Self::Word>, goal: i32, killer: usize, children: &mut [Child<Self::Word>]);
    /// A node's name among threads.
    fn name(&self, key: Self::Word) -> Key;
    fn get(&self, worker: &Worker, key: Self::Word) -> Range;
    fn put(&self, worker: &mut Worker, key: Self::Word, range: Range, nodes: u64) -> Result<(), Halt>;
}

/// Any size and k, on the table that all searches share.
pub(super) struct AnyBoard<B> {
    pub grid: Grid<B>,
    /// Sets these rules' keys apart from all others.
    pub salt: Key,
}

impl<B: Word> Game for AnyBoard<B> {
    type Word = B;

    #[inline(always)]
    fn grid(&self) -> Grid<B> {
        self.grid
    }

    #[inline(always)]
    fn rank(&self, node: &Node<B>, _goal: i32, killer: usize, children: &mut [Child<B>]) {
        rank_by_threats(&self.grid, node, killer, children);
    }

    #[inline(always)]
    fn name(&self, key: B) -> Key {
        let key: u128 = key.into();
        self.salt.mix([key as u64, (key >> 64) as u64])
    }

    /// An entry's two numbers only ever close in on each other, as a range's do.
    #[inline(always)]
    fn get(&self, worker: &Worker, key: B) -> Range {
        let Entry { fails, wins, .. } = worker.table().get(self.name(key)).unwrap_or_default();
        let score = |number: u32| number as i32 + Range::ANY.lower;
        Range { lower: score(fails), upper: wins.map_or(Range::ANY.upper, score) }
    }

    #[inline(always)]
    fn put(&self, worker: &mut Worker, key: B, range: Range, nodes: u64) -> Result<(), Halt> {
        let [fails, wins] = [range.lower, range.upper].map(|score| (score - Range::ANY.lower) as u32);
        worker.store(self.name(key), Entry { fails, wins: Some(wins), work: nodes.ilog2() + 1 });
        Ok(())
    }
}

/// Prefers moves that force a reply, make threats, above all on the mover's own rows, and are central.
#[inline(always)]
pub(super) fn rank_by_threats<B: Word>(grid: &Grid<B>, node: &Node<B>, killer: usize, children: &mut [Child<B>]) {
    let own_rows = if node.empty(grid).count().is_multiple_of(2) { !grid.even } else { grid.even };
    for child in children {
        let useful = child.threats & !(node.other_threats << 1);
        let forces = (child.threats & ((node.own | node.other | child.cell) + grid.bottom)).any();
        let threats = 8 * useful.count() + 6 * (useful & own_rows).count() + 16 * u32::from(forces);
        child.rank = threats as i32 + grid.centrality(child.cell) + 3 * i32::from(child.cell.first() == killer);
    }
}
