//! A position to what `analyze` prints for it.

use std::sync::Arc;
use std::time::Duration;

use noughts_core::report::{Record, csv};
use noughts_core::session::{ANALYSIS_TIME, time_before_opinion};
use noughts_core::{Analysis, Cache, Cell, Lesson, Monitor, Opinion, Position, Solver};

use crate::args::{Format, SearchArgs};
use crate::input::QUICK_EMPTY_CELLS;
use crate::limits::Deadline;
use crate::output::analysis;
use crate::output::grid::FirstRow;
use crate::output::progress::Progress;
use crate::output::record::CSV_ERROR_COLUMNS;
use crate::pipeline::printer::Answer;

/// Room for the records of every 3x3 position.
const CACHE_BYTES: usize = 12 << 20;

/// What is printed of each position.
#[derive(Clone, Copy)]
pub struct Layout {
    pub format: Format,
    pub coloured: bool,
    pub first_row: FirstRow,
    /// Whether CSV has the column `forbidden`.
    pub lists_forbidden: bool,
    /// How many moves an opinion has, if one is asked for.
    pub top: Option<usize>,
}

/// Clones share the solver's memory and the cache.
#[derive(Clone)]
pub struct Analyst {
    solver: Solver,
    search: SearchArgs,
    layout: Layout,
    progress: Progress,
    /// Logs repeat their positions, and wording a record costs far more than copying it.
    cache: Cache<Position, Arc<[u8]>>,
}

impl Analyst {
    pub fn new(search: SearchArgs, layout: Layout, progress: Progress) -> Self {
        Self { solver: search.solver(), search, layout, progress, cache: Cache::new(CACHE_BYTES) }
    }

    /// The columns of CSV, or the keys that JSON may have, with commas between.
    pub fn fields(&self) -> String {
        let (last, of_opinion) = match self.layout.format {
            Format::Csv if self.layout.lists_forbidden => (",forbidden", csv::OPINION_COLUMNS),
            Format::Csv => ("", csv::OPINION_COLUMNS),
            Format::Json | Format::Text => (",set_up,forbidden,fouls", "opinion"),
        };
        let fields = format!("{},{CSV_ERROR_COLUMNS},rules{last}", csv::ANALYSIS_COLUMNS);
        if self.layout.top.is_some() { format!("{fields},{of_opinion}") } else { fields }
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
        let Layout { format, coloured, first_row, lists_forbidden, top } = self.layout;
        // Whoever asks for an opinion is not waiting for a proof.
        let limit = self.search.limit_for(position, ANALYSIS_TIME).or(top.map(|_| ANALYSIS_TIME));
        let watch = self.progress.watch(Deadline::after(limit));
        watch.set_moves(position.moves().count(), 0);
        let (analysis, opinion) = search(&mut self.solver, position, top, limit, &watch);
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
        match format {
            Format::Text => {
                let text = analysis::text(&analysis, &lessons(), opinion.as_ref(), first_row);
                out = if coloured { text } else { anstream::adapter::strip_str(&text).to_string() }.into();
            }
            Format::Json => {
                let record = Record::of_analysis(&analysis, &lessons());
                out = if top.is_some() { record.with_opinion(opinion.as_ref()) } else { record }.into_line();
            }
            Format::Csv => {
                csv::analysis(&mut out, &analysis);
                out.extend_from_slice(b",,,");
                out.extend_from_slice(position.rules().variant().as_str().as_bytes());
                if lists_forbidden {
                    let cells: Vec<Cell> = position.forbidden().into_iter().map(|(cell, _)| cell).collect();
                    csv::cells(&mut out, &cells);
                }
                if top.is_some() {
                    csv::opinion(&mut out, opinion.as_ref());
                }
                out.push(b'\n');
            }
        }
        (out, analysis.is_complete())
    }
}

fn search(
    solver: &mut Solver,
    position: &Position,
    top: Option<usize>,
    limit: Option<Duration>,
    monitor: &dyn Monitor,
) -> (Analysis, Option<Opinion>) {
    let Some(top) = top else { return (solver.analyze(position, monitor), None) };
    Opinion::with_analysis(solver, position, top, &Deadline::after(limit.map(time_before_opinion)), monitor)
}
