//! The conclusions on several programs, a row for each.

use serde_json::{Map, Value};
use textwrap::core::display_width;

use crate::audit::conclusion::Conclusion;
use crate::audit::page::escape;
use crate::pipeline::kept::csv_field;

/// What stands between the verdict and the note of a row.
pub struct Columns {
    /// Keys of the JSON report, with their headings for people.
    pub text: &'static [(&'static str, &'static str)],
    /// Keys of the JSON report.
    pub csv: &'static [&'static str],
    /// The key of the report's `example` that CSV has in a column of that name.
    pub example: &'static str,
}

pub type Row = (String, Conclusion);

pub fn text(rows: &[Row], columns: &Columns) -> String {
    let headings = ["program", "verdict"].into_iter().chain(columns.text.iter().map(|column| column.1)).chain(["note"]);
    let cells = |(name, conclusion): &Row| {
        let numbers = columns.text.iter().map(|(key, _)| field(&conclusion.json[key]));
        let verdict = field(&conclusion.json["verdict"]).replace('_', " ");
        // The numbers say all that there is to say about the others.
        let is_plain = ["perfect", "unbeatable", "accepted", "beatable", "wrong answer"].contains(&verdict.as_str());
        let note = if is_plain { String::new() } else { escape(conclusion.note()) };
        [escape(name), verdict].into_iter().chain(numbers).chain([note]).collect()
    };
    let lines: Vec<Vec<String>> =
        [headings.map(String::from).collect()].into_iter().chain(rows.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().map(|line| display_width(&line[column])).max().unwrap_or(0);
    let pad = |(column, cell): (usize, &String)| {
        let gap = " ".repeat(width(column) - display_width(cell));
        if (2..2 + columns.text.len()).contains(&column) { gap + cell } else { format!("{cell}{gap}") }
    };
    let line =
        |line: &Vec<String>| line.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned();
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn json(rows: &[Row]) -> String {
    let object = |(name, conclusion): &Row| {
        let mut object = Map::from_iter([("program".to_owned(), name.as_str().into())]);
        object.extend(conclusion.json.as_object().cloned().unwrap_or_default());
        Value::Object(object).to_string()
    };
    rows.iter().map(object).collect::<Vec<_>>().join("\n")
}

pub fn csv(rows: &[Row], columns: &Columns) -> String {
    let line = |(name, conclusion): &Row| {
        let report = &conclusion.json;
        let fields = ["verdict"].iter().chain(columns.csv).map(|key| field(&report[key]));
        let last =
            [field(&report["example"][columns.example]), csv_text(conclusion.note()), field(&report["too_slow"])];
        [csv_text(name)].into_iter().chain(fields).chain(last).collect::<Vec<_>>().join(",")
    };
    let header = format!("program,verdict,{},example,note,too_slow", columns.csv.join(","));
    [header].into_iter().chain(rows.iter().map(line)).collect::<Vec<_>>().join("\n")
}

fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(field).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

fn csv_text(text: &str) -> String {
    csv_field(&escape(text))
}
