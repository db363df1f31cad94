//! The move in free text, such as a language model's answer.

use super::cell::{self, CellError, Numbering, read_move};
use super::text::{is_digits, is_one_of, normalize, quote, words};
use crate::{Cell, Position, Variant};

/// Reads a move as [`read_move`] does, or else finds the one that free text names.
///
/// Of a text that reasons first, only the final answer counts: what follows `</think>` or "Final answer", or lies in
/// `\boxed{}`.
///
/// ```
/// use noughts_core::notation::{Numbering, find_move};
///
/// let start = "3x3".parse()?;
/// assert_eq!(find_move("a1 is weak. Final answer: **B2**", &start, None)?.to_string(), "b2");
/// assert_eq!(find_move("column 3, row 1", &start, Some(Numbering::RowCol1))?.to_string(), "c1");
/// assert!(find_move("b2 or a1", &start, None).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find_move(text: &str, position: &Position, numbering: Option<Numbering>) -> Result<Cell, CellError> {
    let read = |text: &str| read_move(text, position, numbering);
    let not_a_cell = match read(text) {
        Err(error @ CellError::NotACell(_)) => error,
        read => return read,
    };
    // The fraction of `4.0` is no number of its own.
    let plain = normalize::ascii(text).to_ascii_lowercase().replace(".0", ". ");
    let answer = final_answer(&plain);
    if let Err(error @ CellError::NoNumbering(_)) = read(answer.trim_matches([' ', ':', '*', '.'])) {
        return Err(error);
    }
    let words: Vec<&str> = words(answer).collect();
    // Words such as `v2` or `o1` are far from any board, and so no cells.
    let is_near = |cell: Cell| cell.column() < position.size().width() + 3 && cell.row() < position.size().height() + 3;
    let names = words.iter().filter(|word| cell::name(word).is_some_and(is_near));
    let columns = (position.rules().variant() == Variant::Gravity).then_some(Numbering::Column1);
    let mut named: Vec<_> = names.map(|name| read(name)).collect();
    named.extend(numbered(answer, &words, numbering.or(columns)).iter().map(|numbers| read(numbers)));
    if named.len() > 1 {
        named.retain(|cell| !matches!(cell, Err(CellError::NoNumbering(_))));
    }
    named.dedup();
    match named.len() {
        0 => Err(not_a_cell),
        1 => named.remove(0),
        _ => Err(CellError::Several(quote(text.trim()))),
    }
}

/// The part of lower-case text that follows its reasoning. Reasoning that breaks off has no answer.
fn final_answer(text: &str) -> &str {
    let text = ["</think>", "</thinking>"].iter().fold(text, |text, end| text.rsplit(end).next().unwrap_or(text));
    let text = text.split("<think").next().unwrap_or(text);
    let marks = [("\\boxed{", "}"), ("<answer>", "</answer>"), ("final answer", "\n")];
    let marked = marks.into_iter().filter_map(|(start, end)| Some((text.rfind(start)? + start.len(), end)));
    let Some((start, end)) = marked.max() else { return text };
    let mut parts = text[start..].split(end).flat_map(|part| part.split(". "));
    let answer = parts.find(|part| part.contains(|c: char| c.is_ascii_digit())).unwrap_or_default();
    // `c1, blocking c2` names one move.
    let is_remark =
        |&(at, _): &(usize, &str)| words(&answer[at..]).next().is_some_and(|it| it.ends_with("ing") || it == "which");
    &answer[..answer.match_indices(", ").find(is_remark).map_or(answer.len(), |(at, _)| at)]
}

/// The moves that the numbers among the words of a text name.
fn numbered(text: &str, words: &[&str], numbering: Option<Numbering>) -> Vec<String> {
    let after = |names: &[&str]| -> Vec<&str> {
        words.windows(2).filter(|pair| is_one_of(pair[0], names) && is_digits(pair[1])).map(|pair| pair[1]).collect()
    };
    // A sign or a fraction would be lost with the punctuation.
    let is_inexact = text.as_bytes().windows(3).any(|three| {
        matches!(three, [b'0'..=b'9', b'.', b'1'..=b'9'] | [b' ' | b'(' | b'[' | b',' | b':', b'-', b'0'..=b'9'])
    });
    let (rows, columns) = (after(&["row"]), after(&["col", "column"]));
    match numbering {
        _ if is_inexact => Vec::new(),
        Some(numbering) if numbering.is_column() && !columns.is_empty() => {
            columns.into_iter().map(str::to_owned).collect()
        }
        // The words say which is which, and the numbering only where counting starts.
        _ if !rows.is_empty() && rows.len() == columns.len() => {
            let is_column_first = matches!(numbering, Some(Numbering::ColRow | Numbering::ColRow1));
            let (firsts, seconds) = if is_column_first { (columns, rows) } else { (rows, columns) };
            firsts.iter().zip(seconds).map(|(first, second)| format!("{first},{second}")).collect()
        }
        None => Vec::new(),
        Some(numbering) => {
            let numbers: Vec<&str> = words.iter().copied().filter(|word| is_digits(word)).collect();
            numbers.chunks(1 + usize::from(numbering.is_pair())).map(|numbers| numbers.join(",")).collect()
        }
    }
}
