//! A program in a process group of its own, so that its children end with it.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process_group, waitid, waitpgid};
use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

use super::activity::{self, Activity, Input};
use super::{Output, SCREEN, Stream, guardian};

const READ_BYTES: usize = 16 << 10;
/// Enough to empty the largest pipe. There is a limit since a stray child may go on filling it.
const LAST_READS: usize = 128;

pub struct Group {
    /// It is reaped only after the group is killed, so that no other process can be given the group's number.
    leader: Option<Child>,
    input: Option<File>,
    pipes: Vec<(Stream, File)>,
    /// The program's end of its terminal, which shows whether it has read all that was typed.
    terminal: Option<OwnedFd>,
}

impl Group {
    /// What the Enter key sends.
    pub const ENTER: char = '\r';

    pub fn end_all_with_this_process() {
        guardian::start();
    }

    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let transit = guardian::begin_transit();
        let mut leader = command.process_group(0).spawn()?;
        guardian::watch(Pid::from_child(&leader), transit);
        let input = leader.stdin.take().map(|pipe| OwnedFd::from(pipe).into());
        let stdout = leader.stdout.take().map(|pipe| (Stream::Stdout, OwnedFd::from(pipe).into()));
        let stderr = leader.stderr.take().map(|pipe| (Stream::Stderr, OwnedFd::from(pipe).into()));
        Self::new(leader, input, stdout.into_iter().chain(stderr).collect(), None)
    }

    /// On a pseudo-terminal that does not echo. All that the program prints counts as stdout.
    pub fn spawn_on_terminal(mut command: Command) -> io::Result<Self> {
        let as_io = |error| match error {
            pty_process::Error::Io(error) => error,
            other => io::Error::other(other),
        };
        let (ours, theirs) = pty_process::blocking::open().map_err(as_io)?;
        ours.resize(pty_process::Size::new(SCREEN.0, SCREEN.1)).map_err(as_io)?;
        let mut modes = tcgetattr(&theirs)?;
        modes.local_modes.remove(LocalModes::ECHO);
        tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        let (output, terminal) = (File::from(OwnedFd::from(ours)), theirs.as_fd().try_clone_to_owned()?);
        let input = output.try_clone()?;
        // Every system knows this kind of terminal, and its codes are the ones that we can follow.
        command.env("TERM", "screen").env_remove("LINES").env_remove("COLUMNS");
        let transit = guardian::begin_transit();
        let leader = pty_process::blocking::Command::from(command).spawn(theirs).map_err(as_io)?;
        guardian::watch(Pid::from_child(&leader), transit);
        Self::new(leader, Some(input), vec![(Stream::Stdout, output)], Some(terminal))
    }

    fn new(
        leader: Child,
        input: Option<File>,
        pipes: Vec<(Stream, File)>,
        terminal: Option<OwnedFd>,
    ) -> io::Result<Self> {
        let group = Self { leader: Some(leader), input, pipes, terminal };
        // A program that never reads must not block us.
        group.input.iter().try_for_each(|input| rustix::io::ioctl_fionbio(input, true))?;
        Ok(group)
    }

    /// A program that takes no input is judged by what it prints, so a failed write is no error.
    pub fn write(&mut self, bytes: &[u8]) {
        let _ = self.input.as_mut().map(|input| input.write_all(bytes));
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn activity(&self) -> Activity {
        let mut typed: Vec<_> = self.terminal.iter().map(|terminal| PollFd::new(terminal, PollFlags::IN)).collect();
        let has_unread_input = poll(&mut typed, Some(&Timespec::default())) != Ok(0);
        let input = if self.terminal.is_some() { Input::Terminal } else { Input::Pipe };
        match self.leader.as_ref().map_or(Activity::Unknown, |leader| activity::of(leader.id(), input)) {
            Activity::Reading | Activity::Idle if has_unread_input => Activity::Blocked,
            activity => activity,
        }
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
                    Err(error) => matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock),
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
        let _transit = guardian::begin_transit();
        guardian::release(group);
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
