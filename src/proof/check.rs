//! Runs the checker within the system's limits, and under a monitor.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use noughts_core::Monitor;
use noughts_verify::{Error, Limits, Proof};

use crate::args::SearchArgs;
use crate::limits::Room;

const POLL: Duration = Duration::from_millis(10);

/// What was asked for, unless the system allows less.
pub fn limits(threads: NonZeroUsize, memory_mib: usize) -> Limits {
    let room = Room::get();
    let threads = NonZeroUsize::new(threads.get().min(room.threads)).unwrap_or(NonZeroUsize::MIN);
    Limits { threads, memory_mib: memory_mib.min(room.free_mib - room.free_mib / 4).max(1) }
}

/// For checking what a search has written. Less `--memory` makes a search slower, and must not make it fail.
pub fn limits_after(search: SearchArgs) -> Limits {
    limits(search.threads(), search.memory_mib().max(Limits::default().memory_mib))
}

/// Checks a whole proof; `None` if the monitor stops that. Only this thread asks the monitor.
pub fn watched(proof: impl Read + Send, limits: Limits, monitor: &dyn Monitor) -> Option<Result<u64, Error>> {
    let (stopped, (sender, verdict)) = (&AtomicBool::new(false), mpsc::channel());
    let check = move || sender.send(Proof::open(Stoppable { proof, stopped }).and_then(|proof| proof.check(limits)));
    thread::scope(|scope| {
        if let Err(error) = thread::Builder::new().spawn_scoped(scope, check) {
            return Some(Err(Error::NoThread(error)));
        }
        while !monitor.should_stop() {
            match verdict.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                ended => return ended.ok(),
            }
        }
        stopped.store(true, Relaxed);
        None
    })
}

struct Stoppable<'a, R> {
    proof: R,
    stopped: &'a AtomicBool,
}

impl<R: Read> Read for Stoppable<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A little compressed text is a lot of work.
        let length = buffer.len().min(1 << 12);
        if self.stopped.load(Relaxed) {
            Err(io::ErrorKind::TimedOut.into())
        } else {
            self.proof.read(&mut buffer[..length])
        }
    }
}
