//! The warning about a search that has outgrown its memory.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::limits::Room;

/// A search forgets its cheapest work first, so a few turnovers cost little.
const HARMLESS_TURNOVERS: u32 = 8;

static WARNED: AtomicBool = AtomicBool::new(false);

/// Counts how often the memory of one search has turned over.
#[derive(Default)]
pub struct Thrashing(AtomicU32);

impl Thrashing {
    /// Counts one more. Once in a run it returns the warning, when a search has had too many.
    pub fn count_turnover(&self) -> Option<String> {
        if self.0.fetch_add(1, Relaxed) + 1 < HARMLESS_TURNOVERS || WARNED.swap(true, Relaxed) {
            return None;
        }
        let most = match Room::get().memory_mib {
            mib @ ..65_536 => format!(" (the system allows it {mib} MiB)"),
            _ => String::new(),
        };
        Some(format!(
            "the search has filled its memory {HARMLESS_TURNOVERS} times over, so it repeats work that it has \
             forgotten; raise --memory{most}"
        ))
    }
}
