//! What a record states, and the position that follows from it.

use super::names::Kept;
use crate::notation::board::Reading;
use crate::notation::error::ReadError;
use crate::notation::warning::Warning;
use crate::{Board, Mark, Position, PositionError, Preset, Size};

/// All that a record states, before any question of legality.
#[derive(Clone, Debug)]
pub struct Setup {
    pub board: Board,
    pub k: Option<usize>,
    pub first: Option<Mark>,
    pub to_move: Option<Mark>,
    /// The side that a field such as `player` names. Logs also mean the last mover by it, so it only warns.
    pub player: Option<Mark>,
    pub played: Option<String>,
    pub warnings: Vec<Warning>,
}

impl From<Reading> for Setup {
    fn from(Reading { board, to_move, warnings, .. }: Reading) -> Self {
        Self { board, k: None, first: None, to_move, player: None, played: None, warnings }
    }
}

/// A record of a file, or why it can't be read.
#[derive(Clone, Debug)]
pub struct Found {
    pub line: u64,
    pub setup: Result<Setup, ReadError>,
    pub kept: Vec<Kept>,
}

impl Found {
    pub fn new(line: u64, setup: Result<Setup, ReadError>) -> Self {
        Self { line, setup, kept: Vec::new() }
    }
}

/// What is known of the boards from outside the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Given {
    pub size: Option<Size>,
    pub k: Option<usize>,
    pub first: Option<Mark>,
    pub to_move: Option<Mark>,
    pub rules: Option<Preset>,
    pub turn: Option<Mark>,
    pub infers_first: bool,
}

impl Given {
    /// Works out who started, and checks that the record agrees with what is given and that a game can reach it.
    pub fn position(&self, setup: &Setup) -> Result<Position, ReadError> {
        let Setup { board, k, first, to_move, .. } = *setup;
        if let Some((stated, given)) = k.zip(self.k).filter(|(stated, given)| stated != given) {
            return Err(ReadError::OtherK { stated, given });
        }
        let starter = |mover: Mark| Position::starter(&board, mover);
        let stated = first.or_else(|| to_move.map(starter));
        let given = self.first.or_else(|| self.to_move.map(starter));
        if let Some(stated) = stated.filter(|&stated| given == Some(stated.other())) {
            return Err(ReadError::OtherFirst(stated));
        }
        let rules = self.rules.unwrap_or_default().rules(board.size(), k.or(self.k)).map_err(PositionError::from)?;
        if let Some(turn) = self.turn {
            return Ok(Position::set_up(board, rules, turn)?);
        }
        let begun_by = |first| Position::new(board, rules, first);
        let first = stated.or(given).unwrap_or(Mark::X);
        match begun_by(first) {
            Err(error) if error.legal_if_first().is_none() => Err(error.into()),
            Err(_) if stated.or(self.to_move).is_some() => Err(ReadError::WrongTurn(first)),
            Err(_) if self.infers_first && given.is_none() => Ok(begun_by(first.other())?),
            position => Ok(position?),
        }
    }
}
