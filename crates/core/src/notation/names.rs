//! The names that tables give to the cells of a board.

use super::symbols;
use crate::{Cell, Size};

/// A name without its case, spaces and punctuation.
pub(super) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// Columns whose names give a row and a column, if they fill a board.
pub(super) fn placed<S: AsRef<str>>(names: &[S]) -> Option<Vec<Vec<usize>>> {
    let schemes = [by_cell_name, by_two_numbers, by_words];
    schemes.into_iter().find_map(|place| {
        let mut places: Vec<((usize, usize), usize)> =
            names.iter().enumerate().filter_map(|(at, name)| Some((place(name.as_ref().trim())?, at))).collect();
        places.sort_unstable();
        let rows: Vec<_> = places.chunk_by(|a, b| a.0.0 == b.0.0).collect();
        let (top, left) = places.first()?.0;
        let size = Size::new(rows[0].len(), rows.len()).ok().filter(|_| top <= 1 && left <= 1)?;
        let fills =
            size.cells().map(|cell| (top + cell.row(), left + cell.column())).eq(places.iter().map(|place| place.0));
        fills.then(|| rows.iter().map(|row| row.iter().map(|place| place.1).collect()).collect())
    })
}

fn by_cell_name(name: &str) -> Option<(usize, usize)> {
    let cell: Cell = name.rsplit(['_', ' ']).next()?.parse().ok()?;
    Some((cell.row(), cell.column()))
}

/// `r0c2`, `cell_0_2` or `x02`: the row comes first.
fn by_two_numbers(name: &str) -> Option<(usize, usize)> {
    let numbers: Vec<&str> = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let (row, column) = match numbers[..] {
        [row, column] => (row, column),
        [both] if both.len() == 2 => both.split_at(1),
        _ => return None,
    };
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// `top-left-square`, `mid-R` or `BM`.
fn by_words(name: &str) -> Option<(usize, usize)> {
    const MIDDLE: &[&str] = &["middle", "center", "centre", "mid", "m", "c"];
    const ROWS: [&[&str]; 3] = [&["top", "upper", "t"], MIDDLE, &["bottom", "lower", "low", "bot", "b"]];
    const COLUMNS: [&[&str]; 3] = [&["left", "l"], MIDDLE, &["right", "r"]];
    let name: String = letters(name).collect();
    let name = name.trim_end_matches("square").trim_end_matches("cell");
    if MIDDLE[..3].contains(&name) {
        return Some((1, 1));
    }
    ROWS.iter().enumerate().find_map(|(row, words)| {
        let rests = || words.iter().filter_map(|word| name.strip_prefix(word));
        Some((row, COLUMNS.iter().position(|words| rests().any(|rest| words.contains(&rest)))?))
    })
}

/// The first run of columns that share a stem and count up from 0 or 1.
pub(super) fn numbered<S: AsRef<str>>(names: &[S]) -> Option<Vec<Vec<usize>>> {
    let split = |at: usize| {
        let name = names.get(at)?.as_ref().trim();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem, name[stem.len()..].parse::<usize>().ok()?))
    };
    (0..names.len()).find_map(|start| {
        let (stem, base) = split(start).filter(|&(_, base)| base <= 1)?;
        let run: Vec<usize> = (start..).take_while(|&at| split(at) == Some((stem, base + at - start))).collect();
        // Some data sets number the class as one more column.
        let cells = if symbols::square(run.len() - 1).is_some() { run.len() - 1 } else { run.len() };
        (cells >= 6 && !stem.is_empty() || symbols::square(cells).is_some()).then(|| vec![run[..cells].to_vec()])
    })
}
