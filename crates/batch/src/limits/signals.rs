//! Ctrl-C and its kin stop the work instead of the process, so that what was proven gets printed.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM, TERM_SIGNALS};
use signal_hook::flag;

use super::system::{is_ignored, output_is_blocked};

#[cfg(unix)]
const HANG_UP: &[c_int] = &[signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const HANG_UP: &[c_int] = &[];

/// `timeout` sends its signal twice in a row, which must count as once.
const ECHO: Duration = Duration::from_millis(100);
/// How long output may be stuck after a signal, before the rest of it is given up.
const STUCK: Duration = Duration::from_secs(1);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that set `INTERRUPTED`, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C, SIGTERM and SIGHUP stop searches. A second signal ends the process at once.
pub fn catch_interrupt() -> io::Result<()> {
    let next_ends = Arc::<AtomicBool>::default();
    for signal in heeded(&[&[SIGINT, SIGTERM], HANG_UP].concat()) {
        flag::register_conditional_default(signal, Arc::clone(&next_ends))?;
        catch(signal)?;
    }
    watch(next_ends);
    Ok(())
}

/// Makes every request to end count as Ctrl-C, however often it comes, so that child processes can be ended first.
pub fn catch_termination() -> io::Result<()> {
    heeded(&[TERM_SIGNALS, HANG_UP].concat()).try_for_each(catch)?;
    // While this signal is ignored, the system throws away the exit codes of children. Any handler ends that.
    #[cfg(unix)]
    if is_ignored(signal_hook::consts::SIGCHLD) {
        flag::register(signal_hook::consts::SIGCHLD, Arc::default())?;
    }
    watch(Arc::default());
    Ok(())
}

/// Leaves out the signals that whoever started this process wants ignored, as `nohup` does SIGHUP.
pub fn heeded(signals: &[c_int]) -> impl Iterator<Item = c_int> {
    signals.iter().copied().filter(|&signal| !is_ignored(signal))
}

fn catch(signal: c_int) -> io::Result<()> {
    flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    flag::register(signal, Arc::clone(&INTERRUPTED)).map(drop)
}

/// Once a signal has come, sets `next_ends` after its echo, and ends the process if nobody takes its output.
fn watch(next_ends: Arc<AtomicBool>) {
    let ends_at_once = Arc::clone(&next_ends);
    let watcher = thread::Builder::new().stack_size(128 << 10).spawn(move || {
        let mut last_free = Instant::now();
        loop {
            let has_signal = SIGNAL.load(Relaxed) != 0;
            thread::sleep(ECHO);
            next_ends.store(has_signal, Relaxed);
            if !has_signal || !output_is_blocked() {
                last_free = Instant::now();
            } else if last_free.elapsed() >= STUCK {
                end_by_signal_if_interrupted();
            }
        }
    });
    // Without the thread, a process that can't print could never be ended.
    if watcher.is_err() {
        ends_at_once.store(true, Relaxed);
    }
}

/// Stops the work as Ctrl-C does, though no signal came.
pub fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// A shell stops its loop only if the command died of the signal.
pub fn end_by_signal_if_interrupted() {
    if let signal @ 1.. = SIGNAL.load(Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as c_int);
    }
}
