//! A position given on the command line.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::{ArgGroup, Args};
use noughts_core::notation::{Numbering, Reader};
use noughts_core::{Cell, Position, Size};

use super::{GameArgs, advice};
use crate::args::{RulesArgs, numbering_parser};

/// The arguments of a command that takes one position: a board, or the moves that lead to it.
///
/// A command adds another source of boards by putting its flag in the group `input`, in conflict with these two.
#[derive(Args, Debug)]
#[command(group = ArgGroup::new("input").required(true).multiple(true))]
pub struct BoardArgs {
    /// Rows joined by /, such as XO./.X./..., a size, such as 4x4, or a board in another spelling
    #[arg(group = "input")]
    board: Option<String>,
    /// The moves that lead from the empty board to the position, such as "b2 a1" or h8i9h9
    #[arg(long, group = "input")]
    moves: Option<String>,
    /// The size of the board, where its spelling leaves that open [default for --moves: 3x3]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    rules: RulesArgs,
    /// How numbers in --moves name a cell; cell names always work
    #[arg(long, value_parser = numbering_parser(), requires = "moves")]
    notation: Option<Numbering>,
}

impl BoardArgs {
    pub fn reader(&self) -> Reader {
        super::reader(self.rules, self.size)
    }

    pub const fn preset(&self) -> Option<noughts_core::Preset> {
        self.rules.preset
    }

    pub fn position(&self) -> Result<Position> {
        if let Some(moves) = &self.moves {
            return self.position_after(moves);
        }
        let board = self.board.as_deref().unwrap_or_default();
        super::read_and_warn(self.reader(), board).map_err(|error| {
            if Path::new(board).is_file() || board == "-" {
                anyhow!("{board:?} is a file, not a board; put --file before it")
            } else if board.split([' ', ',']).all(|word| word.parse::<Cell>().is_ok()) {
                anyhow!("{board:?} names moves, not a board; put --moves before it")
            } else {
                anyhow!(advice::with_size_flag(&error))
            }
        })
    }

    fn position_after(&self, moves: &str) -> Result<Position> {
        let size = match (self.board.as_deref().map(str::parse), self.size) {
            (None, size) => size,
            (Some(Ok(size)), None) => Some(size),
            _ => bail!("--moves starts from the empty board; give only its size, once, such as 15x15"),
        };
        if moves.trim().is_empty() {
            return Ok(self.reader().position(&size.unwrap_or(Size::CLASSIC).to_string())?);
        }
        let Self { rules, notation, .. } = *self;
        Ok(*GameArgs { moves: vec![moves.to_owned()], file: None, size, rules, notation }.read()?.position())
    }
}
