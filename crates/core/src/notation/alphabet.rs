//! Symbols that the user names, where a file has its own.

use std::str::FromStr;

use super::error::ReadError;
use super::text::{quote, whole_number};

/// The symbols of X, of O and of an empty cell, parsed from text such as `1,0,-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// Held in place, so that a reader can be copied.
    bytes: [u8; 32],
    length: u8,
}

impl FromStr for Symbols {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut symbols = Self { bytes: [0; 32], length: text.len() as u8 };
        let names: Vec<&str> = text.split(',').map(str::trim).collect();
        let differ = matches!(names[..], [x, o, empty] if x != o && ![x, o].contains(&empty) && ![x, o].contains(&""));
        let room = symbols.bytes.get_mut(..text.len()).filter(|_| differ);
        room.ok_or_else(|| ReadError::NotSymbols(quote(text)))?.copy_from_slice(text.as_bytes());
        Ok(symbols)
    }
}

impl Symbols {
    /// The text with X, O and a dot in each word that consists of the symbols.
    pub(super) fn translate(&self, text: &str) -> String {
        let names = str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default();
        let in_word = |c: char| c.is_alphanumeric() || ".-".contains(c) || !", ".contains(c) && names.contains(c);
        let pairs = || names.split(',').map(str::trim).zip(['X', 'O', '.']).filter(|(name, _)| !name.is_empty());
        let marks = |mut word: &str| {
            let mut marks = String::new();
            while !word.is_empty() {
                let (name, mark) = pairs().filter(|(name, _)| word.starts_with(name)).max_by_key(|it| it.0.len())?;
                marks.push(mark);
                word = &word[name.len()..];
            }
            Some(marks)
        };
        let float = |word: &str| marks(&whole_number(word).filter(|_| word.contains('.'))?.to_string());
        let piece = |piece: &str| {
            let word = piece.trim_end_matches(|c| !in_word(c));
            marks(word).or_else(|| float(word)).map_or_else(|| piece.to_owned(), |marks| marks + &piece[word.len()..])
        };
        text.split_inclusive(|c| !in_word(c)).map(piece).collect()
    }
}
