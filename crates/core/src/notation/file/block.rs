//! Gathers the lines that may be a grid together until it is clear where they end, and reads them whole.

use std::rc::Rc;

use super::line::{Classified, Kind};
use crate::notation::symbols::{is_balanced, is_marks_and_spaces};
use crate::notation::text::{SEPARATORS, has_only, prose, prose::has_word};
use crate::notation::{Boards, Expect, Findings, Found, ReadError, Reading, board, labels};
use crate::{Cell, Size};

/// A line and its number.
pub type Held = (u64, Rc<Classified>);

/// The lines whose meaning depends on those to come.
#[derive(Default)]
pub struct Block {
    held: Vec<Held>,
    /// The last line that was a record of its own.
    last_record: Option<u64>,
    /// Whether more flat boards have followed one another than a board has rows.
    is_list: bool,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        !any(&self.held, |line| line.kind != Kind::Blank)
    }

    /// Whether it holds a drawing or a flat board, which no title has.
    pub fn has_begun(&self) -> bool {
        any(&self.held, |line| line.draws || matches!(line.kind, Kind::Either(_)) && !line.may_be_top)
    }

    /// Takes words that are a damaged row, or stand in the middle of a wide grid, as `(rows left out)` does.
    pub fn takes_words(&mut self, number: u64, words: &Classified, out: &mut Findings) -> bool {
        let Some(row) = self.last_row(number) else { return false };
        let is_short = |size: Size| self.held.len() > 1 && size.height() + 2 < size.width();
        let is_cut = grid(&self.held, &out.boards).is_ok_and(|reading| is_short(reading.board.size()));
        let goes_on = |next: &String| next.len() == row.len() && !prose::is_prose(next);
        let is_interrupted = is_cut && out.boards.size.is_none() && out.source.peek(1, |_| true).iter().any(goes_on);
        let is_row = is_interrupted || prose::is_damaged_row(&words.text, row);
        is_row.then(|| self.push(number, words.as_row().into(), out)).is_some()
    }

    pub fn push(&mut self, number: u64, line: Rc<Classified>, out: &mut Findings) {
        let is_spacing = || line.text.trim_matches(' ').is_empty() && self.distance_to(number) <= self.most_blanks(out);
        match line.kind == Kind::Blank && !self.is_empty_row(number, &line.text, out.boards.size) {
            true if is_spacing() => return,
            true => return self.end(None, out),
            false => self.keep_spacing(number, out),
        }
        if out.expect != Expect::One && !self.goes_on(number, &line, out.boards.size) {
            // A row ends flat boards, and a flat board ends anything.
            self.end((self.distance_to(number) == 1).then(|| number - u64::from(line.kind == Kind::Row)), out);
        }
        let follows_record = self.last_record.is_some_and(|last| last + 1 >= number);
        let is_row = |cells| out.boards.size.is_none() && cells <= Size::MAX_SIDE && !follows_record;
        let is_board = matches!(line.kind, Kind::Either(cells) if !line.may_be_top && !is_row(cells));
        if is_board && self.held.is_empty() && out.expect != Expect::One {
            self.last_record = Some(number);
            return out.add(Found::new(number, out.boards.read(&line.raw)));
        } else if line.kind == Kind::Row && !line.is_like_rule && !any(&self.held, Classified::has_cells) {
            self.held.retain(|(_, held)| held.kind != Kind::Blank || is_empty_row_of(&held.text, &line.text));
        }
        self.held.push((number, line));
        // Bare grids of a known size need no gap between them, and are answered at once.
        if out.expect != Expect::One && self.is_bare_grid(out) {
            self.end(None, out);
        } else if self.held.len() >= board::MAX_LINES {
            let (grids, used) = tile(&self.held, &out.boards);
            grids.into_iter().for_each(|found| out.add_grid(found));
            self.held.drain(..used);
            if used == 0 {
                (0..board::MAX_LINES).for_each(|_| out.skip(number));
                self.end(None, out);
            }
        }
    }

    /// Reads the lines held. `record` is the number of the line that ends them, if that is a record of its own.
    pub fn end(&mut self, record: Option<u64>, out: &mut Findings) {
        if let [(start, _), ..] = self.held[..] {
            let touches = record.is_some_and(|number| self.distance_to(number) == 1);
            self.is_list |= self.held.len() > Size::MAX_SIDE && !self.has_rows();
            let grids = as_grids(&self.held, touches || self.last_record == Some(start.wrapping_sub(1)), out);
            let each = self.held.drain(..).filter(|(_, line)| grids.is_none() && !line.is_decoration());
            each.for_each(|(number, line)| out.add(Found::new(number, out.boards.read(&line.raw))));
            grids.into_iter().flatten().for_each(|found| out.add_grid(found));
        }
        self.last_record = record.or(self.last_record);
    }

    fn distance_to(&self, number: u64) -> u64 {
        self.held.last().map_or(0, |(last, _)| number.wrapping_sub(*last))
    }

    fn has_rows(&self) -> bool {
        any(&self.held, |line| line.kind == Kind::Row)
    }

    /// The row directly above a line, at the block's own spacing.
    fn last_row(&self, number: u64) -> Option<&str> {
        let is_near = self.distance_to(number) == 1 || self.held.len() > 1 && is_spaced(&self.held);
        self.held.last().filter(|_| is_near).map(|(_, line)| line.text.as_str())
    }

    /// Whether a line may be of one grid with those held. A line of 9 or 16 cells may be a row or a board.
    fn goes_on(&self, number: u64, line: &Classified, size: Option<Size>) -> bool {
        let (held, is_open) = (&self.held[..], size.is_none() && self.held.len() <= Size::MAX_SIDE);
        let is_as_long = |row: &str| row.trim_end().len().abs_diff(line.text.trim_end().len()) <= 2;
        let is_alike = || is_open && self.last_row(number).is_some_and(is_as_long);
        let is_like_all = !any(held, |other| other.kind != line.kind && !other.is_like_rule);
        // Rows such as `X  O  X  ` pass for flat boards, and `---------` for an empty one.
        let is_drawing = line.may_be_top && !any(held, |other| !other.may_be_top);
        let follows_boards = !self.has_rows() && any(held, |other| other.kind != Kind::Blank && !other.may_be_top);
        let is_damaged = line.kind == Kind::Row && any(held, |other| other.text.len() == line.text.len());
        let is_next_row = || (is_like_all || is_damaged) && !has_word(&line.text) && !has_word(&held[0].1.text);
        match line.kind {
            Kind::Either(_) if line.is_like_rule && any(held, |other| other.is_empty_row) => true,
            Kind::Either(_) if self.has_rows() => {
                line.may_be_top || line.is_numbered || is_alike() || any(held, |it| it.draws || it.is_like_rule)
            }
            Kind::Either(_) if is_drawing && self.distance_to(number) > 1 && held.len() == 1 => true,
            _ if follows_boards && self.distance_to(number) > 1 && !(is_open && is_next_row()) => false,
            // A rule of 25 or 36 dashes passes for an empty board too.
            Kind::Either(10..) if line.is_like_rule && is_open => true,
            Kind::Either(cells) => is_like_all && (is_open && cells <= Size::MAX_SIDE || is_drawing && held.len() < 3),
            Kind::Row if follows_boards => line.is_like_rule || line.draws || is_alike(),
            _ => true,
        }
    }

    /// Whether a line that shows nothing is a row of empty cells.
    fn is_empty_row(&self, number: u64, blank: &str, size: Option<Size>) -> bool {
        match self.held.iter().find(|(_, line)| line.has_cells()) {
            _ if blank.is_empty() || self.distance_to(number) > 1 => false,
            None => !any(&self.held, |line| line.kind == Kind::Either(9)) || blank.contains(SEPARATORS),
            Some((_, row)) => {
                // A spreadsheet's grid is square, unless its size is known.
                let width = row.text.split(SEPARATORS).count();
                let has_room = blank.contains(' ') || self.held.len() < size.map_or(width, Size::height);
                let has_room = has_room || size.is_none() && self.held[0].1.kind == Kind::Blank;
                is_empty_row_of(blank, &row.text) && (has_room || any(&self.held, |line| line.is_like_rule))
            }
        }
    }

    /// How many blank lines may stand before the next row. Labels may stand closer to the top row.
    fn most_blanks(&self, out: &Findings) -> u64 {
        // A program that waits for the answer to a flat board sends no more.
        let is_open = !self.is_list && out.boards.size.is_none() && !out.source.may_wait() && !self.is_empty();
        let waits = out.expect == Expect::One || out.expect == Expect::Boards && is_open;
        match &self.held[..] {
            [(_, only)] if only.kind == Kind::Row || only.may_be_top || waits => 2,
            held if held.len() < 2 || !is_spaced(held) || !self.has_rows() && !waits => 0,
            [(_, top), _] if top.draws => 2,
            held => held[held.len() - 1].0 - held[held.len() - 2].0 - 1,
        }
    }

    /// Ends a double-spaced block if this line stands closer to it than its rows do.
    fn keep_spacing(&mut self, number: u64, out: &mut Findings) {
        let distance = self.distance_to(number);
        // If it touches the last line, the blank one above that was a gap after all.
        let top = (distance == 1 && self.held.len() > 1 && is_spaced(&self.held)).then(|| self.held.pop()).flatten();
        if top.is_some() || matches!(self.held[..], [_, .., (above, _), (last, _)] if last - above > distance) {
            self.end(None, out);
            self.held.extend(top);
        }
    }

    /// Whether the lines held are a grid of the known size, with no rule or label that another might follow.
    fn is_bare_grid(&self, out: &Findings) -> bool {
        let (has_rules, grid) = (|| any(&self.held, |line| line.is_like_rule), || grid(&self.held, &out.boards));
        let has_labels = || labels::of_columns(&self.held[0].1.text).is_some();
        match out.boards.size.and_then(|size| self.held.len().checked_sub(size.height())) {
            Some(0 | 1) if !self.has_rows() || any(&self.held, |line| line.draws) => false,
            Some(0) => grid().map_or_else(|_| !has_rules() && !has_labels(), |it| it.axes.rows.is_none()),
            Some(1) => !has_rules() && grid().is_ok_and(|it| it.axes.columns.is_some()),
            _ => false,
        }
    }
}

/// Whether a line that shows nothing is what `row` would be with no marks.
fn is_empty_row_of(blank: &str, row: &str) -> bool {
    let is_cell = |cell: &str| cell.trim() == "-1" || cell.trim().len() <= 1 && has_only(cell, b"XOxo12 ");
    match blank.split(SEPARATORS).count() {
        1 => blank.len() == row.len() && is_marks_and_spaces(row),
        width => width == row.split(SEPARATORS).count() && row.split(SEPARATORS).all(is_cell),
    }
}

fn any(lines: &[Held], holds: impl Fn(&Classified) -> bool) -> bool {
    lines.iter().any(|(_, line)| holds(line))
}

/// Whether blank lines stand between all the lines.
fn is_spaced(lines: &[Held]) -> bool {
    lines.windows(2).all(|pair| pair[1].0.wrapping_sub(pair[0].0) >= 2)
}

fn grid(lines: &[Held], boards: &Boards) -> Result<Reading, ReadError> {
    boards.read(&lines.iter().map(|(_, line)| line.raw.as_str()).collect::<Vec<_>>().join("\n"))
}

/// The board of these lines, if it has the size stated, or else is square.
fn whole_grid(lines: &[Held], boards: &Boards) -> Option<Reading> {
    grid(lines, boards).ok().filter(|it| boards.size.is_some() || it.board.size().width() == it.board.size().height())
}

/// The grids that the lines are, unless each is a record of its own. `touches` says that such a record stands
/// directly above or below them.
fn as_grids(lines: &[Held], touches: bool, out: &Findings) -> Option<Vec<Found>> {
    let (boards, one) = (&out.boards, |top: usize, reading| Some(vec![Found::new(lines[top].0, reading)]));
    let stated = out.captions.above.size.filter(|_| boards.size.is_none());
    if let Some(reading) = stated.and_then(|size| grid(lines, &boards.sized(Some(size))).ok()) {
        return one(0, Ok(reading));
    }
    let top = lines.iter().position(|(_, line)| line.kind != Kind::Blank).filter(|_| lines.len() > 1)?;
    if out.expect != Expect::One && may_be_boards(lines) {
        return one(0, (!touches || boards.size.is_some()).then(|| as_one_board(lines, out))??);
    }
    // The spacing may hide where a grid starts, and so may blank lines, unless they have a space for each cell.
    let is_padded = lines[0].1.is_empty_row && lines[0].1.text.contains(' ');
    let has_margin = top > 0 && !is_padded && !any(&lines[top..], |line| line.kind == Kind::Blank);
    let from = |top: usize| one(top, Ok(whole_grid(&lines[top..], boards)?));
    let tiled = || Some(tile(lines, boards)).filter(|(grids, used)| *used == lines.len() && grids.len() > 1);
    from(0).or_else(|| if has_margin { from(top) } else { Some(tiled()?.0) }).or_else(|| match grid(lines, boards) {
        tie @ Err(ReadError::Ambiguous(..)) if !touches => one(0, tie),
        _ if any(lines, |line| line.is_empty_row) => one(0, Err(ReadError::EmptyRows)),
        // Lines that may as well be boards gone wrong are a grid only if it has the shape expected.
        _ if !any(lines, |line| line.draws) && (touches || is_spaced(lines)) => None,
        Err(_) if !any(lines, |line| !line.is_decoration()) => None,
        reading => one(0, reading),
    })
}

/// Lines that may be a board each, if they are one board, or may as well be.
fn as_one_board(lines: &[Held], out: &Findings) -> Option<Result<Reading, ReadError>> {
    let alone: Vec<_> = lines.iter().filter(|it| !it.1.is_decoration()).map(|it| out.boards.read(&it.1.raw)).collect();
    let is_legal = |reading: &&Reading| out.settle((**reading).into()).is_ok();
    let (boards, is_sized) = (|| alone.iter().flatten(), out.boards.size.is_some());
    let (each, legal) = (boards().next()?.board.size(), boards().filter(is_legal).count());
    // The rows of a large board leave its edges bare. A list seldom has the empty board after others.
    let is_bare = |it: &Reading| [Cell::at(0, 0), each.last_cell()].iter().all(|&end| it.board.get(end).is_none());
    let has_empty_row = boards().skip(1).any(|it| it.is_empty());
    let is_sparse = lines.len() > 2 && has_empty_row || lines.len() > 3 && boards().all(is_bare);
    let grid = match grid(lines, &out.boards) {
        Err(ReadError::OneOrMany(whole, _)) => grid(lines, &out.boards.sized(Some(whole))),
        grid => grid,
    };
    let Some(reading) = grid.as_ref().ok().filter(is_legal) else {
        let is_one = is_sparse || lines.len() == each.area() || matches!(grid, Err(ReadError::Ambiguous(..)));
        return (legal < alone.len() && is_one).then_some(grid);
    };
    let whole = reading.board.size();
    let is_square = is_sized || whole.width() == whole.height();
    let is_only_legal = legal == 0 && lines.len() > 3 || is_square && legal < alone.len();
    // Blank lines speak for several boards, of which some may be faulty.
    let is_joined = !is_spaced(lines) || is_sized;
    if whole == each || reading.axes.rows.is_some() || is_only_legal && is_joined {
        return Some(grid);
    }
    let is_no_list = legal < lines.len() || any(lines, |line| line.draws);
    (is_square || is_sparse || lines.len() > 2 && is_no_list).then_some(Err(ReadError::OneOrMany(whole, each)))
}

/// The whole grids that the lines start with, and how many lines those take.
fn tile(lines: &[Held], boards: &Boards) -> (Vec<Found>, usize) {
    let (mut grids, mut used, most_lines) = (Vec::new(), 0, 2 * boards.size.map_or(Size::MAX_SIDE, Size::height) + 3);
    let is_likely = |it: &Reading| boards.size.is_some() || it.board.size().area() >= 9 && is_balanced(&it.board);
    let is_floor = |(_, line): &&Held| line.is_like_rule && (line.text.contains("----") || board::is_rule(&line.text));
    while boards.size.is_some() || is_spaced(lines) {
        let rest = &lines[used..];
        let grid = |length: usize| Some((length, whole_grid(&rest[..length], boards).filter(is_likely)?));
        let Some((length, reading)) = (2..=rest.len().min(most_lines)).find_map(grid) else { break };
        grids.push(Found::new(rest[0].0, Ok(reading)));
        used += length + rest[length..].iter().take_while(is_floor).count();
    }
    (grids, used)
}

/// Whether some lines are boards by themselves, and the others are such boards gone wrong, or divide them.
fn may_be_boards(lines: &[Held]) -> bool {
    let is_board = |line: &Classified| matches!(line.kind, Kind::Either(_));
    let has_bars = any(lines, |line| line.text.contains('|'));
    let has_sure_board = any(lines, |line| is_board(line) && !line.may_be_top);
    let fits = |line: &Classified| !has_bars && (!line.has_cells() || has_sure_board && !line.draws);
    any(lines, is_board) && !any(lines, |line| !is_board(line) && !fits(line))
}
