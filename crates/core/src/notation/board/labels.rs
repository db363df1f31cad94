//! The labels of a drawing's columns and rows.

use super::drawing::{Drawing, EVEN, Ends, doubt_if};
use super::rules::is_like_rule;
use crate::Cell;
use crate::notation::text::{is_digits, is_one_of, offset, words};
use crate::notation::warning::Warning;

/// The labels in a line that has nothing else: `a b c`, `| 0 | 1 | 2 |`, `abc` or R's `[,1] [,2] [,3]`.
pub fn of_columns(line: &str) -> Option<Vec<&str>> {
    // The corner may name the axes, as in `y\x`.
    let corner = line.trim_start().split_once(' ').filter(|(corner, _)| corner.contains('\\'));
    let line = corner.map_or(line, |(_, rest)| rest);
    let mut labels: Vec<&str> = words(line).filter(|word| !is_one_of(word, &["col", "column", "row"])).collect();
    // R names its columns `V1`, `V2` and so on.
    if labels.len() > 1 && labels.iter().all(|label| label.strip_prefix('V').is_some_and(is_digits)) {
        labels.iter_mut().for_each(|label| *label = &label[1..]);
    } else if let [word] = labels[..] {
        labels = (0..word.len()).map(|at| &word[at..=at]).collect();
    }
    let has_cells = line.contains(['_', '/', '\''])
        || line.contains("-1")
        || line.split_whitespace().any(|word| word == "." || word == "-");
    (!has_cells && count_up_or_down(&labels)).then_some(labels)
}

/// Whether labels count up from 0, 1 or a, or down to it.
fn count_up_or_down(labels: &[&str]) -> bool {
    let is_nth = |scheme: usize, label: &str, nth: usize| match (scheme, label.as_bytes()) {
        // Wide boards may print only the last digit.
        (0 | 1, _) => label.parse().is_ok_and(|number: usize| number == nth + scheme || number == (nth + scheme) % 10),
        // Go and gomoku boards may skip the letter i.
        (_, [letter]) => {
            usize::from(letter.to_ascii_lowercase()) == usize::from(b'a') + nth + usize::from(scheme == 3 && nth >= 8)
        }
        _ => false,
    };
    let up = |scheme| labels.iter().enumerate().all(|(nth, label)| is_nth(scheme, label, nth));
    let down = |scheme| labels.iter().rev().enumerate().all(|(nth, label)| is_nth(scheme, label, nth));
    labels.len() > 1 && (0..4).any(|scheme| up(scheme) || down(scheme))
}

/// Among digits, `0 1 2` may as well be cells.
fn could_be_cells(labels: &[&str], drawing: &Drawing) -> bool {
    labels.iter().all(|label| ["0", "1", "2"].contains(label))
        && !drawing.rows.iter().any(|row| row.contains(char::is_alphabetic))
}

/// The drawing without a line of labels above it, below it, or both.
pub(super) fn off_columns<'a>(drawing: &Drawing<'a>) -> Vec<Drawing<'a>> {
    let lines = &drawing.rows;
    if drawing.ends != Ends::Lines || lines.len() < 3 {
        return Vec::new();
    }
    let labelled = |at: Option<usize>| Some((at?, of_columns(lines[at?])?));
    let top = labelled(lines.iter().position(|line| !is_like_rule(line)));
    let bottom = labelled(lines.iter().rposition(|line| !is_like_rule(line)));
    let without = |dropped: &[usize], labels: &Vec<&'a str>| Drawing {
        column_labels: labels.clone(),
        doubt: doubt_if(could_be_cells(labels, drawing), EVEN),
        ..drawing.with_rows((0..lines.len()).filter(|at| !dropped.contains(at)).map(|at| lines[at]).collect())
    };
    let mut drawings: Vec<_> = top.iter().chain(&bottom).map(|(at, labels)| without(&[*at], labels)).collect();
    if let (Some((top, labels)), Some((bottom, same))) = (&top, &bottom) {
        drawings.extend((labels == same && lines.len() > 3).then(|| without(&[*top, *bottom], labels)));
    }
    drawings
}

/// The drawing without labels on its left, its right, or both.
pub(super) fn off_rows<'a>(drawing: &Drawing<'a>) -> Vec<Drawing<'a>> {
    let without = |drawing: &Drawing<'a>, cut: fn(&'a str) -> Option<(&'a str, &'a str)>| {
        let (labels, mut rows): (Vec<_>, Vec<_>) = drawing.rows.iter().map(|row| cut(row)).collect::<Option<_>>()?;
        if !count_up_or_down(&labels) || !drawing.row_labels.is_empty() && drawing.row_labels != labels {
            return None;
        }
        // `9 ` and `10` take the same room.
        let starts = || rows.iter().zip(&drawing.rows).map(|(cells, row)| offset(cells, row));
        let (last_start, starts) = (starts().max()?, starts().collect::<Vec<_>>());
        for (row, start) in rows.iter_mut().zip(starts) {
            *row = row.strip_prefix(&" ".repeat(last_start - start)).unwrap_or(row);
        }
        // Labels on both axes confirm each other.
        let doubt = match drawing.column_labels.is_empty() {
            true => drawing.doubt + doubt_if(could_be_cells(&labels, drawing), EVEN),
            false => drawing.doubt,
        };
        Some(Drawing { row_labels: labels, doubt, ..drawing.with_rows(rows) })
    };
    if drawing.ends != Ends::Lines {
        return Vec::new();
    }
    let left = without(drawing, cut_left);
    let right = without(left.as_ref().unwrap_or(drawing), cut_right);
    left.into_iter().chain(right).collect()
}

/// The label and the rest of `1 X O .`, `| a | X | O |`, `Row 0: X O .`, `0,X,O,` or R's `[1,] 1 2 0`.
fn cut_left(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_start().trim_start_matches(['|', '[', '"', '*', ' ']);
    let row = ["Row ", "row "].iter().find_map(|word| row.strip_prefix(word)).unwrap_or(row);
    let digits = row.bytes().take_while(u8::is_ascii_digit).count();
    let (label, rest) = row.split_at_checked(digits.max(1))?;
    let rest = rest.trim_start_matches(['"', '*']);
    let rest = [",] ", "] ", ": ", ") ", ". ", ":", ",", ";", "\t", " "]
        .iter()
        .find_map(|gap| rest.strip_prefix(gap))
        .unwrap_or(rest);
    (digits > 0 || rest.len() + 1 < row.len() || rest.starts_with('|')).then_some((label, rest))
}

fn cut_right(row: &str) -> Option<(&str, &str)> {
    let (rest, label) = row.trim_end().rsplit_once(' ')?;
    (is_digits(label) || label.len() == 1).then_some((label, rest))
}

/// Where the labels differ from the names of our cells.
pub(super) fn warnings(drawing: &Drawing) -> Vec<Warning> {
    let (rows, columns) = (&drawing.row_labels, &drawing.column_labels);
    let counts_down = rows.last().is_some_and(|last| is_one_of(last, &["0", "1", "a"]))
        && rows.len() > 1
        && !is_one_of(rows[0], &["0", "1", "a"]);
    let lowest = if counts_down { rows.len() - 1 } else { 0 };
    let row = rows.get(lowest).filter(|&&label| counts_down || label != "1");
    let row = row.map(|label| Warning::RowLabel { theirs: (*label).to_owned(), ours: lowest + 1 });
    let column = columns.iter().enumerate().find_map(|(at, label)| {
        let ours = Cell::new(at, 0)?.letter();
        (!label.chars().map(|c| c.to_ascii_lowercase()).eq([ours]))
            .then(|| Warning::ColumnLabel { theirs: (*label).to_owned(), ours })
    });
    row.into_iter().chain(column).collect()
}
