//! Text to boards, cells and games.
//!
//! A [`Reader`] takes a board or a game as people and programs write it, and a [`Splitter`] finds each board in a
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

// Arguments, files and the page share one pipeline:
//
//   normalize         segment           propose                decide
//   text::normalize   segment/          board::layouts         board::candidates
//   a line to ASCII   lines to records  rows to grids of cells grids to one board, or a refusal
//
// A module uses only those that come after it here:
// game, splitter, reader, segment, record, board, cell, text, symbols, warning, error.

mod answer;
mod board;
mod cell;
mod error;
mod game;
mod reader;
mod record;
mod segment;
mod splitter;
mod symbols;
mod text;
mod warning;

pub use answer::find_move;
pub use cell::{CellError, Numbering, read_cell, read_move};
pub use error::{MAX_RECORD_BYTES, ReadError, quote};
pub use game::{GameError, Place};
pub use reader::{Reader, Record};
pub use record::{Columns, FieldNames, Kept};
pub use splitter::{Entry, Splitter};
pub use warning::Warning;
