//! A CSV file or a Markdown table: whether a line is its header, and the rows under that.

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::notation::fields::{self, Columns};
use crate::notation::text::{has_only, is_digits, is_one_of, literal::OPENERS, offset, prose};
use crate::notation::{Findings, Found, Kept, Line, MAX_RECORD_BYTES, ReadError, labels, symbols::is_symbol};

/// How many rows show whether words head a table at all.
const SAMPLE: usize = 32;

/// Parts rows into their fields.
#[derive(Default)]
struct Csv {
    /// Made for the first row with a quote, since that takes as long as reading a hundred rows.
    parser: Option<csv_core::Reader>,
    bytes: Vec<u8>,
}

impl Csv {
    /// `None` if a quote is still open.
    fn fields<'a>(&'a mut self, row: &'a str, separator: char) -> Option<Vec<&'a str>> {
        if row.bytes().all(|byte| byte != b'"') {
            let pieces = row.as_bytes().split(|&byte| byte == separator as u8);
            return Some(pieces.map(|piece| &row[offset(piece, row)..][..piece.len()]).collect());
        }
        let parser = self.parser.get_or_insert_with(|| ReaderBuilder::new().delimiter(separator as u8).build());
        let (input, mut ends, mut start) = ([row, "\n"].concat(), vec![0; row.matches(separator).count() + 2], 0);
        parser.reset();
        self.bytes.resize(input.len(), 0);
        let (result, _, length, count) = parser.read_record(input.as_bytes(), &mut self.bytes, &mut ends);
        let text = str::from_utf8(&self.bytes[..length]).ok().filter(|_| result == ReadRecordResult::Record)?;
        ends[..count].iter().map(|&end| text.get(std::mem::replace(&mut start, end)..end)).collect()
    }
}

pub struct Table {
    names: Vec<String>,
    separator: char,
    /// Whether the names are the numbers of the columns, and the first line is a row.
    is_headless: bool,
    columns: Option<Columns>,
}

impl Table {
    /// The table that starts at this line, as the lines after it confirm.
    pub fn at(text: &str, out: &mut Findings) -> Option<Self> {
        let table = Self::of(text, out)?;
        let sample = if table.fault(out).is_none() { usize::from(!table.is_headless) } else { SAMPLE };
        let rows = out.source.peek(sample, |row| !table.is_filler(row));
        let is_table = match rows.first() {
            _ if table.is_headless => true,
            // With no rows, a header of names is an empty table.
            None => table.columns.is_some() && (prose::has_word(text) || out.boards.read(text).is_err()),
            Some(first) if !table.fits(text, first, out) => false,
            Some(_) if sample == 1 => true,
            // What passed for a header may have been a title, or words above a grid.
            Some(_) => {
                let strays = rows.iter().filter(|row| !row.contains(table.separator)).count();
                !rows.iter().filter_map(|row| Self::of(row, out)).any(|later| later.columns.is_some())
                    && (table.columns.is_some() || strays <= 2 || rows.iter().any(|row| row.contains('"')))
            }
        };
        is_table.then_some(table)
    }

    /// The table that this line could start, whether or not it names a board.
    fn of(text: &str, out: &Findings) -> Option<Self> {
        let end = text.trim_end();
        let is_sentence = text.contains(' ') && end.ends_with(['.', '!', '?']) || end.ends_with(':');
        let is_code = text.trim_start().starts_with(['{', '[']) || text.contains(" = ") || end.ends_with(OPENERS);
        let is_comment = prose::is_comment(text) && !text.contains(',');
        let is_other = is_sentence || is_code || is_comment || has_only(end, b"XOxo.-_/");
        let is_by_number = out.names.board.as_ref().is_some_and(|list| list.split(',').all(is_digits));
        let with = |separator: char, is_headless: bool| {
            let mut csv = Csv::default();
            let fields = csv.fields(text, separator)?;
            let name = |(at, name): (usize, &&str)| if is_headless { (at + 1).to_string() } else { name.to_string() };
            let names: Vec<String> = fields.iter().enumerate().map(name).collect();
            let mut columns = Columns::with(&names, &out.names, &out.boards);
            columns.take_if(|columns| !columns.has_board && !are_names(&fields));
            let is_numbered = fields.contains(&"7") && fields.contains(&"8");
            let is_plausible = match separator {
                _ if is_headless => columns.as_mut()?.setup(&fields, 0).is_ok() && !is_numbered,
                // A title such as "My board games" has the word too.
                ' ' => fields.iter().all(|name| is_one_of(name, "board move k first to_move id")),
                // Bars between bare numbers or letters label a drawing.
                _ => separator != '|' || labels::of_columns(text).is_none(),
            };
            let is_table = is_plausible && (columns.is_some() || are_names(&fields));
            is_table.then_some(Self { names, separator, is_headless, columns })
        };
        let separators = || ",;\t| ".chars().filter(|&it| it == ',' || text.contains(it));
        let headed = separators().filter(|_| !is_other).filter_map(|separator| with(separator, false));
        let headless = separators().filter(|_| is_by_number).find_map(|separator| with(separator, true));
        headless.or_else(|| headed.min_by_key(|table| (table.columns.is_none(), usize::MAX - table.names.len())))
    }

    /// The error for a field that was asked for and is not there.
    fn fault(&self, out: &Findings) -> Option<ReadError> {
        let lacking = self.columns.as_ref().map_or(Some(out.names.of_board()), |columns| columns.lacking(&out.names));
        Some(fields::unknown(lacking?, &self.names))
    }

    /// Whether a line is an empty row, or Markdown's rule or fence.
    fn is_filler(&self, line: &str) -> bool {
        line.chars().all(|c| c.is_whitespace() || c == self.separator || c == '"' && line.len() > 2)
            || self.separator == '|' && line.contains("--") && has_only(line, b"|-: ")
            || line.starts_with("```")
    }

    /// Whether `header` is one, given the line after it.
    fn fits(&self, header: &str, line: &str, out: &Findings) -> bool {
        let (mut csv, is_board) = (Csv::default(), |text: &str| out.boards.read(text).is_ok());
        let fields = csv.fields(line, self.separator);
        if self.columns.is_none() {
            // `V1,V2,V3` may head the columns of one small grid.
            let is_series = self.names.iter().all(|name| name.is_empty() || name.ends_with(char::is_numeric));
            let is_data = |it: &&str| !it.trim().is_empty() && (it.contains(char::is_numeric) || !prose::has_word(it));
            let is_row = fields.is_none_or(|fields| fields.len() == self.names.len() && fields.iter().any(is_data));
            is_row && (!is_series || self.names.len() >= 9) && !is_board(line)
        } else if self.names.iter().filter(|name| !name.trim().is_empty()).count() == 1 {
            // A lone word such as "Board" may be a title.
            is_board(line) || fields.is_none_or(|fields| fields.into_iter().any(is_board))
        } else {
            // "0,1,2,3,4,5,6,7,8" is an empty board if the next line has its cells numbered too.
            header.contains(char::is_alphabetic) || !line.contains(|c| ('3'..='9').contains(&c)) || !is_board(line)
        }
    }

    /// Reads the rest of the file.
    pub fn read(self, first: Line, out: &mut Findings) {
        out.prose.clear();
        let (None, Some(mut columns)) = (self.fault(out), self.columns.clone()) else {
            self.fault(out).into_iter().for_each(|error| out.add(Found::fault(first.number, error)));
            return out.source.stop();
        };
        let (separator, count, mut csv) = (self.separator, self.names.len(), Csv::default());
        out.source.unread(self.is_headless.then_some(first));
        while let Some(Line { number: line, mut text, .. }) = out.next_line() {
            let has_extra = |values: &Vec<&str>| values.iter().skip(count).any(|value| !value.trim().is_empty());
            let mut values = match count {
                _ if self.is_filler(&text) => continue,
                // With one column, a separator can only be a part of the board.
                1 if !text.starts_with('"') => Some(vec![&*text]),
                _ => csv.fields(&text, separator),
            };
            if values.as_ref().is_none_or(has_extra) {
                // People type a space between a separator and a quote, which CSV does not allow.
                let mended = values.map(|_| text.replace(&format!("{separator} \""), &format!("{separator}\"")));
                text = mended.or_else(|| self.closed(&text, &mut csv, &mut columns, out)).unwrap_or(text);
                values = csv.fields(&text, separator);
            }
            let record = match &values {
                None => Err(ReadError::UnclosedQuote),
                Some(values) if values.iter().eq(&self.names) => continue,
                Some(values) if has_extra(values) => Err(ReadError::ExtraFields(values.len(), count, separator)),
                Some(values) => columns.setup(values, 0),
            };
            if record.is_ok() || !text.starts_with("# ") {
                let kept = |text: &str| Kept::Text(if separator == '|' { text.trim() } else { text }.to_owned());
                out.add(Found { line, record, kept: values.map_or(Vec::new(), |values| columns.kept(&values, &kept)) });
            }
        }
    }

    /// A row with the later lines of its quoted field. A stray quote gets none, so that it costs only its own row.
    fn closed(&self, row: &str, csv: &mut Csv, columns: &mut Columns, out: &mut Findings) -> Option<String> {
        let (mut lines, mut whole, count) = (Vec::new(), row.to_owned(), self.names.len());
        while let Some(line) = out.source.next() {
            let unescaped = line.text.replace("\"\"", "");
            let after_quote = unescaped.split_once('"').and_then(|it| it.1.trim_start_matches(' ').chars().next());
            let fields = csv.fields(&line.text, self.separator).filter(|it| it.len() == count);
            let is_row = fields.is_some_and(|it| (count > 1 || it[0].contains('/')) && columns.setup(&it, 0).is_ok());
            let is_stray = is_row || after_quote.is_some_and(|next| next != self.separator);
            whole.extend([if line.break_before.is_empty() { "\n" } else { line.break_before }, &line.text]);
            lines.push(line);
            match (unescaped.matches('"').count() % 2 == 1).then(|| csv.fields(&whole, self.separator)) {
                Some(Some(all)) if !is_stray && all.iter().skip(count).all(|it| it.is_empty()) => return Some(whole),
                None if !is_stray && whole.len() <= MAX_RECORD_BYTES => {}
                _ => break,
            }
        }
        out.source.unread(lines);
        None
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
