//! The line of JSON or CSV that stands for a record that can't be read.

/// The columns that a file's records have as well.
pub const CSV_ERROR_COLUMNS: &str = "error,input_line";

pub fn json_error(message: &str, line: u64) -> String {
    format!("{}\n", serde_json::json!({ "error": message, "input_line": line }))
}

/// A row under `columns`, among which are [`CSV_ERROR_COLUMNS`].
pub fn csv_error(columns: &str, message: &str, line: u64) -> String {
    let field = |name| match name {
        // Starting with our own words keeps a spreadsheet from taking users' text for a formula.
        "error" => format!("\"line {line}: {}\"", message.replace('"', "\"\"")),
        "input_line" => line.to_string(),
        _ => String::new(),
    };
    columns.split(',').map(field).collect::<Vec<_>>().join(",") + "\n"
}
