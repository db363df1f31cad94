//! A program as a bot, and the report on it.

mod breakdown;
mod json;
mod player;
mod text;

use noughts_audit::bot::{Findings, Verdict};

use player::Fault;
pub use player::{KeptAlive, Restarted};

use crate::status::Status;

pub struct Report {
    pub findings: Findings<Fault>,
    /// The program, as it would be typed in a shell.
    pub command: String,
    pub keep_alive: bool,
}

impl Report {
    pub fn status(&self) -> Status {
        match self.findings.verdict() {
            Verdict::Perfect | Verdict::Unbeatable => Status::Done,
            Verdict::Beatable | Verdict::Broken => Status::Fault,
            Verdict::Inconclusive => Status::Limit,
        }
    }
}
