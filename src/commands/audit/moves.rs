//! `noughts audit moves`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use noughts_core::Size;

use crate::args::{NOTATION_HINT, Notation, RulesArgs, SearchArgs, TextOrJson};
use crate::audit::moves::{Grader, Row, Totals, rows};
use crate::input::{self, Records};
use crate::limits;
use crate::output::progress::Progress;
use crate::output::{self, record};
use crate::pipeline::{self, Sink};
use crate::status::Status;

/// How many unreadable rows are named beside the totals.
const NAMED_ERRORS: u64 = 10;

/// Grade a log or a policy, beside what random play would score
#[derive(Args, Debug)]
#[command(
    after_help = "Each record holds a \"board\" and the \"move\" made on it. Every best move counts as best.\n\n\
    Examples:\n  noughts audit moves log.csv\n  noughts audit moves policy.jsonl --notation index --rows"
)]
pub struct Moves {
    /// A CSV or JSON Lines file, or - for standard input
    file: PathBuf,
    /// Print each graded row instead of the totals
    #[arg(long)]
    rows: bool,
    /// How numbers name a cell, if the moves are numbers
    #[arg(long, value_enum)]
    notation: Option<Notation>,
    /// The size of every board, where their spelling leaves it open
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    rules: RulesArgs,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    search: SearchArgs,
}

impl Moves {
    pub fn run(self) -> Result<Status> {
        let records = Records::open(&self.file, input::reader(self.rules, self.size))?;
        limits::catch_interrupt()?;
        let progress = Progress::start();
        let mut grader = Grader::new(self.search, self.notation.map(Into::into), self.rows, progress.clone());
        let mut sink = RowSink {
            rows: self.rows.then_some(self.format),
            out: BufWriter::with_capacity(64 << 10, progress.beside(io::stdout())),
            totals: Totals::default(),
            progress: progress.clone(),
        };
        let work = move |entry| grader.grade(entry);
        let graded = pipeline::run(records, self.search.threads(), input::Entry::is_quick, work, &mut sink);
        progress.finish();
        graded?;
        let totals = sink.totals;
        let rows = totals.moves() + totals.unreadable;
        let hint = if self.rows || totals.unreadable <= NAMED_ERRORS { "" } else { "; --rows names them all" };
        let error =
            (totals.unreadable > 0).then(|| format!("{} of {rows} rows could not be read{hint}", totals.unreadable));
        match self.format {
            _ if self.rows => error.map_or(Ok(totals.status()), |message| bail!(message)),
            TextOrJson::Text => super::conclude(totals.text(), totals.status(), error),
            TextOrJson::Json => super::conclude(totals.json(), totals.status(), error),
        }
    }
}

/// Sums the rows in order, and prints them if that was asked for.
struct RowSink<W: Write> {
    rows: Option<TextOrJson>,
    out: BufWriter<W>,
    totals: Totals,
    progress: Progress,
}

impl<W: Write> Sink<Row> for RowSink<W> {
    fn take(&mut self, row: Row) -> Result<()> {
        self.progress.count_records(1);
        match row {
            Row::Numbered { line, error } => bail!("line {line}: {error}; {NOTATION_HINT}"),
            Row::Graded(row) => {
                match self.rows {
                    Some(TextOrJson::Text) => rows::text(&mut self.out, &row)?,
                    Some(TextOrJson::Json) => rows::json(&mut self.out, &row)?,
                    None => {}
                }
                self.totals.add(row);
            }
            Row::Unreadable { line, message } => {
                self.totals.unreadable += 1;
                if self.rows == Some(TextOrJson::Json) {
                    self.out.write_all(record::json_error(&message, line).as_bytes())?;
                } else if self.rows.is_some() || self.totals.unreadable <= NAMED_ERRORS {
                    self.out.flush()?;
                    self.progress.aside(|| output::error(format_args!("line {line}: {message}")));
                }
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
