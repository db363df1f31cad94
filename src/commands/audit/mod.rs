//! `noughts audit`.

mod bot;
mod contest;
mod moves;
mod programs;

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;
use clap::{Args, Subcommand};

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
