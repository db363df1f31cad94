//! A graded move as a line of output.

use std::io::{self, Write};

use noughts_audit::moves::Class;
use noughts_core::{Analysis, Cell, Mark, Variant};
use serde::Serialize;

use super::graded::Graded;
use crate::args::Format;
use crate::output::page::cut;
use crate::output::why::names;
use crate::pipeline::kept::csv_field;

/// The fields of a row, in JSON and in CSV.
pub const FIELDS: &str =
    "board,k,first,ply,player,move,grade,best,reason,random_best,unparsed,input_line,error,rules,column,missed";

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
    unparsed: bool,
    rules: &'static str,
    missed: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

impl<'a> Record<'a> {
    fn of(row: &'a Graded) -> Self {
        let position = row.position();
        Self {
            board: position.to_string(),
            k: position.rules().k(),
            first: position.first().as_str(),
            ply: position.ply() + 1,
            player: position.to_move().map(Mark::as_str),
            r#move: row.played.as_ref().map_or_else(|refused| cut(&refused.text, KEPT_CHARS), Cell::to_string),
            grade: row.class.as_str(),
            best: row.key.analysis().and_then(Analysis::best).map(names),
            reason: row.reason(),
            random_best: row.key.chances.map(|chances| (chances.get(Class::Best) * 1e4).round() / 1e4),
            unparsed: row.is_unparsed(),
            rules: position.rules().variant().as_str(),
            missed: row.missed(),
            column: column(row),
        }
    }
}

/// Writes a graded row as one line.
pub fn write(out: &mut impl Write, row: &Graded, format: Format) -> io::Result<()> {
    match format {
        Format::Json => {
            out.write_all(&row.printed(unclosed_object)).and_then(|()| writeln!(out, r#","input_line":{}}}"#, row.line))
        }
        Format::Csv => {
            let column = column(row).map(|column| column.to_string()).unwrap_or_default();
            out.write_all(&row.printed(csv_fields))?;
            writeln!(
                out,
                ",{},,{},{column},{}",
                row.line,
                row.position().rules().variant(),
                row.missed().unwrap_or_default()
            )
        }
        Format::Text => write!(out, "line {:<5} ", row.line).and_then(|()| out.write_all(&row.printed(columns))),
    }
}

/// The row of CSV that stands for a record that can't be read.
pub fn csv_error(message: &str, line: u64) -> String {
    format!("{}{line},{},,,\n", ",".repeat(FIELDS.split(',').count() - 5), csv_field(message))
}

fn column(row: &Graded) -> Option<usize> {
    row.position().rules().column(row.cell()?)
}

fn unclosed_object(row: &Graded) -> Vec<u8> {
    let mut object = serde_json::to_vec(&Record::of(row)).expect("strings and numbers can be written to memory");
    object.pop();
    object
}

fn csv_fields(row: &Graded) -> Vec<u8> {
    let Record { board, k, first, ply, player, r#move, grade, best, reason, random_best, unparsed, .. } =
        Record::of(row);
    let (player, played, reason) = (player.unwrap_or_default(), csv_field(&r#move), csv_field(reason));
    let (best, random_best) =
        (best.unwrap_or_default().join(" "), random_best.map(|it| it.to_string()).unwrap_or_default());
    format!("{board},{k},{first},{ply},{player},{played},{grade},{best},{reason},{random_best},{unparsed}").into()
}

fn columns(row: &Graded) -> Vec<u8> {
    let (position, grade, rules) = (row.position(), row.class.as_str(), row.position().rules());
    let played = row.played.as_ref().map_or_else(|_| "--".to_owned(), |&cell| format!("{:#}", rules.move_name(cell)));
    let variant =
        if rules.variant() == Variant::Freestyle { String::new() } else { format!(" rules={}", rules.variant()) };
    let (k, mover) = (rules.k(), position.to_move().map_or("-", Mark::as_str));
    let reason = match (row.reason(), row.missed()) {
        ("", Some(missed)) => &format!("It misses a {missed}."),
        (reason, _) => reason,
    };
    format!("{position}  k={k}{variant}  {mover} {played:3} {grade:10}  {reason}\n").into()
}
