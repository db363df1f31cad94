//! The report on a function that another language's package has audited, in the words of `noughts audit bot`.

use noughts_audit::bot::BotFindings;
use noughts_core::Position;
use serde_json::Value;

use super::bot::{Protocol, Report};
pub use super::fault::Fault;
use super::fault::Problem;

/// The report on a function.
pub struct FunctionReport {
    /// The whole of it, for people.
    pub text: String,
    /// The verdict and the gravest fault, on one line.
    pub summary: String,
    /// What `--format json` prints.
    pub record: Value,
}

impl FunctionReport {
    /// `arguments` spells what the function is called with in a position.
    pub fn new(findings: BotFindings<Fault>, arguments: &dyn Fn(&Position) -> String) -> Self {
        let report = Report { findings, protocol: Protocol::Function(arguments) };
        let conclusion = report.conclusion();
        let text = anstream::adapter::strip_str(&conclusion.page.to_string()).to_string();
        Self { text, summary: report.summary(), record: conclusion.json }
    }
}

impl Fault {
    /// `problem` is the rest of a sentence that begins "The bot".
    pub fn of_function(problem: String) -> Self {
        Problem::Described(problem).into()
    }
}
