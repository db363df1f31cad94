//! Everything that commands print.

pub mod analysis;
pub mod estimate;
pub mod grid;
pub mod moves;
pub mod page;
pub mod progress;
pub mod record;
pub mod review;
pub mod thrashing;
pub mod verdict;
pub mod why;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

pub fn error(message: impl Display) {
    report("error", AnsiColor::Red.on_default().bold(), message);
}

pub fn warning(message: impl Display) {
    report("warning", AnsiColor::Yellow.on_default().bold(), message);
}

/// Warns that some boards are not wholly proven. `default_limit` is the time that each had, if no flag gave it.
pub fn time_ran_out(boards: &str, default_limit: Option<Duration>) {
    match default_limit.map(|limit| count(limit.as_secs(), "second")) {
        Some(limit) => warning(format_args!(
            "time ran out on {boards}, at the default limit of {limit}; give a longer --time-limit to prove more"
        )),
        None => warning(format_args!("time ran out on {boards}; raise --time-limit to prove more")),
    }
}

fn report(kind: &str, style: Style, message: impl Display) {
    let written = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}");
    // Whoever read the errors has had enough, as `2>&1 | head` has.
    if written.is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        crate::limits::interrupt();
    }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let direct = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        let in_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
        direct.or_else(in_json) == Some(io::ErrorKind::BrokenPipe)
    })
}

/// `a1, b1 or c1`.
pub fn list(items: &[impl ToString], joint: &str) -> String {
    match &items.iter().map(ToString::to_string).collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} {joint} {last}", others.join(", ")),
        items => items.concat(),
    }
}

/// `1 game` or `1,024 games`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}
