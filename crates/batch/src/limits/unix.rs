//! What a Unix system says about this process's signals, output and memory.
//!
//! Three calls here have no safe wrapper in any crate that we use.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::path::Path;
use std::{fs, io, ptr};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, getrlimit};

use crate::status::Status;

const OUT_OF_MEMORY: &str =
    "error: this process has used all the memory that it may; lower --memory or --threads, or raise its ulimit\n";

pub fn is_ignored(signal: c_int) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call only fills in `action`, for which all zeros are valid too.
    unsafe {
        libc::sigaction(signal, ptr::null(), action.as_mut_ptr()) == 0
            && action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

/// Whether a write to stdout or stderr would have to wait.
pub fn output_is_blocked() -> bool {
    let (stdout, stderr) = (io::stdout(), io::stderr());
    let mut streams = [PollFd::new(&stdout, PollFlags::OUT), PollFd::new(&stderr, PollFlags::OUT)];
    poll(&mut streams, Some(&Timespec::default())).is_ok_and(|ready| ready < streams.len())
}

/// How much more memory this process may take, if there is a limit.
pub fn free_mib() -> Option<usize> {
    let bytes = address_limit().map(|limit| limit.saturating_sub(mapped_bytes().unwrap_or(0)));
    usize::try_from(bytes.into_iter().chain(container_limit()).min()? >> 20).ok()
}

/// Under `ulimit -v` or `-d`, spares address space, and turns a failed allocation into an error with a fix.
pub fn prepare_for_memory_limit() {
    if address_limit().is_none() {
        return;
    }
    // glibc would reserve 64 MiB for each thread.
    // SAFETY: it only sets a number in the allocator, and no other thread is running yet.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
    // Rust aborts when an allocation fails, and has no stable hook for that.
    let explain = || {
        if io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) {
            let _ = rustix::io::write(rustix::stdio::stderr(), OUT_OF_MEMORY.as_bytes());
            signal_hook::low_level::exit(u8::from(Status::Limit).into());
        }
    };
    // SAFETY: the handler reads errno and calls `write` and `_exit`, all of which a signal handler may do.
    let _ = unsafe { signal_hook::low_level::register(libc::SIGABRT, explain) };
}

fn address_limit() -> Option<u64> {
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

/// Only Linux tells.
fn mapped_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmSize:"))?.trim_end_matches("kB").trim();
    Some(kib.parse::<u64>().ok()? << 10)
}

fn container_limit() -> Option<u64> {
    group_limit(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

/// The tightest limit of a process's control groups on Linux, and of those above them, in either version of cgroup.
fn group_limit(groups: &str, root: &Path) -> Option<u64> {
    let tightest = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let file = match controllers {
            "" => "memory.max",
            _ if controllers.split(',').any(|name| name == "memory") => "memory.limit_in_bytes",
            _ => return None,
        };
        let limit = |group| fs::read_to_string(root.join(controllers).join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(tightest).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_tightest_limit_of_either_version_of_cgroup() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("jobs/mine/memory.max", "max"),
            ("jobs/memory.max", "3000"),
            ("memory/memory.limit_in_bytes", "5000"),
            ("memory/jobs/memory.limit_in_bytes", "2000"),
            ("memory/jobs/mine/memory.limit_in_bytes", "9223372036854771712"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, format!("{limit}\n"))).unwrap();
        }
        let limit = |groups| group_limit(groups, root.path());
        assert_eq!(limit("0::/jobs/mine\n"), Some(3000));
        assert_eq!(limit("5:pids:/\n4:memory:/jobs/mine\n0::/\n"), Some(2000));
        // A container sees its own group as the root, under the host's name for it.
        assert_eq!(limit("4:memory:/docker/abc\n"), Some(5000));
        assert_eq!(limit("5:pids:/jobs\n0::/\n"), None);
    }
}
