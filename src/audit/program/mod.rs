//! Runs a program that may crash, hang, print without end or leave children behind.

mod activity;
mod clock;
mod failure;
#[cfg(unix)]
mod guardian;
mod output;
#[cfg(target_os = "linux")]
mod strays;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;
mod terminal;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use activity::Activity;
use clock::{CROWD, StartUp};
pub use failure::Failure;
use output::{Output, Stream};
use system::Group;
pub use terminal::{Exchange, Pause, SCREEN, Terminal};

use crate::limits::{self, interrupted};

/// For one move or run. A plain minimax in Python needs 5 to 30 seconds on the empty board.
pub const DEFAULT_TIMEOUT: &str = "60";
/// The most that a program may print for one input.
const MAX_STDOUT_BYTES: usize = 1 << 20;
/// An exit wakes nobody, so it is looked for between waits, which grow from the first of these to the second.
const WAITS: (Duration, Duration) = (Duration::from_micros(50), Duration::from_millis(10));
/// How long a program may take to end by itself once it is no longer needed.
const FAREWELL: Duration = Duration::from_millis(100);

/// A command under audit. Once it is dropped, nothing that it started is left running.
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    /// Where it runs, unless that is where we do.
    folder: Option<PathBuf>,
    timeout: Duration,
    start_up: StartUp,
    #[cfg(target_os = "linux")]
    _strays: strays::Strays,
}

/// What a program did with one input. Only the end of its stderr is kept.
pub type Reply = noughts_audit::contest::Reply<Failure>;

/// From here on no program outlives this process, and a signal that would end it first stops the programs.
pub fn supervise() -> io::Result<()> {
    Group::end_all_with_this_process();
    limits::catch_termination()
}

/// A word as it would be typed in a shell.
pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "/._-+=:,@".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

impl Program {
    pub fn new(command: &[OsString], timeout: Duration) -> Self {
        let (name, arguments) =
            command.split_first().map(|(name, rest)| (name.clone(), rest.to_vec())).unwrap_or_default();
        Self {
            name,
            arguments,
            folder: None,
            timeout,
            start_up: StartUp::new(Duration::ZERO),
            #[cfg(target_os = "linux")]
            _strays: strays::Strays::adopt(),
        }
    }

    /// Runs it in another folder.
    pub fn within(mut self, folder: PathBuf) -> Self {
        self.folder = Some(folder);
        self
    }

    /// Gives each process more time for its first answer.
    pub fn with_start_up(mut self, time: Duration) -> Self {
        self.start_up = StartUp::new(time);
        self
    }

    pub fn processors(&self) -> usize {
        CROWD.processors
    }

    /// The command as it would be typed in a shell.
    pub fn command_line(&self) -> String {
        let words = [&self.name].into_iter().chain(&self.arguments).map(|word| shell_word(&word.to_string_lossy()));
        let line = words.collect::<Vec<_>>().join(" ");
        match &self.folder {
            Some(folder) => format!("(cd {} && {line})", shell_word(&folder.to_string_lossy())),
            None => line,
        }
    }

    /// Runs the program to its end on one input; `None` after Ctrl-C.
    pub fn run(&self, input: &str) -> Option<Reply> {
        let mut process = match self.start() {
            Ok(process) => process,
            Err(failure) => return Some(failure.into()),
        };
        process.group.write(input.as_bytes());
        process.group.close_input();
        let failure = process.wait(self.timeout, Until::Exit).err();
        let reply = process.end(failure);
        (!interrupted()).then_some(reply)
    }

    pub fn start(&self) -> Result<Process<'_>, Failure> {
        Ok(Process { group: self.spawn(Group::spawn)?, output: Output::default(), program: self, is_new: true })
    }

    fn spawn(&self, spawn: fn(Command) -> io::Result<Group>) -> Result<Group, Failure> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder).env("PWD", folder);
        }
        spawn(command).map_err(|error| Failure::not_started(&self.name, &error))
    }
}

impl From<Failure> for Reply {
    fn from(failure: Failure) -> Self {
        Self { stdout: String::new(), stderr: String::new(), failure: Some(failure) }
    }
}

/// A running program. Dropping it ends it, with its children.
pub struct Process<'a> {
    program: &'a Program,
    group: Group,
    output: Output,
    /// Whether it has yet to be asked a line.
    is_new: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    Line,
    Exit,
}

impl Process<'_> {
    /// Some lines are no answer. They are dropped as they come, and the time of the question runs on.
    pub fn ignoring(mut self, is_remark: fn(&[u8]) -> bool) -> Self {
        self.output.is_remark = Some(is_remark);
        self
    }

    /// Sends a line, and waits for the next line that is not blank; `None` after Ctrl-C.
    ///
    /// If the program ends without a word, the reply has neither output nor a failure.
    pub fn ask(&mut self, line: &str) -> Option<Reply> {
        self.group.write(line.as_bytes());
        let (Program { timeout, start_up, .. }, is_first) = (self.program, std::mem::take(&mut self.is_new));
        let extra = if is_first { start_up.allowance() } else { Duration::ZERO };
        let failure = self.wait(timeout.saturating_add(extra), Until::Line).err();
        if is_first {
            start_up.note(matches!(failure, Some(Failure::TimedOut(_))));
        }
        let reply = match self.output.line_length().filter(|_| failure.is_none()) {
            Some(length) => self.output.take(length, None),
            None => self.end(failure),
        };
        (!interrupted()).then_some(reply)
    }

    /// Closes the input after some last words, so that the program can save its work and end by itself.
    pub fn dismiss(mut self, farewell: &str) {
        self.group.write(farewell.as_bytes());
        self.group.close_input();
        let _ = self.wait(FAREWELL, Until::Exit);
    }

    /// Reads for as long as `until` says, or until the program has exited, or Ctrl-C.
    fn wait(&mut self, timeout: Duration, until: Until) -> Result<(), Failure> {
        let is_enough = |output: &Output| until == Until::Line && output.line_length().is_some();
        let (mut stopwatch, mut wait, mut spent) = (CROWD.stopwatch(), WAITS.0, Duration::ZERO);
        let (mut activity, mut unchanged) = (Activity::Unknown, Duration::ZERO);
        while !is_enough(&self.output) && !interrupted() {
            // The clock is read before the pipes, so that an answer that came in time is found.
            let (lap, has_exited) = (stopwatch.lap(), self.group.has_exited());
            // Most answers come too soon for a look to be worth its cost.
            let latest = if wait == WAITS.1 { self.group.activity() } else { Activity::Unknown };
            unchanged = if latest == activity { unchanged + lap } else { Duration::ZERO };
            activity = latest;
            spent += stopwatch.charge(lap, activity);
            if has_exited {
                self.group.drain(&mut self.output);
            } else {
                wait = if self.group.read(wait, &mut self.output) { WAITS.0 } else { WAITS.1.min(2 * wait) };
            }
            if self.output.stdout.len() > MAX_STDOUT_BYTES {
                return Err(Failure::Flooded);
            } else if has_exited || is_enough(&self.output) {
                break;
            } else if until == Until::Line && is_waiting(activity, unchanged) {
                return Err(Failure::Waiting);
            } else if spent >= timeout {
                return Err(Failure::TimedOut(timeout));
            }
        }
        Ok(())
    }

    fn end(&mut self, failure: Option<Failure>) -> Reply {
        let status = self.group.end().filter(|status| !status.success());
        self.group.drain(&mut self.output);
        let crash = status.map(|status| Failure::of_exit(status, &String::from_utf8_lossy(&self.output.stderr)));
        self.output.take(self.output.stdout.len(), failure.or(crash))
    }
}

/// Whether a program that has had one activity for so long waits for another line, and will never answer this one.
fn is_waiting(activity: Activity, time: Duration) -> bool {
    matches!((activity, time.as_millis()), (Activity::Reading, 500..) | (Activity::Idle, 10_000..))
}
