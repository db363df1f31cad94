//! A graded move as a line of output.

use std::io::{self, Write};

use noughts_audit::moves::Class;
use noughts_core::{Cell, Mark};
use serde::Serialize;

use super::graded::Graded;
use crate::audit::page::cut;
use crate::output::why::names;

const KEPT_CHARS: usize = 100;

#[derive(Serialize)]
struct Record<'a> {
    board: String,
    k: usize,
    first: &'static str,
    ply: usize,
    player: Option<&'static str>,
    /// A cell's name, or else what the log has instead.
    r#move: String,
    grade: &'static str,
    best: Option<Vec<String>>,
    reason: &'a str,
    /// The chance that a random legal move is best.
    random_best: Option<f64>,
}

pub fn json(out: &mut impl Write, row: &Graded) -> io::Result<()> {
    out.write_all(&row.printed(unclosed_object))?;
    writeln!(out, r#","input_line":{}}}"#, row.line)
}

fn unclosed_object(row: &Graded) -> Vec<u8> {
    let position = row.position();
    let record = Record {
        board: position.to_string(),
        k: position.rules().k(),
        first: position.first().as_str(),
        ply: position.ply() + 1,
        player: position.to_move().map(Mark::as_str),
        r#move: row.played.as_ref().map_or_else(|refused| cut(&refused.0, KEPT_CHARS), Cell::to_string),
        grade: row.class.as_str(),
        best: row.key.analysis.best().map(names),
        reason: row.reason(),
        random_best: row.key.chances.map(|chances| (chances.get(Class::Best) * 1e4).round() / 1e4),
    };
    let mut object = serde_json::to_vec(&record).expect("strings and numbers can be written to memory");
    object.pop();
    object
}

pub fn text(out: &mut impl Write, row: &Graded) -> io::Result<()> {
    write!(out, "line {:<5} ", row.line)?;
    out.write_all(&row.printed(columns))
}

fn columns(row: &Graded) -> Vec<u8> {
    let played = row.played.as_ref().map_or_else(|_| "--".to_owned(), Cell::to_string);
    let (position, grade) = (row.position(), row.class.as_str());
    let (k, mover) = (position.rules().k(), position.to_move().map_or("-", Mark::as_str));
    format!("{position}  k={k}  {mover} {played:3} {grade:10}  {}\n", row.reason()).into()
}
