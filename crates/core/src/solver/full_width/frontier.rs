//! The nodes that proof-number search has left for later.

use std::collections::HashMap;

use crate::solver::shared::table::Key;

/// Guesses at the work to prove that the attacker wins, and that it fails.
pub(super) type Costs = [f32; 2];

/// A node that was left before its verdict.
pub(super) struct Suspended {
    /// The moves not yet shown to fail, by cell.
    pub moves: Vec<(u16, Costs)>,
    pub slowest_win: u32,
    /// The nodes spent below it.
    pub work: u64,
}

impl Suspended {
    /// With the map's own overhead, at its worst while it grows.
    fn bytes(&self) -> usize {
        4 * size_of::<(Key, Self)>() + self.moves.capacity() * size_of::<(u16, Costs)>()
    }
}

/// The suspended nodes of one thread. Forgetting one only loses work.
pub(super) struct Frontier {
    nodes: HashMap<Key, Suspended>,
    bytes: usize,
    max_bytes: usize,
}

impl Frontier {
    pub fn new(max_bytes: usize) -> Self {
        Self { nodes: HashMap::new(), bytes: 0, max_bytes }
    }

    pub fn resume(&mut self, key: Key) -> Option<Suspended> {
        self.nodes.remove(&key).inspect(|node| self.bytes -= node.bytes())
    }

    pub fn suspend(&mut self, key: Key, node: Suspended) {
        self.bytes += node.bytes();
        self.nodes.insert(key, node);
        if self.bytes > self.max_bytes {
            let mut work: Vec<u64> = self.nodes.values().map(|node| node.work).collect();
            let middle = *work.select_nth_unstable(self.nodes.len() / 2).1;
            self.nodes.retain(|_, node| node.work > middle);
            self.bytes = self.nodes.values().map(Suspended::bytes).sum();
        }
    }
}

/// A clone starts empty, since only the table is shared.
impl Clone for Frontier {
    fn clone(&self) -> Self {
        Self::new(self.max_bytes)
    }
}
