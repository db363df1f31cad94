//! `noughts audit`.

mod bot;
mod contest;
mod moves;
mod programs;

use anyhow::Result;
use clap::{Args, Subcommand};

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
