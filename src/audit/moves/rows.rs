//! A graded move as a line of output.

use std::io::{self, Write};

use noughts_core::{Cell, Mark, Position};
use serde::{Serialize, Serializer};

use super::grader::{Class, Graded};
use crate::audit::page::cut;

const KEPT_CHARS: usize = 100;

/// Serializes as it prints, with no string in between.
struct Shown<T>(T);

impl<T: std::fmt::Display> Serialize for Shown<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
struct Record<'a> {
    board: Shown<&'a Position>,
    k: usize,
    first: &'static str,
    ply: usize,
    player: Option<&'static str>,
    /// A cell's name, or else what the log has instead.
    r#move: String,
    grade: &'static str,
    best: Option<Vec<Shown<&'a Cell>>>,
    reason: &'a str,
    /// The chance that a random legal move is best.
    random_best: Option<f64>,
    input_line: u64,
}

pub fn json(out: &mut impl Write, row: &Graded) -> io::Result<()> {
    let position = row.position();
    let record = Record {
        board: Shown(position),
        k: position.rules().k(),
        first: position.first().as_str(),
        ply: position.ply() + 1,
        player: position.to_move().map(Mark::as_str),
        r#move: row.played.as_ref().map_or_else(|refused| cut(&refused.0, KEPT_CHARS), Cell::to_string),
        grade: row.class.as_str(),
        best: row.key.analysis.best().map(|cells| cells.iter().map(Shown).collect()),
        reason: row.reason(),
        random_best: row.key.chances.map(|chances| (chances[Class::Best as usize] * 1e4).round() / 1e4),
        input_line: row.line,
    };
    serde_json::to_writer(&mut *out, &record)?;
    out.write_all(b"\n")
}

pub fn text(out: &mut impl Write, row: &Graded) -> io::Result<()> {
    let played = row.played.as_ref().map_or_else(|_| "--".to_owned(), Cell::to_string);
    let (position, grade) = (row.position(), row.class.as_str());
    let mover = position.to_move().map_or("-", Mark::as_str);
    let k = position.rules().k();
    writeln!(out, "line {:<5} {position}  k={k}  {mover} {played:3} {grade:10}  {}", row.line, row.reason())
}
