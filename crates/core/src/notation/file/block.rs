//! Gathers the lines that may be a grid together, until it is clear where they end.

use std::rc::Rc;

use super::grids::{Grids, Held, is_spaced};
use super::line::{Classified, Kind, is_numbered_row};
use crate::Size;
use crate::notation::board::{Boards, MAX_LINES, labels};
use crate::notation::findings::{Expect, Findings};
use crate::notation::source::Line;
use crate::notation::symbols::is_marks_and_spaces;
use crate::notation::text::csv::SEPARATORS;
use crate::notation::text::{has_only, prose};

/// The lines whose meaning depends on those to come.
pub struct Block {
    grids: Grids,
    held: Vec<Held>,
    /// The last line that was a record of its own.
    last_record: Option<u64>,
    /// Whether more flat boards have followed one another than a board has rows.
    is_list: bool,
}

impl Block {
    pub const fn new(boards: Boards) -> Self {
        Self { grids: Grids(boards), held: Vec::new(), last_record: None, is_list: false }
    }

    pub fn is_empty(&self) -> bool {
        self.held.iter().all(|(_, line)| line.kind == Kind::Blank)
    }

    pub fn is_drawn(&self) -> bool {
        self.any(|line| line.draws)
    }

    /// The row directly above a line, at the block's own spacing.
    pub fn last_row(&self, number: u64) -> Option<&str> {
        let is_near = self.distance_to(number) == 1 || self.held.len() > 1 && is_spaced(&self.held);
        self.held.last().filter(|_| is_near).map(|(_, line)| line.text.as_str())
    }

    /// Whether words stand in the middle of a wide grid, as `(rows left out)` does.
    pub fn is_interrupted(&self, number: u64, findings: &mut Findings) -> bool {
        let is_cut_short = |size: Size| self.grids.0.size.is_none() && size.height() + 2 < size.width();
        let is_short =
            |_: &&str| self.held.len() > 1 && self.grids.grid(&self.held).is_ok_and(|it| is_cut_short(it.board.size()));
        let Some(row) = self.last_row(number).filter(is_short) else { return false };
        let next = findings.source.next();
        let goes_on = next.as_ref().is_some_and(|next| next.text.len() == row.len() && !prose::is_prose(&next.text));
        findings.source.unread(next);
        goes_on
    }

    pub fn push(&mut self, number: u64, line: Rc<Classified>, findings: &mut Findings) {
        match line.kind {
            Kind::Blank => self.blank(number, line, findings),
            Kind::Either(cells) if findings.expect != Expect::One && !self.takes_as_row(number, &line) => {
                self.board_or_row(number, line, cells, findings)
            }
            _ => self.row(number, line, findings),
        }
    }

    /// Reads the lines held. `record` is the number of the line that ends them, if that is a record of its own.
    pub fn end(&mut self, record: Option<u64>, findings: &mut Findings) {
        if let [(start, _), ..] = self.held[..] {
            let touches = record.is_some_and(|number| self.distance_to(number) == 1);
            self.grids.read(&self.held, touches || self.last_record == Some(start.wrapping_sub(1)), findings);
            self.held.clear();
        }
        self.last_record = record.or(self.last_record);
    }

    fn any(&self, holds: impl Fn(&Classified) -> bool) -> bool {
        self.held.iter().any(|(_, line)| holds(line))
    }

    fn distance_to(&self, number: u64) -> u64 {
        self.held.last().map_or(0, |(last, _)| number.wrapping_sub(*last))
    }

    fn has_rows(&self) -> bool {
        self.any(|line| line.kind == Kind::Row)
    }

    /// Whether a line is about as long as the one above it, where no size tells boards from rows.
    fn is_alike(&self, number: u64, line: &Classified) -> bool {
        let is_alike = |row: &str| row.trim_end().len().abs_diff(line.text.trim_end().len()) <= 2;
        self.grids.0.size.is_none() && self.last_row(number).is_some_and(is_alike)
    }

    fn takes_as_row(&self, number: u64, line: &Classified) -> bool {
        let is_drawn = || self.any(|line| line.draws || line.is_like_rule);
        line.is_like_rule && self.any(|line| line.kind == Kind::Blank && separators(&line.text) > 0)
            || self.has_rows() && (line.may_be_top || is_numbered_row(&line.text) || is_drawn())
            || self.has_rows() && self.is_alike(number, line) && self.held.len() <= Size::MAX_SIDE
    }

    /// A blank line is a row of empty cells, the space between spaced rows, or a gap.
    fn blank(&mut self, number: u64, line: Rc<Classified>, findings: &mut Findings) {
        let (size, distance) = (self.grids.0.size, self.distance_to(number));
        let sample = self.held.iter().map(|(_, line)| line).find(|line| line.kind != Kind::Blank && !line.is_like_rule);
        let is_row = match sample {
            _ if line.text.is_empty() || distance > 1 => false,
            None => !self.any(|line| line.kind == Kind::Either(9)) || line.text.contains(SEPARATORS),
            Some(row) => {
                // A spreadsheet's grid is square, unless its size is known.
                let has_room = separators(&row.text) == 0
                    || size.is_none() && self.held[0].1.kind == Kind::Blank
                    || self.held.len() < size.map_or(separators(&row.text) + 1, Size::height)
                    || self.any(|line| line.is_like_rule);
                is_empty_row_of(&line.text, &row.text) && has_room
            }
        };
        let waits = findings.expect == Expect::One || findings.expect == Expect::Boards && self.has_next_row(findings);
        // How many blank lines may stand before the next row. Labels may stand closer to the top row.
        let most_blanks = match &self.held[..] {
            [(_, only)] if only.kind == Kind::Row || only.may_be_top || waits => 2,
            [] | [_] => 0,
            held if !is_spaced(held) || !self.has_rows() && !waits => 0,
            [(_, top), _] if top.draws => 2,
            [.., (above, _), (last, _)] => last - above - 1,
        };
        if is_row {
            self.hold(number, line, findings);
        } else if distance > most_blanks || !line.text.trim_matches(' ').is_empty() {
            self.end(None, findings);
        }
    }

    /// Whether flat boards go on after a gap, as the rows of a double-spaced board would.
    fn has_next_row(&self, findings: &mut Findings) -> bool {
        let is_open = !self.is_list && self.grids.0.size.is_none() && !self.has_rows();
        let Some((_, last)) = self.held.last().filter(|_| is_open) else { return false };
        let mut ahead: Vec<Line> = Vec::new();
        // A program that waits for its answer sends no more.
        while ahead.len() < 2 && ahead.iter().all(|it| it.text.trim().is_empty()) && !findings.source.may_wait() {
            let Some(line) = findings.source.next() else { break };
            ahead.push(line);
        }
        let next = ahead.last().filter(|line| !line.is_cut).map(|line| Classified::of(&line.text, &self.grids.0));
        findings.source.unread(ahead);
        next.filter(|next| !prose::has_word(&next.text) && !prose::has_word(&last.text)).is_some_and(|next| {
            let is_damaged = next.kind == Kind::Row && next.text.len() == last.text.len();
            matches!(last.kind, Kind::Either(_)) && (next.kind == last.kind || is_damaged)
        })
    }

    /// A line of 9 or 16 cells is a board, unless such lines stand together and are one.
    fn board_or_row(&mut self, number: u64, line: Rc<Classified>, cells: usize, findings: &mut Findings) {
        self.keep_spacing(number, findings);
        self.is_list |= self.held.len() > Size::MAX_SIDE;
        let distance = self.distance_to(number);
        let is_like_others = distance > 0 && !self.any(|line| line.kind != Kind::Either(cells));
        let may_be_row = self.grids.0.size.is_none() && cells <= Size::MAX_SIDE;
        let goes_on_grid = may_be_row && is_like_others && self.held.len() <= Size::MAX_SIDE;
        // Rows such as `X  O  X  ` pass for flat boards, and `---------` for an empty one.
        let goes_on_drawing = line.may_be_top
            && !self.any(|line| !line.may_be_top)
            && (is_like_others && self.held.len() < 3 || distance >= 2 && self.held.len() == 1);
        if !goes_on_grid && !goes_on_drawing {
            let follows_record =
                self.last_record == Some(number.wrapping_sub(1)) || distance == 1 && self.held.len() > 2;
            self.end((distance == 1).then_some(number), findings);
            if !line.may_be_top && (!may_be_row || follows_record) {
                self.last_record = Some(number);
                return findings.add(self.grids.alone(&(number, line)));
            }
        }
        self.held.push((number, line));
    }

    /// Ends a double-spaced block if this line stands closer to it than its rows do.
    fn keep_spacing(&mut self, number: u64, findings: &mut Findings) {
        if self.held.len() > 1 && is_spaced(&self.held) && self.distance_to(number) == 1 {
            // The last blank line was a gap after all.
            let top = self.held.pop();
            self.end(None, findings);
            self.held.extend(top);
        } else if matches!(self.held[..], [_, .., (above, _), (last, _)] if last - above > self.distance_to(number)) {
            self.end(None, findings);
        }
    }

    fn row(&mut self, number: u64, line: Rc<Classified>, findings: &mut Findings) {
        self.keep_spacing(number, findings);
        let follows_boards =
            !self.has_rows() && self.any(|line| matches!(line.kind, Kind::Either(_)) && !line.may_be_top);
        let goes_on = line.is_like_rule || line.draws || self.is_alike(number, &line);
        if findings.expect != Expect::One && follows_boards && !goes_on {
            self.end(Some(number - 1).filter(|_| self.distance_to(number) == 1), findings);
        }
        if !line.is_like_rule && !self.any(|held| held.kind != Kind::Blank && !held.is_like_rule) {
            self.held.retain(|(_, held)| held.kind != Kind::Blank || is_empty_row_of(&held.text, &line.text));
        }
        self.hold(number, line, findings);
    }

    fn hold(&mut self, number: u64, line: Rc<Classified>, findings: &mut Findings) {
        self.held.push((number, line));
        // Bare grids of a known size need no gap between them, and are answered at once.
        if findings.expect != Expect::One && self.grids.0.size.is_some_and(|size| self.is_bare_grid(size.height())) {
            self.end(None, findings);
        } else if self.held.len() >= MAX_LINES {
            let (grids, used) = self.grids.tile(&self.held);
            grids.into_iter().for_each(|found| findings.add_grid(found));
            self.held.drain(..used);
            if used == 0 {
                (0..MAX_LINES).for_each(|_| findings.skip(number));
                self.end(None, findings);
            }
        }
    }

    /// Whether the lines held are a grid of this height, with no rule or label that another might follow.
    fn is_bare_grid(&self, height: usize) -> bool {
        let has_rules = self.any(|line| line.is_like_rule);
        let has_labels = || labels::of_columns(&self.held[0].1.text).is_some();
        let grid = || self.grids.grid(&self.held);
        let is_plain = self.has_rows() && !self.is_drawn();
        match self.held.len().checked_sub(height) {
            Some(0) if is_plain => grid().map_or_else(|_| !has_rules && !has_labels(), |it| it.axes.rows.is_none()),
            Some(1) => is_plain && !has_rules && grid().is_ok_and(|it| it.axes.columns.is_some()),
            _ => false,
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
