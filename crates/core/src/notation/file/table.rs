//! A CSV file or a Markdown table: whether a line is its header, and the rows under that.

use crate::notation::board::{Boards, labels};
use crate::notation::error::{MAX_RECORD_BYTES, ReadError};
use crate::notation::fields::{Columns, FieldNames};
use crate::notation::findings::Findings;
use crate::notation::setup::{Found, Kept};
use crate::notation::source::Line;
use crate::notation::symbols::{is_nothing, is_symbol};
use crate::notation::text::brackets::OPENERS;
use crate::notation::text::csv::Row;
use crate::notation::text::{has_only, is_digits, is_one_of, prose};

const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ' '];
/// How many rows show whether words head a table at all, or what a blank row is.
const SAMPLE: usize = 32;

pub struct Header {
    line: u64,
    names: Vec<String>,
    separator: char,
    has_board: bool,
    /// The columns, unless the header lacks a field.
    columns: Result<Columns, ReadError>,
}

/// The table that starts at this line, as the lines after it confirm.
pub fn header(line: &Line, wanted: &FieldNames, boards: &Boards, findings: &mut Findings) -> Option<Header> {
    if let Some(header) = Header::numbered(line, wanted, boards) {
        findings.source.unread([line.clone()]);
        return Some(header);
    }
    let (header, mut ahead) = (Header::of(line, wanted, boards)?, Vec::new());
    let mut rows = std::iter::from_fn(|| {
        ahead.push(findings.source.next().filter(|_| ahead.len() < 1000)?);
        ahead.last().cloned()
    });
    let mut rows = rows.by_ref().filter(|row| !header.is_filler(&row.text));
    let is_table = match rows.next() {
        // With no rows, a header of names is an empty table.
        None => header.has_board && (prose::has_word(&line.text) || boards.read(&line.text).is_err()),
        Some(first) if !header.fits(&line.text, &first.text, boards) => false,
        Some(_) if header.columns.is_ok() => true,
        // What passed for a header may have been a title, or words above a grid.
        Some(first) => {
            let sample: Vec<Line> = [first].into_iter().chain(rows.take(SAMPLE)).collect();
            let strays = sample.iter().filter(|row| !row.text.contains(header.separator)).count();
            let later = |row| Header::numbered(row, wanted, boards).or_else(|| Header::of(row, wanted, boards));
            !sample.iter().filter_map(later).any(|later| later.has_board)
                && (header.has_board || strays <= 2 || sample.iter().any(|row| row.text.contains('"')))
        }
    };
    findings.source.unread(ahead);
    is_table.then_some(header)
}

impl Header {
    fn with(line: &Line, names: &[&str], separator: char, wanted: &FieldNames, boards: &Boards) -> Option<Self> {
        let columns = Columns::with(names, wanted, boards).filter(|it| it.has_board() || are_names(names));
        let has_board = columns.is_some();
        let columns = match columns {
            Some(columns) => columns.lacking(wanted).map_or(Ok(columns), |name| Err(FieldNames::unknown(name, names))),
            None if are_names(names) => Err(FieldNames::unknown(wanted.of_board(), names)),
            None => return None,
        };
        let names = names.iter().copied().map(str::to_owned).collect();
        Some(Self { line: line.number, names, separator, has_board, columns })
    }

    /// The numbers of the columns, if the board's is asked for by number and this line has a board there.
    fn numbered(line: &Line, wanted: &FieldNames, boards: &Boards) -> Option<Self> {
        wanted.board.as_ref().filter(|list| list.split(',').all(is_digits))?;
        SEPARATORS.into_iter().find_map(|separator| {
            let mut row = Row::new(separator);
            let values = row.start(line.text.trim_start_matches('\u{feff}')).then(|| row.fields())?;
            let numbers: Vec<String> = (1..=values.len()).map(|number| number.to_string()).collect();
            let names: Vec<&str> = numbers.iter().map(String::as_str).collect();
            let mut header = Self::with(line, &names, separator, wanted, boards)
                .filter(|_| !values.contains(&"8") || !values.contains(&"7"))?;
            header.columns.as_mut().is_ok_and(|columns| columns.setup(&values).is_ok()).then_some(header)
        })
    }

    /// The header that this line could be, whether or not it names a board.
    fn of(line: &Line, wanted: &FieldNames, boards: &Boards) -> Option<Self> {
        let text = line.text.trim_start_matches('\u{feff}');
        let end = text.trim_end();
        let is_sentence = text.contains(' ') && end.ends_with(['.', '!', '?']) || end.ends_with(':');
        let is_code = text.trim_start().starts_with(['{', '[']) || text.contains(" = ") || end.ends_with(OPENERS);
        let is_comment = prose::is_comment(text) && !text.contains(',');
        if has_only(end, b"XOxo.-_/") || is_sentence || is_code || is_comment {
            return None;
        }
        let with = |separator: char| {
            let mut row = Row::new(separator);
            let names = row.start(text).then(|| row.fields())?;
            let is_plausible = match separator {
                // A title such as "My board games" has the word too.
                ' ' => names.iter().all(|name| is_one_of(name, &["board", "move", "k", "first", "to_move", "id"])),
                // Bars between bare numbers or letters label a drawing.
                '|' => labels::of_columns(text).is_none(),
                _ => true,
            };
            is_plausible.then(|| Self::with(line, &names, separator, wanted, boards))?
        };
        let headers = SEPARATORS.into_iter().filter(|&it| it == ',' || text.contains(it)).filter_map(with);
        headers.min_by_key(|header| (!header.has_board, std::cmp::Reverse(header.names.len())))
    }

    /// Whether a line is an empty row, or Markdown's rule or fence.
    fn is_filler(&self, line: &str) -> bool {
        line.chars().all(|c| c.is_whitespace() || c == self.separator || c == '"' && line.len() > 2)
            || self.separator == '|' && line.contains("--") && has_only(line, b"|-: ")
            || line.starts_with("```")
    }

    /// Whether `text` is a header, given the line after it.
    fn fits(&self, text: &str, line: &str, boards: &Boards) -> bool {
        let mut row = Row::new(self.separator);
        let (is_open, fields) = (!row.start(line), row.fields());
        let is_board = |text: &str| boards.read(text).is_ok();
        match self.has_board {
            // A lone word such as "Board" may be a title.
            true if self.names.iter().filter(|name| !name.trim().is_empty()).count() == 1 => {
                is_open || is_board(line) || fields.into_iter().any(is_board)
            }
            // "0,1,2,3,4,5,6,7,8" is an empty board if the next line has its cells numbered too.
            true => {
                text.contains(char::is_alphabetic) || !line.contains(|c| ('3'..='9').contains(&c)) || !is_board(line)
            }
            false => {
                // `V1,V2,V3` may head the columns of one small grid.
                let is_series =
                    self.names.len() < 9 && self.names.iter().all(|it| it.is_empty() || it.ends_with(char::is_numeric));
                let is_data =
                    |it: &&str| !it.trim().is_empty() && (it.contains(char::is_numeric) || !prose::has_word(it));
                let is_as_wide = fields.len() == self.names.len() || is_open;
                is_as_wide && fields.iter().any(is_data) && !is_series && !is_board(line)
            }
        }
    }
}

/// Whether fields look like the names of columns: several, short, and neither cells nor moves.
fn are_names(fields: &[&str]) -> bool {
    let filled = || fields.iter().map(|field| field.trim()).filter(|field| !field.is_empty());
    let is_cells = |name: &str| is_symbol(name) || has_only(name, b"XOxo.-_/ ,;]\t");
    let is_name = |name: &&str| name.len() > 1 && name.starts_with(char::is_alphabetic) && !is_cells(name);
    let is_short = |it: &str| it.split(' ').count() <= 4 && !it.contains(['[', '=', '|', ':']) && !it.ends_with(')');
    filled().count() > 1 && 2 * filled().filter(is_name).count() >= filled().count() && filled().all(is_short)
}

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
                if self.usual.is_some() || self.waiting.len() > SAMPLE {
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
        let unescaped = line.text.replace("\"\"", "");
        let after_quote = unescaped.split_once('"').and_then(|(_, rest)| rest.trim_start_matches(' ').chars().next());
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
