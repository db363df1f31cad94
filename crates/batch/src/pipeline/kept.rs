//! The fields that `--keep` copies from each record to its answer.

use std::borrow::Cow;
use std::io::{self, Write};

use noughts_core::notation::Kept;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::args::Format;

/// The names under which the kept fields are printed.
#[derive(Clone, Debug, Default)]
pub struct KeptFields {
    names: Vec<String>,
}

impl KeptFields {
    /// A name that the answer uses itself, as one of its comma-separated `own_fields`, gets `input_` before it.
    pub fn new(wanted: &[String], own_fields: &str) -> Self {
        let mut names: Vec<String> = Vec::new();
        for mut name in wanted.iter().cloned() {
            while own_fields.split(',').any(|own| own.eq_ignore_ascii_case(&name)) || names.contains(&name) {
                name.insert_str(0, "input_");
            }
            names.push(name);
        }
        Self { names }
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// Writes the header of a CSV file, with the kept fields last.
    pub fn write_header(&self, out: &mut impl Write, own_fields: &str) -> io::Result<()> {
        write!(out, "{own_fields}")?;
        self.names.iter().try_for_each(|name| write!(out, ",{}", csv_field(name)))?;
        writeln!(out)
    }

    /// Writes an answer, which ends in a line feed, with the kept fields added.
    pub fn write(&self, out: &mut impl Write, format: Format, answer: &[u8], kept: &[Kept]) -> io::Result<()> {
        if self.names.is_empty() {
            return out.write_all(answer);
        }
        let ending: &[u8] = if format == Format::Json { b"}\n" } else { b"\n" };
        out.write_all(answer.strip_suffix(ending).unwrap_or(answer))?;
        for (at, name) in self.names.iter().enumerate() {
            match (format, kept.get(at).unwrap_or(&Kept::Missing)) {
                (Format::Json, value) => write!(out, ",{}:{}", Value::from(name.as_str()), json(value))?,
                (Format::Csv, value) => write!(out, ",{}", quoted(&plain(value)))?,
                (Format::Text, value) => write!(out, "  {}={}", name.escape_debug(), json(value))?,
            }
        }
        out.write_all(ending)
    }
}

/// A value as JSON, as it was written. What only Python can read becomes a string.
pub(crate) fn json(value: &Kept) -> Cow<'_, str> {
    match value {
        Kept::Missing => "null".into(),
        Kept::Literal(text) if text == "None" => "null".into(),
        Kept::Literal(text) if text == "True" || text == "False" => text.to_lowercase().into(),
        Kept::Literal(text) if serde_json::from_str::<IgnoredAny>(text).is_ok() => {
            text.lines().map(str::trim).collect()
        }
        Kept::Text(text) | Kept::Literal(text) => Value::from(text.as_str()).to_string().into(),
    }
}

/// A value as a table holds it, where null is an empty field.
pub(crate) fn plain(value: &Kept) -> Cow<'_, str> {
    match value {
        Kept::Text(text) => text.into(),
        Kept::Literal(text) if json(value) != "null" => serde_json::from_str(text).map_or(text.into(), Cow::Owned),
        _ => "".into(),
    }
}

/// Users' text as a field of CSV, without the characters that a terminal would obey.
pub fn csv_field(text: &str) -> String {
    quoted(&text.replace(|c: char| c.is_control() && !"\n\r\t".contains(c), "\u{fffd}")).into_owned()
}

/// An apostrophe keeps a spreadsheet from taking text for a formula.
fn quoted(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if !is_formula && !text.contains(|c: char| c == ',' || c == '"' || c.is_control()) {
        return text.into();
    }
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\"")).into()
}
