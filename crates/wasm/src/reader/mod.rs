//! Boards and games in and out.

mod reading;
mod warning;
mod writing;

use serde_json::to_string;
use wasm_bindgen::prelude::*;

use self::reading::Given;
use self::writing::Written;
use crate::game::Record;
use crate::parsed;
use crate::problem::Problem;

/// Reads a board or a game in any spelling that is pasted `over` a game, with what the person says of it.
#[wasm_bindgen]
pub fn paste(
    text: &str,
    over: Record,
    rules: Option<String>,
    size: Option<String>,
    k: Option<usize>,
    first: Option<String>,
    number: Option<usize>,
) -> Result<String, JsError> {
    let (rules, first, over) = (parsed(rules)?, parsed(first)?, over.replay()?.start().rules());
    let size = parsed(size).map_err(Problem::from);
    Ok(to_string(&size.and_then(|size| Given { rules, size, k, first, number }.paste(text, over)))?)
}

/// A game as it stands, in each format that holds all of it.
#[wasm_bindgen]
pub fn write(game: Record) -> Result<String, JsError> {
    Ok(to_string(&Written::all(&game.replay()?))?)
}
