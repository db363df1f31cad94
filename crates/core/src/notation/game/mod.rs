//! The text of a game to its moves.

mod boards;
mod error;
mod list;
mod psq;
mod script;
mod sgf;

pub use self::error::{GameError, Place};
use super::cell::Numbering;
use super::error::{MAX_RECORD_BYTES, ReadError};
use super::reader::Reader;
use crate::Game;

impl Reader {
    /// Reads a game: a list of moves, a run of boards, or a record in Piskvork's `.psq` format or in SGF.
    ///
    /// A list is played on 3x3 unless the reader has a size. The others state their own.
    ///
    /// ```
    /// use noughts_core::notation::{Numbering, Reader};
    ///
    /// for text in ["b2 a1", "1.b2 2.a1?", "b2a1", "X: (1, 1), O: (0, 0)", "(;GM[4]SZ[3];B[bb];W[aa])"] {
    ///     assert_eq!(Reader::new().game(text, Some(Numbering::RowCol))?.position().to_string(), "O../.X./...");
    /// }
    /// # Ok::<(), noughts_core::notation::GameError>(())
    /// ```
    pub fn game(&self, text: &str, numbering: Option<Numbering>) -> Result<Game, GameError> {
        if text.len() > MAX_RECORD_BYTES {
            return Err(ReadError::TooLong.into());
        }
        let text =
            text.trim_start_matches('\u{feff}').replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        let script = if sgf::is_sgf(&text) {
            sgf::read(&text)?
        } else if psq::is_psq(&text) {
            psq::read(&text)?
        } else {
            boards::read(&text, self).unwrap_or_else(|| list::read(&text, self.given.size, numbering))?
        };
        script.play(self.given)
    }
}
