//! Answers to standard output, in order.

use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanCount;
use noughts_core::Position;
use noughts_core::notation::Kept;

use super::Sink;
use super::kept::KeptFields;
use crate::args::Format;
use crate::input::{Entry, Records};
use crate::limits;
use crate::output::progress::Progress;
use crate::output::{self, record};
use crate::status::{self, Status};

pub enum Answer {
    Proven(Arc<[u8]>),
    Partial(Arc<[u8]>),
    Unreadable { line: u64, message: String },
}

type Answerer = Box<dyn FnMut(&Position) -> Answer + Send>;

/// Prints the answers in order, and keeps count.
pub struct Printer {
    format: Format,
    /// The names of the fields that an answer has, with commas between.
    own_fields: String,
    kept: KeptFields,
    out: BufWriter<Box<dyn Write>>,
    progress: Progress,
    records: u64,
    partial: u64,
    unreadable: u64,
    first_fault: Option<String>,
}

impl Printer {
    /// `fields` are those of an answer or an error, with commas between, and `keep` those to copy from its record.
    pub fn new(format: Format, fields: &str, keep: &[String], out: Box<dyn Write>, progress: Progress) -> Self {
        let own_fields = fields.to_owned();
        let kept = KeptFields::new(keep, &own_fields);
        let out = BufWriter::with_capacity(64 << 10, out);
        Self { format, own_fields, kept, out, progress, records: 0, partial: 0, unreadable: 0, first_fault: None }
    }

    /// Prints the answer to one position.
    pub fn print(&mut self, answer: Answer) -> Result<()> {
        self.take((answer, Vec::new()))?;
        self.flush()
    }

    /// Prints what `answer` gives for each record. Each thread has its own clone of it.
    pub fn print_all(
        &mut self,
        records: Records,
        threads: NonZeroUsize,
        answer: impl FnMut(&Position) -> Answer + Clone + Send + 'static,
    ) -> Result<()> {
        self.print_each(records, threads, &|| Box::new(answer.clone()))
    }

    fn print_each(&mut self, records: Records, threads: NonZeroUsize, answerer: &dyn Fn() -> Answerer) -> Result<()> {
        let worker = || {
            let mut answer = answerer();
            move |Entry { line, record, kept }| match record {
                Ok(record) => (answer(record.position()), kept),
                Err(message) => (Answer::Unreadable { line, message }, kept),
            }
        };
        super::run(records, threads, Entry::is_quick, worker, self)
    }

    /// `default_limit` is the time that a position had, if no flag gave it.
    pub fn summarize(self, default_limit: Option<Duration>) -> Status {
        let of_all = |count| format!("{} of {} records", HumanCount(count), HumanCount(self.records));
        if self.partial > 0 && !limits::interrupted() {
            let which = if self.records > 1 { of_all(self.partial) } else { "this board".to_owned() };
            output::time_ran_out(&which, default_limit);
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

impl Sink<(Answer, Vec<Kept>)> for Printer {
    fn take(&mut self, (answer, kept): (Answer, Vec<Kept>)) -> Result<()> {
        match answer {
            Answer::Proven(_) => {}
            Answer::Partial(_) => status::reach(Status::Limit),
            Answer::Unreadable { .. } => status::reach(Status::BadInput),
        }
        if self.records == 0 && self.format == Format::Csv {
            self.kept.write_header(&mut self.out, &self.own_fields)?;
        }
        self.partial += u64::from(matches!(answer, Answer::Partial(_)));
        match answer {
            Answer::Proven(text) | Answer::Partial(text) => {
                if self.records > self.unreadable && self.format == Format::Text {
                    writeln!(self.out)?;
                }
                self.kept.write(&mut self.out, self.format, &text, &kept)?;
            }
            Answer::Unreadable { line, message } => {
                self.unreadable += 1;
                self.first_fault.get_or_insert_with(|| format!("line {line}: {message}"));
                match self.format {
                    Format::Json => self.kept.write(
                        &mut self.out,
                        self.format,
                        record::json_error(&message, line).as_bytes(),
                        &kept,
                    )?,
                    Format::Csv => self.kept.write(
                        &mut self.out,
                        self.format,
                        record::csv_error(&self.own_fields, &message, line).as_bytes(),
                        &kept,
                    )?,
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
