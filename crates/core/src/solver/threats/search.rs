//! One thread's proof-number search: what the attacker's nodes and the defender's have in common.

use std::sync::{Arc, Mutex};

use super::costs::Costs;
use super::node::{Choice, Guide, Node, Visit};
use super::store::{Slot, Store, lock};
use super::zone::Marks;
use super::{Attack, Start};
use crate::Mark;
use crate::patterns::network::UNIT;
use crate::patterns::{PatternBoard, ScoredMove};
use crate::random::mix;
use crate::solver::shared::parallel::{Halt, Worker};

/// The nodes between two returns to the root, where a thread sees what the others have done and memory is checked.
const SLICE: u64 = 2048;
/// How many moves become children at a time.
const BATCH: usize = 5;

pub(super) enum Progress<T> {
    Proven(T),
    Open(Costs),
}

pub(super) type Visited<T> = Result<Progress<T>, Halt>;

impl<T> Progress<T> {
    pub const HOPELESS: Self = Self::Open(Costs::HOPELESS);

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Progress<U> {
        match self {
            Self::Proven(proof) => Progress::Proven(convert(proof)),
            Self::Open(costs) => Progress::Open(costs),
        }
    }

    /// A proven node costs nothing, so other threads come for its proof at once.
    pub const fn costs(&self) -> Costs {
        if let Self::Open(costs) = self { *costs } else { Costs::NONE }
    }
}

pub(super) struct Search<'a> {
    pub board: &'a mut PatternBoard,
    pub attacker: Mark,
    pub store: &'a Store,
    pub worker: Worker<'a>,
    /// The moves and passes since the root.
    pub plies: u32,
    /// Keeps apart the nodes of other rules, and of the other attacker.
    salt: u64,
    /// Every node is left once the worker has counted this many.
    return_at: u64,
    moves: Vec<ScoredMove>,
}

/// Searches the board for a proof of the attack; `None` if it gives that up, or the proof outgrows the memory.
pub(super) fn run(
    attack: Attack,
    guide: Option<&Guide>,
    board: &mut PatternBoard,
    store: &Store,
    worker: Worker,
) -> Result<Option<Start>, Halt> {
    let attacker = attack.attacker;
    let salt = mix(board.rules().code() << 8 | attacker as u64);
    let mut search = Search { board, attacker, store, worker, plies: 0, salt, return_at: 0, moves: Vec::new() };
    let mut visit = Visit { limits: Costs::NO_LIMIT, is_first: true };
    while store.make_room(&mut search.worker)? {
        search.return_at = search.worker.nodes() + SLICE;
        let progress = if attack.attacking {
            search.attack(guide, visit)?.map(Start::Win)
        } else {
            search.defend(None, visit)?.map(Start::Loss)
        };
        match progress {
            // Only a clash of keys could bring a forbidden move this far.
            Progress::Proven(Start::Win(win)) if !search.board.rows().allows(win.cell.into(), attacker) => break,
            Progress::Proven(start) => return Ok(Some(start)),
            Progress::Open(costs) if costs.reach(Costs::NO_LIMIT) => break,
            Progress::Open(_) => visit.is_first = false,
        }
    }
    Ok(None)
}

impl Search<'_> {
    pub fn marks(&self) -> Marks {
        Marks::of(self.board, self.attacker)
    }

    pub fn key(&self, mover: Mark) -> u64 {
        self.board.key(mover) ^ self.salt
    }

    /// Runs `search` on the board with one more mark, or none for a pass.
    pub fn after<T>(&mut self, cell: Option<u16>, side: Mark, search: impl FnOnce(&mut Self) -> T) -> T {
        cell.into_iter().for_each(|cell| self.board.play(cell.into(), side));
        self.plies += 1;
        let found = search(self);
        self.plies -= 1;
        cell.into_iter().for_each(|_| self.board.undo());
        found
    }

    /// Works on a node, and then stores it or its proof.
    pub fn work_on<T: Clone>(
        &mut self,
        key: u64,
        node: Arc<Mutex<Node>>,
        slot: fn(T) -> Slot,
        work: impl FnOnce(&mut Self, &Mutex<Node>) -> Visited<T>,
    ) -> Visited<T> {
        let start = self.worker.nodes();
        let progress = work(self, &node);
        let work = {
            let mut node = lock(&node);
            node.work += self.worker.nodes() - start;
            node.work
        };
        match &progress {
            Ok(Progress::Proven(proof)) => self.store.put(key, slot(proof.clone()), work),
            _ => self.store.put(key, Slot::Open(node), work),
        }
        progress
    }

    pub fn choose(&self, node: &Node, limits: Costs) -> Choice {
        node.choose(if self.worker.nodes() >= self.return_at { Costs::NONE } else { limits })
    }

    /// Takes the likeliest moves, within `margin` of each other, out of a node's unopened ones. Each comes with its
    /// log-odds behind the node's best.
    pub fn next_moves(
        &mut self,
        node: &mut Node,
        mover: Mark,
        margin: f32,
    ) -> impl Iterator<Item = (u16, f32)> + use<> {
        self.moves.clear();
        self.board.rank(mover, node.unopened, (margin * UNIT) as i32, &mut self.moves);
        let mut batch = [None; BATCH];
        for (slot, &ScoredMove { score, cell }) in batch.iter_mut().zip(&self.moves) {
            node.unopened.remove(cell.into());
            *slot = Some((cell, (*node.top_score.get_or_insert(score) - score).max(0) as f32 / UNIT));
        }
        batch.into_iter().flatten()
    }
}
