//! What a caller's keywords say of a game.

use std::fmt::Display;
use std::str::FromStr;

use noughts_core::notation::Reader;
use noughts_core::{Mark, Position, Preset, Size};
use pyo3::prelude::*;

use crate::value_error;

/// The `Given` of `_arguments.py`.
#[derive(FromPyObject)]
pub struct Given {
    size: Option<String>,
    k: Option<usize>,
    first: Option<String>,
    rules: Option<String>,
    turn: Turn,
    symbols: Option<String>,
}

/// The side to move in set-up positions, or `None` for the positions of a game.
#[derive(Clone, Copy, FromPyObject)]
pub struct Turn(#[pyo3(from_py_with = side)] pub Option<Mark>);

impl Given {
    pub fn reader(&self) -> PyResult<Reader> {
        let reader = Reader::new().size(parsed(&self.size)?).k(self.k).rules(parsed(&self.rules)?);
        Ok(reader.first(parsed(&self.first)?).turn(self.turn.0).symbols(parsed(&self.symbols)?))
    }

    /// The empty board. Without a size from here or from the caller, it is the usual one of the rules.
    pub fn start(&self, size: Option<Size>) -> PyResult<Position> {
        let preset: Preset = parsed(&self.rules)?.unwrap_or_default();
        let size = size.or(parsed(&self.size)?).or(preset.size()).unwrap_or(Size::CLASSIC);
        Ok(Position::start(preset.rules(size, self.k).map_err(value_error)?, parsed(&self.first)?.unwrap_or(Mark::X)))
    }
}

fn side(word: &Bound<'_, PyAny>) -> PyResult<Option<Mark>> {
    parsed(&word.extract()?)
}

fn parsed<T: FromStr<Err: Display>>(word: &Option<String>) -> PyResult<Option<T>> {
    word.as_deref().map(|word| word.parse().map_err(value_error)).transpose()
}
