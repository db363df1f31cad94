//! The threat search's nodes and proofs, shared by all threads. Forgetting one only loses work.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::node::Node;
use super::proof::{Counter, Loss, Win};
use crate::solver::shared::parallel::{Halt, Worker};

/// Each is thinned by itself, so that no pause is long enough to delay a stop.
const SHARDS: usize = 256;
/// A slot's share of the map, and of its node and that node's children.
const SLOT_BYTES: usize = 3 * size_of::<(u64, Entry)>() + size_of::<Node>() + 320;

#[derive(Clone)]
pub(super) enum Slot {
    Open(Arc<Mutex<Node>>),
    Won(Win),
    Lost(Arc<Loss>),
}

struct Entry {
    slot: Slot,
    /// The nodes spent below it, halved at each thinning so that old work gives way.
    work: u32,
}

/// Keys are hashes already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are words");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

type Shard = HashMap<u64, Entry, BuildHasherDefault<Unhashed>>;

pub(super) struct Store {
    shards: Box<[Mutex<Shard>]>,
    slots: AtomicUsize,
    next_to_thin: AtomicUsize,
    max_bytes: AtomicUsize,
    pub proofs: Counter,
}

/// What the store holds is only ever a hint or a checked proof, so a panic elsewhere can't leave it wrong.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    pub fn new(max_bytes: usize) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Self {
            shards,
            slots: 0.into(),
            next_to_thin: 0.into(),
            max_bytes: max_bytes.into(),
            proofs: Counter::default(),
        }
    }

    fn shard(&self, key: u64) -> MutexGuard<'_, Shard> {
        lock(&self.shards[(key >> 40) as usize % SHARDS])
    }

    pub fn get(&self, key: u64) -> Option<Slot> {
        self.shard(key).get(&key).map(|entry| entry.slot.clone())
    }

    /// Keeps a node or a proof. An open node never replaces a proof that another thread has just found.
    pub fn put(&self, key: u64, slot: Slot, work: u64) {
        let (mut shard, entry) = (self.shard(key), Entry { slot, work: work.try_into().unwrap_or(u32::MAX) });
        match shard.get_mut(&key) {
            Some(old) if matches!(old.slot, Slot::Open(_)) || !matches!(entry.slot, Slot::Open(_)) => *old = entry,
            Some(_) => {}
            None => {
                shard.insert(key, entry);
                self.slots.fetch_add(1, Relaxed);
            }
        }
    }

    /// Borrows memory from the table, or else forgets nodes, until all fits. Returns whether it does.
    pub fn make_room(&self, worker: &mut Worker) -> Result<bool, Halt> {
        for _ in 0..16 * SHARDS {
            if self.slots.load(Relaxed) * SLOT_BYTES + self.proofs.bytes() <= self.max_bytes.load(Relaxed) {
                return Ok(true);
            }
            worker.look_at_monitor()?;
            match worker.table().lend() {
                Some(bytes) => drop(self.max_bytes.fetch_add(bytes, Relaxed)),
                None => self.thin_a_shard(worker),
            }
        }
        Ok(false)
    }

    /// Forgets the cheaper half.
    fn thin_a_shard(&self, worker: &Worker) {
        let thinned = self.next_to_thin.fetch_add(1, Relaxed);
        if (thinned + 1).is_multiple_of(2 * SHARDS) {
            worker.table().note_turnover();
        }
        let mut shard = lock(&self.shards[thinned % SHARDS]);
        let mut work: Vec<u64> = shard.values().map(|entry| entry.work.into()).collect();
        if !work.is_empty() {
            let middle = *work.select_nth_unstable(shard.len() / 2).1;
            shard.retain(|_, entry| u64::from(entry.work) > middle);
            shard.values_mut().for_each(|entry| entry.work /= 2);
            self.slots.fetch_sub(work.len() - shard.len(), Relaxed);
        }
    }
}

/// Freeing millions of nodes takes a good part of a second, which the caller should not wait for.
impl Drop for Store {
    fn drop(&mut self) {
        if *self.slots.get_mut() > 50_000 && !cfg!(target_family = "wasm") {
            let shards = std::mem::take(&mut self.shards);
            // If no thread will start, this frees them at once.
            let _ = std::thread::Builder::new().spawn(move || drop(shards));
        }
    }
}
