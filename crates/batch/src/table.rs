//! Every position of a small board, as rows.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use clap::ValueEnum;
use noughts_core::report::{Record, csv};
use noughts_core::{Monitor, Position, Table, TableError};

use crate::limits::Deadline;
use crate::output::progress::Progress;
use crate::pipeline;

/// Few enough that the rows on their way to a slow reader take little memory.
const ROWS_A_JOB: usize = 256;
/// One thread lists the positions and one writes, and they can't keep more busy.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(16).unwrap();

#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// A header, then one row a position
    #[default]
    Csv,
    /// One object a line
    Json,
}

/// Prints every position, or one for each class of rotations and mirrors.
pub fn print(
    scores: Table,
    is_unique: bool,
    format: Format,
    threads: NonZeroUsize,
    deadline: Deadline,
    progress: &Progress,
) -> Result<()> {
    // The pipeline's threads may outlive this call, and the process ends with it.
    let scores: &'static Table = Box::leak(scores.into());
    let mut positions: Box<dyn Iterator<Item = Position> + Send> =
        if is_unique { Box::new(scores.unique_positions()) } else { Box::new(scores.positions()) };
    let jobs = std::iter::from_fn(move || {
        let mut job = Vec::with_capacity(ROWS_A_JOB);
        job.extend(positions.by_ref().take(ROWS_A_JOB));
        (!job.is_empty()).then(|| Ok(vec![job]))
    });
    let mut out = progress.beside(io::stdout());
    if format == Format::Csv {
        out.write_all(format!("{},rules\n", csv::ANALYSIS_COLUMNS).as_bytes())?;
    }
    let mut print = |(count, rows): (usize, Vec<u8>)| {
        if deadline.should_stop() {
            bail!(TableError::Stopped);
        }
        progress.count_records(count as u64);
        Ok(out.write_all(&rows)?)
    };
    let render = move |job: Vec<Position>| (job.len(), rows(scores, &job, format));
    pipeline::run(jobs, threads.min(MOST_THREADS), |_| false, || render, &mut print)
}

fn rows(scores: &Table, positions: &[Position], format: Format) -> Vec<u8> {
    let mut out = Vec::with_capacity(128 * positions.len());
    for analysis in positions.iter().filter_map(|position| scores.analyze(position)) {
        match format {
            Format::Csv => {
                csv::analysis(&mut out, &analysis);
                csv::end_with_rules(&mut out, analysis.position());
            }
            Format::Json => out.extend_from_slice(&Record::of_analysis(&analysis, &[]).into_line()),
        }
    }
    out
}
