//! `noughts audit contest`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use noughts_audit::contest;

use super::ProgramArgs;
use crate::args::{SearchArgs, TextOrJson, seconds};
use crate::audit::Watcher;
use crate::audit::contest::{Report, Runner};
use crate::output::progress::Progress;
use crate::status::Status;

/// Run a solution of CCF CSP 201803-4 on every legal board
#[derive(Args, Debug)]
#[command(override_usage = "noughts audit contest [OPTIONS] -- <COMMAND>...")]
#[command(after_help = "The solution is started without a shell, --threads runs at a time. It is not sandboxed.\n\n\
    Examples:\n  noughts audit contest -- ./a.out\n  noughts audit contest -- python3 solution.py")]
pub struct Contest {
    /// How long one run of five boards may take
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "5")]
    timeout: Duration,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Contest {
    pub fn run(self) -> Result<Status> {
        let (mut solver, progress) = (self.search.solver(), Progress::start());
        let program = self.program.program(self.timeout)?;
        let mut runner = Runner { program: &program, threads: self.search.threads() };
        let findings = Report(contest::audit(&mut runner, &mut solver, &Watcher::new(&progress)));
        drop(program);
        progress.finish();
        let report = match self.program.format {
            TextOrJson::Text => findings.text(&mut solver).to_string(),
            TextOrJson::Json => findings.json(&mut solver).to_string(),
        };
        super::conclude(report, findings.status(), findings.usage_error())
    }
}
