//! The games given on the command line.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use noughts_core::notation::Reader;

use super::text::Text;
use super::{FieldArgs, Records, SpellingArgs, Wanted};

/// The arguments of a command that takes games.
#[derive(Args, Debug)]
pub struct GameArgs {
    /// The moves of both sides in order, such as b2 a1 c3 or h8i9h9, or the board after each
    #[arg(value_name = "MOVE", required_unless_present = "file", allow_negative_numbers = true)]
    moves: Vec<String>,
    /// Read games from a file in any format, or from standard input for -
    #[arg(long, conflicts_with = "moves")]
    file: Option<PathBuf>,
    #[command(flatten)]
    spelling: SpellingArgs,
    #[command(flatten)]
    pub fields: FieldArgs,
}

impl GameArgs {
    pub fn open(&self) -> Result<Records> {
        let gap = if self.moves.iter().any(|argument| argument.contains('\n')) { "\n\n" } else { " " };
        games(self.file(), self.moves.join(gap), self.spelling.reader(), &self.fields)
    }

    /// The file that `--file` names, or that a lone argument can only mean.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref().or_else(|| named_file(self.moves.first().filter(|_| self.moves.len() == 1)?))
    }
}

/// The file that an argument can only mean.
pub fn named_file(argument: &str) -> Option<&Path> {
    let path = Path::new(argument);
    let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
    let is_game_file = extension.is_some_and(|it| ["psq", "sgf", "rec", "rif"].iter().any(|own| it == *own));
    (is_game_file || argument.contains(['.', '/']) && path.is_file() || argument == "-").then_some(path)
}

/// The games in a file, or else in the text.
pub fn games(file: Option<&Path>, text: String, reader: Reader, fields: &FieldArgs) -> Result<Records> {
    let mut typed = Text::new("the game".to_owned(), Cursor::new(text));
    typed.may_wait = false;
    Ok(Records::of(file.map_or(Ok(typed), Text::open)?, reader, fields, Wanted::Games))
}
