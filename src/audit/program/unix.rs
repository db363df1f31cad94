//! A program in a process group of its own, so that its children end with it.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process_group, waitid, waitpgid};

use super::{Output, Stream};

const READ_BYTES: usize = 16 << 10;
/// Enough to empty the largest pipe. There is a limit since a stray child may go on filling it.
const LAST_READS: usize = 128;

pub struct Group {
    /// It is reaped only after the group is killed, so that no other process can be given the group's number.
    leader: Option<Child>,
    pipes: Vec<(Stream, File)>,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut leader = command.process_group(0).spawn()?;
        let stdout = leader.stdout.take().map(|pipe| (Stream::Stdout, OwnedFd::from(pipe).into()));
        let stderr = leader.stderr.take().map(|pipe| (Stream::Stderr, OwnedFd::from(pipe).into()));
        // A program that never reads must not block us.
        let unblocked = leader.stdin.as_ref().map_or(Ok(()), |stdin| rustix::io::ioctl_fionbio(stdin, true));
        let group = Self { leader: Some(leader), pipes: stdout.into_iter().chain(stderr).collect() };
        Ok(unblocked.map(|()| group)?)
    }

    /// A program that takes no input is judged by what it prints, so a failed write is no error.
    pub fn write(&mut self, bytes: &[u8]) {
        if let Some(stdin) = self.leader.as_mut().and_then(|leader| leader.stdin.as_mut()) {
            let _ = stdin.write_all(bytes);
        }
    }

    pub fn close_input(&mut self) {
        drop(self.leader.as_mut().and_then(|leader| leader.stdin.take()));
    }

    /// Waits for output, and says whether any came or a pipe closed.
    pub fn read(&mut self, wait: Duration, output: &mut Output) -> bool {
        let mut polled: Vec<_> = self.pipes.iter().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)).collect();
        if poll(&mut polled, Some(&Timespec::try_from(wait).unwrap_or_default())).unwrap_or(0) == 0 {
            return false;
        }
        let mut ready = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect::<Vec<_>>().into_iter();
        let mut buffer = [0; READ_BYTES];
        self.pipes.retain_mut(|(stream, pipe)| {
            ready.next() != Some(true)
                || match pipe.read(&mut buffer) {
                    Ok(length) => {
                        output.push(*stream, &buffer[..length]);
                        length > 0
                    }
                    Err(error) => error.kind() == ErrorKind::Interrupted,
                }
        });
        true
    }

    /// Reads what is in the pipes, without waiting for children to close them.
    pub fn drain(&mut self, output: &mut Output) {
        (0..LAST_READS).all(|_| self.read(Duration::ZERO, output));
    }

    pub fn has_exited(&mut self) -> bool {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.leader
            .as_ref()
            .is_none_or(|leader| !matches!(waitid(WaitId::Pid(Pid::from_child(leader)), peek), Ok(None)))
    }

    /// Kills whatever still runs, and tells how the program ended.
    pub fn end(&mut self) -> Option<ExitStatus> {
        let mut leader = self.leader.take()?;
        let group = Pid::from_child(&leader);
        let _ = kill_process_group(group, Signal::KILL);
        // Waiting for a program that we may not kill would never end.
        let status = leader.kill().and_then(|()| leader.wait()).ok()?;
        while let Ok(Some(_orphan)) = waitpgid(group, WaitOptions::NOHANG) {}
        Some(status)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}
