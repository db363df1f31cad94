//! The ways to see a text as rows, with and without its rules, labels and frame, and how far-fetched each is.

use super::{MAX_LINES, labels, lists};
use crate::notation::symbols::{content, is_symbol};
use crate::notation::text::{has_only, is_digits, literal, offset};

const STROKES: [char; 5] = ['-', '_', '=', '~', '*'];

/// How far-fetched a reading is. Doubts add up, and the reading with the least wins.
pub type Doubt = u8;

/// Only breaks a tie.
pub const SLIGHT: Doubt = 1;
/// As doubtful as a board that is not square. A square with this doubt and a rectangle with none are both refused.
pub const EVEN: Doubt = 2;
/// A square with this doubt loses to a rectangle with none.
pub const STRONG: Doubt = 3;

/// `doubt` if the reason for it holds.
pub fn doubt_if(reason: bool, doubt: Doubt) -> Doubt {
    if reason { doubt } else { 0 }
}

/// What shows where a row ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ends {
    /// The end of a line, which an editor may have trimmed.
    #[default]
    Lines,
    /// A separator such as `/`.
    Marked,
    /// The quotes of a list of strings.
    Strings,
    /// A frame on each side.
    Frame,
}

/// Rows of text, with what stood around them taken off. A single row is a whole board written flat.
#[derive(Clone, Debug, Default)]
pub struct Drawing<'a> {
    pub rows: Vec<&'a str>,
    pub ends: Ends,
    /// The lines that were drawn above, between or below the rows.
    pub rules: Vec<&'a str>,
    pub row_labels: Vec<&'a str>,
    pub column_labels: Vec<&'a str>,
    pub doubt: Doubt,
}

impl<'a> Drawing<'a> {
    /// Each step adds the drawings in which one more thing around the cells is taken off.
    pub fn all(text: &'a str) -> Vec<Self> {
        let mut drawings = vec![Self { rows: text.split('\n').collect(), ..Self::default() }];
        if drawings[0].rows.len() <= MAX_LINES {
            drawings.extend(strings(text).or_else(|| on_one_line(text)));
            for step in [Self::without_column_labels, Self::without_rules, Self::without_row_labels] {
                drawings.extend(drawings.iter().filter(|it| it.ends == Ends::Lines).flat_map(step).collect::<Vec<_>>());
            }
            drawings.extend(drawings.iter().flat_map(Self::without_frame).collect::<Vec<_>>());
        }
        drawings
    }

    pub fn is_flat(&self) -> bool {
        self.rows.len() == 1
    }

    /// Among digits, the labels `0 1 2` may as well be cells.
    fn doubt_of_labels(&self, labels: &[&str]) -> Doubt {
        let has_letters = self.rows.iter().any(|row| row.contains(char::is_alphabetic));
        doubt_if(labels.iter().all(|label| ["0", "1", "2"].contains(label)) && !has_letters, EVEN)
    }

    /// The labels may stand above the rows, below them, or both.
    fn without_column_labels(&self) -> Vec<Self> {
        let labelled = |at: Option<usize>| at.zip(labels::of_columns(self.rows[at?])).filter(|_| self.rows.len() > 2);
        let top = labelled(self.rows.iter().position(|line| !is_like_rule(line)));
        let bottom = labelled(self.rows.iter().rposition(|line| !is_like_rule(line)));
        let without = |dropped: &[usize], labels: &Vec<&'a str>| {
            let rows = (0..self.rows.len()).filter(|at| !dropped.contains(at)).map(|at| self.rows[at]).collect();
            Self { rows, column_labels: labels.clone(), doubt: self.doubt_of_labels(labels), ..self.clone() }
        };
        let both = top.as_ref().zip(bottom.as_ref()).filter(|(a, b)| a.1.len() == b.1.len() && self.rows.len() > 3);
        let one = top.iter().chain(&bottom).map(|(at, labels)| without(&[*at], labels));
        one.chain(both.map(|(top, bottom)| without(&[top.0, bottom.0], &top.1))).collect()
    }

    /// The labels may stand on the left, on the right, or both.
    fn without_row_labels(&self) -> Vec<Self> {
        let without = |whole: &Self, cut: fn(&'a str) -> Option<(&'a str, &'a str)>| {
            let (row_labels, rows): (Vec<_>, Vec<_>) = whole.rows.iter().map(|row| cut(row)).collect::<Option<_>>()?;
            labels::Axis::of(&row_labels).filter(|_| whole.row_labels.is_empty() || whole.row_labels == row_labels)?;
            // `9 ` and `10` take the same room.
            let starts = || rows.iter().zip(&whole.rows).map(|(&cells, row)| (cells, offset(cells, row)));
            let last = starts().map(|(_, start)| start).max()?;
            let rows = starts().map(|(row, start)| row.strip_prefix(&" ".repeat(last - start)).unwrap_or(row));
            // Labels on both axes confirm each other.
            let doubt = whole.doubt + doubt_if(whole.column_labels.is_empty(), whole.doubt_of_labels(&row_labels));
            Some(Self { rows: rows.collect(), row_labels, doubt, ..whole.clone() })
        };
        let left = without(self, labels::cut_left);
        let right = without(left.as_ref().unwrap_or(self), labels::cut_right);
        left.into_iter().chain(right).collect()
    }

    /// A frame around rows that have no bars between their cells: `| X O . |`, `[X O .]`, or `| X O .` after a label.
    fn without_frame(&self) -> impl Iterator<Item = Self> {
        let inside = |row: &'a str, left: char, right: Option<char>| {
            let rest = row.trim_start().strip_prefix(left)?;
            let closed = |right| rest.trim_end().trim_end_matches(',').strip_suffix(right);
            right.map_or(rest.strip_prefix(' ').or(Some(rest)), closed).filter(|inside| !inside.contains(left))
        };
        let frames = [('|', Some('|'), Ends::Frame), ('[', Some(']'), Ends::Frame), ('|', None, Ends::Lines)];
        frames.into_iter().filter_map(move |(left, right, ends)| {
            let rows = self.rows.iter().map(|row| inside(row, left, right)).collect::<Option<_>>()?;
            Some(Self { rows, ends, ..self.clone() })
        })
    }

    /// `---` may be a rule or a row of empty cells, so each plausible choice is tried.
    fn without_rules(&self) -> Vec<Self> {
        /// Each doubles the choices.
        const MOST_KINDS: usize = 3;
        // Lines that look the same are all rules or all rows, unless rules and rows alternate.
        let (lines, mut kinds, mut choices) = (&self.rows, Vec::new(), Vec::<Vec<bool>>::new());
        for line in lines.iter().filter(|line| is_like_rule(line) && !is_rule(line)).map(|line| line.trim()) {
            kinds.extend((kinds.len() < MOST_KINDS && !kinds.contains(&line)).then_some(line));
        }
        let kind = |line: &str| kinds.iter().position(|kind| *kind == line.trim()).unwrap_or(MOST_KINDS);
        let ways = 1_usize << kinds.len();
        for way in 0..ways + 2 {
            let is_chosen = |at| if way < ways { way >> kind(lines[at]) & 1 == 0 } else { at % 2 == way - ways };
            let choice: Vec<bool> = (0..lines.len()).map(|at| is_like_rule(lines[at]) && is_chosen(at)).collect();
            choices.extend((choice.contains(&true) && !choices.contains(&choice)).then_some(choice));
        }
        choices.iter().flat_map(|choice| self.without(choice)).filter(|drawing| drawing.rows.len() > 1).collect()
    }

    fn without(&self, is_rule: &[bool]) -> Vec<Self> {
        let (mut rules, mut bands) = (Vec::new(), vec![Vec::new()]);
        for (&line, &is_rule) in self.rows.iter().zip(is_rule) {
            bands.extend(is_rule.then(Vec::new));
            bands.last_mut().filter(|_| !is_rule).unwrap_or(&mut rules).push(line);
        }
        bands.retain(|band| !band.is_empty());
        let rows = bands.concat();
        let like_rows = rules.iter().filter(|rule| rows.iter().any(|row| is_emptied(row, rule))).count();
        let doubt = self.doubt + doubt_if(like_rows > 0, EVEN) + doubt_if(like_rows == 1, SLIGHT);
        let seen = |rows, more_doubt| Self { rows, rules: rules.clone(), doubt: doubt + more_doubt, ..self.clone() };
        let is_bare = |line: &&str| line.contains('|') && has_only(line, b"| \t");
        let is_markdown =
            matches!(rules[..], [it] if it.contains('|') && it.contains("--")) && is_rule.get(1) == Some(&true);
        match &bands[..] {
            _ if bands.len() == 1 || bands.len() == rows.len() => vec![seen(rows, 0)],
            // Markdown demands a header, even an empty one.
            [header, body] if is_markdown && is_bare(&header[0]) => vec![seen(body.clone(), 0), seen(rows, SLIGHT)],
            [_, _] if is_markdown => vec![seen(rows, 0)],
            // Each cell is several lines high.
            [_, _, _, ..] if bands.iter().all(|band| band.iter().filter(|line| !is_bare(line)).count() <= 1) => {
                let marked = |band: &Vec<&'a str>| *band.iter().find(|line| !is_bare(line)).unwrap_or(&band[0]);
                vec![seen(bands.iter().map(marked).collect(), 0)]
            }
            _ => vec![seen(rows, STRONG)],
        }
    }
}

/// Whether a line has only what rules are drawn with. A row of empty cells may pass for one.
pub fn is_like_rule(line: &str) -> bool {
    line.contains(STROKES) && has_only(line.trim(), b"-_=~*+|: ")
}

/// Whether a line can only be a rule.
pub fn is_rule(line: &str) -> bool {
    is_like_rule(line) && (line.contains(['=', '~', '+', ':']) || line.contains("|--") && line.matches('|').count() > 2)
}

/// How many columns a rule such as `---+---+---` shows, if it has joints.
pub fn spans(rule: &str) -> Option<usize> {
    Some(rule.split(['+', '|']).filter(|span| span.contains(STROKES)).count()).filter(|&spans| spans > 1)
}

/// Whether `rule` is what `row` would look like with no marks, given how it writes its empty cells.
fn is_emptied(row: &str, rule: &str) -> bool {
    let Some(stroke) = rule.matches(STROKES).next() else { return false };
    row.contains(stroke) && row.trim().replace(['X', 'O', 'x', 'o'], stroke) == rule.trim()
}

fn on_one_line(line: &str) -> Option<Drawing<'_>> {
    // Of two separators, the earlier here divides the rows and the later the cells.
    let separator = "/;|\t, ".chars().find(|&separator| line.trim().contains(separator) && !line.contains('\n'))?;
    let mut rows: Vec<&str> = line.split(separator).filter(|row| !row.is_empty()).collect();
    let is_cell = |row: &&str| content(row).len() <= 1 || is_symbol(row) && !is_digits(row.trim());
    if separator != '/' && rows.iter().all(is_cell) {
        return None;
    } else if rows.iter().any(|row| row.len() != rows[0].len()) && line.contains(&format!("{separator} ")) {
        rows = rows.into_iter().map(str::trim).filter(|row| !row.is_empty()).collect();
    }
    (rows.len() > 1).then(|| Drawing { rows, ends: Ends::Marked, ..Drawing::default() })
}

/// The rows of a list such as `["XO ", " X ", "  O"]`.
fn strings(text: &str) -> Option<Drawing<'_>> {
    // `[X| |O]` is one row in a frame.
    let list = literal::find(text).filter(|_| !text.contains('|') || text.contains(['"', '\'']))?;
    let items = lists::items(list.trim_end().trim_end_matches([',', ';']), false)?;
    let rows: Vec<&str> = items.into_iter().map(lists::cell).collect::<Option<_>>()?;
    let is_row = |row: &&str| row.len() > 1 && (!is_symbol(row) || row.contains(' ') || is_digits(row));
    let whole = if let [board] = rows[..] { on_one_line(board) } else { None };
    let are_rows = rows.len() == 1 || rows.iter().any(is_row);
    whole.or(are_rows.then(|| Drawing { rows, ends: Ends::Strings, ..Drawing::default() }))
}
