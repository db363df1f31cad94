//! `noughts audit`.

mod bot;
mod contest;
mod moves;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use noughts_core::notation::quote;

use crate::args::TextOrJson;
use crate::audit::program::Program;
use crate::output;
use crate::status::Status;

/// Find the faults of a bot, a contest solution or a log of moves
#[derive(Args, Debug)]
pub struct Audit {
    #[command(subcommand)]
    subject: Subject,
}

#[derive(Subcommand, Debug)]
enum Subject {
    Bot(bot::Bot),
    Contest(contest::Contest),
    Moves(moves::Moves),
}

/// The flags of the audits that run a program.
#[derive(Args, Debug)]
struct ProgramArgs {
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// A command that lacks its `--`, kept to say so.
    #[arg(hide = true)]
    unmarked: Vec<String>,
    /// The program, and its arguments
    #[arg(required_unless_present = "unmarked", last = true)]
    command: Vec<OsString>,
}

impl ProgramArgs {
    fn program(&self, timeout: Duration) -> Result<Program> {
        if let [word, ..] = &self.unmarked[..] {
            bail!("{} is no option; put the options first, then --, then the command to audit", quote(word));
        }
        Ok(Program::new(&self.command, timeout)?)
    }
}

impl Audit {
    pub fn run(self) -> Result<Status> {
        match self.subject {
            Subject::Bot(command) => command.run(),
            Subject::Contest(command) => command.run(),
            Subject::Moves(command) => command.run(),
        }
    }
}

/// Prints a report. A script goes by the status, so a closed pipe does not turn a fault into a pass.
fn conclude(report: impl Display, status: Status, usage_error: Option<String>) -> Result<Status> {
    if let Err(error) = writeln!(anstream::stdout(), "{report}").map_err(anyhow::Error::from)
        && !output::is_closed_pipe(&error)
    {
        return Err(error);
    }
    usage_error.map_or(Ok(status), |message| Err(anyhow::Error::msg(message)))
}
