//! The end of one program's audit, ready to print.

use serde_json::{Value, json};

use super::page::Page;
use crate::status::Status;

/// The verdict, as a key and for people, on a program that was never put to the test.
pub const NOT_AUDITED: (&str, &str) = ("not_audited", "Not audited");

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

    /// One sentence.
    pub fn note(&self) -> &str {
        self.usage_error.as_deref().unwrap_or(self.page.summary())
    }
}
