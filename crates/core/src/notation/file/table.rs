//! The rows of a CSV file or a Markdown table, under its header.

use super::header::Header;
use crate::notation::error::{MAX_RECORD_BYTES, ReadError};
use crate::notation::fields::Columns;
use crate::notation::findings::Findings;
use crate::notation::setup::{Found, Kept};
use crate::notation::source::Line;
use crate::notation::symbols::is_nothing;
use crate::notation::text::csv::Row;

/// How many rows may wait for one that shows what they are.
const MOST_WAITING: usize = 32;

/// Reads the rest of the file.
pub fn read(header: Header, findings: &mut Findings) {
    findings.forget_prose();
    let mut columns = match header.columns.clone() {
        Ok(columns) => columns,
        Err(error) => {
            findings.add(Found::fault(header.line, error));
            return findings.source.stop();
        }
    };
    let (mut row, mut spare, count) = (Row::new(header.separator), Row::new(header.separator), header.names.len());
    let mut blanks = Blanks::default();
    while let Some(Line { number, text, .. }) = findings.next_line() {
        // With one column, a separator can only be a part of the board.
        let is_one_field = count == 1 && !text.starts_with('"');
        let is_row = |text: &str| {
            let values = if spare.start(text) { spare.fields() } else { Vec::new() };
            values.len() == count && (count > 1 || text.contains('/')) && columns.setup(&values).is_ok()
        };
        if header.is_filler(&text) {
            continue;
        } else if !is_one_field && !row.start(&text) && !quoted_lines(&mut row, &header, findings, is_row) {
            blanks.add(Found::fault(number, ReadError::UnclosedQuote), None, findings);
            continue;
        }
        let mut values = if is_one_field { vec![text.as_str()] } else { row.fields() };
        // People type a space between a separator and a quote, which CSV does not allow.
        let mended = || text.replace(&format!("{} \"", header.separator), &format!("{}\"", header.separator));
        if values.len() > count && spare.start(&mended()) {
            values = spare.fields();
        }
        let found = record(number, &values, &header, &mut columns);
        let is_header = || values.iter().map(|value| value.trim_start_matches('\u{feff}')).eq(&header.names);
        if !is_header() && (found.setup.is_ok() || !text.starts_with("# ")) {
            blanks.add(found, columns.empty_cell(&values), findings);
        }
    }
    blanks.release(findings);
}

/// A row with nothing in its cells is the empty board if the others write empty cells so, and else units or a total.
#[derive(Default)]
struct Blanks {
    usual: Option<String>,
    waiting: Vec<(Found, String)>,
}

impl Blanks {
    /// `blank` is how the row writes an empty cell, if it has a column for each.
    fn add(&mut self, found: Found, blank: Option<&str>, findings: &mut Findings) {
        match blank.and_then(|blank| Some((blank, found.reading()?.board))) {
            Some((blank, board)) if board.empty_count() < board.size().area() => {
                self.usual.get_or_insert_with(|| blank.to_owned());
            }
            Some((blank, _)) if is_nothing(blank) => {
                self.waiting.push((found, blank.to_owned()));
                if self.usual.is_some() || self.waiting.len() > MOST_WAITING {
                    self.release(findings);
                }
                return;
            }
            _ => {}
        }
        self.release(findings);
        findings.add(found);
    }

    fn release(&mut self, findings: &mut Findings) {
        for (found, blank) in self.waiting.drain(..) {
            let is_usual = self.usual.as_ref().is_none_or(|usual| *usual == blank);
            findings.add(if is_usual { found } else { Found { setup: Err(ReadError::MissingCells), ..found } });
        }
    }
}

/// Reads on to the end of a quoted field. If the quote is a stray one, the lines are given back, so that it costs
/// only its own row.
fn quoted_lines(row: &mut Row, header: &Header, findings: &mut Findings, mut is_row: impl FnMut(&str) -> bool) -> bool {
    let (mut lines, mut length) = (Vec::<Line>::new(), 0);
    while let Some(line) = findings.source.next() {
        length += line.text.len() + 1;
        let after_quote = line
            .text
            .replace("\"\"", "")
            .split_once('"')
            .and_then(|(_, rest)| rest.trim_start_matches(' ').chars().next());
        let is_stray =
            after_quote.is_some_and(|next| next != header.separator) || length > MAX_RECORD_BYTES || is_row(&line.text);
        let has_ended = !is_stray && row.go_on(line.break_before, &line.text);
        lines.push(line);
        if has_ended && row.fields().iter().skip(header.names.len()).all(|field| field.is_empty()) {
            return true;
        } else if has_ended || is_stray {
            break;
        }
    }
    findings.source.unread(lines);
    false
}

fn record(line: u64, values: &[&str], header: &Header, columns: &mut Columns) -> Found {
    let setup = match values.iter().skip(header.names.len()).all(|value| value.trim().is_empty()) {
        true => columns.setup(values),
        false => Err(ReadError::ExtraFields(values.len(), header.names.len(), header.separator)),
    };
    let text = |text: &str| Kept::Text(if header.separator == '|' { text.trim() } else { text }.to_owned());
    Found { line, setup, kept: columns.kept(values, &text) }
}
