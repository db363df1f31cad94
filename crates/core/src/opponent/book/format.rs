//! A book as bytes, in version 1.
//!
//! ```text
//! book = "noughts-book" 1 RULES WIDTH HEIGHT K move CHECKSUM     RULES is 0 for freestyle and 1 for gravity
//! move = CELL COUNT (REPLY move)*                                COUNT pairs; REPLY 255 stands for every other
//! ```
//!
//! Each is one byte, but the checksum has eight, the lowest first. CELL 255 is no move.

use super::{Book, BookMove};
use crate::random::mix;
use crate::{Preset, Size, Variant};

const MAGIC: &[u8] = b"noughts-book";
const VERSION: u8 = 1;
const NO_CELL: u8 = u8::MAX;
/// Renju's sides differ, and a book takes no account of who is X.
const VARIANTS: [Variant; 2] = [Variant::Freestyle, Variant::Gravity];

/// Why some bytes can't be used as a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// They are something else, or have been changed or cut short.
    #[error("this is no book, or a damaged one; get the file again")]
    Damaged,
    /// They are in the format of a later release.
    #[error("the book has version {0}, and this release reads version {VERSION}; use the books of this release")]
    Version(u8),
}

impl Book {
    /// Reads one of the files in `books/`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        let (content, sum) = bytes.split_last_chunk().ok_or(BookError::Damaged)?;
        match content.strip_prefix(MAGIC).and_then(<[u8]>::split_first) {
            Some((&VERSION, rest)) if *sum == checksum(content) => read_book(rest).ok_or(BookError::Damaged),
            Some((&version, _)) if version > VERSION => Err(BookError::Version(version)),
            _ => Err(BookError::Damaged),
        }
    }

    /// For the program that makes books only. `None` if the format has no room for the rules.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let size = Some(self.rules.size()).filter(|size| size.area() < NO_CELL.into())?;
        let variant = VARIANTS.iter().position(|&variant| variant == self.rules.variant())?;
        let header = [VERSION.into(), variant, size.width(), size.height(), self.rules.k()];
        let mut bytes = [MAGIC, &header.map(|number| number as u8)].concat();
        write_move(&self.root, &mut bytes);
        bytes.extend(checksum(&bytes));
        Some(bytes)
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    bytes.iter().fold(0, |sum, &byte| mix(sum ^ u64::from(byte))).to_le_bytes()
}

fn read_book(bytes: &[u8]) -> Option<Book> {
    let (&[variant, width, height, k], mut rest) = bytes.split_first_chunk()?;
    let size = Size::new(width.into(), height.into()).ok()?;
    let rules = Preset::Of(*VARIANTS.get(usize::from(variant))?).rules(size, Some(k.into())).ok()?;
    let root = read_move(&mut rest, size.area())?;
    rest.is_empty().then_some(Book { rules, root })
}

/// No game lasts longer than `moves_left`, which bounds the recursion.
fn read_move(bytes: &mut &[u8], moves_left: usize) -> Option<BookMove> {
    let (&[cell, count], rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    let mut read = BookMove { cell: (cell != NO_CELL).then_some(cell), ..BookMove::default() };
    for _ in 0..count {
        let reply = *bytes.split_off_first()?;
        let answer = read_move(bytes, moves_left.checked_sub(2)?)?;
        if reply == NO_CELL {
            read.otherwise = Some(answer.into());
        } else {
            read.answers.push((reply, answer));
        }
    }
    Some(read)
}

fn write_move(BookMove { cell, answers, otherwise }: &BookMove, bytes: &mut Vec<u8>) {
    bytes.extend([cell.unwrap_or(NO_CELL), (answers.len() + otherwise.iter().len()) as u8]);
    let others = otherwise.as_deref().map(|answer| (NO_CELL, answer));
    for (reply, answer) in answers.iter().map(|(reply, answer)| (*reply, answer)).chain(others) {
        bytes.push(reply);
        write_move(answer, bytes);
    }
}
