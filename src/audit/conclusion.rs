//! The end of one program's audit, ready to print.

use serde_json::{Value, json};

use super::page::Page;
use crate::status::Status;

/// The verdict, as a key and for people, on a program that was never put to the test.
pub const NOT_AUDITED: (&str, &str) = ("not_audited", "Not audited");

/// Follows a report whose audit was repeated.
pub const RAN_ALONE: &str = "While several copies ran at once, it gave a result that did not come back when it ran \
    alone. They may share a file. So the audit was repeated with one copy at a time, and this is that audit.";

pub struct Conclusion {
    pub status: Status,
    pub page: Page,
    pub json: Value,
    /// The message, if the fault lies in how the audit was called.
    pub usage_error: Option<String>,
}

impl Conclusion {
    /// For a program that never ran.
    pub fn bare(status: Status, (key, verdict): (&str, &str), reason: &str) -> Self {
        let page = Page::new(status, verdict, reason);
        Self { status, page, json: json!({ "verdict": key, "error": reason }), usage_error: None }
    }

    /// What the program printed as it failed.
    pub fn last_words(&self) -> String {
        ["got", "stderr"].iter().filter_map(|key| self.json["example"][key].as_str()).collect()
    }

    /// One sentence.
    pub fn note(&self) -> &str {
        self.usage_error.as_deref().unwrap_or(self.page.summary())
    }
}
