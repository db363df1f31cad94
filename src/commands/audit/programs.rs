//! What the audits that run programs share: one program, or a folder of them.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use noughts_core::notation::quote;

use crate::audit::Watcher;
use crate::audit::conclusion::{Conclusion, NOT_AUDITED};
use crate::audit::folder::table::{self, Columns, Row};
use crate::audit::folder::{self, Entry};
use crate::audit::hand_in::HandIn;
use crate::audit::program::{self, Program};
use crate::audit::{home, parallel};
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
    #[arg(last = true)]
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

type Auditor<'a> = dyn Fn(&Program, &Watcher) -> Conclusion + Sync + 'a;

/// What is audited.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// Each program in its turn, since its own copies keep the processors busy.
    Program,
    /// One process answers for a function, so this many hand-ins are audited at once.
    Function(&'a HandIn, NonZeroUsize),
}

impl ProgramArgs {
    /// Runs `audit` on each program, and prints what it concludes.
    pub fn run(&self, timeout: Duration, columns: &Columns, subject: Subject, audit: &Auditor) -> Result<Status> {
        match self.unmarked.first() {
            Some(word) if Path::new(word).is_dir() => bail!("{} is a folder; put --folder before it", quote(word)),
            Some(word) => {
                bail!("{} is no option; put the options first, then --, then the command to audit", quote(word))
            }
            None => self.check(subject)?,
        }
        program::supervise()?;
        let entries = self.folder.as_deref().map(folder::entries).transpose()?;
        let progress = Progress::start();
        let rows = match &entries {
            Some(entries) => self.audit_each(entries, timeout, subject, audit, &progress),
            None => Ok(vec![self.audit_one(timeout, subject, audit, &progress)]),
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
        crate::commands::conclude(report, status, error)
    }

    fn check(&self, subject: Subject) -> Result<()> {
        match (subject, &self.folder) {
            (Subject::Program, None) => {
                ensure!(!self.command.is_empty(), "there is nothing to audit; give a command after --, or --folder");
            }
            (Subject::Function(HandIn { function, .. }, _), None) => ensure!(
                function.file.is_file(),
                "there is no file {:?}; check its path, or add --folder to look for it in each hand-in",
                function.file
            ),
            (_, Some(_)) => {}
        }
        Ok(())
    }

    fn audit_one(&self, timeout: Duration, subject: Subject, audit: &Auditor, progress: &Progress) -> Row {
        let watcher = Watcher::new(progress, Some(String::new()));
        if let Subject::Function(hand_in, _) = subject {
            let file = &hand_in.function.file;
            let program = Program::new(&hand_in.command(&self.command, file), timeout);
            return (file.display().to_string(), audit(&program, &watcher));
        }
        let program = Program::new(&self.command, timeout);
        let conclusion = audit(&program, &watcher);
        let at_home = home::missed_by(&self.command, &conclusion.last_words())
            .map(|folder| audit(&Program::new(&home::anchored(&self.command), timeout).within(folder), &watcher));
        (program.command_line(), at_home.unwrap_or(conclusion))
    }

    fn audit_each(
        &self,
        entries: &[Entry],
        timeout: Duration,
        subject: Subject,
        audit: &Auditor,
        progress: &Progress,
    ) -> Result<Vec<Row>> {
        let row = |&(place, entry): &(usize, &Entry)| {
            let scratch = tempfile::tempdir().context("can't make a folder to run a program in; check TMPDIR")?;
            let (launch, label) = match subject {
                _ if interrupted() => {
                    (Err(Conclusion::bare(Status::Limit, NOT_AUDITED, "the audit was stopped.").into()), None)
                }
                Subject::Program => {
                    let label = format!(" of {} ({} of {})", quote(&entry.name), place + 1, entries.len());
                    (entry.prepare(&self.command, scratch.path()), Some(label))
                }
                Subject::Function(hand_in, _) => (entry.prepare_function(hand_in, &self.command, scratch.path()), None),
            };
            let conclusion = match launch {
                Ok((command, folder)) => {
                    audit(&Program::new(&command, timeout).within(folder), &Watcher::new(progress, label))
                }
                Err(conclusion) => *conclusion,
            };
            Ok((entry.name.clone(), conclusion))
        };
        let entries: Vec<_> = entries.iter().enumerate().collect();
        let Subject::Function(_, at_once) = subject else { return entries.iter().map(row).collect() };
        let _stage = progress.stage("hand-ins", entries.len());
        let counted = |entry: &_| Some(row(entry)).inspect(|_| progress.count_records(1));
        parallel::until(&entries, at_once, counted, Result::is_err).into_iter().collect()
    }
}
