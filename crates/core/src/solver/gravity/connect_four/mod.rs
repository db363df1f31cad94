//! The search on 7x6 with four in a row: shifts that the compiler knows, a compact table, and a fitted order of moves.

#[cfg(feature = "fit")]
pub mod fit;
mod policy;
mod table;

use std::sync::LazyLock;

use self::policy::Policy;
pub(super) use self::table::Table;
use super::game::{Child, Game, Range, rank_by_threats};
use super::grid::Grid;
use super::node::Node;
use super::settle::last_ply;
use crate::solver::shared::parallel::{Halt, Worker};
use crate::solver::shared::table::Key;

const GRID: Grid<u64> = Grid::CONNECT_FOUR;
/// With fewer moves to go, the network costs more time than it saves.
const PLIES_WORTH_THE_NETWORK: u32 = 9;
/// One in so many entries has the table see to its size.
const PUTS_PER_CHECK: u64 = 64;

static FITTED: LazyLock<Policy> = LazyLock::new(|| Policy::new(include_bytes!("weights.bin")));

pub(super) struct ConnectFour<'a> {
    table: &'a Table,
    /// Only the first round of fitting has none.
    policy: Option<&'a Policy>,
}

impl<'a> ConnectFour<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self { table, policy: Some(&FITTED) }
    }
}

impl Game for ConnectFour<'_> {
    type Word = u64;

    #[inline(always)]
    fn grid(&self) -> Grid<u64> {
        GRID
    }

    #[inline(always)]
    fn rank(&self, node: &Node<u64>, goal: i32, killer: usize, children: &mut [Child<u64>]) {
        let plies = last_ply(node.empty(&GRID).count_ones() as i32, goal.max(1 - goal));
        match self.policy {
            Some(policy) if plies >= PLIES_WORTH_THE_NETWORK => policy.rank(node, goal, killer, children),
            _ => rank_by_threats(&GRID, node, killer, children),
        }
    }

    #[inline(always)]
    fn name(&self, key: u64) -> Key {
        Key([Table::hash(key) as u64, 0])
    }

    #[inline(always)]
    fn get(&self, _: &Worker, key: u64) -> Range {
        self.table.get(key)
    }

    #[inline(always)]
    fn put(&self, worker: &mut Worker, key: u64, range: Range, nodes: u64) -> Result<(), Halt> {
        self.table.put(key, range, nodes);
        if (Table::hash(key) as u64).is_multiple_of(PUTS_PER_CHECK) {
            self.table.grow(PUTS_PER_CHECK as usize, worker)?;
        }
        Ok(())
    }
}
