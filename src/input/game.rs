//! A game given on the command line.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use noughts_core::notation::{MAX_RECORD_BYTES, Numbering};
use noughts_core::{Game, Size};

use super::advice;
use super::text::Text;
use crate::args::{RulesArgs, numbering_parser};

/// The arguments of a command that takes a game.
#[derive(Args, Debug)]
pub struct GameArgs {
    /// The moves of both sides in order, such as b2 a1 c3 or h8i9h9, or the board after each
    #[arg(value_name = "MOVE", required_unless_present = "file", allow_negative_numbers = true)]
    pub(super) moves: Vec<String>,
    /// Read the game from a file, which may also be .psq or SGF, or from standard input for -
    #[arg(long, conflicts_with = "moves")]
    pub(super) file: Option<PathBuf>,
    /// The board, columns first [default: the game's own, or 3x3]
    #[arg(long, value_name = "WxH")]
    pub(super) size: Option<Size>,
    #[command(flatten)]
    pub(super) rules: RulesArgs,
    /// How numbers name a cell; cell names always work
    #[arg(long, value_parser = numbering_parser())]
    pub(super) notation: Option<Numbering>,
}

impl GameArgs {
    pub fn read(&self) -> Result<Game> {
        let text = match self.file() {
            Some(path) => read_file(path)?,
            None if self.moves.iter().any(|argument| argument.contains('\n')) => self.moves.join("\n\n"),
            None => self.moves.join(" "),
        };
        let game = super::reader(self.rules, self.size).game(&text, self.notation);
        game.map_err(|error| anyhow!(advice::of_game(&error, self.size.is_some())))
    }

    /// The file that `--file` names, or that a lone argument can only mean.
    fn file(&self) -> Option<&Path> {
        let is_file = |path: &&Path| {
            let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
            *path == Path::new("-") || extension.is_some_and(|it| it == "psq" || it == "sgf" || path.is_file())
        };
        let lone = self.moves.first().filter(|_| self.moves.len() == 1).map(Path::new);
        self.file.as_deref().or_else(|| lone.filter(is_file))
    }
}

/// The text of a file, or enough of it to show that it is too long for a game.
fn read_file(path: &Path) -> Result<String> {
    let (mut text, mut bytes) = (Text::open(path)?, Vec::new());
    while let chunk @ [_, ..] = text.next_chunk()?
        && bytes.len() <= MAX_RECORD_BYTES
    {
        bytes.extend_from_slice(chunk);
    }
    // DOS ends a file with Ctrl-Z.
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\x1a').to_owned())
}
