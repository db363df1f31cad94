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
    // A row with nothing in its cells is the empty board if the others write empty cells so, and else units or a total.
    let (mut usual_blank, mut waiting) = (None::<String>, Vec::<(Found, Option<String>)>::new());
    while let Some(line) = findings.next_line() {
        if header.is_filler(&line.text) {
            continue;
        }
        // With one column, a separator can only be a part of the board.
        let is_one_field = count == 1 && !line.text.starts_with('"');
        // People type a space between a separator and a quote, which CSV does not allow.
        let spaced = line
            .text
            .contains(" \"")
            .then(|| line.text.replace(&format!("{} \"", header.separator), &format!("{}\"", header.separator)));
        let is_whole = is_one_field
            || row.start(&line.text) && (spaced.is_none() || row.fields().len() <= count)
            || spaced.is_some_and(|text| row.start(&text));
        let is_row = |text: &str| {
            spare.start(text)
                && spare.fields().len() == count
                && (count > 1 || text.contains('/'))
                && columns.setup(&spare.fields()).is_ok()
        };
        let found = if is_whole || quoted_lines(&mut row, &header, findings, is_row) {
            let values = if is_one_field { vec![line.text.as_str()] } else { row.fields() };
            let found = record(line.number, &values, &header, &mut columns);
            if values.iter().map(|it| it.trim_start_matches('\u{feff}')).eq(&header.names)
                || found.setup.is_err() && line.text.starts_with("# ")
            {
                continue;
            }
            let is_empty = found.reading().map(|it| it.board.empty_count() == it.board.size().area());
            let blank = is_empty
                .filter(|&is_empty| is_empty || usual_blank.is_none())
                .and_then(|_| columns.empty_cell(&values));
            usual_blank = usual_blank.or(blank.filter(|_| is_empty == Some(false)).map(str::to_owned));
            (found, blank.filter(|blank| is_empty == Some(true) && is_nothing(blank)).map(str::to_owned))
        } else {
            (Found::fault(line.number, ReadError::UnclosedQuote), None)
        };
        let waits = found.1.is_some() && usual_blank.is_none() && waiting.len() < MOST_WAITING;
        waiting.push(found);
        if !waits {
            release(&mut waiting, &usual_blank, findings);
        }
    }
    release(&mut waiting, &usual_blank, findings);
}

fn release(waiting: &mut Vec<(Found, Option<String>)>, usual_blank: &Option<String>, findings: &mut Findings) {
    for (mut found, blank) in waiting.drain(..) {
        if blank.is_some() && usual_blank.is_some() && blank != *usual_blank {
            found.setup = Err(ReadError::MissingCells);
        }
        findings.add(found);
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
