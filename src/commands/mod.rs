//! The commands, one to a file.

mod completions;
mod solve;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::status::Status;

/// The exact solver, perfect opponent and tutor for tic-tac-toe and the m,n,k games
#[derive(Parser, Debug)]
#[command(name = "noughts", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand, Debug)]
enum Command {
    Solve(solve::Solve),
    Completions(completions::Completions),
    /// Print the manual page, in roff
    Man,
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Solve(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man => completions::man_page(),
        }
    }
}
