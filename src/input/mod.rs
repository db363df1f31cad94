//! Boards and games from arguments.

mod board;
mod game;
mod spelling;

use anyhow::{Result, anyhow};
use noughts_batch::input::advice;
pub use noughts_batch::input::{Entry, FieldArgs, Records, Wanted, lines, text};
use noughts_core::notation::{ReadError, Reader};
use noughts_core::{Position, Size};

pub use board::BoardArgs;
pub use game::GameArgs;
pub use spelling::SpellingArgs;

use crate::args::RulesArgs;
use crate::output;

/// The reader of boards that the flags describe.
pub fn reader(rules: RulesArgs, size: Option<Size>) -> Reader {
    Reader::new().size(size).k(rules.k).rules(rules.preset).first(rules.first).turn(rules.turn)
}

/// Reads a board given as an argument, in any spelling, for a command that has no `--size`.
pub fn position(text: &str, rules: RulesArgs) -> Result<Position> {
    read_and_warn(reader(rules, None), text).map_err(|error| anyhow!(advice::without_size_flag(&error)))
}

fn read_and_warn(reader: Reader, text: &str) -> Result<Position, ReadError> {
    let record = reader.read(text)?;
    record.warnings().iter().for_each(|warning| output::warning(advice::caution(warning)));
    Ok(*record.position())
}
