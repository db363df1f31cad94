//! The ways in which a program fails, whatever it was asked.

use std::ffi::OsStr;
use std::fmt;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use crate::audit::page::escape;

/// It prints as the rest of a sentence that begins "The program".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// With the cause and the fix.
    NotStarted(String),
    Crashed(ExitStatus),
    TimedOut(Duration),
    /// It reads on, though it has not answered the last line.
    Waiting,
    Flooded,
}

/// What interpreters say when there is no program for them to run.
const NOTHING_TO_RUN: [&str; 11] = [
    "sh: 0: cannot open ",
    "Could not open input file: ",
    "ruby: No such file or directory",
    ": error while loading shared libraries: ",
    ": can't open file '",
    "Error: Could not find or load main class",
    "Error: Main method not found",
    "Error: Unable to access jarfile",
    "Unable to locate a Java Runtime",
    "Can't open perl script",
    "requireStack: []",
];

/// What they say when this machine lacks something that the program uses.
const NOT_INSTALLED: [&str; 6] = [
    "ModuleNotFoundError: No module named",
    "Error: Cannot find module",
    "[ERR_MODULE_NOT_FOUND]",
    "cannot load such file --",
    "java.lang.NoClassDefFoundError: ",
    "java.lang.UnsupportedClassVersionError",
];

/// The exit codes of a shell, or of `env`, for a command that it can't run or can't find, and what it then says.
const NO_COMMAND: [(i32, &str); 3] = [(126, "Permission denied"), (127, "not found"), (127, "No such file")];

impl Failure {
    /// A crash, unless the last words on stderr are those of an interpreter that found no program, or no library for it.
    pub(super) fn of_exit(status: ExitStatus, stderr: &str) -> Self {
        let of_shells = NO_COMMAND.iter().filter(|(code, _)| status.code() == Some(*code)).map(|(_, words)| words);
        let complaint =
            NOTHING_TO_RUN.iter().chain(of_shells).find(|words| stderr.contains(**words)).and_then(|words| {
                stderr.lines().find(|line| line.contains("Cannot find module") || line.contains(words))
            });
        // A class that fails as it is loaded is the program's own fault.
        let is_lack =
            |line: &&str| NOT_INSTALLED.iter().any(|words| line.contains(words)) && !line.contains("initialize");
        let (line, fix) = match (complaint, stderr.lines().find(is_lack)) {
            (Some(line), _) => (line, "check its name and its folder"),
            (None, Some(line)) => (line, "install what it needs"),
            (None, None) => return Self::Crashed(status),
        };
        Self::NotStarted(format!("can't start the program: {}; {fix}", escape(line.trim())))
    }

    pub(super) fn not_started(name: &OsStr, error: &io::Error) -> Self {
        let (path, text) = (Path::new(name), name.to_string_lossy());
        let fix = match error.kind() {
            _ if path.is_dir() => "it is a folder; name the program in it, or audit them all with --folder",
            _ if path.is_file() => match path.extension().and_then(OsStr::to_str) {
                Some("py") => "put python3 before it",
                Some("js" | "mjs") => "put node before it",
                Some("java" | "class") => "compile it, and then name it as in: -- java Main",
                Some("c" | "cc" | "cpp" | "rs") => "compile it, and then name the result, as in: -- ./a.out",
                _ if path.components().count() == 1 => "put ./ before a program in this folder",
                _ => "make it executable, or put its interpreter before it",
            },
            ErrorKind::NotFound if text.contains(' ') => "no shell runs it, so leave out the quotes around the command",
            ErrorKind::NotFound => "check its name and its folder",
            _ => "check that it runs by itself",
        };
        Self::NotStarted(format!("can't start {text:?}: {error}; {fix}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotStarted(_) => write!(f, "could not be started"),
            Self::Crashed(status) => match status.code() {
                Some(code) => write!(f, "failed with exit code {code}"),
                None => write!(f, "crashed with {status}"),
            },
            Self::TimedOut(timeout) => write!(f, "ran out of time after {} s", timeout.as_secs_f64()),
            Self::Waiting => write!(f, "waited for more input without printing a move"),
            Self::Flooded => write!(f, "printed more than {} MiB", super::MAX_STDOUT_BYTES >> 20),
        }
    }
}
