//! A position to what `analyze` prints for it.

use std::sync::Arc;

use noughts_core::report::{Record, csv};
use noughts_core::{Cache, Cell, Lesson, Position, Solver};

use crate::args::{Format, SearchArgs};
use crate::input::QUICK_EMPTY_CELLS;
use crate::output::analysis;
use crate::output::progress::Progress;
use crate::output::record::CSV_ERROR_COLUMNS;
use crate::pipeline::printer::Answer;

/// Room for the records of every 3x3 position.
const CACHE_BYTES: usize = 12 << 20;

/// Clones share the solver's memory and the cache.
#[derive(Clone)]
pub struct Analyst {
    solver: Solver,
    search: SearchArgs,
    format: Format,
    coloured: bool,
    /// Whether CSV has the column `forbidden`.
    lists_forbidden: bool,
    progress: Progress,
    /// Logs repeat their positions, and wording a record costs far more than copying it.
    cache: Cache<Position, Arc<[u8]>>,
}

impl Analyst {
    pub fn new(search: SearchArgs, format: Format, coloured: bool, lists_forbidden: bool, progress: Progress) -> Self {
        let (solver, cache) = (search.solver(), Cache::new(CACHE_BYTES));
        Self { solver, search, format, coloured, lists_forbidden, progress, cache }
    }

    /// The columns of CSV, or the keys that JSON may have, with commas between.
    pub fn fields(&self) -> String {
        let last = match self.format {
            Format::Csv if self.lists_forbidden => ",forbidden",
            Format::Csv => "",
            Format::Json | Format::Text => ",set_up,forbidden,fouls",
        };
        format!("{},{CSV_ERROR_COLUMNS},rules{last}", csv::ANALYSIS_COLUMNS)
    }

    pub fn answer(&mut self, position: &Position) -> Answer {
        if let Some(known) = self.cache.get(position) {
            return Answer::Proven(known);
        }
        let (text, is_complete) = self.render(position);
        let text = Arc::<[u8]>::from(text);
        if !is_complete {
            return Answer::Partial(text);
        }
        self.cache.insert(*position, Arc::clone(&text), text.len() + 2 * size_of::<Position>());
        Answer::Proven(text)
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
            Format::Json => out = Record::of_analysis(&analysis, &lessons()).into_line(),
            Format::Csv => {
                csv::analysis(&mut out, &analysis);
                out.extend_from_slice(b",,,");
                out.extend_from_slice(position.rules().variant().as_str().as_bytes());
                if self.lists_forbidden {
                    let cells: Vec<Cell> = position.forbidden().into_iter().map(|(cell, _)| cell).collect();
                    csv::cells(&mut out, &cells);
                }
                out.push(b'\n');
            }
        }
        (out, analysis.is_complete())
    }
}
