//! A record's board, stones and moves, played through under its rules.

use super::board::{Axes, Reading};
use super::cell::{self, CellError, Numbering, read_cell};
use super::error::{GameError, ReadError, damaged};
use super::list::{self, Step};
use super::reader::{Reader, Record};
use super::setup::{READS_GAMES, Setup};
use super::stated::{Stated, Wording};
use super::symbols;
use super::text::words;
use super::warning::Warning;
use crate::{Board, Game, Mark, MoveError, Position, Preset, Rules, Size, Variant};

impl Reader {
    pub(super) fn settle(&self, setup: Setup) -> Result<Record, ReadError> {
        let (stated, reading, mut warnings) = (&setup.stated, setup.reading.as_deref(), Vec::new());
        let is_gravity = self.preset(stated)?.is_some_and(|preset| preset.variant() == Variant::Gravity);
        let axes = Axes { is_upright: is_gravity, ..reading.map_or_else(Axes::default, |reading| reading.axes) };
        let numbering = self.given.numbering.or(stated.numbering);
        if let Some(reading) = reading {
            axes.warn(self.drawn_size(reading, stated, is_gravity)?, &mut warnings);
        }
        let (position, game) = match reading.filter(|_| setup.moves.is_none()) {
            Some(reading) => (self.still(&axes.board(&reading.board), stated, &mut warnings)?, None),
            None if !READS_GAMES => return Err(GameError::BoardsOnly.into()),
            None => self.played_out(&setup, axes, numbering, &mut warnings)?,
        };
        let is_counted = |text: &String| !words(text).any(|word| cell::name(word).is_some());
        if is_gravity && numbering.is_none() && setup.played.as_ref().is_some_and(is_counted) {
            warnings.push(Warning::Columns);
        }
        Ok(Record { position, game, played: setup.played, axes, numbering, warnings })
    }

    /// The position of a board on which no moves are played.
    fn still(&self, board: &Board, stated: &Stated, warnings: &mut Vec<Warning>) -> Result<Position, ReadError> {
        self.check_stacked(board, stated)?;
        self.start(board, stated, warnings)
    }

    fn played_out(
        &self,
        setup: &Setup,
        axes: Axes,
        numbering: Option<Numbering>,
        warnings: &mut Vec<Warning>,
    ) -> Result<(Position, Option<Box<Game>>), ReadError> {
        let Setup { reading, stated, stones, moves, .. } = setup;
        let drawn = reading.as_ref().map(|reading| axes.board(&reading.board));
        let size = drawn.map(|board| board.size()).or(stated.size).map(|size| symbols::fit(size, self.given.size));
        let size = size.transpose()?.or(self.given.size).or(self.preset(stated)?.and_then(Preset::size));
        let list = |text: &str| list::read(text, size.unwrap_or(Size::CLASSIC), axes.is_upright, numbering);
        let (mut steps, result) = moves.as_deref().map(list).transpose()?.unwrap_or_default();
        let mut placed = if drawn.is_none() { stones_by_side(&mut steps) } else { Vec::new() };
        for (side, text) in [Mark::X, Mark::O].into_iter().zip(stones.iter().flat_map(|lists| lists.iter())) {
            placed.extend(list(text)?.0.into_iter().map(|step| Step { side: Some(side), ..step }));
        }
        let size = size.unwrap_or_else(|| fitting_size(&placed, &steps, numbering, warnings));
        let board = drawn.map_or_else(|| board_of(&placed, size, numbering), Ok)?;
        if steps.is_empty() || restates(&board, &steps, numbering) {
            return Ok((self.still(&board, stated, warnings)?, None));
        }
        let script =
            Script { steps: &steps, axes, numbering, stated: Stated { result: stated.result.or(result), ..*stated } };
        // The moves of a record lead to its board, or else follow it.
        let history = (board.empty_count() + steps.len() == size.area()).then(|| Board::empty(size));
        let history = history.and_then(|start| script.play(self, start, &mut Vec::new()).ok());
        let game = history
            .filter(|game| *game.position().board() == board)
            .map_or_else(|| script.play(self, board, warnings), Ok)?;
        self.check_stacked(game.position().board(), stated)?;
        Ok((*game.position(), Some(Box::new(game))))
    }

    /// The size of a board, if it is the one that its caption gives, with either side first.
    fn drawn_size(&self, reading: &Reading, stated: &Stated, is_gravity: bool) -> Result<Size, ReadError> {
        let size = symbols::fit(reading.board.size(), self.given.size)?;
        if reading.is_flat && size == Size::CONNECT_FOUR && !is_gravity && stated.size.or(self.given.size).is_none() {
            self.check_stacked(&reading.board, stated)?;
            return Err(ReadError::NotSquare(size.area()));
        }
        symbols::fit(
            size,
            stated.size.filter(|stated| (stated.height(), stated.width()) != (size.width(), size.height())),
        )
    }
}

/// Takes the steps of `Black: h8 i9  White: g7`, which are stones and not moves.
fn stones_by_side(steps: &mut Vec<Step>) -> Vec<Step> {
    let named: Vec<usize> = (0..steps.len()).filter(|&at| steps[at].side.is_some()).collect();
    let [0, second] = named[..] else { return Vec::new() };
    let sides = [steps[0].side, steps[second].side];
    if sides[0] == sides[1] || steps.len() == 2 {
        return Vec::new();
    }
    steps.drain(..).enumerate().map(|(at, step)| Step { side: sides[usize::from(at >= second)], ..step }).collect()
}

/// 15x15 if the cells are too far out for the small boards that people play on, and otherwise 3x3.
fn fitting_size(stones: &[Step], moves: &[Step], numbering: Option<Numbering>, warnings: &mut Vec<Warning>) -> Size {
    const LARGEST_SMALL_SIDE: usize = 7;
    let numbering = numbering.filter(|numbering| numbering.is_pair());
    let mut cells = stones.iter().chain(moves).filter_map(|step| read_cell(&step.text, Size::GOMOKU, numbering).ok());
    let is_large = cells.any(|cell| cell.column().max(cell.row()) >= LARGEST_SMALL_SIDE);
    warnings.extend(is_large.then_some(Warning::Size));
    if is_large { Size::GOMOKU } else { Size::CLASSIC }
}

fn board_of(stones: &[Step], size: Size, numbering: Option<Numbering>) -> Result<Board, ReadError> {
    let mut board = Board::empty(size);
    for (number, Step { side, text }) in (1..).zip(stones) {
        let cell = read_cell(text, size, numbering).map_err(|error| GameError::Cell(number, error))?;
        let side =
            side.filter(|_| board.get(cell).is_none()).ok_or_else(|| damaged(text, "a stone on an empty cell"))?;
        board.put(size.index_of(cell), side);
    }
    Ok(board)
}

/// Whether `moves` says no more than the board does: it is the number of marks, or a list of all the empty cells.
fn restates(board: &Board, steps: &[Step], numbering: Option<Numbering>) -> bool {
    let (size, marks) = (board.size(), board.size().area() - board.empty_count());
    let cells = steps.iter().map(|step| read_cell(&step.text, size, numbering.or(Some(Numbering::Index))).ok());
    match steps {
        [count] => marks > 0 && numbering.is_none() && count.text.parse() == Ok(marks),
        [first, _, _, ..] if marks > 0 && first.side.is_none() => {
            cells.eq(size.cells().filter(|&cell| board.get(cell).is_none()).map(Some))
        }
        _ => false,
    }
}

struct Script<'a> {
    steps: &'a [Step],
    axes: Axes,
    numbering: Option<Numbering>,
    stated: Stated,
}

impl Script<'_> {
    fn play(&self, reader: &Reader, start: Board, warnings: &mut Vec<Warning>) -> Result<Game, ReadError> {
        // Where the moves begin at the empty board, a stated turn is that at their end.
        let is_whole = start.empty_count() == start.size().area();
        let at_start = |(side, wording): (Mark, Wording)| match self.steps.len() % 2 {
            _ if !is_whole => Some((side, wording)),
            odd => (wording == Wording::ToMove).then_some((if odd == 1 { side.other() } else { side }, wording)),
        };
        let turn = self.steps[0].side.map(|side| (side, Wording::ToMove)).or(self.stated.turn.and_then(at_start));
        let mut game = Game::new(reader.start(&start, &Stated { turn, ..self.stated }, warnings)?);
        for (number, Step { side, text }) in (1..).zip(self.steps) {
            let position = game.position();
            if let Some(side) = side.filter(|side| position.to_move() == Some(side.other())) {
                return Err(GameError::OutOfTurn(number, side).into());
            }
            let cell = self.axes.find_move(text, position, self.numbering);
            let cell = cell.map_err(|error: CellError| GameError::Cell(number, error))?;
            game.record(cell).map_err(|error| match (error, game.moves().last()) {
                (MoveError::GameOver(_), Some(&last)) => GameError::GoesOn(number, cell, last, ending(game.position())),
                _ => GameError::Move(number, error),
            })?;
        }
        if let Some((stated, ours)) = self.stated.result.zip(game.position().outcome()).filter(|(a, b)| a != b) {
            let (stated, ours) = (stated.as_str(), ours.as_str());
            // On a small board, no other rules are usual.
            if reader.preset(&self.stated)?.is_none() && game.position().rules() != Rules::CLASSIC {
                return Err(GameError::OtherResult(stated, ours).into());
            }
            warnings.push(Warning::Result(stated, ours));
        }
        Ok(game)
    }
}

/// What the last move of a game did.
fn ending(position: &Position) -> &'static str {
    match position.winning_cells().len() {
        0 if position.board().empty_count() == 0 => "filled the board",
        0 => "left X lost by a forbidden move",
        cells if cells > position.rules().k() => "won with more than enough in a row",
        _ => "won",
    }
}
