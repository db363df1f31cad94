//! Gathers the lines that may be a grid together, until it is clear where they end.

use std::sync::Arc;

use super::Expect;
use super::findings::Findings;
use super::grids::{Grids, Held, are_boards, is_double_spaced};
use super::line::{Kind, Line, is_numbered_row};
use crate::Size;
use crate::notation::board::{Boards, MAX_LINES, labels};
use crate::notation::record::Given;
use crate::notation::symbols::is_marks_and_spaces;
use crate::notation::text::csv::SEPARATORS;
use crate::notation::text::has_only;

/// The lines whose meaning depends on those to come.
#[derive(Clone, Debug)]
pub struct Run {
    grids: Grids,
    held: Vec<Held>,
    /// The last line that was a record of its own.
    last_record: Option<u64>,
}

impl Run {
    pub fn new(given: Given, boards: Boards, expect: Expect) -> Self {
        Self { grids: Grids { given, boards, expect }, held: Vec::new(), last_record: None }
    }

    pub fn is_drawn(&self) -> bool {
        self.held.iter().any(|(_, line)| line.draws)
    }

    pub fn push(&mut self, number: u64, line: Arc<Line>, findings: &mut Findings) {
        match line.kind {
            Kind::Blank => self.blank(number, line, findings),
            Kind::Either(cells) if !self.takes_as_row(&line) => self.board_or_row(number, line, cells, findings),
            _ => self.row(number, line, findings),
        }
    }

    /// Ends the run, since this line is a record of its own.
    pub fn before_record(&mut self, number: u64, findings: &mut Findings) {
        if !self.held.is_empty() {
            let touches = self.distance_to(number) == 1;
            self.read(touches, findings);
        }
        self.last_record = Some(number);
    }

    pub fn flush(&mut self, findings: &mut Findings) {
        self.read(false, findings);
    }

    fn distance_to(&self, number: u64) -> u64 {
        self.held.last().map_or(0, |(last, _)| number.wrapping_sub(*last))
    }

    fn has_rows(&self) -> bool {
        self.held.iter().any(|(_, line)| line.kind == Kind::Row)
    }

    fn takes_as_row(&self, line: &Line) -> bool {
        let is_drawn = || self.held.iter().any(|(_, line)| line.draws || line.is_like_rule);
        let has_empty_row = || self.held.iter().any(|(_, line)| line.kind == Kind::Blank && separators(&line.text) > 0);
        self.grids.expect == Expect::One
            || line.is_like_rule && has_empty_row()
            || self.has_rows() && (line.may_be_top || is_numbered_row(&line.text) || is_drawn())
    }

    /// A blank line is a row of empty cells, the space between double-spaced rows, or a gap.
    fn blank(&mut self, number: u64, line: Arc<Line>, findings: &mut Findings) {
        let sample = self.held.iter().map(|(_, line)| line).find(|line| line.kind != Kind::Blank && !line.is_like_rule);
        let is_row = match sample {
            _ if line.text.is_empty() || self.distance_to(number) > 1 => false,
            None => self.held.iter().all(|(_, line)| line.kind != Kind::Either(9)) || line.text.contains(SEPARATORS),
            Some(row) => {
                // A spreadsheet's grid is square, unless its size is known.
                let height = self.grids.given.size.map_or(separators(&row.text) + 1, Size::height);
                let has_room = separators(&row.text) == 0
                    || self.grids.given.size.is_none() && self.held[0].1.kind == Kind::Blank
                    || self.held.len() < height
                    || self.held.iter().any(|(_, line)| line.is_like_rule);
                is_empty_row_of(&line.text, &row.text) && has_room
            }
        };
        let awaits_row = match &self.held[..] {
            [(_, only)] => only.kind == Kind::Row || only.may_be_top || self.grids.expect == Expect::One,
            held => is_double_spaced(held) && (self.has_rows() || self.grids.expect == Expect::One),
        };
        if is_row {
            self.hold(number, line, findings);
        } else if !(awaits_row && self.distance_to(number) == 1 && line.text.trim_matches(' ').is_empty()) {
            self.flush(findings);
        }
    }

    /// A line of 9 or 16 cells is a board, unless as many such lines stand together and are one.
    fn board_or_row(&mut self, number: u64, line: Arc<Line>, cells: usize, findings: &mut Findings) {
        let follows_record = self.last_record == Some(number.wrapping_sub(1));
        let distance = self.distance_to(number);
        let is_like_others = distance == 1 && self.held.iter().all(|(_, line)| line.kind == Kind::Either(cells));
        let may_be_row = self.grids.given.size.is_none() && Size::new(cells, cells).is_ok();
        let goes_on_square = may_be_row && is_like_others && self.held.len() < cells;
        // Rows such as `X  O  X  ` pass for flat boards, and `---------` for an empty one.
        let goes_on_drawing = line.may_be_top
            && self.held.iter().all(|(_, line)| line.may_be_top)
            && (is_like_others && self.held.len() < 3 || distance == 2 && self.held.len() == 1);
        if !goes_on_square && !goes_on_drawing {
            self.read(distance == 1, findings);
            if !line.may_be_top && (!may_be_row || follows_record || is_like_others) {
                self.last_record = Some(number);
                return findings.add(self.grids.alone(&(number, line)));
            }
        }
        self.held.push((number, line));
    }

    fn row(&mut self, number: u64, line: Arc<Line>, findings: &mut Findings) {
        let distance = self.distance_to(number);
        let is_board = |line: &Line| matches!(line.kind, Kind::Either(_)) && !line.may_be_top;
        if self.held.len() > 1 && is_double_spaced(&self.held) && distance == 1 {
            // The last blank line was a gap after all.
            let top = self.held.pop();
            self.flush(findings);
            self.held.extend(top);
        }
        if self.grids.expect == Expect::Any
            && !line.is_like_rule
            && !self.has_rows()
            && self.held.iter().any(|(_, line)| is_board(line))
        {
            self.read(self.distance_to(number) == 1, findings);
        }
        if !line.is_like_rule && self.held.iter().all(|(_, held)| held.kind == Kind::Blank || held.is_like_rule) {
            self.held.retain(|(_, held)| held.kind != Kind::Blank || is_empty_row_of(&held.text, &line.text));
        }
        self.hold(number, line, findings);
    }

    fn hold(&mut self, number: u64, line: Arc<Line>, findings: &mut Findings) {
        self.held.push((number, line));
        // Bare grids of a known size need no gap between them, and are answered at once.
        let is_full = self.grids.expect == Expect::Any
            && self.grids.given.size.is_some_and(|size| self.is_bare_grid(size.height()));
        if is_full {
            self.flush(findings);
        } else if self.held.len() >= MAX_LINES {
            let held = std::mem::take(&mut self.held);
            let (grids, used) = self.grids.tile(&held);
            grids.into_iter().for_each(|found| findings.add_grid(found));
            self.held = held[used..].to_vec();
            if used == 0 {
                self.flush(findings);
            }
        }
    }

    /// Whether the lines held are a grid of this height, with no rule or label that another might follow.
    fn is_bare_grid(&self, height: usize) -> bool {
        let has_rules = self.held.iter().any(|(_, line)| line.is_like_rule);
        let has_labels = labels::of_columns(&self.held[0].1.text).is_some();
        let is_plain = self.has_rows() && !self.is_drawn();
        match self.held.len().checked_sub(height) {
            Some(0) => is_plain && (!has_rules && !has_labels || self.grids.grid(&self.held).is_ok()),
            Some(1) => is_plain && !has_rules,
            _ => false,
        }
    }

    /// Reads the lines held. `touches` says that a record of one line follows them directly.
    fn read(&mut self, touches: bool, findings: &mut Findings) {
        let held = std::mem::take(&mut self.held);
        let ([(start, _), ..], [.., (end, last)]) = (&held[..], &held[..]) else { return };
        self.grids.read(&held, touches || self.last_record == Some(start.wrapping_sub(1)), findings);
        if matches!(last.kind, Kind::Either(_)) && are_boards(&held) {
            self.last_record = Some(*end);
        }
    }
}

fn separators(text: &str) -> usize {
    text.matches(SEPARATORS).count()
}

/// Whether a line that shows nothing is what `row` would be with no marks.
fn is_empty_row_of(blank: &str, row: &str) -> bool {
    match separators(blank) {
        0 => blank.len() == row.len() && is_marks_and_spaces(row),
        count => {
            count == separators(row)
                && has_only(&row.replace("-1", ""), b"XOxo12 ,;\t")
                && row.split(SEPARATORS).all(|cell| cell.trim().len() <= 1 || cell.trim() == "-1")
        }
    }
}
