//! What the alpha-beta search remembers. A clash of keys can only mislead an opinion.

use super::alpha_beta::SURE;

/// A short search should not pay for clearing a large table, so it starts with this many buckets.
const FIRST_BUCKETS: usize = 1 << 10;
/// 8 MiB.
const MAX_BUCKETS: usize = 1 << 18;

/// What a search found at a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// The upper half of the node's key.
    pub check: u32,
    /// The score is at least the first, and at most the second.
    pub bounds: [i16; 2],
    /// The network's own score.
    pub value: i16,
    pub depth: i16,
    pub cell: Option<u16>,
    /// The table's age when it was stored.
    pub age: u16,
}

/// A new entry replaces the older of the two, or else the shallower.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([Entry; 2]);

#[derive(Clone)]
pub(super) struct Table {
    buckets: Vec<Bucket>,
    /// Counts the positions that were searched.
    age: u16,
}

impl Entry {
    /// Wins are stored by their distance from the node, and read by their distance from the root.
    fn shifted(self, plies: i32) -> Self {
        let shift =
            |score: i16| if i32::from(score.abs()) >= SURE { score + score.signum() * plies as i16 } else { score };
        Self { bounds: self.bounds.map(shift), ..self }
    }
}

impl Table {
    pub fn new() -> Self {
        Self { buckets: vec![Bucket::default(); FIRST_BUCKETS], age: 0 }
    }

    pub const fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// Doubles if so many nodes would crowd it. An entry is then in both buckets that its key may lead to.
    pub fn make_room(&mut self, nodes: u64) {
        if (self.buckets.len() as u64) < (nodes / 3).min(MAX_BUCKETS as u64) {
            self.buckets.extend_from_within(..);
        }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> (usize, u32) {
        (key as usize & (self.buckets.len() - 1), (key >> 32) as u32 | 1)
    }

    /// Reads a bucket that will soon be needed, so that the waits for several overlap.
    #[inline(always)]
    pub fn warm(&self, key: u64) {
        std::hint::black_box(self.buckets[self.place(key).0].0[0].check);
    }

    #[inline(always)]
    pub fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let (bucket, check) = self.place(key);
        self.buckets[bucket].0.iter().find(|entry| entry.check == check).map(|entry| entry.shifted(-ply))
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, ply: i32, entry: Entry) {
        let (bucket, check) = self.place(key);
        let [first, second] = &mut self.buckets[bucket].0;
        let takes_first =
            first.check == check || second.check != check && (first.age, first.depth) < (second.age, second.depth);
        *(if takes_first { first } else { second }) = Entry { check, age: self.age, ..entry.shifted(ply) };
    }
}
