//! The report on a bot.

mod breakdown;
mod example;
mod json;
mod text;

use noughts_audit::bot::{BotFindings, Verdict};
use noughts_core::{Position, Rules};

use super::conclusion::Conclusion;
use super::console::Dialogue;
use super::fault::Fault;
use super::folder::table::Columns;
use super::hand_in::Signature;
use super::line_bot::Lifetime;
use crate::status::Status;

pub const COLUMNS: Columns = Columns {
    text: &[
        ("games", "games"),
        ("losses", "lost"),
        ("best_moves", "best moves"),
        ("losing_moves", "losing"),
        ("missed_wins", "missed wins"),
    ],
    csv: &[
        "games",
        "wins",
        "draws",
        "losses",
        "best_moves",
        "losing_moves",
        "missed_wins",
        "slow_wins",
        "hasty_losses",
        "unknown_moves",
        "all_best",
    ],
    example: "moves",
    has_lost_game: true,
};

/// How the audit talked to the bot. A command is spelled as it would be typed in a shell.
pub enum Protocol<'a> {
    Lines {
        command: String,
        lifetime: Lifetime,
        has_switched: bool,
    },
    Console {
        command: String,
        dialogue: Dialogue,
    },
    /// It spells the function's arguments in a position.
    Function(&'a dyn Fn(&Position) -> String),
    HandIn(Signature),
}

pub struct Report<'a> {
    pub findings: BotFindings<Fault>,
    pub protocol: Protocol<'a>,
}

impl Report<'_> {
    fn rules(&self) -> Rules {
        self.findings.start.rules()
    }

    pub fn conclusion(&self) -> Conclusion {
        Conclusion { status: self.status(), page: self.text(), json: self.json(), usage_error: self.usage_error() }
    }

    fn status(&self) -> Status {
        match self.findings.verdict() {
            _ if self.usage_error().is_some() => Status::BadInput,
            Verdict::Perfect | Verdict::Unbeatable => Status::Done,
            Verdict::Beatable | Verdict::Broken => Status::Fault,
            Verdict::Inconclusive => Status::Limit,
        }
    }
}
