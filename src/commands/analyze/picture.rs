//! `analyze --format svg`.

use std::io::{self, Write};
use std::sync::LazyLock;

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use noughts_core::notation::read_move;
use noughts_core::session::ANALYSIS_TIME;
use noughts_core::{Lesson, Picture, Position};

use crate::args::{Format, SearchArgs};
use crate::limits::{self, Deadline};
use crate::output;
use crate::output::progress::Progress;
use crate::status::Status;

/// The formats of records, and the picture that only `analyze` has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatOrSvg {
    Records(Format),
    Svg,
}

impl ValueEnum for FormatOrSvg {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<FormatOrSvg>> = LazyLock::new(|| {
            Format::value_variants().iter().copied().map(FormatOrSvg::Records).chain([FormatOrSvg::Svg]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Records(format) => format.to_possible_value(),
            Self::Svg => Some(PossibleValue::new("svg").help("A picture of one board, for slides")),
        }
    }
}

/// Prints the picture of every move's value, with the tutor's lines for one move if it is given.
pub fn print(position: &Position, explain: Option<&str>, search: SearchArgs) -> Result<Status> {
    let explain = explain.map(|text| read_move(text, position, None)).transpose()?;
    explain.map(|cell| position.play(cell)).transpose()?;
    limits::catch_interrupt()?;
    let (progress, mut solver) = (Progress::start(), search.solver());
    let watch = progress.watch(Deadline::after(search.limit_for(position, ANALYSIS_TIME)));
    let analysis = solver.analyze(position, &watch);
    let lesson = explain.and_then(|cell| Lesson::of(&analysis, cell)).map(|it| it.with_line(&mut solver, &watch));
    progress.finish();
    // Freeing a large table takes longer than a limit allows, and the process is about to end.
    std::mem::forget(solver);
    writeln!(io::stdout(), "{}", Picture::of_analysis(&analysis).with_lesson(lesson.as_ref()))?;
    if analysis.is_complete() {
        return Ok(Status::Done);
    }
    if !limits::interrupted() {
        output::time_ran_out("this board", search.time_limit.is_none().then_some(ANALYSIS_TIME));
    }
    Ok(Status::Limit)
}
