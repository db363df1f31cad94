//! What the audits that run programs share: one program, or a folder of them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use noughts_core::notation::quote;

use crate::audit::Watcher;
use crate::audit::conclusion::{Conclusion, NOT_AUDITED};
use crate::audit::folder::table::{self, Columns, Row};
use crate::audit::folder::{self, Entry};
use crate::audit::home;
use crate::audit::program::{self, Program};
use crate::limits::interrupted;
use crate::output::progress::Progress;
use crate::status::Status;

#[derive(Args, Debug)]
pub struct ProgramArgs {
    /// Audit each program in a folder, and print one table; a command may then have {} for the path
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A command that lacks its `--`, kept to say so.
    #[arg(hide = true)]
    unmarked: Vec<String>,
    /// The program, and its arguments
    #[arg(required_unless_present_any = ["unmarked", "folder"], last = true)]
    command: Vec<OsString>,
}

#[derive(ValueEnum, Clone, Copy, Debug, Default)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object a program
    Json,
    /// A header, then one row a program
    Csv,
}

type Auditor<'a> = dyn FnMut(&Program, &Watcher) -> Conclusion + 'a;

impl ProgramArgs {
    /// Runs `audit` on each program, and prints what it concludes.
    pub fn run(&self, timeout: Duration, columns: &Columns, audit: &mut Auditor) -> Result<Status> {
        match self.unmarked.first() {
            Some(word) if Path::new(word).is_dir() => bail!("{} is a folder; put --folder before it", quote(word)),
            Some(word) => {
                bail!("{} is no option; put the options first, then --, then the command to audit", quote(word))
            }
            None => program::supervise()?,
        }
        let entries = self.folder.as_deref().map(folder::entries).transpose()?;
        let progress = Progress::start();
        let rows = match &entries {
            Some(entries) => self.audit_each(entries, timeout, audit, &progress),
            None => Ok(vec![self.audit_one(timeout, audit, &progress)]),
        };
        progress.finish();
        let rows = rows?;
        let only = rows.first().filter(|_| entries.is_none()).map(|(_, conclusion)| conclusion);
        let report = match (self.format, only) {
            (Format::Text, Some(conclusion)) => conclusion.page.to_string(),
            (Format::Json, Some(conclusion)) => conclusion.json.to_string(),
            (Format::Text, None) => table::text(&rows, columns),
            (Format::Json, None) => table::json(&rows),
            (Format::Csv, _) => table::csv(&rows, columns),
        };
        let status = rows.iter().map(|(_, conclusion)| conclusion.status).fold(Status::Done, Status::max);
        let left_out = rows.iter().filter(|(_, conclusion)| conclusion.status == Status::BadInput).count();
        let error = match only {
            Some(conclusion) => conclusion.usage_error.clone(),
            None => (left_out > 0)
                .then(|| format!("{left_out} of {} programs were not audited; their rows say why", rows.len())),
        };
        super::conclude(report, status, error)
    }

    fn audit_one(&self, timeout: Duration, audit: &mut Auditor, progress: &Progress) -> Row {
        let (program, watcher) = (Program::new(&self.command, timeout), Watcher::new(progress, String::new()));
        let conclusion = audit(&program, &watcher);
        let at_home = home::missed_by(&self.command, &conclusion.last_words())
            .map(|folder| audit(&Program::new(&home::anchored(&self.command), timeout).within(folder), &watcher));
        (program.command_line(), at_home.unwrap_or(conclusion))
    }

    fn audit_each(
        &self,
        entries: &[Entry],
        timeout: Duration,
        audit: &mut Auditor,
        progress: &Progress,
    ) -> Result<Vec<Row>> {
        let row = |(place, entry): (usize, &Entry)| {
            let scratch = tempfile::tempdir().context("can't make a folder to run a program in; check TMPDIR")?;
            let subject = format!(" of {} ({} of {})", quote(&entry.name), place + 1, entries.len());
            let conclusion = match (!interrupted()).then(|| entry.prepare(&self.command, scratch.path())) {
                Some(Ok((command, folder))) => {
                    audit(&Program::new(&command, timeout).within(folder), &Watcher::new(progress, subject))
                }
                Some(Err(conclusion)) => *conclusion,
                None => Conclusion::bare(Status::Limit, NOT_AUDITED, "the audit was stopped."),
            };
            Ok((entry.name.clone(), conclusion))
        };
        entries.iter().enumerate().map(row).collect()
    }
}
