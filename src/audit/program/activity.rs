//! What a program is doing. Linux shows the system call in which each thread waits, which tells a prompt from a pause.

/// The activities of several threads combine to the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Activity {
    /// It waits for a lock, a child or a pipe.
    Blocked,
    /// It reads its input, and no other thread could print meanwhile.
    Reading,
    /// It seems to wait for input, though another thread or event may wake it.
    Idle,
    /// It waits for time to pass.
    Asleep,
    Running,
    Unknown,
}

/// Where a program reads what we send.
#[cfg(unix)]
#[derive(Clone, Copy)]
pub enum Input {
    Terminal,
    Pipe,
}

#[cfg(all(unix, not(target_os = "linux")))]
pub fn of(_process: u32, _input: Input) -> Activity {
    Activity::Unknown
}

#[cfg(target_os = "linux")]
pub use linux::of;

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::Path;

    use super::{Activity, Input};

    /// The activity of a process and all its descendants.
    pub fn of(process: u32, input: Input) -> Activity {
        // A process that has gone since it was listed has just woken its parent.
        let Ok(threads) = fs::read_dir(format!("/proc/{process}/task")) else { return Activity::Running };
        let threads: Vec<_> = threads.flatten().map(|thread| thread.path()).collect();
        let mut activity = Activity::Blocked;
        for thread in &threads {
            let (Ok(call), Ok(children)) =
                (fs::read_to_string(thread.join("syscall")), fs::read_to_string(thread.join("children")))
            else {
                return if thread.exists() { Activity::Unknown } else { Activity::Running };
            };
            let own = match of_call(&call, thread, input, thread.ends_with(process.to_string())) {
                Activity::Running => return Activity::Running,
                Activity::Reading if threads.len() > 1 => Activity::Idle,
                own => own,
            };
            let children = children.split_whitespace().flat_map(str::parse);
            activity = children.map(|child| of(child, input)).fold(activity.max(own), Activity::max);
        }
        activity
    }

    /// `call` is "running", or the number of a system call and then its arguments in hexadecimal.
    fn of_call(call: &str, thread: &Path, input: Input, is_main: bool) -> Activity {
        let mut words = call.split_whitespace();
        let Some(Ok(number)) = words.next().map(str::parse) else { return Activity::Running };
        let arguments: Vec<u64> =
            words.flat_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16)).collect();
        let [file, _, third, fourth, fifth, ..] = arguments[..] else { return Activity::Blocked };
        let is_terminal = |path: &Path| path.starts_with("/dev/pts") || path == Path::new("/dev/tty");
        let has_no_timeout = match number {
            libc::SYS_read | libc::SYS_readv => {
                let reads_input = match input {
                    Input::Terminal => {
                        fs::read_link(thread.join(format!("fd/{file}"))).is_ok_and(|it| is_terminal(&it))
                    }
                    Input::Pipe => file == 0,
                };
                return if reads_input { Activity::Reading } else { Activity::Blocked };
            }
            libc::SYS_nanosleep | libc::SYS_clock_nanosleep => return Activity::Asleep,
            libc::SYS_ppoll => third == 0,
            libc::SYS_pselect6 => fifth == 0,
            libc::SYS_epoll_pwait => (fourth as i32) < 0,
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => (third as i32) < 0,
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => fifth == 0,
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => (fourth as i32) < 0,
            _ => return Activity::Blocked,
        };
        match (is_main, has_no_timeout) {
            // The helper threads of a runtime poll all the time.
            (false, _) => Activity::Blocked,
            (true, true) => Activity::Idle,
            (true, false) => Activity::Asleep,
        }
    }
}
