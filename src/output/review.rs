//! A reviewed game, as text and as JSON.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use noughts_core::{Grade, Lesson, Outcome, Reason, Review, Score};
use serde::Serialize;

use super::why::{Why, names};

#[derive(Serialize)]
struct Record {
    ply: usize,
    player: &'static str,
    cell: String,
    grade: &'static str,
    best: Option<Vec<String>>,
    reason: String,
    why: Why,
    deciding: bool,
    /// The board before the move.
    board: String,
    k: usize,
    first: &'static str,
    /// With best play after the move.
    result: &'static str,
    score: Option<i32>,
}

pub fn grade_name(lesson: &Lesson) -> &'static str {
    lesson.grade().map_or("unknown", Grade::as_str)
}

pub fn write_json(out: &mut impl Write, review: &Review) -> io::Result<()> {
    review.lessons().iter().enumerate().try_for_each(|(place, lesson)| {
        let position = lesson.position();
        let record = Record {
            ply: position.ply() + 1,
            player: lesson.mover().as_str(),
            cell: lesson.cell().to_string(),
            grade: grade_name(lesson),
            best: lesson.best().map(names),
            reason: lesson.to_string(),
            why: lesson.into(),
            deciding: review.deciding() == Some(place),
            board: position.to_string(),
            k: position.rules().k(),
            first: position.first().as_str(),
            result: lesson.after().outcome().map_or("unknown", Outcome::as_str),
            score: lesson.after().score().map(Score::get),
        };
        writeln!(out, "{}", serde_json::to_string(&record)?)
    })
}

/// A row for each move, and then how the game was decided.
pub fn write_text(out: &mut impl Write, review: &Review) -> io::Result<()> {
    const WIDTH: usize = 80;
    const INDENT: usize = 24;
    for lesson in review.lessons() {
        let style = match lesson.grade() {
            Some(Grade::Best) => AnsiColor::Green.on_default(),
            Some(Grade::Inaccurate) => AnsiColor::Yellow.on_default(),
            Some(Grade::Blunder) => AnsiColor::Red.on_default().bold(),
            None => Style::new().dimmed(),
        };
        let (number, cell) = (lesson.position().ply() + 1, lesson.cell().to_string());
        write!(out, "{number:3}. {} {cell:3} {style}{:11}{style:#}  ", lesson.mover(), grade_name(lesson))?;
        // A line of play after each sound move would bury the mistakes.
        let is_sound = lesson.grade() == Some(Grade::Best) || lesson.reason() == &Reason::HoldsDraw;
        let reason = if is_sound { lesson.headline() } else { lesson.to_string() };
        let reason = textwrap::wrap(&reason, wrapping(WIDTH - INDENT)).join(&format!("\n{:INDENT$}", ""));
        writeln!(out, "{reason}")?;
    }
    writeln!(out, "\n{review}")
}

/// Breaks lines only at spaces, so that `a1-c3` stays whole.
pub fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation)
}
