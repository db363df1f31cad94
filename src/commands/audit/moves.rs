//! `noughts audit moves`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use noughts_batch::grading::{Grader, Report};

use crate::args::{Format, SearchArgs};
use crate::input::text::Text;
use crate::input::{FieldArgs, Records, SpellingArgs, Wanted};
use crate::limits;
use crate::output;
use crate::output::progress::Progress;
use crate::status::Status;

/// Grade a log or a policy, beside what random play would score
#[derive(Args, Debug)]
#[command(after_help = "Each record holds a \"board\" and the \"move\" made on it. Every best move counts as best.\n\
    A move may be free text that names one cell.\n\n\
    Examples:\n  noughts audit moves log.csv\n  noughts audit moves policy.jsonl --notation index --rows")]
pub struct Moves {
    /// A CSV or JSON file, or - for standard input
    file: PathBuf,
    /// Print each graded row instead of the totals
    #[arg(long)]
    rows: bool,
    #[command(flatten)]
    spelling: SpellingArgs,
    #[command(flatten)]
    fields: FieldArgs,
    /// The field that holds the move, or its two fields, such as row,col
    #[arg(long, value_name = "NAME")]
    move_field: Option<String>,
    /// How to print the report; csv needs --rows
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

impl Moves {
    pub fn run(self) -> Result<Status> {
        ensure!(self.rows || self.format != Format::Csv, "the totals are no table; add --rows, or use --format json");
        ensure!(self.rows || self.fields.keep.is_empty(), "--keep copies fields to each row; add --rows");
        let wanted = Wanted::Moves(self.move_field);
        let records = Records::of(Text::open(&self.file)?, self.spelling.reader(), &self.fields, wanted);
        limits::catch_interrupt()?;
        let progress = Progress::start();
        let grader = Grader::new(self.search, self.rows, progress.clone());
        let mut report = Report::new(self.rows.then_some(self.format), &self.fields.keep, progress.clone());
        let graded = report.grade(records, self.search.threads(), &grader);
        progress.finish();
        let Report { totals, named_errors, .. } = report;
        match graded {
            // The rows that nobody read may hold a blunder.
            Err(error) if output::is_closed_pipe(&error) => return Ok(totals.status().max(Status::Limit)),
            graded => graded?,
        }
        let rows = totals.moves() + totals.unreadable;
        let hint = if self.rows || totals.unreadable == named_errors { "" } else { "; --rows names them all" };
        let error =
            (totals.unreadable > 0).then(|| format!("{} of {rows} rows could not be read{hint}", totals.unreadable));
        match self.format {
            _ if self.rows => error.map_or(Ok(totals.status()), |message| bail!(message)),
            Format::Json => super::conclude(totals.json(), totals.status(), error),
            _ => super::conclude(totals.text(), totals.status(), error),
        }
    }
}
