//! Cells with spaces or nothing between them: `X O .` or `XO.`.

use crate::notation::board::candidates::Candidates;
use crate::notation::board::drawing::{Drawing, has_wide_gap};
use crate::notation::error::ReadError;
use crate::notation::symbols::{content, is_spelled_empty};
use crate::notation::text::{has_only, is_digits, offset, quote};

pub fn propose(drawing: &Drawing, candidates: &mut Candidates) {
    let texts: Vec<&str> = drawing.rows.iter().map(|row| unquoted(row.trim().trim_end_matches([',', ';']))).collect();
    if texts.iter().any(|text| text.contains(['\t', '|', ','])) {
        return;
    } else if texts.iter().all(|text| is_decimal(text)) && texts.concat().contains('0') {
        return candidates.refuse(ReadError::NotABoard(quote(texts[0])));
    }
    let is_spaced = texts.iter().any(|text| text.contains(' '));
    // Where zeros are the empty cells, a dash can only be the sign of -1.
    let is_signed = texts.concat().contains('0') && texts.iter().all(|text| has_only(&text.replace("-1", ""), b"01"));
    let cut = |text| if is_spaced { str::split_whitespace(text).collect() } else { characters(text, is_signed) };
    let cells: Vec<Vec<&str>> = texts.into_iter().map(cut).collect();
    let ends_in = |(cells, row): (&Vec<&str>, &&str)| cells.iter().map(|cell| offset(cell, row) + cell.len()).collect();
    let ends: Vec<Vec<usize>> = cells.iter().zip(&drawing.rows).map(ends_in).collect();
    let steps: Vec<Vec<usize>> =
        ends.iter().map(|row| row.windows(2).map(|pair| pair[1] - pair[0]).collect()).collect();
    // If no empty cell is written out, spaces may be the empty cells, and marks must stay in their columns.
    let is_astray = |row: &Vec<usize>| row.len() == ends[0].len() && *row != ends[0];
    let has_only_letters = || cells.iter().flatten().all(|cell| cell.len() == 1 && !is_spelled_empty(cell));
    if candidates.size.is_none() && has_wide_gap(&steps) {
        candidates.refuse(ReadError::Several);
    } else if !ends.iter().any(is_astray) || !has_only_letters() {
        let rows: Vec<Vec<&str>> = cells.into_iter().map(|row| row.into_iter().map(content).collect()).collect();
        candidates.propose(drawing, &rows, 0);
    }
}

fn unquoted(row: &str) -> &str {
    let inside = |quote| row.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\'')).unwrap_or(row)
}

fn is_decimal(text: &str) -> bool {
    let parts = text.trim_start_matches('-').split_once('.');
    parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
}

fn characters(text: &str, is_signed: bool) -> Vec<&str> {
    let mut cells = Vec::with_capacity(text.len());
    cells.extend(text.split_inclusive(|c| !is_signed || c != '-'));
    cells
}
