//! Text to boards, cells and games.
//!
//! A [`Reader`] takes a board or a game as people and programs write it, and a [`Splitter`] finds each one in a
//! file. Where text could mean two boards, both are named and neither is taken.
//!
//! ```
//! use noughts_core::Board;
//!
//! for text in ["xo--x---o", "1 2 0\n0 1 0\n0 0 2", "[['X', 'O', None], [None, 'X', None], [None, None, 'O']]"] {
//!     assert_eq!(text.parse::<Board>()?.to_string(), "XO./.X./..O");
//! }
//! # Ok::<(), noughts_core::notation::ReadError>(())
//! ```

// Text flows one way: lines, then blocks, then a `Setup` of what the text says, then a `Record` that is legal.
// A module uses only those that come after it here: splitter, file, game, findings, captions, source, fields, settle,
// reader, list, setup, board, stated, symbols, answer, error, cell, text.

mod answer;
mod board;
mod captions;
mod cell;
mod error;
mod fields;
mod file;
mod findings;
mod game;
mod list;
mod reader;
mod settle;
mod setup;
mod source;
mod splitter;
mod stated;
mod symbols;
mod text;

pub use answer::find_move;
pub use cell::{CellError, Numbering, read_cell, read_move};
pub use error::{GameError, MAX_RECORD_BYTES, ReadError, Warning};
pub use fields::FieldNames;
pub use reader::{Reader, Record};
pub use setup::Kept;
pub use source::Line;
pub use splitter::{Entry, Splitter};
pub use symbols::Symbols;
pub use text::quote;
