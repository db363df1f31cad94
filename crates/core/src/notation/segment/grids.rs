//! The lines of a finished run, to its boards.

use std::sync::Arc;

use super::Expect;
use super::findings::Findings;
use super::line::{Kind, Line};
use crate::Size;
use crate::notation::board::{Boards, Reading, rules};
use crate::notation::error::ReadError;
use crate::notation::record::{Found, Given};
use crate::notation::symbols::is_balanced;
use crate::notation::text::csv::SEPARATORS;

/// A line and its number.
pub type Held = (u64, Arc<Line>);

#[derive(Clone, Debug)]
pub struct Grids {
    pub given: Given,
    pub boards: Boards,
    pub expect: Expect,
}

impl Grids {
    /// Reads the lines of a run. `touches` says that a record of one line stands directly above or below them.
    pub fn read(&self, lines: &[Held], touches: bool, findings: &mut Findings) {
        let all = |holds: fn(&Line) -> bool| lines.iter().all(|(_, line)| holds(line));
        let any = |holds: fn(&Line) -> bool| lines.iter().any(|(_, line)| holds(line));
        let start = lines[0].0;
        if lines.len() == 1 || all(|line| line.kind == Kind::Blank) {
            self.each_alone(lines).for_each(|found| findings.add(found));
        } else if self.expect == Expect::Any && are_boards(lines) {
            match self.as_one_board(lines).filter(|_| !touches || self.given.size.is_some()) {
                Some(found) => findings.add_grid(found),
                None => self.each_alone(lines).for_each(|found| findings.add(found)),
            }
        } else if let Some(reading) = self.whole_grid(lines) {
            findings.add_grid(Found::new(start, Ok(reading.into())));
        } else if let Some(grids) = self.several(lines) {
            grids.into_iter().for_each(|found| findings.add_grid(found));
        } else if any(|line| line.kind == Kind::Blank && line.text.contains(SEPARATORS)) {
            findings.add_grid(Found::new(start, Err(ReadError::EmptyRows)));
        } else if !any(|line| line.draws) && (touches || is_double_spaced(lines)) {
            // Lines that may as well be boards gone wrong are a grid only if it has the shape expected.
            self.each_alone(lines).for_each(|found| findings.add(found));
        } else if !all(Line::is_decoration) || self.grid(lines).is_ok() {
            findings.add_grid(Found::new(start, self.grid(lines).map(Into::into)));
        }
    }

    pub fn alone(&self, (number, line): &Held) -> Found {
        Found::new(*number, self.boards.read(&line.text).map(Into::into))
    }

    fn each_alone(&self, lines: &[Held]) -> impl Iterator<Item = Found> {
        lines.iter().filter(|(_, line)| !line.is_decoration()).map(|line| self.alone(line))
    }

    /// Lines that are a board each, if together they are a legal one. They are refused if both readings are legal.
    fn as_one_board(&self, lines: &[Held]) -> Option<Found> {
        let is_legal = |found: &Found| found.setup.as_ref().is_ok_and(|setup| self.given.position(setup).is_ok());
        let reading = self.whole_grid(lines)?;
        let whole = reading.board.size();
        let one = Some(Found::new(lines[0].0, Ok(reading.into()))).filter(is_legal)?;
        let each = self.each_alone(lines).find_map(|found| found.setup.ok())?.board.size();
        let is_either = whole != each && self.each_alone(lines).all(|found| is_legal(&found));
        Some(if is_either { Found::new(one.line, Err(ReadError::OneOrMany { whole, each })) } else { one })
    }

    pub fn grid(&self, lines: &[Held]) -> Result<Reading, ReadError> {
        self.boards.read(&lines.iter().map(|(_, line)| line.text.as_str()).collect::<Vec<_>>().join("\n"))
    }

    /// The board of these lines, if it has the size stated, or else is square.
    fn whole_grid(&self, lines: &[Held]) -> Option<Reading> {
        let is_whole = |size: Size| self.given.size.is_some() || size.width() == size.height();
        self.grid(lines).ok().filter(|reading| is_whole(reading.board.size()))
    }

    /// The grids in lines that are not one, if blank lines at their top or double spacing hide where they start.
    fn several(&self, lines: &[Held]) -> Option<Vec<Found>> {
        let top = lines.iter().position(|(_, line)| line.kind != Kind::Blank)?;
        if top > 0 && lines[top..].iter().all(|(_, line)| line.kind != Kind::Blank) {
            return Some(vec![Found::new(lines[top].0, Ok(self.whole_grid(&lines[top..])?.into()))]);
        }
        let (grids, used) = self.tile(lines);
        (used == lines.len() && grids.len() > 1).then_some(grids)
    }

    /// The whole grids that the lines start with, and how many lines those take.
    pub fn tile(&self, lines: &[Held]) -> (Vec<Found>, usize) {
        let (mut grids, mut used) = (Vec::new(), 0);
        let most_lines = 2 * self.given.size.map_or(Size::MAX_SIDE, Size::height) + 3;
        while self.given.size.is_some() || is_double_spaced(lines) {
            let rest = &lines[used..];
            let grid = |length: usize| {
                Some((
                    length,
                    self.whole_grid(&rest[..length]).filter(|it| {
                        self.given.size.is_some() || it.board.size().area() >= 9 && is_balanced(&it.board)
                    })?,
                ))
            };
            let Some((length, reading)) = (2..=rest.len().min(most_lines)).find_map(grid) else { break };
            grids.push(Found::new(rest[0].0, Ok(reading.into())));
            let is_floor =
                |(_, line): &&Held| line.is_like_rule && (line.text.contains("----") || rules::is_rule(&line.text));
            used += length + rest[length..].iter().take_while(is_floor).count();
        }
        (grids, used)
    }
}

pub fn is_double_spaced(lines: &[Held]) -> bool {
    lines.windows(2).all(|pair| pair[1].0.wrapping_sub(pair[0].0) == 2)
}

/// Whether some of the lines are boards by themselves, and the others are blank or divide them.
pub fn are_boards(lines: &[Held]) -> bool {
    let is_board = |(_, line): &Held| matches!(line.kind, Kind::Either(_));
    let has_bars = lines.iter().any(|(_, line)| line.text.contains('|'));
    let divides = |(_, line): &Held| !has_bars && (line.kind == Kind::Blank || line.is_like_rule);
    lines.iter().any(is_board) && lines.iter().all(|line| is_board(line) || divides(line))
}
