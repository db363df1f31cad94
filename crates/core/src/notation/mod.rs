//! Text to boards and cells.
//!
//! A [`Reader`] takes a board as people and programs write it, and a [`Splitter`] finds each board in a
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

// Every spelling goes through the same steps, in `setup`:
// 1. `fold` turns emoji, full-width text and box drawing into ASCII.
// 2. `fields` picks the board out of a record, and `heading` reads the rules above one of our drawings.
// 3. `list`, `drawing` or `row` cuts the text into rows of cells.
// 4. `symbols` finds the one alphabet that explains all the cells.

mod block;
mod brackets;
mod drawing;
mod error;
mod fields;
mod fold;
mod heading;
mod line;
mod list;
mod memo;
mod moves;
mod names;
mod reader;
mod row;
mod ruled;
mod setup;
mod split;
mod symbols;

pub use error::ReadError;
pub use fields::Columns;
pub use moves::{CellError, Numbering, read_cell};
pub use reader::{Reader, Record};
pub use split::Splitter;

/// The most bytes that one record may take.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

/// Users' text for a message: in quotes, cut short, and with control characters escaped.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}
