//! The flags that say how the input is written.

use clap::{Args, ValueEnum};
use noughts_core::Size;
use noughts_core::notation::{Numbering, Reader, Symbols};

use crate::args::{RulesArgs, numbering_parser};

#[derive(Args, Clone, Copy, Debug)]
pub struct SpellingArgs {
    /// The board, columns first, where the input leaves that open [default for moves: 3x3, or 15x15 for far cells]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub rules: RulesArgs,
    /// How numbers name a move; cell names always work
    #[arg(long, value_parser = numbering_parser())]
    notation: Option<Numbering>,
    /// The symbols that the boards are written in, such as 1,0,-1
    #[arg(long, value_name = "X,O,EMPTY", allow_hyphen_values = true)]
    symbols: Option<Symbols>,
    /// What lines of moves are, where they could be either
    #[arg(long, value_enum, hide_short_help = true)]
    lines: Option<LinesOfMoves>,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum LinesOfMoves {
    /// Each line is a game
    Games,
    /// Lines that stand together are one game
    OneGame,
}

impl SpellingArgs {
    pub fn reader(&self) -> Reader {
        let game_a_line = self.lines.map(|lines| lines == LinesOfMoves::Games);
        super::reader(self.rules, self.size).numbering(self.notation).symbols(self.symbols).game_a_line(game_a_line)
    }
}
