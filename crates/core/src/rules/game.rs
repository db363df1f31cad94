//! A position with its history.

use crate::{Cell, MoveError, Position};

/// A game in progress, with undo and redo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each of `moves`.
    positions: Vec<Position>,
    moves: Vec<Cell>,
    /// How many of `moves` stand; the rest can be redone.
    played: usize,
}

impl Game {
    /// A game that begins at a position.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new(), played: 0 }
    }

    /// Where the game began.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.positions[self.played]
    }

    /// The moves made since the start.
    pub fn moves(&self) -> &[Cell] {
        &self.moves[..self.played]
    }

    /// Each move made, with the position that it was made in.
    pub fn history(&self) -> impl Iterator<Item = (&Position, Cell)> {
        self.positions.iter().zip(self.moves().iter().copied())
    }

    /// Makes a move, and forgets those that could have been redone.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.push(cell, self.position().play(cell)?);
        Ok(())
    }

    /// Makes a move of a game that was played elsewhere, where a forbidden move stands and loses.
    pub fn record(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.push(cell, self.position().record(cell)?);
        Ok(())
    }

    fn push(&mut self, cell: Cell, next: Position) {
        self.moves.truncate(self.played);
        self.moves.push(cell);
        self.played += 1;
        self.positions.truncate(self.played);
        self.positions.push(next);
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        self.played = self.played.checked_sub(1)?;
        Some(self.moves[self.played])
    }

    /// Makes the last undone move again, and returns it.
    pub fn redo(&mut self) -> Option<Cell> {
        let cell = *self.moves.get(self.played)?;
        self.played += 1;
        Some(cell)
    }
}
