//! A bounded cache.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

/// A map that empties itself when its entries outgrow a budget. Clones share the entries, across threads too.
///
/// A log either repeats a few thousand positions, which all fit, or hardly repeats any. So nothing is gained by
/// choosing which entries to drop.
///
/// ```
/// let cache = noughts_core::Cache::new(10);
/// cache.insert("first", 1, 6);
/// assert_eq!(cache.get("first"), Some(1));
/// cache.insert("second", 2, 6);
/// assert_eq!((cache.get("first"), cache.get("second")), (None, Some(2)));
/// ```
#[derive(Clone, Debug)]
pub struct Cache<K, V> {
    budget: usize,
    entries: Arc<Mutex<Entries<K, V>>>,
}

#[derive(Debug)]
struct Entries<K, V> {
    map: HashMap<K, V>,
    cost: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// An empty cache. The budget is in the unit that [`insert`](Self::insert) is given costs in, such as bytes.
    pub fn new(budget: usize) -> Self {
        Self { budget, entries: Arc::new(Mutex::new(Entries { map: HashMap::default(), cost: 0 })) }
    }

    /// The value of a key, if it is still kept.
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.entries().map.get(key).cloned()
    }

    /// Keeps a value. If its cost would exceed the budget, all other entries are dropped first.
    pub fn insert(&self, key: K, value: V, cost: usize) {
        let mut entries = self.entries();
        if entries.cost + cost > self.budget {
            entries.map.clear();
            entries.cost = 0;
        }
        if entries.map.insert(key, value).is_none() {
            entries.cost += cost;
        }
    }

    fn entries(&self) -> MutexGuard<'_, Entries<K, V>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
