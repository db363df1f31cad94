//! Boards from arguments and files.

use anyhow::{Result, anyhow};
use noughts_core::{Mark, Position};

use crate::args::RulesArgs;

/// Reads a board given as an argument.
pub fn position(text: &str, rules: RulesArgs) -> Result<Position> {
    Position::new(text.parse()?, rules.k, rules.first.unwrap_or(Mark::X)).map_err(|error| {
        match error.legal_if_first() {
            Some(mark) => anyhow!("{error}: if {mark} started, add --first {}", mark.as_str().to_lowercase()),
            None => error.into(),
        }
    })
}
