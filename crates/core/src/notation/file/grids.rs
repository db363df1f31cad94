//! The lines of a finished block, to its boards.

use std::rc::Rc;

use super::line::{Classified, Kind};
use crate::notation::board::{Boards, Reading, rules};
use crate::notation::error::ReadError;
use crate::notation::findings::{Expect, Findings};
use crate::notation::setup::Found;
use crate::notation::symbols::is_balanced;
use crate::notation::text::csv::SEPARATORS;
use crate::{Cell, Size};

/// A line and its number.
pub type Held = (u64, Rc<Classified>);

pub struct Grids(pub Boards);

impl Grids {
    /// Reads the lines of a block. `touches` says that a record of one line stands directly above or below them.
    pub fn read(&self, lines: &[Held], touches: bool, findings: &mut Findings) {
        let all = |holds: fn(&Classified) -> bool| lines.iter().all(|(_, line)| holds(line));
        let any = |holds: fn(&Classified) -> bool| lines.iter().any(|(_, line)| holds(line));
        let (start, stated) = (lines[0].0, findings.captions.size().filter(|_| self.0.size.is_none()));
        if let Some(reading) = stated.and_then(|size| Self(self.0.sized(Some(size))).grid(lines).ok()) {
            findings.add_grid(Found::new(start, Ok(reading)));
        } else if lines.len() == 1 || all(|line| line.kind == Kind::Blank) {
            self.each_alone(lines).for_each(|found| findings.add(found));
        } else if findings.expect != Expect::One && may_be_boards(lines) {
            match self.as_one_board(lines, findings).filter(|_| !touches || self.0.size.is_some()) {
                Some(reading) => findings.add_grid(Found::new(start, reading)),
                None => self.each_alone(lines).for_each(|found| findings.add(found)),
            }
        } else if let Some(reading) = self.whole_grid(lines) {
            findings.add_grid(Found::new(start, Ok(reading)));
        } else if let Some(grids) = self.several(lines) {
            grids.into_iter().for_each(|found| findings.add_grid(found));
        } else if any(|line| line.kind == Kind::Blank && line.text.contains(SEPARATORS)) {
            findings.add_grid(Found::fault(start, ReadError::EmptyRows));
        } else if !any(|line| line.draws) && (touches || is_spaced(lines)) {
            // Lines that may as well be boards gone wrong are a grid only if it has the shape expected.
            self.each_alone(lines).for_each(|found| findings.add(found));
        } else if !all(Classified::is_decoration) || self.grid(lines).is_ok() {
            findings.add_grid(Found::new(start, self.grid(lines)));
        }
    }

    pub fn alone(&self, (number, line): &Held) -> Found {
        Found::new(*number, self.0.read(&line.raw))
    }

    fn each_alone(&self, lines: &[Held]) -> impl Iterator<Item = Found> {
        lines.iter().filter(|(_, line)| !line.is_decoration()).map(|line| self.alone(line))
    }

    /// Lines that may be a board each, if they are one board, or may as well be.
    fn as_one_board(&self, lines: &[Held], findings: &Findings) -> Option<Result<Reading, ReadError>> {
        let alone: Vec<Found> = self.each_alone(lines).collect();
        let is_legal = |reading: &&Reading| findings.settle((**reading).into()).is_ok();
        let boards = || alone.iter().filter_map(Found::reading);
        let (each, legal) = (boards().next()?.board.size(), boards().filter(is_legal).count());
        // The rows of a large board leave its edges bare. A list seldom has the empty board after others.
        let is_bare = |it: &Reading| [Cell::at(0, 0), each.last_cell()].iter().all(|&end| it.board.get(end).is_none());
        let has_empty_row = boards().skip(1).any(|it| it.board.empty_count() == each.area());
        let is_sparse = lines.len() > 2 && has_empty_row || lines.len() > 3 && boards().all(is_bare);
        let grid = match self.grid(lines) {
            Err(ReadError::OneOrMany(whole, _)) => Self(self.0.sized(Some(whole))).grid(lines),
            grid => grid,
        };
        let Some(reading) = grid.as_ref().ok().filter(is_legal) else {
            return (legal < alone.len() && (is_sparse || lines.len() == each.area())).then_some(grid);
        };
        let whole = reading.board.size();
        let is_square = self.0.size.is_some() || whole.width() == whole.height();
        let is_only_legal = legal == 0 && lines.len() > 3 || is_square && legal < alone.len();
        // Blank lines speak for several boards, of which some may be faulty.
        let is_joined = !is_spaced(lines) || self.0.size.is_some();
        if whole == each || reading.axes.rows.is_some() || is_only_legal && is_joined {
            return Some(grid);
        }
        (is_square || is_sparse || lines.len() > 2 && legal < alone.len())
            .then_some(Err(ReadError::OneOrMany(whole, each)))
    }

    pub fn grid(&self, lines: &[Held]) -> Result<Reading, ReadError> {
        self.0.read(&lines.iter().map(|(_, line)| line.raw.as_str()).collect::<Vec<_>>().join("\n"))
    }

    /// The board of these lines, if it has the size stated, or else is square.
    fn whole_grid(&self, lines: &[Held]) -> Option<Reading> {
        let is_whole = |size: Size| self.0.size.is_some() || size.width() == size.height();
        self.grid(lines).ok().filter(|reading| is_whole(reading.board.size()))
    }

    /// The grids in lines that are not one, if blank lines at their top or their spacing hide where they start.
    fn several(&self, lines: &[Held]) -> Option<Vec<Found>> {
        let top = lines.iter().position(|(_, line)| line.kind != Kind::Blank)?;
        if top > 0 && lines[top..].iter().all(|(_, line)| line.kind != Kind::Blank) {
            return Some(vec![Found::new(lines[top].0, Ok(self.whole_grid(&lines[top..])?))]);
        }
        let (grids, used) = self.tile(lines);
        (used == lines.len() && grids.len() > 1).then_some(grids)
    }

    /// The whole grids that the lines start with, and how many lines those take.
    pub fn tile(&self, lines: &[Held]) -> (Vec<Found>, usize) {
        let (mut grids, mut used) = (Vec::new(), 0);
        let most_lines = 2 * self.0.size.map_or(Size::MAX_SIDE, Size::height) + 3;
        let is_likely = |it: &Reading| self.0.size.is_some() || it.board.size().area() >= 9 && is_balanced(&it.board);
        while self.0.size.is_some() || is_spaced(lines) {
            let rest = &lines[used..];
            let grid = |length: usize| Some((length, self.whole_grid(&rest[..length]).filter(is_likely)?));
            let Some((length, reading)) = (2..=rest.len().min(most_lines)).find_map(grid) else { break };
            grids.push(Found::new(rest[0].0, Ok(reading)));
            let is_floor =
                |(_, line): &&Held| line.is_like_rule && (line.text.contains("----") || rules::is_rule(&line.text));
            used += length + rest[length..].iter().take_while(is_floor).count();
        }
        (grids, used)
    }
}

/// Whether blank lines stand between all the lines.
pub fn is_spaced(lines: &[Held]) -> bool {
    lines.windows(2).all(|pair| pair[1].0.wrapping_sub(pair[0].0) >= 2)
}

/// Whether some lines are boards by themselves, and the others are such boards gone wrong, or divide them.
fn may_be_boards(lines: &[Held]) -> bool {
    let is_board = |(_, line): &Held| matches!(line.kind, Kind::Either(_));
    let has_bars = lines.iter().any(|(_, line)| line.text.contains('|'));
    let has_sure_board = lines.iter().any(|line| is_board(line) && !line.1.may_be_top);
    let fits = |(_, line): &Held| line.kind == Kind::Blank || line.is_like_rule || has_sure_board && !line.draws;
    lines.iter().any(is_board) && lines.iter().all(|line| is_board(line) || !has_bars && fits(line))
}
