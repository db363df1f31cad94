//! The words around a drawn board.

use super::setup::Setup;
use super::symbols::is_symbol;
use super::{drawing, row};
use crate::Board;

/// Takes the rules from a heading such as `4x4, 3 in a row, X started, O to move`, if the line is one.
pub(super) fn read(line: &str) -> Option<Setup> {
    let (before, after) = line.split_once(" in a row")?;
    let (size, k) = before.rsplit_once(", ")?;
    let board = Board::empty(size.rsplit(' ').next()?.parse().ok()?);
    let side = |role: &str| after.split_once(role)?.0.rsplit(' ').next()?.parse().ok();
    Some(Setup { k: Some(k.parse().ok()?), first: side(" started"), to_move: side(" to move"), ..Setup::of(board) })
}

/// Whether a line has a word that is neither a cell nor a row of them.
pub(super) fn has_word(line: &str) -> bool {
    let is_word = |word: &str| {
        let is_cells = word.bytes().all(|byte| b"xobe".contains(&byte.to_ascii_lowercase()));
        word.len() >= 3 && !is_cells && !is_symbol(word) && word.matches(['x', 'o', 'X', 'O']).count() + 1 < word.len()
    };
    let is_labels = line.starts_with(' ') && drawing::is_header(line);
    !is_labels && line.matches('|').nth(1).is_none() && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether a line reads as a sentence or a caption, rather than as a board gone wrong.
pub(super) fn is_sentence(line: &str) -> bool {
    let line = line.trim();
    has_word(line) && (line.contains(' ') || line.ends_with([':', '.', '!']) || !line.is_ascii())
}

/// Whether a line is a comment or a Markdown fence.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("```") || (line.starts_with('#') || line.starts_with("//")) && (line.len() <= 2 || has_word(line))
}

/// A line without the `board:` before its board, and without a comment after it.
pub(super) fn without_remarks(line: &str) -> &str {
    let line = line.split_once(" #").filter(|(_, comment)| has_word(comment)).map_or(line, |(board, _)| board);
    let is_label =
        |name: &str| ["board", "position", "state"].iter().any(|label| label.eq_ignore_ascii_case(name.trim()));
    line.split_once([':', '='])
        .filter(|(name, _)| is_label(name))
        .map_or(line, |(_, board)| row::unquoted(board.trim()))
}
