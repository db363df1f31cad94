//! Answers to standard output, in order.

use std::io::{BufWriter, Write};
use std::sync::Arc;

use anyhow::Result;
use indicatif::HumanCount;

use crate::args::Format;
use crate::limits;
use crate::output::progress::Progress;
use crate::output::{self, record};
use crate::pipeline::Sink;
use crate::status::Status;

pub enum Answer {
    Proven(Arc<[u8]>),
    Partial(Arc<[u8]>),
    Unreadable { line: u64, message: String },
}

/// Prints the answers in order, and keeps count.
pub struct Printer<W: Write> {
    format: Format,
    out: BufWriter<W>,
    progress: Progress,
    records: u64,
    partial: u64,
    unreadable: u64,
    first_fault: Option<String>,
}

impl<W: Write> Printer<W> {
    pub fn new(format: Format, out: W, progress: Progress) -> Self {
        let out = BufWriter::with_capacity(64 << 10, out);
        Self { format, out, progress, records: 0, partial: 0, unreadable: 0, first_fault: None }
    }

    pub fn summarize(self) -> Status {
        let of_all = |count| format!("{} of {} records", HumanCount(count), HumanCount(self.records));
        if self.partial > 0 && !limits::interrupted() {
            let which = if self.records > 1 { of_all(self.partial) } else { "this board".to_owned() };
            output::warning(format_args!("time ran out on {which}; raise --time-limit to prove more"));
        }
        match (&self.first_fault, self.format) {
            (None, _) => return if self.partial > 0 { Status::Limit } else { Status::Done },
            (Some(_), Format::Text) if self.records == 1 => {}
            (Some(fault), _) if self.records == 1 => output::error(fault),
            (Some(_), Format::Text) => output::error(format_args!("{} could not be read", of_all(self.unreadable))),
            (Some(fault), _) => {
                output::error(format_args!("{} could not be read, first {fault}", of_all(self.unreadable)))
            }
        }
        Status::BadInput
    }
}

impl<W: Write> Sink<Answer> for Printer<W> {
    fn take(&mut self, answer: Answer) -> Result<()> {
        if self.records == 0 && self.format == Format::Csv {
            writeln!(self.out, "{},{}", record::CSV_COLUMNS, record::CSV_ERROR_COLUMNS)?;
        }
        self.partial += u64::from(matches!(answer, Answer::Partial(_)));
        match answer {
            Answer::Proven(text) | Answer::Partial(text) => {
                if self.records > self.unreadable && self.format == Format::Text {
                    writeln!(self.out)?;
                }
                self.out.write_all(&text)?;
            }
            Answer::Unreadable { line, message } => {
                self.unreadable += 1;
                self.first_fault.get_or_insert_with(|| format!("line {line}: {message}"));
                match self.format {
                    Format::Json => self.out.write_all(record::json_error(&message, line).as_bytes())?,
                    Format::Csv => self.out.write_all(record::csv_error(&message, line).as_bytes())?,
                    Format::Text => {
                        self.out.flush()?;
                        self.progress.aside(|| output::error(format_args!("line {line}: {message}")));
                    }
                }
            }
        }
        self.records += 1;
        self.progress.count_records(1);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
