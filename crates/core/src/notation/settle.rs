//! A record's board, stones and moves, played through under its rules.

use super::board::{Axes, Reading};
use super::cell::{self, CellError, Numbering, read_cell};
use super::error::{GameError, ReadError, Warning, damaged};
use super::list::{self, Step};
use super::reader::{Reader, Record};
use super::setup::{READS_GAMES, Setup};
use super::stated::{Stated, Wording};
use super::symbols;
use super::text::words;
use crate::{Board, Game, Mark, MoveError, Position, PositionError, Preset, Rules, Size, Variant};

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

    /// The rules that the record and the reader name, if either does.
    fn preset(&self, stated: &Stated) -> Result<Option<Preset>, ReadError> {
        match (stated.rules, self.given.rules) {
            (Some(stated), Some(given)) if stated.variant() != given.variant() => {
                Err(ReadError::OtherRules(stated, given))
            }
            (stated, given) => Ok(given.filter(|given| given.k().is_some()).or(stated).or(given)),
        }
    }

    fn rules_on(&self, size: Size, stated: &Stated) -> Result<Rules, ReadError> {
        if let Some((stated, given)) = stated.k.zip(self.given.k).filter(|(stated, given)| stated != given) {
            return Err(ReadError::OtherK(stated, given));
        }
        let rules = self.preset(stated)?.unwrap_or_default().rules(size, stated.k.or(self.given.k));
        Ok(rules.map_err(PositionError::from)?)
    }

    /// Works out who started, and checks that the record agrees with the reader and that a game can reach it.
    fn start(&self, board: &Board, stated: &Stated, notes: &mut Vec<Warning>) -> Result<Position, ReadError> {
        let rules = self.rules_on(board.size(), stated)?;
        // Most records say nothing of the turn, and a log has millions.
        if stated.first.or(self.given.first).is_none()
            && stated.turn.or(self.given.turn).is_none()
            && let Ok(position) = Position::new(*board, rules, Mark::X)
        {
            return Ok(position);
        }
        let (starter, begun_by) =
            (|(side, _)| Position::starter(board, side), |side| Position::new(*board, rules, side));
        let given = self.given.first.or(self.given.turn.map(starter));
        // A loosely worded turn yields to a starter that is named, and none counts once the game is over.
        let binds = |&(side, wording): &(Mark, Wording)| match wording {
            Wording::Aside if begun_by(starter((side, wording))).is_err() => false,
            Wording::Aside | Wording::Player if given.or(stated.first).is_some() => false,
            _ => !begun_by(starter((side.other(), wording))).is_ok_and(|other| other.to_move().is_none()),
        };
        let usual = stated.first.or(given).unwrap_or(Mark::X);
        let turn = stated.turn.filter(|turn| starter(*turn) == usual || binds(turn));
        let named = stated.first.or(turn.map(starter));
        let first = named.or(given).unwrap_or(Mark::X);
        if given.is_some_and(|given| given != first) {
            return Err(ReadError::OtherFirst(first));
        } else if turn.is_some_and(|turn| starter(turn) != first) {
            return Err(ReadError::WrongTurn(first));
        }
        let is_problem = |error: &PositionError| {
            stated.is_set_up
                && (named.is_some()
                    || Position::set_up(*board, rules, first).is_ok_and(|it| it.to_move().is_none())
                        && error.legal_if_first().is_none())
                || matches!((error, turn), (PositionError::MovedTwice { .. }, Some((_, Wording::ToMove))))
        };
        let position = match begun_by(first) {
            Err(error) if self.given.is_set_up || is_problem(&error) => {
                let turn = Position::starter(board, first);
                notes.extend((!self.given.is_set_up && !stated.is_set_up).then_some(Warning::SetUp(turn)));
                Position::set_up(*board, rules, turn)?
            }
            Err(error) if error.legal_if_first().is_none() => return Err(error.into()),
            Err(_) if named.is_some() || self.given.turn.is_some() => return Err(ReadError::WrongTurn(first)),
            Err(_) if (self.infers_first || stated.is_set_up) && given.is_none() => begun_by(first.other())?,
            position => position?,
        };
        let unheeded = stated.turn.filter(|&(side, _)| position.to_move() == Some(side.other()));
        notes.extend(unheeded.map(|(side, _)| Warning::Turn(side)));
        Ok(position)
    }

    /// Refuses a board that looks like Connect Four, if nothing says which game it is.
    fn check_stacked(&self, board: &Board, stated: &Stated) -> Result<(), ReadError> {
        let is_silent = |stated: &Stated| stated.rules.is_none() && stated.k.is_none();
        let is_open = board.size() == Size::CONNECT_FOUR && is_silent(stated) && is_silent(&self.given);
        let floats = || {
            let discs =
                Preset::Of(Variant::Gravity).rules(board.size(), None).map(|it| Position::set_up(*board, it, Mark::X));
            matches!(discs, Ok(Err(PositionError::Floating(_))))
        };
        if is_open && board.empty_count() < board.size().area() && !floats() { Err(ReadError::Stacked) } else { Ok(()) }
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
        let is_turned = |stated: &Size| (stated.height(), stated.width()) == (size.width(), size.height());
        symbols::fit(size, stated.size.filter(|stated| !is_turned(stated)))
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
