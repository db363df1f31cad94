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
// A module uses only those after it here: splitter, file, findings, source, fields, settle, reader, list, board, stated,
// symbols, error, cell, text.

mod board;
mod cell;
mod error;
mod fields;
mod file;
mod findings;
mod list;
mod reader;
mod settle;
mod source;
mod splitter;
mod stated;
mod symbols;
mod text;

pub use cell::{CellError, Numbering, find_move, read_cell, read_move};
pub use error::{GameError, MAX_RECORD_BYTES, ReadError, Warning};
pub use fields::FieldNames;
pub use reader::{Entry, Kept, Reader, Record};
pub use source::Line;
pub use splitter::Splitter;
pub use symbols::Symbols;
pub use text::quote;

use self::board::{Boards, Reading, labels, labels::Axes};
use self::findings::{Expect, Findings};
use self::reader::{Found, Setup};
use self::stated::{Stated, Wording, caption};
use self::{error::damaged, source::Source};
