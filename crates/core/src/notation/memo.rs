//! What short texts were read as.
//!
//! 3x3 has a few thousand positions, so a long file spells each one many times, and looking a spelling up costs
//! a fraction of reading it.

use std::collections::HashMap;

use crate::Board;

const LONGEST_TEXT: usize = 128;
const MOST_TEXTS: usize = 14_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Memo(HashMap<Box<str>, Board>);

impl Memo {
    pub fn get(&self, text: &str) -> Option<Board> {
        (text.len() <= LONGEST_TEXT).then(|| self.0.get(text).copied())?
    }

    pub fn insert(&mut self, text: &str, board: Board) {
        if self.0.len() == MOST_TEXTS {
            self.0.clear();
        }
        if text.len() <= LONGEST_TEXT {
            self.0.insert(text.into(), board);
        }
    }
}
