//! The conclusions on several programs, a row for each.

use serde_json::{Map, Value};

use crate::audit::conclusion::Conclusion;
use crate::audit::page::{aligned, escape};
use crate::pipeline::kept::csv_field;
use crate::status::Status;

/// What stands between the verdict and the note of a row.
pub struct Columns {
    /// Keys of the JSON report, with their headings for people.
    pub text: &'static [(&'static str, &'static str)],
    /// Keys of the JSON report.
    pub csv: &'static [&'static str],
    /// The key of the report's `example` that CSV has in a column of that name.
    pub example: &'static str,
    pub has_lost_game: bool,
}

pub type Row = (String, Conclusion);

pub fn text(rows: &[Row], columns: &Columns) -> String {
    let shows_games = rows.iter().any(|(_, conclusion)| conclusion.json["lost_game"].is_array());
    let headings = ["program", "verdict"].into_iter().chain(columns.text.iter().map(|column| column.1));
    let headings = headings.chain(shows_games.then_some("shortest lost game")).chain(["note"]);
    let cells = |(name, conclusion): &Row| {
        let report = &conclusion.json;
        let numbers = columns.text.iter().map(|(key, _)| field(&report[key]));
        let verdict = field(&report["verdict"]).replace('_', " ");
        let game = report["lost_as"].as_str().map(|side| format!("as {side}: {}", field(&report["lost_game"])));
        // The numbers say all that there is to say about the others.
        let is_plain = ["perfect", "unbeatable", "accepted", "beatable", "wrong answer"].contains(&verdict.as_str());
        let note = escape(&note(conclusion, if is_plain { "" } else { conclusion.note() }));
        let game = shows_games.then(|| game.unwrap_or_default());
        [escape(name), verdict].into_iter().chain(numbers).chain(game).chain([note]).collect()
    };
    let lines = [headings.map(String::from).collect()].into_iter().chain(rows.iter().map(cells));
    aligned(lines.collect(), 2..2 + columns.text.len())
}

/// A fault may come from what the audit assumed, so the teacher is told of that too.
fn note(conclusion: &Conclusion, sentence: &str) -> String {
    let assumed = conclusion.json["assumed"].as_str().filter(|_| conclusion.status == Status::Fault);
    format!("{sentence} {}", assumed.unwrap_or_default()).trim().to_owned()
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
    let ending: &[&str] = if columns.has_lost_game { &["too_slow", "lost_as", "lost_game"] } else { &["too_slow"] };
    let line = |(name, conclusion): &Row| {
        let report = &conclusion.json;
        let fields = ["verdict"].iter().chain(columns.csv).map(|key| field(&report[key]));
        let words = [field(&report["example"][columns.example]), csv_text(&note(conclusion, conclusion.note()))];
        let last = ending.iter().map(|key| field(&report[key]));
        [csv_text(name)].into_iter().chain(fields).chain(words).chain(last).collect::<Vec<_>>().join(",")
    };
    let header = format!("program,verdict,{},example,note,{}", columns.csv.join(","), ending.join(","));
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
