//! The table for 7x6. An entry is one word that holds its whole key, so threads need no lock and none can be misread.
//!
//! ```text
//! | key: 49 | work: 3 | upper: 6 | lower: 6 |
//! ```

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use crate::solver::gravity::game::Range;
use crate::solver::shared::parallel::{Halt, Worker};

const KEY_SHIFT: u32 = 15;
const WORK_SHIFT: u32 = 12;
/// Makes a score of six bits unsigned.
const BIAS: i32 = 32;
/// The buckets of the first segment. Each later one doubles the table.
const FIRST: usize = 256;
/// What the table may take before it borrows from the shared one.
const OWN_BYTES: usize = 1 << 20;

#[inline(always)]
fn unpack(entry: u64) -> Range {
    Range { lower: (entry & 63) as i32 - BIAS, upper: (entry >> 6 & 63) as i32 - BIAS }
}

#[inline(always)]
fn pack(range: Range) -> u64 {
    ((range.lower + BIAS).max(0) | (range.upper + BIAS).min(63) << 6) as u64
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

pub(in crate::solver::gravity) struct Table {
    segments: [OnceLock<Vec<Bucket>>; 28],
    /// The number of buckets, a power of two.
    len: AtomicUsize,
    /// Held while the table doubles, and other threads search on.
    room: Mutex<Room>,
}

struct Room {
    /// About how many entries were put so far.
    load: usize,
    /// The bytes that the shared table has lent, and that no segment uses yet.
    spare: usize,
    is_half_turned: bool,
}

impl Table {
    pub fn new() -> Self {
        let table = Self {
            segments: Default::default(),
            len: AtomicUsize::new(FIRST),
            room: Mutex::new(Room { load: 0, spare: OWN_BYTES, is_half_turned: false }),
        };
        table.segments[0].get_or_init(|| (0..FIRST).map(|_| Bucket::default()).collect());
        table
    }

    #[inline(always)]
    pub fn hash(key: u64) -> usize {
        let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64 ^ (product as u64 >> 24) as u128) as usize
    }

    #[inline(always)]
    fn at(&self, index: usize) -> &Bucket {
        let segment = (usize::BITS - (index / FIRST).leading_zeros()) as usize;
        let buckets = self.segments[segment].get().expect("a segment is set before the length covers it");
        &buckets[index & (buckets.len() - 1)]
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        self.at(Self::hash(key) & (self.len.load(Acquire) - 1))
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Range {
        let mut found = pack(Range::ANY);
        for slot in &self.bucket(key).0 {
            let entry = slot.load(Relaxed);
            found = std::hint::select_unpredictable(entry >> KEY_SHIFT == key, entry, found);
        }
        unpack(found)
    }

    /// Replaces the key's own entry, or else the one that took the fewest nodes.
    #[inline(always)]
    pub fn put(&self, key: u64, range: Range, nodes: u64) {
        let bucket = &self.bucket(key).0;
        let work = u64::from((nodes.ilog2().div_ceil(2) + 1).min(7));
        let mut cheapest = u64::MAX;
        for (index, slot) in bucket.iter().enumerate() {
            let entry = slot.load(Relaxed);
            let old_work = entry >> WORK_SHIFT & 7;
            if entry >> KEY_SHIFT == key {
                let old = unpack(entry);
                let range = Range { lower: range.lower.max(old.lower), upper: range.upper.min(old.upper) };
                return slot.store(key << KEY_SHIFT | work.max(old_work) << WORK_SHIFT | pack(range), Relaxed);
            }
            cheapest = cheapest.min(old_work << 2 | index as u64);
        }
        bucket[cheapest as usize & 3].store(key << KEY_SHIFT | work << WORK_SHIFT | pack(range), Relaxed);
    }

    /// Counts new entries, and doubles the table once it is half full, if the shared table can spare the memory.
    #[cold]
    pub fn grow(&self, entries: usize, worker: &mut Worker) -> Result<(), Halt> {
        let Ok(mut room) = self.room.try_lock() else { return Ok(()) };
        let len = self.len.load(Relaxed);
        room.load = room.load.saturating_add(entries);
        let Some(segment) = self.segments.get((len / FIRST).ilog2() as usize + 1).filter(|_| room.load > 2 * len)
        else {
            return Ok(());
        };
        let (mut added, bytes) = (Vec::new(), len * size_of::<Bucket>());
        while room.spare < bytes
            && let Some(lent) = worker.table().lend()
        {
            room.spare += lent;
        }
        if room.spare < bytes || added.try_reserve_exact(len).is_err() {
            // The table is full, and this comes again after every two entries for each bucket of four.
            (room.load, room.is_half_turned) = (0, !room.is_half_turned);
            if !room.is_half_turned {
                worker.monitor().memory_turned_over();
            }
            return Ok(());
        }
        ask_for_huge_pages(&mut added);
        // One more bit of the hash now counts. Entries stay where they are too, so other threads still find them.
        let moves = |entry: u64| Self::hash(entry >> KEY_SHIFT) & len != 0;
        self.each_bucket(len, worker, |bucket| {
            let entries = bucket.0.each_ref().map(|slot| slot.load(Relaxed));
            added.push(Bucket(entries.map(|entry| AtomicU64::new(if moves(entry) { entry } else { 0 }))));
        })?;
        segment.get_or_init(|| added);
        self.len.store(2 * len, Release);
        room.spare -= bytes;
        self.each_bucket(len, worker, |bucket| {
            for slot in &bucket.0 {
                let entry = slot.load(Relaxed);
                slot.store(if moves(entry) { 0 } else { entry }, Relaxed);
            }
        })
    }

    fn each_bucket(&self, len: usize, worker: &mut Worker, mut visit: impl FnMut(&Bucket)) -> Result<(), Halt> {
        let segments = self.segments.iter().map_while(OnceLock::get).take((len / FIRST).ilog2() as usize + 1);
        for buckets in segments.flat_map(|segment| segment.chunks(1 << 14)) {
            buckets.iter().for_each(&mut visit);
            worker.look_at_monitor()?;
        }
        Ok(())
    }
}

/// With small pages, nearly every look at a large table also misses the processor's cache of addresses. Huge ones
/// save a tenth of the time on the empty board.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages(buckets: &mut Vec<Bucket>) {
    const HUGE_PAGE: usize = 2 << 20;
    let spare = buckets.spare_capacity_mut();
    let (bytes, start) = (size_of_val(spare), spare.as_mut_ptr().cast::<u8>());
    let skipped = start.align_offset(HUGE_PAGE);
    if let Some(bytes) = bytes.checked_sub(skipped) {
        // SAFETY: the range lies within the vector's allocation, and this advice leaves its contents as they are.
        unsafe { libc::madvise(start.add(skipped).cast(), bytes - bytes % HUGE_PAGE, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &mut Vec<Bucket>) {}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::Unlimited;
    use crate::solver::shared::parallel::{NodeCounts, ThreadPool};

    /// Two threads fill the table while it doubles. Each key has its own range, so a wrong entry would show.
    /// How much they keep depends on how they are scheduled, so that is counted for one thread.
    #[test]
    fn it_grows_within_its_memory_and_keeps_what_fits() {
        let truth = |key: u64| Range { lower: (key % 21) as i32 - 21, upper: (key % 19) as i32 };
        let keys = || (1..200_000).map(|number: u64| (number * 0x1_2345_6789) % (1 << 49));
        for (threads, bytes, least_kept) in [(1, 64 << 20, 180_000), (1, 0, 100_000), (2, 64 << 20, 0), (2, 0, 0)] {
            let table = Table::new();
            let fill = |mut worker: Worker| {
                keys().try_for_each(|key| {
                    table.put(key, Range { lower: truth(key).lower, ..Range::ANY }, 1);
                    table.put(key, Range { upper: truth(key).upper, ..Range::ANY }, 1);
                    table.grow(1, &mut worker)
                })
            };
            let pool = ThreadPool::new(NonZeroUsize::new(threads).unwrap(), bytes);
            pool.run(&mut NodeCounts::default(), &Unlimited, u64::MAX, fill, fill).unwrap();
            let blank = unpack(pack(Range::ANY));
            for (found, truth) in keys().map(|key| (table.get(key), truth(key))) {
                assert!([truth.lower, blank.lower].contains(&found.lower));
                assert!([truth.upper, blank.upper].contains(&found.upper));
            }
            assert!(keys().filter(|&key| table.get(key) == truth(key)).count() > least_kept);
            assert!(table.len.load(Relaxed) * size_of::<Bucket>() <= bytes + OWN_BYTES + FIRST * size_of::<Bucket>());
        }
    }
}
