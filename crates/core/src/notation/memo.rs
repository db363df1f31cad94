//! What short texts were read as.
//!
//! 3x3 has a few thousand positions, so a long file spells each one many times, and looking a spelling up costs
//! a fraction of reading it.

use std::collections::HashMap;

const LONGEST_TEXT: usize = 256;
const MOST_TEXTS: usize = 14_000;

#[derive(Clone, Debug)]
pub(super) struct Memo<T>(HashMap<Box<str>, T>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Copy> Memo<T> {
    pub fn get(&self, text: &str) -> Option<T> {
        (text.len() <= LONGEST_TEXT).then(|| self.0.get(text).copied())?
    }

    pub fn insert(&mut self, text: &str, value: T) {
        if self.0.len() == MOST_TEXTS {
            self.0.clear();
        }
        if text.len() <= LONGEST_TEXT {
            self.0.insert(text.into(), value);
        }
    }
}
