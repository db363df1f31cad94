//! `noughts audit moves`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use noughts_batch::grading::{Grader, Report, Summary};

use crate::args::{Format, SearchArgs};
use crate::commands::conclude;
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
    Examples:\n  noughts audit moves log.csv\n  noughts audit moves policy.jsonl --notation index --rows\n  \
    noughts audit moves models.csv --by model --format csv")]
pub struct Moves {
    /// A CSV or JSON file, or - for standard input
    file: PathBuf,
    /// Print each graded row instead of the totals
    #[arg(long)]
    rows: bool,
    /// Give the totals for each value of these fields, such as model
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', conflicts_with = "rows")]
    by: Vec<String>,
    /// Count only missed wins, missed blocks and illegal moves, which is quick on any board
    #[arg(long)]
    no_search: bool,
    #[command(flatten)]
    spelling: SpellingArgs,
    #[command(flatten)]
    fields: FieldArgs,
    /// The field that holds the move, or its two fields, such as row,col
    #[arg(long, value_name = "NAME")]
    move_field: Option<String>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

impl Moves {
    pub fn run(mut self) -> Result<Status> {
        ensure!(self.rows || self.fields.keep.is_empty(), "--keep copies fields to each row; add --rows");
        self.fields.keep.extend_from_slice(&self.by);
        let wanted = Wanted::Moves(self.move_field);
        let records = Records::of(Text::open(&self.file)?, self.spelling.reader(), &self.fields, wanted);
        limits::catch_interrupt()?;
        let progress = Progress::start();
        let mut grader = Grader::new(self.search, self.rows, progress.clone());
        grader.searches = !self.no_search;
        let mut report =
            Report::new(self.rows.then_some(self.format), &self.fields.keep, Summary::new(&self.by), progress.clone());
        let graded = report.grade(records, self.search.threads(), &grader);
        progress.finish();
        let Report { summary, named_errors, .. } = report;
        let totals = &summary.totals;
        match graded {
            // The rows that nobody read may hold a blunder.
            Err(error) if output::is_closed_pipe(&error) => return Ok(totals.status().max(Status::Limit)),
            graded => graded?,
        }
        if let Some(at) = summary.absent_field() {
            bail!("no record has the field {:?}; give --by the name of a column or a key", self.by[at]);
        }
        let rows = totals.moves() + totals.unreadable;
        let hint = if self.rows || totals.unreadable == named_errors { "" } else { "; --rows names them all" };
        let error =
            (totals.unreadable > 0).then(|| format!("{} of {rows} rows could not be read{hint}", totals.unreadable));
        match self.format {
            _ if self.rows => error.map_or(Ok(totals.status()), |message| bail!(message)),
            Format::Json => conclude(summary.json(), totals.status(), error),
            Format::Csv => conclude(summary.csv(), totals.status(), error),
            Format::Text => conclude(summary.text(), totals.status(), error),
        }
    }
}
