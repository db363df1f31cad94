//! A position given on the command line.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::{ArgGroup, Args};
use noughts_core::notation::Reader;
use noughts_core::{Position, Size};

use super::{GameArgs, advice};
use crate::args::{Notation, RulesArgs};

/// The arguments of a command that takes one position: a board, or the moves that lead to it.
///
/// A command adds another source of boards by putting its flag in the group `input`.
#[derive(Args, Debug)]
#[command(group = ArgGroup::new("input").required(true))]
pub struct BoardArgs {
    /// Rows joined by /, such as XO./.X./..., a size, such as 4x4, or a board in another spelling
    #[arg(group = "input")]
    board: Option<String>,
    /// In place of a board, the moves that lead to it, such as "b2 a1" or h8i9h9
    #[arg(long, group = "input")]
    moves: Option<String>,
    /// The size of the board, where its spelling leaves that open [default for --moves: 3x3]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    rules: RulesArgs,
    /// How numbers in --moves name a cell; cell names always work
    #[arg(long, value_enum, conflicts_with = "board")]
    notation: Option<Notation>,
}

impl BoardArgs {
    pub fn reader(&self) -> Reader {
        super::reader(self.rules, self.size)
    }

    pub fn position(&self) -> Result<Position> {
        if let Some(moves) = &self.moves {
            if moves.trim().is_empty() {
                return Ok(self.reader().position(&self.size.unwrap_or(Size::CLASSIC).to_string())?);
            }
            let Self { size, rules, notation, .. } = *self;
            return Ok(*GameArgs { moves: vec![moves.clone()], file: None, size, rules, notation }.read()?.position());
        }
        let board = self.board.as_deref().unwrap_or_default();
        super::read_and_warn(self.reader(), board).map_err(|error| match Path::new(board).is_file() || board == "-" {
            true => anyhow!("{board:?} is a file, not a board; put --file before it"),
            false => anyhow!(advice::with_size_flag(&error)),
        })
    }
}
