//! `noughts audit moves`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use noughts_core::notation::Kept;

use crate::args::{Format, NOTATION_HINT, SearchArgs};
use crate::audit::moves::{Grader, Row, Totals, rows};
use crate::input::text::Text;
use crate::input::{Entry, FieldArgs, Records, SpellingArgs, Wanted};
use crate::limits;
use crate::output::progress::Progress;
use crate::output::{self, record};
use crate::pipeline::kept::KeptFields;
use crate::pipeline::{self, Sink};
use crate::status::Status;

/// How many unreadable rows are named beside the totals.
const NAMED_ERRORS: u64 = 10;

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
        let mut grader = Grader::new(self.search, self.rows, progress.clone());
        let mut sink = RowSink {
            rows: self.rows.then_some(self.format),
            kept: KeptFields::new(&self.fields.keep, rows::FIELDS),
            line: Vec::new(),
            out: BufWriter::with_capacity(64 << 10, progress.beside(io::stdout())),
            totals: Totals::default(),
            named_errors: 0,
            has_asked_for_notation: false,
            progress: progress.clone(),
        };
        let work = move |Entry { line, record, kept }| (grader.grade(line, record), kept);
        let graded = pipeline::run(records, self.search.threads(), Entry::is_quick, work, &mut sink);
        progress.finish();
        let totals = sink.totals;
        match graded {
            // The rows that nobody read may hold a blunder.
            Err(error) if output::is_closed_pipe(&error) => return Ok(totals.status().max(Status::Limit)),
            graded => graded?,
        }
        let rows = totals.moves() + totals.unreadable;
        let hint = if self.rows || totals.unreadable == sink.named_errors { "" } else { "; --rows names them all" };
        let error =
            (totals.unreadable > 0).then(|| format!("{} of {rows} rows could not be read{hint}", totals.unreadable));
        match self.format {
            _ if self.rows => error.map_or(Ok(totals.status()), |message| bail!(message)),
            Format::Json => super::conclude(totals.json(), totals.status(), error),
            _ => super::conclude(totals.text(), totals.status(), error),
        }
    }
}

/// Sums the rows in order, and prints them if that was asked for.
struct RowSink<W: Write> {
    rows: Option<Format>,
    kept: KeptFields,
    /// The row that is being printed.
    line: Vec<u8>,
    out: BufWriter<W>,
    totals: Totals,
    named_errors: u64,
    has_asked_for_notation: bool,
    progress: Progress,
}

impl<W: Write> RowSink<W> {
    /// Names an unreadable row on standard error. A log of numbers needs to be told of `--notation` only once.
    fn name_error(&mut self, line: u64, message: &str) -> Result<()> {
        let is_repeat = message.ends_with(NOTATION_HINT) && std::mem::replace(&mut self.has_asked_for_notation, true);
        if self.rows == Some(Format::Text) || self.named_errors < NAMED_ERRORS && !is_repeat {
            self.named_errors += 1;
            self.out.flush()?;
            self.progress.aside(|| output::error(format_args!("line {line}: {message}")));
        }
        Ok(())
    }
}

impl<W: Write> Sink<(Row, Vec<Kept>)> for RowSink<W> {
    fn take(&mut self, (row, kept): (Row, Vec<Kept>)) -> Result<()> {
        if self.rows == Some(Format::Csv) && self.totals.moves() + self.totals.unreadable == 0 {
            self.kept.write_header(&mut self.out, rows::FIELDS)?;
        }
        self.progress.count_records(1);
        self.line.clear();
        match row {
            Row::Graded(row) => {
                self.rows.map_or(Ok(()), |format| rows::write(&mut self.line, &row, format))?;
                self.totals.add(row);
            }
            Row::Unreadable { line, message } => {
                self.totals.unreadable += 1;
                match self.rows {
                    Some(Format::Json) => self.line.extend(record::json_error(&message, line).bytes()),
                    Some(Format::Csv) => self.line.extend(rows::csv_error(&message, line).bytes()),
                    _ => return self.name_error(line, &message),
                }
                if self.named_errors == 0 {
                    self.name_error(line, &message)?;
                }
            }
        }
        Ok(self.rows.map_or(Ok(()), |format| self.kept.write(&mut self.out, format, &self.line, &kept))?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
