//! A position given on the command line.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{ArgGroup, Args};
use noughts_core::notation::Reader;
use noughts_core::{Cell, Position, Preset, Size};

use super::{Entry, FieldArgs, SpellingArgs, advice, game};
use crate::pipeline::Batches;

/// The arguments of a command that takes one position: a board, or the moves that lead to it.
///
/// A command adds another source of boards by putting its flag in the group `input`, in conflict with these two.
#[derive(Args, Debug)]
#[command(group = ArgGroup::new("input").multiple(true))]
pub struct BoardArgs {
    /// Rows joined by /, such as XO./.X./..., a size, such as 4x4, or a board in another spelling
    #[arg(group = "input")]
    board: Option<String>,
    /// The moves that lead from the empty board to the position, such as "b2 a1" or h8i9h9
    #[arg(long, group = "input")]
    moves: Option<String>,
    #[command(flatten)]
    spelling: SpellingArgs,
}

impl BoardArgs {
    pub fn reader(&self) -> Reader {
        self.spelling.reader()
    }

    pub const fn preset(&self) -> Option<Preset> {
        self.spelling.rules.preset
    }

    pub fn position(&self) -> Result<Position> {
        if let Some(moves) = &self.moves {
            return self.position_after(moves);
        }
        let Some(board) = &self.board else {
            let is_named = self.spelling.rules.preset.and_then(Preset::size).is_some();
            ensure!(is_named, "no board is given; give one such as XO./.X./..., a size such as 4x4, or --moves");
            return self.position_after("");
        };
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
        let size = match (self.board.as_deref().map(str::parse), self.spelling.size) {
            (None, size) => size,
            (Some(Ok(size)), None) => Some(size),
            _ => bail!("--moves starts from the empty board; give only its size, once, such as 15x15"),
        };
        if moves.trim().is_empty() {
            let size = size.or(self.spelling.rules.preset.and_then(Preset::size)).unwrap_or(Size::CLASSIC);
            return self.reader().position(&size.to_string()).map_err(|error| anyhow!(advice::with_size_flag(&error)));
        }
        let (file, mut found) = (game::named_file(moves), Vec::new());
        game::games(file, moves.to_owned(), self.reader().size(size), &FieldArgs::default())?.each(&mut |batch| {
            found.extend(batch);
            found.len() < 2
        })?;
        ensure!(found.len() == 1, "--moves takes one game, and there are several; give them with --file");
        let Entry { line, record, .. } = found.remove(0);
        let place = file.map_or(String::new(), |_| format!("line {line}: "));
        record.map(|record| *record.position()).map_err(|message| anyhow!("{place}{message}"))
    }
}
