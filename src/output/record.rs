//! An analysis as a line of JSON or CSV.
//!
//! A table has millions of them and only text of our own making, so they are written byte by byte.

use noughts_core::{Analysis, Cell, Lesson, Mark, Outcome, Position, Value};
use serde::Serialize;

use super::review::grade_name;
use super::why::Why;

pub const CSV_COLUMNS: &str = "board,k,first,to_move,result,score,plies,best,line,moves";
/// The columns that a file's records have as well.
pub const CSV_ERROR_COLUMNS: &str = "error,input_line";

/// One object, with the reason for each move if `lessons` has one for each. No line ending follows.
pub fn json(out: &mut Vec<u8>, analysis: &Analysis, lessons: &[Lesson]) {
    let position = analysis.position();
    out.text(r#"{"board":""#).board(position).text(r#"","k":"#).number(position.rules().k());
    out.text(r#","first":"#).json_word(Some(position.first().as_str()));
    out.text(r#","to_move":"#).json_word(position.to_move().map(Mark::as_str));
    out.json_value(analysis.value(), position);
    out.text(r#","best":"#).json_cells(analysis.best()).text(r#","line":"#).json_cells(analysis.line());
    out.text(r#","moves":["#);
    for (number, &(cell, value)) in analysis.moves().iter().enumerate() {
        out.text(if number == 0 { r#"{"cell":""# } else { r#",{"cell":""# }).cell(cell);
        out.text(r#"","index":"#).number(cell.row() * position.size().width() + cell.column());
        out.json_value(value, position);
        if let Some(lesson) = lessons.get(number) {
            out.text(r#","grade":"#).json_word(Some(grade_name(lesson)));
            out.text(r#","reason":"#).json(&lesson.to_string()).text(r#","why":"#).json(&Why::from(lesson));
        }
        out.push(b'}');
    }
    out.text("]}");
}

/// The fields of [`CSV_COLUMNS`]. What is not proven is left empty. No line ending follows.
pub fn csv(out: &mut Vec<u8>, analysis: &Analysis) {
    let (position, value) = (analysis.position(), analysis.value());
    out.board(position).text(",").number(position.rules().k()).text(",").text(position.first().as_str());
    out.text(",").text(position.to_move().map_or("", Mark::as_str)).text(",").text(result(value));
    out.text(",").number_or(score(value), "").text(",").number_or(plies(value, position), "");
    for cells in [analysis.best(), analysis.line()] {
        out.push(b',');
        for (number, &cell) in cells.unwrap_or_default().iter().enumerate() {
            out.space_unless(number == 0).cell(cell);
        }
    }
    out.push(b',');
    for (number, &(cell, value)) in analysis.moves().iter().enumerate() {
        out.space_unless(number == 0).cell(cell).text(":").number_or(score(value), "?");
    }
}

/// The line that stands for a record that can't be read.
pub fn json_error(message: &str, line: u64) -> String {
    format!("{}\n", serde_json::json!({ "error": message, "input_line": line }))
}

/// Likewise, under [`CSV_COLUMNS`] and [`CSV_ERROR_COLUMNS`].
pub fn csv_error(message: &str, line: u64) -> String {
    // Starting with our own words keeps a spreadsheet from taking users' text for a formula.
    let blanks = ",".repeat(CSV_COLUMNS.split(',').count());
    format!("{blanks}\"line {line}: {}\",{line}\n", message.replace('"', "\"\""))
}

fn result(value: Value) -> &'static str {
    value.outcome().map_or("unknown", Outcome::as_str)
}

fn score(value: Value) -> Option<i32> {
    Some(value.score()?.get())
}

fn plies(value: Value, position: &Position) -> Option<usize> {
    value.score()?.plies_from(position)
}

trait Append {
    fn bytes(&mut self) -> &mut Vec<u8>;

    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Vec<u8> {
        self.bytes().extend_from_slice(text.as_bytes());
        self.bytes()
    }

    #[inline]
    fn space_unless(&mut self, is_first: bool) -> &mut Vec<u8> {
        if is_first { self.bytes() } else { self.text(" ") }
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) -> &mut Vec<u8> {
        // Numbers here are too short for a call of memcpy to pay.
        itoa::Buffer::new().format(number).bytes().for_each(|digit| self.bytes().push(digit));
        self.bytes()
    }

    #[inline]
    fn number_or(&mut self, number: Option<impl itoa::Integer>, otherwise: &str) -> &mut Vec<u8> {
        match number {
            Some(number) => self.number(number),
            None => self.text(otherwise),
        }
    }

    #[inline]
    fn cell(&mut self, cell: Cell) -> &mut Vec<u8> {
        self.bytes().push(cell.letter() as u8);
        self.number(cell.row() as u8 + 1)
    }

    fn board(&mut self, position: &Position) -> &mut Vec<u8> {
        position.size().cells().for_each(|cell| {
            if cell.column() == 0 && cell.row() > 0 {
                self.bytes().push(b'/');
            }
            self.bytes().push(position.board().get(cell).map_or(b'.', |mark| mark.as_str().as_bytes()[0]));
        });
        self.bytes()
    }

    fn json(&mut self, value: &impl Serialize) -> &mut Vec<u8> {
        serde_json::to_writer(self.bytes(), value).expect("strings and lists can be written to memory");
        self.bytes()
    }

    fn json_word(&mut self, word: Option<&str>) -> &mut Vec<u8> {
        match word {
            Some(word) => self.text("\"").text(word).text("\""),
            None => self.text("null"),
        }
    }

    fn json_value(&mut self, value: Value, position: &Position) -> &mut Vec<u8> {
        self.text(r#","result":"#).json_word(Some(result(value)));
        self.text(r#","score":"#).number_or(score(value), "null");
        self.text(r#","plies":"#).number_or(plies(value, position), "null")
    }

    fn json_cells(&mut self, cells: Option<&[Cell]>) -> &mut Vec<u8> {
        let Some(cells) = cells else { return self.text("null") };
        self.text("[");
        for (number, &cell) in cells.iter().enumerate() {
            self.text(if number == 0 { "\"" } else { ",\"" }).cell(cell).text("\"");
        }
        self.text("]")
    }
}

impl Append for Vec<u8> {
    #[inline(always)]
    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }
}
