//! One way to see a text as rows, and how far-fetched it is.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// The end of a line, which an editor may have trimmed.
    Lines,
    /// A separator such as `/`.
    Marked,
    /// The quotes of a list of strings.
    Strings,
    /// A frame on each side.
    Frame,
}

/// Rows of text, with what stood around them taken off. A single row is a whole board written flat.
#[derive(Clone, Debug)]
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
    pub fn new(rows: Vec<&'a str>, ends: Ends) -> Self {
        Self { rows, ends, rules: Vec::new(), row_labels: Vec::new(), column_labels: Vec::new(), doubt: 0 }
    }

    /// The same drawing with other rows.
    pub fn with_rows(&self, rows: Vec<&'a str>) -> Self {
        Self { rows, ..self.clone() }
    }

    pub fn is_flat(&self) -> bool {
        self.rows.len() == 1
    }
}

/// Whether rows are boards side by side: every row has a gap in the same place that is wider than those around it.
pub fn has_wide_gap(gaps: &[Vec<usize>]) -> bool {
    // In `|X | O | X|` the middle cell is wider by one.
    let least_excess = if gaps[0].len() > 3 { 1 } else { 2 };
    let is_wide = |gaps: &[usize]| gaps[1] >= gaps[0] + least_excess && gaps[0] == gaps[2];
    let is_wider_than_high = gaps.len() > 1 && gaps[0].len() >= gaps.len();
    is_wider_than_high && gaps.iter().all(|row| *row == gaps[0]) && gaps[0].windows(3).any(is_wide)
}
