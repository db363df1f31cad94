//! A row of CSV to its fields.

use std::borrow::Cow;

/// What spreadsheets put between cells.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The fields of a row.
pub struct Row<'a> {
    pub fields: Vec<Cow<'a, str>>,
    /// Whether the text ends inside a quoted field, which is then left out.
    pub is_open: bool,
    /// Whether text follows the closing quote of a field.
    pub has_stray_quote: bool,
}

/// Splits as RFC 4180 says. A quote inside an unquoted field is text, and spaces may stand around a quoted one.
pub fn split(text: &str, separator: char) -> Row<'_> {
    let mut row = Row { fields: Vec::with_capacity(8), is_open: false, has_stray_quote: false };
    let mut rest = text;
    loop {
        let mut quoted = None;
        if let Some(inside) = rest.trim_start_matches(|c| c == ' ' && c != separator).strip_prefix('"') {
            let Some(end) = closing_quote(inside) else { return Row { is_open: true, ..row } };
            (quoted, rest) = (Some(&inside[..end]), &inside[end + 1..]);
        }
        let end = rest.bytes().position(|byte| char::from(byte) == separator);
        let bare = &rest[..end.unwrap_or(rest.len())];
        row.fields.push(match quoted {
            None => bare.into(),
            Some(quoted) if bare.is_empty() && !quoted.contains('"') => quoted.into(),
            Some(quoted) => {
                row.has_stray_quote |= !bare.trim().is_empty();
                (quoted.replace("\"\"", "\"") + bare.trim_end()).into()
            }
        });
        let Some(end) = end else { return row };
        rest = &rest[end + 1..];
    }
}

/// Where the first quote that is not doubled stands.
pub fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}
