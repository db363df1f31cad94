//! Whether a line is the header of a table.

use crate::notation::board::{Boards, labels};
use crate::notation::error::ReadError;
use crate::notation::record::{Columns, FieldNames};
use crate::notation::symbols::is_symbol;
use crate::notation::text::brackets::OPENERS;
use crate::notation::text::{csv, has_only, is_one_of, prose};

const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ' '];

#[derive(Clone, Debug)]
pub struct Header {
    pub line: u64,
    pub text: String,
    pub names: Vec<String>,
    pub separator: char,
    pub has_board: bool,
    /// The columns, unless the header lacks a field.
    pub columns: Result<Columns, ReadError>,
}

impl Header {
    /// The header that this line could be, whether or not it names a board.
    pub fn of(line: u64, text: &str, wanted: &FieldNames, boards: &Boards) -> Option<Self> {
        let is_sentence =
            text.contains(' ') && text.trim_end().ends_with(['.', '!', '?']) || text.trim_end().ends_with(':');
        let is_code =
            text.trim_start().starts_with(['{', '[']) || text.contains(" = ") || text.trim_end().ends_with(OPENERS);
        if is_sentence || is_code || prose::is_comment(text) && !text.contains(',') {
            return None;
        }
        let with = |separator: char| {
            let row = csv::split(text, separator);
            let names: Vec<&str> = row.fields.iter().map(AsRef::as_ref).collect();
            let is_plausible = match separator {
                // A title such as "My board games" has the word too.
                ' ' => names.iter().all(|name| is_one_of(name, &["board", "move", "k", "first", "to_move", "id"])),
                // Bars between bare numbers or letters label a drawing.
                '|' => names.len() > 1 && labels::of_columns(text).is_none(),
                _ => !row.is_open,
            };
            let columns = is_plausible.then(|| Columns::with(&names, wanted, boards))?;
            let lacking = |columns: &Columns| {
                let kept = wanted.kept.iter().zip(columns.kept(&vec![""; names.len()]).collect::<Vec<_>>());
                let missing =
                    kept.filter(|(name, value)| value.is_none() && !name.contains('.')).map(|(name, _)| name.as_str());
                (wanted.needs_move && !columns.has_move()).then(|| wanted.of_move()).into_iter().chain(missing).next()
            };
            let has_board = columns.is_some();
            let columns = match columns {
                Some(columns) => lacking(&columns).map_or(Ok(columns), |name| Err(wanted.lacking(name, &names))),
                None if are_names(&names) => Err(wanted.lacking(wanted.of_board(), &names)),
                None => return None,
            };
            Some(Self {
                line,
                text: text.to_owned(),
                names: names.into_iter().map(str::to_owned).collect(),
                separator,
                has_board,
                columns,
            })
        };
        let headers: Vec<Self> = SEPARATORS.into_iter().filter_map(with).collect();
        let rank = |header: &Self| (!header.has_board, std::cmp::Reverse(header.names.len()));
        headers.into_iter().min_by_key(rank)
    }

    /// Whether the header is one, given the line after it.
    pub fn fits(&self, line: &str, boards: &Boards) -> bool {
        let row = csv::split(line, self.separator);
        let is_board = || boards.read(line).is_ok();
        match self.has_board {
            // A lone word such as "Board" may be a title.
            true if self.names.iter().filter(|name| !name.trim().is_empty()).count() == 1 => {
                row.is_open || is_board() || row.fields.iter().any(|field| boards.read(field).is_ok())
            }
            // "0,1,2,3,4,5,6,7,8" is an empty board if the next line has its cells numbered too.
            true if !self.text.contains(char::is_alphabetic) => {
                !(line.contains(|c| ('3'..='9').contains(&c)) && is_board())
            }
            true => true,
            false => {
                // `V1,V2,V3` may head the columns of one small grid.
                let is_series = self.names.len() < 9
                    && self.names.iter().all(|name| name.is_empty() || name.ends_with(char::is_numeric));
                let has_data = row.fields.iter().any(|field| {
                    !field.trim().is_empty() && (field.contains(char::is_numeric) || !prose::has_word(field))
                });
                (row.fields.len() == self.names.len() || row.is_open) && has_data && !is_series && !is_board()
            }
        }
    }
}

/// Whether fields look like the names of columns: several, short, and not cells.
fn are_names(fields: &[&str]) -> bool {
    let filled = || fields.iter().map(|field| field.trim()).filter(|field| !field.is_empty());
    let is_name = |name: &&str| {
        name.len() > 1
            && name.starts_with(char::is_alphabetic)
            && !is_symbol(name)
            && !has_only(name, b"XOxo.-_/ ,;]\t")
    };
    filled().count() > 1
        && 2 * filled().filter(is_name).count() >= filled().count()
        && filled().all(|name| name.split(' ').count() <= 4 && !name.contains(['[', '=', '|']))
}
