//! `noughts audit contest`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use noughts_audit::contest;

use super::programs::{ProgramArgs, Subject};
use crate::args::{SearchArgs, seconds};
use crate::audit::contest::{COLUMNS, Report, Runner};
use crate::audit::program::DEFAULT_TIMEOUT;
use crate::status::Status;

/// Run a solution of CCF CSP 201803-4 on every legal board
#[derive(Args, Debug)]
#[command(
    override_usage = "noughts audit contest [OPTIONS] -- <COMMAND>...\n       noughts audit contest [OPTIONS] --folder <DIR>"
)]
#[command(after_help = "The solution is started without a shell, --threads runs at a time. It is not sandboxed.\n\n\
    Examples:\n  noughts audit contest -- ./a.out\n  noughts audit contest -- python3 solution.py\n  \
    noughts audit contest --folder solutions --format csv")]
pub struct Contest {
    /// How long one run of five boards may take
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = DEFAULT_TIMEOUT)]
    timeout: Duration,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Contest {
    pub fn run(self) -> Result<Status> {
        let (solver, threads) = (self.search.solver(), self.search.threads());
        self.program.run(self.timeout, &COLUMNS, Subject::Program, &|program, watcher| {
            let mut solver = solver.clone();
            Report(contest::audit(&mut Runner { program, threads }, &mut solver, watcher)).conclusion(&mut solver)
        })
    }
}
