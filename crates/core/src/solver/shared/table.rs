//! Proofs already found, shared by all threads. It is a cache: any entry may be lost, none is ever wrong.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, fence};
use std::sync::{Mutex, OnceLock};

const SLOTS: usize = 3;
const ENTRY_BITS: usize = 21;

/// The 128-bit name of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub [u64; 2]);

impl Key {
    /// A Feistel network over folded multiplications. It can be undone, so it loses no bit of `words`.
    #[inline(always)]
    pub fn mix(self, words: [u64; 2]) -> Self {
        let fold = |word: u64, factor: u64| {
            let product = u128::from(word ^ factor.rotate_left(32)) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        let (mut left, mut right) = (self.0[0] ^ words[0], self.0[1] ^ words[1]);
        left ^= fold(right, 0x9e37_79b9_7f4a_7c15);
        right ^= fold(left, 0xbf58_476d_1ce4_e5b9);
        left ^= fold(right, 0x94d0_49bb_1331_11eb);
        Self([left, right])
    }
}

/// What is proven about a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The attacker can't win within this many moves.
    pub fails: u32,
    /// The attacker wins within this many moves.
    pub wins: Option<u32>,
    /// The logarithm of the nodes that the proof took, from 1. The cheapest entry is replaced first.
    pub work: u32,
}

impl Entry {
    /// Five bits of `work`, eight of `wins` and eight of `fails`. What doesn't fit becomes a weaker claim.
    ///
    /// ```text
    /// a bucket's word   | slot 2 | slot 1 | slot 0 |
    /// one slot                   | work:5 | wins:8 | fails:8 |
    /// ```
    fn pack(self) -> u64 {
        let wins = self.wins.filter(|&wins| wins <= 255).unwrap_or(0);
        u64::from(self.fails.min(255) | wins << 8 | self.work.min(31) << 16)
    }

    fn unpack(entries: u64, slot: usize) -> Self {
        let field = |shift: usize| (entries >> (slot * ENTRY_BITS + shift)) as u32 & 255;
        Self { fails: field(0), wins: Some(field(8)).filter(|&wins| wins > 0), work: field(16) & 31 }
    }

    fn merge(self, other: Self) -> Self {
        let wins = self.wins.into_iter().chain(other.wins).min();
        Self { fails: self.fails.max(other.fails), wins, work: self.work.max(other.work) }
    }
}

/// One cache line under a sequence lock: `version` is odd during a write, and a reader that sees it
/// change reports a miss.
///
/// ```text
/// writer    version 4 -> 5    write key and entry    version 5 -> 6
/// reader    read version      read key and entry     read version: a hit only if even and unchanged
/// ```
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    version: AtomicU64,
    entries: AtomicU64,
    keys: [[AtomicU64; 2]; SLOTS],
}

impl Bucket {
    #[inline(always)]
    fn key(&self, slot: usize) -> Key {
        Key([self.keys[slot][0].load(Relaxed), self.keys[slot][1].load(Relaxed)])
    }

    #[inline(always)]
    fn get(&self, key: Key) -> Option<Entry> {
        let version = self.version.load(Acquire);
        let slot = (0..SLOTS).find(|&slot| self.key(slot) == key)?;
        let entry = Entry::unpack(self.entries.load(Relaxed), slot);
        fence(Acquire);
        (version.is_multiple_of(2) && self.version.load(Relaxed) == version).then_some(entry)
    }

    /// Does nothing if another thread is writing.
    #[inline(always)]
    fn write(&self, change: impl FnOnce()) {
        let version = self.version.load(Relaxed) & !1;
        if self.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            change();
            self.version.store(version + 2, Release);
        }
    }

    #[inline(always)]
    fn set(&self, slot: usize, key: Key, entry: Entry) {
        let (shift, mask) = (slot * ENTRY_BITS, (1 << ENTRY_BITS) - 1);
        self.keys[slot][0].store(key.0[0], Relaxed);
        self.keys[slot][1].store(key.0[1], Relaxed);
        self.entries.store(self.entries.load(Relaxed) & !(mask << shift) | entry.pack() << shift, Relaxed);
    }

    #[inline(always)]
    fn put(&self, key: Key, entry: Entry) {
        self.write(|| {
            let old = |slot| Entry::unpack(self.entries.load(Relaxed), slot);
            match (0..SLOTS).find(|&slot| self.key(slot) == key) {
                Some(slot) => self.set(slot, key, entry.merge(old(slot))),
                None => self.set((0..SLOTS).min_by_key(|&slot| old(slot).work).unwrap_or(0), key, entry),
            }
        });
    }
}

type Chunk = OnceLock<Box<[Bucket]>>;

/// Grows by linear hashing, one chunk at a time, so that no step is long enough to delay a stop.
pub(crate) struct TranspositionTable {
    chunks: OnceLock<Box<[Chunk]>>,
    /// How many chunks are in use.
    len: AtomicUsize,
    max_len: usize,
    /// How many of the `max_len` chunks the threat search has borrowed.
    lent: AtomicUsize,
    /// The logarithm of the buckets in a chunk.
    chunk_bits: u32,
    /// The entries put so far.
    load: AtomicUsize,
    /// Whether the table, or the threat search's store, has forgotten its fill since this was last taken.
    has_turned_over: AtomicBool,
    /// Held while a chunk is added. Other threads search on.
    growing: Mutex<()>,
}

impl TranspositionTable {
    /// Allocates nothing.
    pub fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        let chunk_bits = buckets.ilog2().saturating_sub(12).clamp(buckets.ilog2().min(10), 14);
        let max_len = (buckets >> chunk_bits).min(1 << 18);
        Self {
            chunks: OnceLock::new(),
            len: AtomicUsize::new(0),
            max_len,
            lent: AtomicUsize::new(0),
            chunk_bits,
            load: AtomicUsize::new(0),
            has_turned_over: AtomicBool::new(false),
            growing: Mutex::new(()),
        }
    }

    /// The key's low bits choose the chunk. A chunk that does not exist yet falls back on the one that it will split:
    ///
    /// ```text
    /// low bits         000 001 010 011 100 101 110 111
    /// with 6 chunks     0   1   2   3   4   5   2   3
    /// ```
    #[inline(always)]
    fn chunk_of(key: Key, len: usize) -> usize {
        let span = len.next_power_of_two();
        let chunk = key.0[0] as usize & (span - 1);
        if chunk < len { chunk } else { chunk - span / 2 }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> Option<&Bucket> {
        let chunk = self.chunks.get()?[Self::chunk_of(key, self.len.load(Acquire))].get()?;
        chunk.get((key.0[0] >> 32) as usize & ((1 << self.chunk_bits) - 1))
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Entry> {
        self.bucket(key)?.get(key)
    }

    #[inline(always)]
    pub fn put(&self, key: Key, entry: Entry) {
        if let Some(bucket) = self.bucket(key) {
            bucket.put(key, entry);
        }
    }

    /// Makes room for the entries put since the last call, unless the cap or the system says no.
    pub fn grow(&self, entries: usize) {
        let load = self.load.fetch_add(entries, Relaxed);
        let Ok(_growing) = self.growing.try_lock() else { return };
        let len = self.len.load(Relaxed);
        let (load, buckets) = (load.saturating_add(entries), len << self.chunk_bits);
        if len + self.lent.load(Relaxed) < self.max_len {
            if load > buckets && self.add_chunk(len).is_none() {
                self.load.store(0, Relaxed);
            }
        } else if load > 2 * SLOTS * buckets {
            self.load.store(SLOTS * buckets, Relaxed);
            self.note_turnover();
        }
    }

    pub fn note_turnover(&self) {
        self.has_turned_over.store(true, Relaxed);
    }

    /// True once after each turnover.
    pub fn take_turnover(&self) -> bool {
        self.has_turned_over.load(Relaxed) && self.has_turned_over.swap(false, Relaxed)
    }

    /// Gives up the memory of one chunk that is not yet in use, and returns its bytes. The table keeps an eighth.
    pub fn lend(&self) -> Option<usize> {
        let _growing = self.growing.lock().ok()?;
        let kept = self.len.load(Relaxed).max(self.max_len.div_ceil(8));
        (kept + self.lent.load(Relaxed) < self.max_len).then(|| {
            self.lent.fetch_add(1, Relaxed);
            size_of::<Bucket>() << self.chunk_bits
        })
    }

    fn add_chunk(&self, len: usize) -> Option<()> {
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(1 << self.chunk_bits).ok()?;
        buckets.resize_with(1 << self.chunk_bits, Bucket::default);
        let chunks = self.chunks.get_or_init(|| (0..self.max_len).map(|_| OnceLock::new()).collect());
        let added = chunks[len].get_or_init(|| buckets.into_boxed_slice());
        self.len.store(len + 1, Release);
        // The first chunk has no other to take entries from.
        let Some(level) = len.checked_ilog2() else { return Some(()) };
        for (old, new) in chunks[len - (1 << level)].get()?.iter().zip(added) {
            old.write(|| {
                for slot in (0..SLOTS).filter(|&slot| Self::chunk_of(old.key(slot), len + 1) == len) {
                    new.put(old.key(slot), Entry::unpack(old.entries.load(Relaxed), slot));
                    old.set(slot, Key::default(), Entry::default());
                }
            });
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Threads write and read the same few buckets, and the table splits under them. Each key has its own entry, so a
    /// torn read would show as another key's.
    #[test]
    fn contention_loses_entries_but_never_mixes_them() {
        let truth = |number: u32| Entry { fails: number % 251, wins: Some(1 + number % 241), work: 1 + number % 31 };
        for bytes in [size_of::<Bucket>(), 1 << 20] {
            let (table, hits) = (TranspositionTable::new(bytes), AtomicUsize::new(0));
            table.grow(1);
            let contend = |seed| {
                let mut random = fastrand::Rng::with_seed(seed);
                for round in 0..500_000 {
                    // Keys share their halves with other keys, and fall in the first bucket of each chunk.
                    let number = random.u32(1..64);
                    let key = Key([(number % 16).into(), (number / 16).into()]);
                    if random.bool() {
                        table.put(key, truth(number));
                    } else if let Some(entry) = table.get(key) {
                        assert_eq!(entry, truth(number));
                        hits.fetch_add(1, Relaxed);
                    }
                    if round % 100 == 0 {
                        table.grow(1);
                    }
                }
            };
            std::thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || contend(seed)))));
            assert!(hits.into_inner() > 1_000);
            assert_eq!(table.len.load(Relaxed), table.max_len);
        }
    }

    #[test]
    fn a_read_during_a_write_misses() {
        let (bucket, key, entry) = (Bucket::default(), Key([1, 2]), Entry { fails: 3, wins: None, work: 1 });
        bucket.put(key, entry);
        bucket.write(|| {
            assert_eq!(bucket.get(key), None);
            bucket.put(key, Entry { fails: 9, ..entry });
        });
        assert_eq!(bucket.get(key), Some(entry));
    }
}
