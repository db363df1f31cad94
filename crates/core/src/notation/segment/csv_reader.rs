//! The rows of a CSV file or a Markdown table, under its header.

use super::Lines;
use super::findings::Findings;
use super::header::Header;
use crate::notation::board::Boards;
use crate::notation::error::{MAX_RECORD_BYTES, ReadError};
use crate::notation::record::{FieldNames, Found, Kept};
use crate::notation::symbols::is_nothing;
use crate::notation::text::{csv, has_only, prose};

/// How many rows may wait for one that shows what they are.
const MOST_WAITING: usize = 32;

#[derive(Clone, Debug)]
pub struct CsvReader {
    header: Header,
    wanted: FieldNames,
    boards: Boards,
    stage: Stage,
    /// The lines of a row whose quoted field is still open, and their length.
    open: (Lines, usize),
    /// The first lines under a header that names no board. They show whether it is a table at all.
    sample: Lines,
    /// How empty cells are written, once a row with marks and a column for each cell has shown it.
    empty_cell: Option<String>,
    /// Rows with nothing in their cells, and how they write that. Each is the empty board if the other rows write
    /// empty cells so, and otherwise units or a total.
    waiting: Vec<(Found, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// The next line shows whether the header is one.
    Unconfirmed,
    Withdrawn,
    Rows,
    /// The header lacks a field, which has been said.
    Refused,
}

impl CsvReader {
    /// The table that this line may be the header of.
    pub fn under(number: u64, line: &str, wanted: &FieldNames, boards: &Boards) -> Option<Self> {
        Some(Self {
            header: Header::of(number, line, wanted, boards)?,
            wanted: wanted.clone(),
            boards: boards.clone(),
            stage: Stage::Unconfirmed,
            open: Default::default(),
            sample: Vec::new(),
            empty_cell: None,
            waiting: Vec::new(),
        })
    }

    pub fn line(&self) -> u64 {
        self.header.line
    }

    pub fn is_withdrawn(&self) -> bool {
        self.stage == Stage::Withdrawn
    }

    /// Takes a line, and gives back any that turn out to need another look.
    pub fn push(&mut self, number: u64, line: &str, findings: &mut Findings) -> Lines {
        if !self.open.0.is_empty() {
            return self.go_on(number, line, findings);
        }
        let is_rule = self.header.separator == '|' && line.contains("--") && has_only(line, b"|-: ");
        let is_blank =
            line.chars().all(|c| c.is_whitespace() || c == self.header.separator || c == '"' && line.len() > 2);
        if self.stage == Stage::Refused {
            return Vec::new();
        } else if is_blank || is_rule || line.starts_with("```") {
            self.sample.extend(
                (!self.sample.is_empty() && self.sample.len() < MOST_WAITING).then(|| (number, line.to_owned())),
            );
            return Vec::new();
        }
        if self.stage == Stage::Unconfirmed {
            if !self.header.fits(line, &self.boards) {
                self.sample.push((number, line.to_owned()));
                return self.withdraw();
            }
            self.stage = Stage::Rows;
            findings.forget_prose();
        }
        if self.header.columns.is_err() {
            return self.under_unknown_header(number, line, findings);
        } else if !self.row(number, line, findings) {
            self.open = (vec![(number, line.to_owned())], line.len());
        }
        Vec::new()
    }

    pub fn finish(&mut self, findings: &mut Findings) -> Lines {
        self.flush(findings);
        match self.stage {
            // With no rows, a header of names is an empty table.
            Stage::Unconfirmed
                if !self.header.has_board
                    || !prose::has_word(&self.header.text) && self.boards.read(&self.header.text).is_ok() =>
            {
                self.withdraw()
            }
            Stage::Rows if self.header.columns.is_err() => self.refuse_header(findings),
            _ => self.give_up_quote(findings),
        }
    }

    fn withdraw(&mut self) -> Lines {
        self.stage = Stage::Withdrawn;
        let is_title = self.header.has_board && prose::has_word(&self.header.text);
        let header = (self.header.line, if is_title { "#".to_owned() } else { self.header.text.clone() });
        [header].into_iter().chain(self.sample.drain(..)).collect()
    }

    /// What passed for a header may have been a title, or words above a grid.
    fn under_unknown_header(&mut self, number: u64, line: &str, findings: &mut Findings) -> Lines {
        match Self::under(number, line, &self.wanted, &self.boards).filter(|table| table.header.has_board) {
            Some(table) => *self = table,
            None => self.sample.push((number, line.to_owned())),
        }
        if self.sample.len() < MOST_WAITING { Vec::new() } else { self.refuse_header(findings) }
    }

    fn refuse_header(&mut self, findings: &mut Findings) -> Lines {
        let is_row = |(_, line): &&(u64, String)| line.contains(self.header.separator) || line.trim().is_empty();
        let has_quotes = self.sample.iter().any(|(_, line)| line.contains('"'));
        if !self.header.has_board && !has_quotes && self.sample.len() > self.sample.iter().filter(is_row).count() + 2 {
            return self.withdraw();
        } else if let Err(error) = &self.header.columns {
            findings.add(Found::new(self.header.line, Err(error.clone())));
        }
        self.stage = Stage::Refused;
        Vec::new()
    }

    /// Takes the next line of a quoted field. A stray quote must cost only its own row.
    fn go_on(&mut self, number: u64, line: &str, findings: &mut Findings) -> Lines {
        let is_row_itself = self.is_whole_row(line);
        self.open.0.push((number, line.to_owned()));
        self.open.1 += line.len() + 1;
        if is_row_itself || self.open.1 > MAX_RECORD_BYTES {
            return self.give_up_quote(findings);
        } else if csv::closing_quote(line).is_some() {
            let text = self.open.0.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n");
            let row = csv::split(&text, self.header.separator);
            if row.has_stray_quote
                || row.fields.iter().skip(self.header.names.len()).any(|field| row.is_open || !field.is_empty())
            {
                return self.give_up_quote(findings);
            } else if self.row(self.open.0[0].0, &text, findings) {
                self.open = Default::default();
            }
        }
        Vec::new()
    }

    fn give_up_quote(&mut self, findings: &mut Findings) -> Lines {
        let (mut lines, _) = std::mem::take(&mut self.open);
        if !lines.is_empty() {
            self.flush(findings);
            findings.add(Found::new(lines.remove(0).0, Err(ReadError::UnclosedQuote)));
        }
        lines
    }

    fn is_whole_row(&mut self, line: &str) -> bool {
        let row = csv::split(line, self.header.separator);
        let values: Vec<&str> = row.fields.iter().map(AsRef::as_ref).collect();
        let has_all_fields = values.len() == self.header.names.len() && (values.len() > 1 || line.contains('/'));
        has_all_fields
            && self.header.columns.as_mut().is_ok_and(|columns| columns.setup(&values, self.boards.size).is_ok())
    }

    /// Takes a row, unless it ends inside a quoted field.
    fn row(&mut self, line: u64, text: &str, findings: &mut Findings) -> bool {
        let Header { names, separator, columns: Ok(columns), .. } = &mut self.header else { return true };
        let row = csv::split(text, *separator);
        // With one column, a separator can only be a part of the board.
        let is_one_field = names.len() == 1 && !text.starts_with('"');
        let values: Vec<&str> = if is_one_field { vec![text] } else { row.fields.iter().map(AsRef::as_ref).collect() };
        if row.is_open && !is_one_field {
            return false;
        } else if values.iter().map(|value| value.trim_start_matches('\u{feff}')).eq(names.iter()) {
            return true;
        }
        let setup = match values.iter().skip(names.len()).all(|value| value.trim().is_empty()) {
            true => columns.setup(&values, self.boards.size),
            false => Err(ReadError::ExtraFields { fields: values.len(), names: names.len(), separator: *separator }),
        };
        let kept = |value: Option<(&str, bool)>| match value {
            Some((raw, true)) => Kept::of_json(raw),
            Some((text, false)) if *separator == '|' => Kept::Text(text.trim().to_owned()),
            Some((text, false)) => Kept::Text(text.to_owned()),
            None => Kept::Missing,
        };
        let found = Found { line, setup, kept: columns.kept(&values).map(kept).collect() };
        match &found.setup {
            Err(_) if text.starts_with("# ") => return true,
            Ok(setup) if setup.board.empty_count() == setup.board.size().area() => {
                if let Some(nothing) = columns.empty_cell(&values).filter(|cell| is_nothing(cell)) {
                    self.waiting.push((found, nothing.to_owned()));
                    if self.empty_cell.is_some() || self.waiting.len() > MOST_WAITING {
                        self.flush(findings);
                    }
                    return true;
                }
            }
            Ok(_) if self.empty_cell.is_none() => self.empty_cell = columns.empty_cell(&values).map(str::to_owned),
            _ => {}
        }
        self.flush(findings);
        findings.add(found);
        true
    }

    fn flush(&mut self, findings: &mut Findings) {
        for (mut found, nothing) in self.waiting.drain(..) {
            if self.empty_cell.as_ref().is_some_and(|usual| *usual != nothing) {
                found.setup = Err(ReadError::MissingCells);
            }
            findings.add(found);
        }
    }
}
