//! The board as the manager describes it: our stones and theirs, with no word on who started.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use noughts_core::{Board, Cell, Mark, Position, PositionError, Preset, Size, Variant};

use super::request::numbers;

const K: usize = 5;
pub const OURS: Mark = Mark::X;
pub const THEIRS: Mark = Mark::O;

#[derive(Clone, Debug)]
pub struct Stones {
    size: Size,
    marks: HashMap<Cell, Mark>,
}

impl Stones {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let size = Size::new(width, height)?;
        ensure!(size.longer_side() >= K, "five in a row does not fit on {size}; use a larger board");
        Ok(Self { size, marks: HashMap::new() })
    }

    pub fn cleared(&self) -> Self {
        Self { size: self.size, marks: HashMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// The cell that `x,y` names.
    pub fn read_cell(&self, text: &str) -> Result<Cell> {
        let [x, y] = numbers(text, "a cell; write x,y, both from 0")?;
        self.cell(x, y)
    }

    /// Adds the stone of a line `x,y,who`.
    pub fn read_stone(&mut self, line: &str) -> Result<()> {
        let [x, y, who] = numbers(line, "a stone; write x,y,who, and end the board with DONE")?;
        match who {
            1 => self.put(self.cell(x, y)?, OURS),
            2 => self.put(self.cell(x, y)?, THEIRS),
            _ => bail!("{who} is no player; use 1 for our stones and 2 for the opponent's"),
        }
    }

    pub fn put(&mut self, cell: Cell, mark: Mark) -> Result<()> {
        ensure!(!self.marks.contains_key(&cell), "{} is taken; choose an empty cell", point(cell));
        self.marks.insert(cell, mark);
        Ok(())
    }

    pub fn take_back(&mut self, cell: Cell) -> Result<()> {
        self.marks.remove(&cell).map(drop).with_context(|| format!("{} is empty; name a stone", point(cell)))
    }

    /// The position, if it is our turn in a game that is not over. Whoever started is X, as renju needs.
    pub fn our_turn(&self, variant: Variant) -> Result<Position> {
        let board =
            |mark_of: fn(Mark) -> Mark| Board::from_fn(self.size, |cell| self.marks.get(&cell).copied().map(mark_of));
        let as_told = board(|mark| mark);
        let board = if Position::starter(&as_told, OURS) == Mark::X { as_told } else { board(Mark::other) };
        match Position::new(board, Preset::from(variant).rules(self.size, Some(K))?, Mark::X) {
            Ok(position) if position.to_move().is_some() => Ok(position),
            Err(PositionError::MovedTwice { .. } | PositionError::OtherStarted(_)) => bail!(
                "it is not our turn: our stones number {} and the opponent's {}; the sides must take turns",
                as_told.count(OURS),
                as_told.count(THEIRS)
            ),
            // The counts are right, so any other fault is a line that ended the game.
            _ => bail!("the game is over; send RESTART or TAKEBACK"),
        }
    }

    fn cell(&self, x: usize, y: usize) -> Result<Cell> {
        let cell = Cell::new(x, y).filter(|&cell| self.size.index(cell).is_some());
        cell.with_context(|| format!("{x},{y} is off the board; use 0,0 to {}", point(self.size.last_cell())))
    }
}

/// A cell as the protocol writes it.
pub fn point(cell: Cell) -> String {
    format!("{},{}", cell.column(), cell.row())
}
