//! The fields that `--keep` copies from each record to its answer.

use std::borrow::Cow;
use std::io::{self, Write};

use noughts_core::notation::Kept;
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
                (Format::Csv, Kept::Missing) => write!(out, ",")?,
                (Format::Csv, Kept::Text(text) | Kept::Literal(text)) => write!(out, ",{}", csv_field(text))?,
                (Format::Text, value) => write!(out, "  {}={}", name.escape_debug(), json(value))?,
            }
        }
        out.write_all(ending)
    }
}

/// A value as JSON. A number keeps all its digits, and Python's literals become strings.
fn json(value: &Kept) -> Cow<'_, str> {
    match value {
        Kept::Missing => "null".into(),
        Kept::Text(text) => Value::from(text.as_str()).to_string().into(),
        Kept::Literal(text) => match serde_json::from_str::<Value>(text) {
            Ok(Value::Number(_)) => text.into(),
            parsed => parsed.unwrap_or_else(|_| text.as_str().into()).to_string().into(),
        },
    }
}

/// Users' text as a field of CSV. An apostrophe keeps a spreadsheet from taking it for a formula.
pub fn csv_field(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if !is_formula && !text.contains(|c: char| c == ',' || c == '"' || c.is_control()) {
        return text.into();
    }
    let printable = text.replace(|c: char| c.is_control() && !"\n\r\t".contains(c), "\u{fffd}");
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, printable.replace('"', "\"\"")).into()
}
