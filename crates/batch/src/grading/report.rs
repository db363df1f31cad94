//! Where the graded rows of a log go.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use anyhow::Result;
use noughts_core::notation::Kept;

use super::graded::Row;
use super::grader::Grader;
use super::rows;
use super::summary::Summary;
use crate::args::{Format, NOTATION_HINT};
use crate::input::{Entry, Records};
use crate::output::progress::Progress;
use crate::output::{self, record};
use crate::pipeline::kept::KeptFields;
use crate::pipeline::{self, Sink};

/// How many unreadable rows are named beside the totals.
const NAMED_ERRORS: u64 = 10;

/// Sums the rows in order, and prints them if that was asked for.
pub struct Report {
    rows: Option<Format>,
    kept: KeptFields,
    /// The row that is being printed.
    line: Vec<u8>,
    out: BufWriter<Box<dyn Write>>,
    pub summary: Summary,
    /// How many unreadable rows were named on standard error.
    pub named_errors: u64,
    has_asked_for_notation: bool,
    progress: Progress,
}

impl Report {
    /// Prints each row if `rows` gives a format, with the fields `keep` of its record.
    pub fn new(rows: Option<Format>, keep: &[String], summary: Summary, progress: Progress) -> Self {
        Self {
            rows,
            kept: KeptFields::new(keep, rows::FIELDS),
            line: Vec::new(),
            out: BufWriter::with_capacity(64 << 10, Box::new(progress.beside(io::stdout()))),
            summary,
            named_errors: 0,
            has_asked_for_notation: false,
            progress,
        }
    }

    /// Grades the records, and takes in their rows.
    pub fn grade(&mut self, records: Records, threads: NonZeroUsize, grader: &Grader) -> Result<()> {
        let is_quick = if grader.searches { Entry::is_quick } else { |_: &Entry| true };
        let worker = || {
            let mut grader = grader.clone();
            move |Entry { line, record, kept }| (grader.grade(line, record), kept)
        };
        pipeline::run(records, threads, is_quick, worker, self)
    }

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

impl Sink<(Row, Vec<Kept>)> for Report {
    fn take(&mut self, (row, kept): (Row, Vec<Kept>)) -> Result<()> {
        if self.rows == Some(Format::Csv) && self.summary.totals.moves() + self.summary.totals.unreadable == 0 {
            self.kept.write_header(&mut self.out, rows::FIELDS)?;
        }
        self.progress.count_records(1);
        self.line.clear();
        match row {
            Row::Graded(row) => {
                self.rows.map_or(Ok(()), |format| rows::write(&mut self.line, &row, format))?;
                self.summary.add(row, &kept);
            }
            Row::Unreadable { line, message } => {
                self.summary.add_unreadable(&kept);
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
