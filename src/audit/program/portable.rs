//! A program on a system without process groups: a thread reads each pipe, and there is no terminal to give it.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::activity::Activity;
use super::{Output, Stream};

/// How long the last output may take to arrive, if a child keeps a pipe open.
const LAST_WAIT: Duration = Duration::from_millis(200);
const LAST_READS: usize = 128;

pub struct Group {
    child: Child,
    chunks: Receiver<(Stream, Vec<u8>)>,
}

impl Group {
    pub const ENTER: char = '\n';

    /// Children join this process's job, and Windows ends them as its last handle closes, however we end.
    pub fn end_all_with_this_process() {
        #[cfg(windows)]
        if let Ok(job) =
            win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())
        {
            let _ = job.assign_current_process();
            job.into_handle();
        }
    }

    pub fn spawn(command: Command) -> io::Result<Self> {
        Self::with_stderr_as(Stream::Stderr, command)
    }

    /// Pipes stand in for the terminal, so the program must flush its prompts.
    pub fn spawn_on_terminal(mut command: Command) -> io::Result<Self> {
        command.env("PYTHONUNBUFFERED", "1");
        Self::with_stderr_as(Stream::Stdout, command)
    }

    fn with_stderr_as(stream: Stream, mut command: Command) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Self { child: command.spawn()?, chunks };
        forward(Stream::Stdout, group.child.stdout.take(), sender.clone())?;
        forward(stream, group.child.stderr.take(), sender)?;
        Ok(group)
    }

    pub fn activity(&self) -> Activity {
        Activity::Unknown
    }

    /// A program that takes no input is judged by what it prints, so a failed write is no error.
    pub fn write(&mut self, bytes: &[u8]) {
        let _ = self.child.stdin.as_mut().map(|stdin| stdin.write_all(bytes));
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// Waits for output, and says whether any came.
    pub fn read(&mut self, wait: Duration, output: &mut Output) -> bool {
        let chunk = self.chunks.recv_timeout(wait).map(|(stream, bytes)| output.push(stream, &bytes));
        if chunk == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(wait);
        }
        chunk.is_ok()
    }

    pub fn drain(&mut self, output: &mut Output) {
        for (stream, bytes) in (0..LAST_READS).map_while(|_| self.chunks.recv_timeout(LAST_WAIT).ok()) {
            output.push(stream, &bytes);
        }
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Kills the program if it still runs, and tells how it ended.
    pub fn end(&mut self) -> Option<ExitStatus> {
        self.child.kill().and_then(|()| self.child.wait()).ok()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

fn forward(
    stream: Stream,
    pipe: Option<impl Read + Send + 'static>,
    chunks: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let mut buffer = vec![0; 16 << 10];
    thread::Builder::new().spawn(move || {
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && chunks.send((stream, buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(())
}
