//! The layout of a list of cells, or of rows of cells, in source code or as a program prints it.

use super::{Candidates, Drawing, Rows};
use crate::notation::ReadError;
use crate::notation::symbols::{is_marks_and_spaces, is_spelled_empty};
use crate::notation::text::literal::{self, OPENERS, call, split};
use crate::notation::text::{has_only, is_one_of, whole_number};

pub fn propose(drawing: &Drawing, candidates: &mut Candidates) -> Result<(), ReadError> {
    if !drawing.rows[0].contains(OPENERS) && drawing.rows.len() > 1 && !drawing.rows[0].ends_with('=') {
        return Ok(());
    }
    // A browser's console puts the count before each row.
    let is_row_a_line = drawing.rows.iter().all(|row| row.trim_start().starts_with('('));
    let lines = drawing.rows.iter().map(|row| literal::find(row).filter(|_| is_row_a_line).unwrap_or(row));
    let text = lines.collect::<Vec<_>>().join("\n");
    // In `[X   O]` the spaces may be empty cells.
    let is_drawn = |text: &str| is_marks_and_spaces(&text.replace(['[', ']', '\n'], "")) && text.contains("  ");
    let Some(text) = literal::find(&text).filter(|text| !is_drawn(text)) else { return Ok(()) };
    // Several lists in a row may be the rows of one board.
    call(text).err().filter(|error| *error != ReadError::Several).map_or(Ok(()), Err)?;
    let text = text.trim_end().trim_end_matches([',', ';']).replace("][", "] [").replace(")(", ") (");
    // A comma before a closing bracket may have an empty cell after it, as when Java prints an array.
    for ends_in_blanks in [false, true] {
        let rows = matrix(&text).or_else(|| rows(&text, ends_in_blanks));
        let Some(rows) = rows else { return stack(&text).map_or(Ok(()), Err) };
        candidates.propose(drawing, &rows, 0);
        if rows.iter().flatten().any(|cell| is_spelled_empty(cell)) {
            break;
        }
    }
    Ok(())
}

/// The items of a list, without brackets that only wrap it. `None` for a call that may reorder what it wraps.
pub fn items(text: &str, ends_in_blanks: bool) -> Option<Vec<&str>> {
    const REORDERING: [&str; 8] = ["cbind", "hcat", "hstack", "column", "transpose", "flip", "rot", "reshape"];
    // Semicolons divide rows, as in MATLAB.
    if let rows @ [_, _, ..] = &split(text, b";").ok()?[..] {
        return Some(rows.iter().copied().filter(|row| !row.is_empty()).collect());
    }
    let mut items = Vec::new();
    for part in split(text, b",").ok()? {
        match keyword(part) {
            Some((name, _)) if is_one_of(name, "dtype device requires_grad grad_fn shape") => {}
            None if !part.is_empty() => items.extend(split(part, b" \t\n").ok()?.iter().filter(|it| !it.is_empty())),
            _ => items.push(part),
        }
    }
    let follows_word = matches!(items[..], [.., item, _] if cell(item) == Some(item) || item.contains("::"));
    items.pop_if(|last| last.is_empty() && !(ends_in_blanks && follows_word));
    let Ok((name, inside)) = call(if let [only] = items[..] { only } else { "" }) else { return Some(items) };
    let is_of_r = name == "t" || name == "matrix" && inside.trim_start().starts_with("c(");
    (!is_of_r && !REORDERING.iter().any(|word| name.contains(word))).then(|| self::items(inside, ends_in_blanks))?
}

/// The two sides of `name = value`.
fn keyword(item: &str) -> Option<(&str, &str)> {
    let (name, value) = item.split_once('=').filter(|(name, _)| !name.contains(['"', '\'', '[', '(', '{']))?;
    Some((name.trim(), value.trim()))
}

/// The text of a lone item. `Some(X)`, `np.int64(1)` and `Cell::X` stand for their last part.
pub fn cell(item: &str) -> Option<&str> {
    match item.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => Some(&item[1..item.len() - 1]),
        [.., b']' | b')' | b'}'] => cell(call(item).ok().filter(|(name, _)| !name.is_empty())?.1.trim()),
        _ if item.contains([' ', ',', '=']) => None,
        [first, ..] if first.is_ascii_alphabetic() && !has_only(item, b"XOxo.-_") => {
            item.rsplit(['.', ':']).next().filter(|last| !last.is_empty()).or(Some(item))
        }
        _ => Some(item),
    }
}

fn rows(text: &str, ends_in_blanks: bool) -> Option<Rows<'_>> {
    let cells = |list| items(list, ends_in_blanks)?.into_iter().map(cell).collect::<Option<Vec<_>>>();
    let row = |list| cells(list).filter(|_| text.contains(';') || call(list).is_ok());
    let flat = cells(text).filter(|_| !text.contains(';'));
    flat.map(|flat| vec![flat]).or_else(|| items(text, false)?.into_iter().map(row).collect())
}

/// What is wrong with a list that holds whole grids.
fn stack(text: &str) -> Option<ReadError> {
    let grids = items(text, false)?.into_iter().map(|item| rows(item, false).filter(|rows| rows.len() > 1));
    let cells = grids.collect::<Option<Vec<_>>>()?.concat().concat();
    let are_bits = cells.into_iter().all(|cell| matches!(whole_number(cell), Some(0 | 1)));
    Some(if are_bits { ReadError::Planes } else { ReadError::Several })
}

/// R's matrices, which are filled down the columns: `matrix(c(1, 2, 0, ...), nrow = 3)`, `cbind(...)` and `t(...)`.
fn matrix(text: &str) -> Option<Rows<'_>> {
    let (name, arguments) = (call(text).ok().filter(|(name, _)| !name.is_empty())?.0, literal::parts(text).ok()?);
    let number = |text: &str| text.trim_end_matches('L').parse::<usize>().ok();
    let [data, nrow, ncol, byrow] = bind(&arguments, ["data", "nrow", "ncol", "byrow"]);
    let (rows, is_by_row) = match name {
        "rbind" | "cbind" => (arguments.iter().copied().map(vector).collect::<Option<_>>()?, name == "rbind"),
        "t" => (matrix(data?)?, false),
        "matrix" | "structure" | "array" => {
            // `dput` prints the sides as `dim`.
            let [_, dim, old_dim] = bind(&arguments, ["data", "dim", ".Dim"]);
            let dims = || Some(<[_; 2]>::try_from(vector(dim.or(old_dim)?)?).ok()?.map(Some));
            let (cells, [nrow, ncol]) = (vector(data?)?, if name == "matrix" { [nrow, ncol] } else { dims()? });
            let is_by_row = ["F", "T", "FALSE", "TRUE"].iter().position(|it| *it == byrow.unwrap_or("F"))? % 2 == 1;
            let (length, count) = if is_by_row { (ncol, nrow) } else { (nrow, ncol) };
            let length = length.map_or_else(|| cells.len().checked_div(number(count?)?), number)?;
            let count = count.map_or(cells.len().checked_div(length), number)?;
            let fills = length > 0 && count.checked_mul(length) == Some(cells.len());
            (fills.then(|| cells.chunks(length).map(<[_]>::to_vec).collect())?, is_by_row)
        }
        _ => return None,
    };
    let column = |at: usize| rows.iter().map(|row: &Vec<_>| row.get(at).copied()).collect();
    if is_by_row { Some(rows) } else { (0..rows.iter().map(Vec::len).max()?).map(column).collect() }
}

/// The argument for each parameter: those that are named first, and then the others in order.
fn bind<'a, const N: usize>(arguments: &[&'a str], parameters: [&str; N]) -> [Option<&'a str>; N] {
    let mut unnamed = arguments.iter().copied().filter(|argument| keyword(argument).is_none());
    // R takes any start of a parameter's name.
    let named = |own: &str| arguments.iter().filter_map(|it| keyword(it)).find(|(name, _)| own.starts_with(name));
    parameters.map(|parameter| named(parameter).map(|(_, value)| value).or_else(|| unnamed.next()))
}

fn vector(text: &str) -> Option<Vec<&str>> {
    let items = text.starts_with("c(").then(|| items(text, false))??;
    items.into_iter().map(|item| Some(cell(item)?.trim_end_matches('L'))).collect()
}
