//! The labels of a drawing's columns and rows.

use super::axes::{Axes, Axis};
use super::drawing::{Drawing, EVEN, Ends, doubt_if};
use super::rules::is_like_rule;
use crate::notation::text::{is_digits, is_one_of, offset, words};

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
    (!has_cells && axis(&labels).is_some()).then_some(labels)
}

/// How labels count, if that is up from 0, 1 or a, or down to it.
fn axis(labels: &[&str]) -> Option<Axis> {
    let counts = |axis: &Axis| {
        labels.iter().enumerate().all(|(at, label)| {
            let nth = if axis.is_reversed { labels.len() - 1 - at } else { at };
            // Wide boards may print only the last digit.
            let is_last_digit =
                || axis.lowest != 'a' && label.parse() == Ok((nth + usize::from(axis.lowest == '1')) % 10);
            axis.rank(label) == Some(nth) || is_last_digit()
        })
    };
    let kinds = [('0', false), ('1', false), ('a', false), ('a', true)].into_iter().filter(|_| labels.len() > 1);
    kinds
        .flat_map(|(lowest, skips_i)| [false, true].map(|is_reversed| Axis { lowest, skips_i, is_reversed }))
        .find(counts)
}

pub(super) fn axes(drawing: &Drawing) -> Axes {
    Axes { columns: axis(&drawing.column_labels), rows: axis(&drawing.row_labels), is_upright: false }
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
        drawings.extend((labels.len() == same.len() && lines.len() > 3).then(|| without(&[*top, *bottom], labels)));
    }
    drawings
}

/// The drawing without labels on its left, its right, or both.
pub(super) fn off_rows<'a>(drawing: &Drawing<'a>) -> Vec<Drawing<'a>> {
    let without = |drawing: &Drawing<'a>, cut: fn(&'a str) -> Option<(&'a str, &'a str)>| {
        let (labels, mut rows): (Vec<_>, Vec<_>) = drawing.rows.iter().map(|row| cut(row)).collect::<Option<_>>()?;
        if axis(&labels).is_none() || !drawing.row_labels.is_empty() && drawing.row_labels != labels {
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
