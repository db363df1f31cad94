//! The lines that are drawn above, between and below the rows.
//!
//! `---` may be a rule or a row of empty cells, so both are tried.

use super::drawing::{Drawing, EVEN, Ends, SLIGHT, STRONG, doubt_if};
use crate::notation::text::has_only;

const STROKES: [char; 5] = ['-', '_', '=', '~', '*'];

/// Whether a line has only what rules are drawn with. A row of empty cells may pass for one.
pub fn is_like_rule(line: &str) -> bool {
    line.contains(STROKES) && has_only(line.trim(), b"-_=~*+|: ")
}

/// Whether a line can only be a rule.
pub fn is_rule(line: &str) -> bool {
    is_like_rule(line) && (line.contains(['=', '~', '+', ':']) || line.contains("|--") && line.matches('|').count() > 2)
}

/// How many columns a rule such as `---+---+---` shows, if it has joints.
pub fn columns(rule: &str) -> Option<usize> {
    Some(rule.split(['+', '|']).filter(|span| span.contains(STROKES)).count()).filter(|&spans| spans > 1)
}

/// The drawing with each plausible choice of its lines taken as rules.
pub(super) fn off<'a>(drawing: &Drawing<'a>) -> Vec<Drawing<'a>> {
    /// Each doubles the choices.
    const MOST_KINDS: usize = 3;
    let lines = &drawing.rows;
    if drawing.ends != Ends::Lines || !lines.iter().any(|line| is_like_rule(line)) {
        return Vec::new();
    }
    // Lines that look the same are all rules or all rows, unless rules and rows alternate.
    let mut kinds: Vec<&str> = Vec::new();
    for line in lines.iter().filter(|line| is_like_rule(line) && !is_rule(line)).map(|line| line.trim()) {
        kinds.extend((kinds.len() < MOST_KINDS && !kinds.contains(&line)).then_some(line));
    }
    let by_kind = |rows: usize| -> Vec<bool> {
        let is_row =
            |line: &str| kinds.iter().position(|kind| *kind == line.trim()).is_some_and(|kind| rows >> kind & 1 == 1);
        lines.iter().map(|line| is_like_rule(line) && !is_row(line)).collect()
    };
    let by_place = |parity: usize| (0..lines.len()).map(|at| at % 2 == parity && is_like_rule(lines[at])).collect();
    let mut choices: Vec<Vec<bool>> = Vec::new();
    for choice in (0..1 << kinds.len()).map(by_kind).chain([0, 1].map(by_place)) {
        choices.extend((choice.contains(&true) && !choices.contains(&choice)).then_some(choice));
    }
    choices.iter().flat_map(|choice| without(drawing, choice)).filter(|drawing| drawing.rows.len() > 1).collect()
}

fn without<'a>(drawing: &Drawing<'a>, is_rule: &[bool]) -> Vec<Drawing<'a>> {
    let lines: Vec<(&str, bool)> = drawing.rows.iter().copied().zip(is_rule.iter().copied()).collect();
    let rules: Vec<&str> = lines.iter().filter_map(|&(line, is_rule)| is_rule.then_some(line)).collect();
    let bands = lines.split(|&(_, is_rule)| is_rule).filter(|band| !band.is_empty());
    let bands: Vec<Vec<&str>> = bands.map(|band| band.iter().map(|&(line, _)| line).collect()).collect();
    let rows = bands.concat();
    let like_rows = rules.iter().filter(|rule| rows.iter().any(|row| is_emptied(row, rule))).count();
    let doubt = drawing.doubt + doubt_if(like_rows > 0, EVEN) + doubt_if(like_rows == 1, SLIGHT);
    let seen =
        |rows, more_doubt| Drawing { rules: rules.clone(), doubt: doubt + more_doubt, ..drawing.with_rows(rows) };
    let is_bare = |line: &&str| line.contains('|') && has_only(line, b"| \t");
    let is_markdown = rules.len() == 1 && rules[0].contains('|') && rules[0].contains("--");
    match &bands[..] {
        _ if bands.len() == 1 || bands.len() == rows.len() => vec![seen(rows, 0)],
        // Markdown demands a header, even an empty one.
        [header, body] if is_markdown && header.len() == 1 && is_bare(&header[0]) => {
            vec![seen(body.clone(), 0), seen(rows, SLIGHT)]
        }
        [header, _] if is_markdown && header.len() == 1 => vec![seen(rows, 0)],
        // Each cell is several lines high.
        [_, _, _, ..] if bands.iter().all(|band| band.iter().filter(|line| !is_bare(line)).count() <= 1) => {
            let marked = |band: &Vec<&'a str>| *band.iter().find(|line| !is_bare(line)).unwrap_or(&band[0]);
            vec![seen(bands.iter().map(marked).collect(), 0)]
        }
        _ => vec![seen(rows, STRONG)],
    }
}

/// Whether `rule` is what `row` would look like with no marks, given how it writes its empty cells.
fn is_emptied(row: &str, rule: &str) -> bool {
    let Some(stroke) = rule.matches(STROKES).next() else { return false };
    row.contains(stroke) && row.trim().replace(['X', 'O', 'x', 'o'], stroke) == rule.trim()
}
