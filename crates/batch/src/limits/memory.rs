//! Fits a search into the memory that the system allows this process, as `ulimit -v` or a container sets it.

use std::sync::LazyLock;

use super::system;

/// For input, output and caches.
const HEADROOM_MIB: usize = 16;
/// The stacks and working space of a thread that works through a file, and of a thread of the solver.
const THREAD_MIB: usize = 16;

static ROOM: LazyLock<Room> = LazyLock::new(|| system::free_mib().map_or(Room::UNLIMITED, Room::within));

/// The most that a search may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub threads: usize,
    pub memory_mib: usize,
    /// All that the process may still take, for work that is no search.
    pub free_mib: usize,
}

impl Room {
    const UNLIMITED: Self = Self { threads: usize::MAX, memory_mib: usize::MAX, free_mib: usize::MAX };

    pub fn get() -> Self {
        *ROOM
    }

    /// Threads get at most a quarter, and a quarter of the rest is left for what the allocator wastes.
    fn within(free_mib: usize) -> Self {
        let threads = (free_mib / 4 / THREAD_MIB).max(1);
        let rest = free_mib.saturating_sub(HEADROOM_MIB + threads * THREAD_MIB);
        Self { threads, memory_mib: (rest - rest / 4).max(1), free_mib }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_always_gets_a_thread_and_leaves_headroom() {
        assert_eq!(Room::within(0), Room { threads: 1, memory_mib: 1, free_mib: 0 });
        for free_mib in 40..5000 {
            let room = Room::within(free_mib);
            assert!(room.memory_mib + room.threads * THREAD_MIB + HEADROOM_MIB <= free_mib, "{free_mib}: {room:?}");
        }
    }
}
