//! `noughts analyze`.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, anyhow};
use clap::{ArgGroup, Args, ValueEnum};
use indicatif::HumanCount;
use noughts_core::{Lesson, Position, Size, Solver};

use crate::args::{RulesArgs, SearchArgs};
use crate::input::{self, Entry, QUICK_EMPTY_CELLS, Records};
use crate::limits;
use crate::output::progress::Progress;
use crate::output::{self, analysis, record};
use crate::pipeline::{self, Sink};
use crate::status::Status;

/// Room for the records of every 3x3 position.
const CACHE_BYTES: usize = 10 << 20;

/// Show the exact outcome of every move, and why
#[derive(Args, Debug)]
#[command(group = ArgGroup::new("input").required(true))]
#[command(after_help = "Examples:\n  noughts analyze X../.O./..X\n  noughts analyze 4x4 -k 3\n  \
noughts analyze --file games.csv --format json")]
pub struct Analyze {
    /// Rows joined by /, such as XO./.X./..., a size, such as 4x4, or a board in another spelling
    #[arg(group = "input")]
    board: Option<String>,
    /// Read boards from a plain, JSON Lines or CSV file, or from standard input for -
    #[arg(long, group = "input")]
    file: Option<PathBuf>,
    /// The size of every board, where their spelling leaves it open
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    rules: RulesArgs,
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
    /// A header, then one row a board
    Csv,
}

impl Analyze {
    pub fn run(self) -> Result<Status> {
        let reader = input::reader(self.rules, self.size);
        let progress = Progress::start();
        let coloured = self.format == Format::Text && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let out: Box<dyn Write> = if coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        let mut printer = Printer::new(self.format, progress.beside(out), progress.clone());
        let (format, search) = (self.format, self.search);
        let mut analyst =
            Analyst { solver: search.solver(), search, format, coloured, progress, cache: Arc::default() };
        limits::catch_interrupt()?;
        let printed = match (self.file, self.board.unwrap_or_default()) {
            (Some(file), _) => {
                let mut analyst = analyst.clone();
                let work = move |Entry { line, record }| match record {
                    Ok(record) => analyst.answer(record.position()),
                    Err(message) => Answer::Unreadable { line, message },
                };
                pipeline::run(Records::open(&file, reader)?, search.threads(), Entry::is_quick, work, &mut printer)
            }
            (None, board) => {
                let position =
                    reader.position(&board).map_err(|error| match Path::new(&board).is_file() || board == "-" {
                        true => anyhow!("{board:?} is a file, not a board; put --file before it"),
                        false => anyhow!(input::explain(&error)),
                    })?;
                printer.take(analyst.answer(&position)).and_then(|()| printer.flush())
            }
        };
        analyst.progress.finish();
        // Freeing a large table takes longer than a limit allows, and the process is about to end.
        std::mem::forget(analyst);
        printed.map(|()| printer.summarize())
    }
}

enum Answer {
    Proven(Arc<[u8]>),
    Partial(Arc<[u8]>),
    Unreadable { line: u64, message: String },
}

/// Turns positions into what is printed for them. Clones share the solver's memory and the cache.
#[derive(Clone)]
struct Analyst {
    solver: Solver,
    search: SearchArgs,
    format: Format,
    coloured: bool,
    progress: Progress,
    cache: Arc<Mutex<Cache>>,
}

/// Logs repeat their positions, and wording a record costs far more than copying it.
#[derive(Default)]
struct Cache {
    records: HashMap<Position, Arc<[u8]>>,
    bytes: usize,
}

impl Analyst {
    fn answer(&mut self, position: &Position) -> Answer {
        if let Some(known) = self.cache().records.get(position) {
            return Answer::Proven(Arc::clone(known));
        }
        let (text, is_complete) = self.render(position);
        let text = Arc::<[u8]>::from(text);
        if !is_complete {
            return Answer::Partial(text);
        }
        let mut cache = self.cache();
        if cache.bytes > CACHE_BYTES {
            *cache = Cache::default();
        }
        cache.bytes += text.len() + 3 * size_of::<Position>();
        cache.records.insert(*position, Arc::clone(&text));
        Answer::Proven(text)
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The record, and whether all of it is proven.
    fn render(&mut self, position: &Position) -> (Vec<u8>, bool) {
        let watch = self.progress.watch(self.search.deadline());
        watch.set_moves(position.moves().count(), 0);
        let analysis = self.solver.analyze(position, &watch);
        let mut lessons = || -> Vec<Lesson> {
            let explain = |lesson: Lesson| match analysis::needs_line(&lesson)
                || position.board().empty_count() <= QUICK_EMPTY_CELLS
            {
                true => lesson.with_line(&mut self.solver, &watch),
                false => lesson,
            };
            Lesson::all(&analysis).into_iter().map(explain).collect()
        };
        let mut out = Vec::new();
        match self.format {
            Format::Text if self.coloured => out = analysis::text(&analysis, &lessons()).into(),
            Format::Text => {
                out = anstream::adapter::strip_str(&analysis::text(&analysis, &lessons())).to_string().into()
            }
            Format::Json => {
                record::json(&mut out, &analysis, &lessons());
                out.push(b'\n');
            }
            Format::Csv => {
                record::csv(&mut out, &analysis);
                out.extend_from_slice(b",,\n");
            }
        }
        (out, analysis.is_complete())
    }
}

/// Prints the answers in order, and keeps count.
struct Printer<W: Write> {
    format: Format,
    out: BufWriter<W>,
    progress: Progress,
    records: u64,
    partial: u64,
    unreadable: u64,
    first_fault: Option<String>,
}

impl<W: Write> Printer<W> {
    fn new(format: Format, out: W, progress: Progress) -> Self {
        let out = BufWriter::with_capacity(64 << 10, out);
        Self { format, out, progress, records: 0, partial: 0, unreadable: 0, first_fault: None }
    }

    fn summarize(self) -> Status {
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
