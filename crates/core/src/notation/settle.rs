//! A record's board, stones and moves, played through under its rules.

use super::list::{self, Step};
use super::{Axes, Reading, damaged, read_cell, symbols};
use super::{GameError, Numbering, ReadError, Reader, Record, Setup, Stated, Warning, Wording};
use crate::{Board, Cell, Game, Mark, MoveError, Position, PositionError, Preset, Rules, Size, Variant};

const LARGEST_SMALL_SIDE: usize = 7;

/// A record on its way: what it states, and the flags.
struct Settling<'a> {
    reader: &'a Reader,
    stated: &'a Stated,
    /// The rules that either names.
    preset: Option<Preset>,
    axes: Axes,
    numbering: Option<Numbering>,
    warnings: Vec<Warning>,
}

impl Reader {
    pub(super) fn settle(&self, setup: Setup) -> Result<Record, ReadError> {
        let (stated, reading) = (&setup.stated, setup.reading.as_deref());
        let preset = match (stated.rules, self.given.rules) {
            (Some(own), Some(given)) if own.variant() != given.variant() => Err(ReadError::OtherRules(own, given))?,
            (own, given) => given.filter(|given| given.k().is_some()).or(own).or(given),
        };
        let is_upright = preset.is_some_and(|preset| preset.variant() == Variant::Gravity);
        let axes = Axes { is_upright, ..reading.map_or_else(Axes::default, |reading| reading.axes) };
        let numbering = self.given.numbering.or(stated.numbering).or(axes.numbering());
        let mut settling = Settling { reader: self, stated, preset, axes, numbering, warnings: Vec::new() };
        let (position, game) = match reading.map(|reading| settling.drawn(reading)).transpose()? {
            Some(board) if setup.moves.is_none() => (settling.still(&board)?, None),
            drawn => settling.played_out(drawn, &setup)?,
        };
        Ok(Record { position, game, played: setup.played, axes, numbering, warnings: settling.warnings })
    }
}

impl Settling<'_> {
    /// The board in our own names of cells, if it has the size that its caption gives, with either side first.
    fn drawn(&mut self, reading: &Reading) -> Result<Board, ReadError> {
        let (given, stated) = (self.reader.given.size, self.stated.size);
        let size = symbols::fit(reading.board.size(), given)?;
        if reading.is_flat && size == Size::CONNECT_FOUR && !self.axes.is_upright && stated.or(given).is_none() {
            return self.check_stacked(&reading.board).and(Err(ReadError::NotSquare(size.area())));
        }
        symbols::fit(size, stated.filter(|stated| (stated.height(), stated.width()) != (size.width(), size.height())))?;
        Ok(self.axes.board(&reading.board, &mut self.warnings))
    }

    /// Works out who started, and checks that the record agrees with the reader and that a game can reach it.
    fn start(&mut self, board: &Board, mentioned: Option<(Mark, Wording)>) -> Result<Position, ReadError> {
        let (stated, flags) = (self.stated, &self.reader.given);
        if let Some((stated, given)) = stated.k.zip(flags.k).filter(|(stated, given)| stated != given) {
            return Err(ReadError::OtherK(stated, given));
        }
        let rules = self.preset.unwrap_or_default().rules(board.size(), stated.k.or(flags.k));
        let rules = rules.map_err(PositionError::from)?;
        let begun_by = |side| Position::new(*board, rules, side);
        // Most records say nothing of the turn, and a log has millions.
        let is_silent = stated.first.or(flags.first).is_none() && mentioned.or(flags.turn).is_none();
        if is_silent && let Ok(position) = begun_by(Mark::X) {
            return Ok(position);
        }
        let starter = |(side, _)| Position::starter(board, side);
        let given = flags.first.or(flags.turn.map(starter));
        // A loosely worded turn yields to a starter that is named, and none counts once the game is over.
        let binds = |&(side, wording): &(Mark, Wording)| match wording {
            Wording::Aside if begun_by(starter((side, wording))).is_err() => false,
            Wording::Aside | Wording::Player if given.or(stated.first).is_some() => false,
            _ => !begun_by(starter((side.other(), wording))).is_ok_and(|other| other.to_move().is_none()),
        };
        let usual = stated.first.or(given).unwrap_or(Mark::X);
        let turn = mentioned.filter(|turn| starter(*turn) == usual || binds(turn));
        let named = stated.first.or(turn.map(starter));
        let first = named.or(given).unwrap_or(Mark::X);
        if given.is_some_and(|given| given != first) {
            return Err(ReadError::OtherFirst(first));
        } else if turn.is_some_and(|turn| starter(turn) != first) {
            return Err(ReadError::WrongTurn(first));
        }
        let is_problem = |error: &PositionError| {
            let is_over = || Position::set_up(*board, rules, first).is_ok_and(|it| it.to_move().is_none());
            stated.is_set_up && (named.is_some() || is_over() && error.legal_if_first().is_none())
                || matches!((error, turn), (PositionError::MovedTwice { .. }, Some((_, Wording::ToMove))))
        };
        let position = match begun_by(first) {
            Err(error) if flags.is_set_up || is_problem(&error) => {
                let turn = Position::starter(board, first);
                self.warnings.extend((!flags.is_set_up && !stated.is_set_up).then_some(Warning::SetUp(turn)));
                Position::set_up(*board, rules, turn)?
            }
            Err(error) if error.legal_if_first().is_none() => return Err(error.into()),
            Err(_) if named.is_some() || flags.turn.is_some() => return Err(ReadError::WrongTurn(first)),
            Err(_) if (self.reader.infers_first || stated.is_set_up) && given.is_none() => begun_by(first.other())?,
            position => position?,
        };
        let unheeded = mentioned.filter(|&(side, _)| position.to_move() == Some(side.other()));
        self.warnings.extend(unheeded.map(|(side, _)| Warning::Turn(side)));
        Ok(position)
    }

    /// Refuses a board that looks like Connect Four, if nothing says which game it is.
    fn check_stacked(&self, board: &Board) -> Result<(), ReadError> {
        let is_open = self.preset.is_none() && self.stated.k.or(self.reader.given.k).is_none();
        let stands = |rules| !matches!(Position::set_up(*board, rules, Mark::X), Err(PositionError::Floating(_)));
        let is_stacked = || board.empty_count() < 42 && Preset::ConnectFour.rules(board.size(), None).is_ok_and(stands);
        if is_open && board.size() == Size::CONNECT_FOUR && is_stacked() { Err(ReadError::Stacked) } else { Ok(()) }
    }

    /// The position of a board on which no moves are played.
    fn still(&mut self, board: &Board) -> Result<Position, ReadError> {
        self.check_stacked(board)?;
        self.start(board, self.stated.turn)
    }

    fn played_out(&mut self, drawn: Option<Board>, setup: &Setup) -> Result<(Position, Option<Box<Game>>), ReadError> {
        let (given, numbering) = (self.reader.given.size, self.numbering);
        let size = drawn.map(|board| board.size()).or(self.stated.size).map(|size| symbols::fit(size, given));
        let size = size.transpose()?.or(given).or(self.preset.and_then(Preset::size));
        let list = |text: &str| list::read(text, size.unwrap_or(Size::CLASSIC), self.axes.is_upright, numbering);
        let (mut steps, result) = setup.moves.as_deref().map(list).transpose()?.unwrap_or_default();
        let mut placed = if drawn.is_none() { stones_by_side(&mut steps) } else { Vec::new() };
        for (side, text) in [Mark::X, Mark::O].into_iter().zip(setup.stones.iter().flat_map(|lists| lists.iter())) {
            placed.extend(list(text)?.0.into_iter().map(|step| Step { side: Some(side), ..step }));
        }
        // With no size, cells that are too far out for the small boards that people play on are on 15x15.
        let cell = |step: &Step| read_cell(&step.text, Size::GOMOKU, numbering.filter(|it| it.is_pair())).ok();
        let is_far = |cell: Cell| cell.column().max(cell.row()) >= LARGEST_SMALL_SIDE;
        let is_large = size.is_none() && placed.iter().chain(&steps).filter_map(cell).any(is_far);
        self.warnings.extend(is_large.then_some(Warning::Size));
        let size = size.unwrap_or(if is_large { Size::GOMOKU } else { Size::CLASSIC });
        let board = drawn.map_or_else(|| board_of(&placed, size, numbering), Ok)?;
        if steps.is_empty() || restates(&board, &steps, numbering) {
            return Ok((self.still(&board)?, None));
        }
        // The moves of a record lead to its board, or else follow it.
        let known = self.warnings.len();
        let history = (board.empty_count() + steps.len() == size.area()).then(|| self.play(Board::empty(size), &steps));
        self.warnings.truncate(known);
        let history = history.and_then(Result::ok).filter(|game| *game.position().board() == board);
        let game = history.map_or_else(|| self.play(board, &steps), Ok)?;
        let results = self.stated.result.or(result).zip(game.position().outcome());
        if let Some((stated, ours)) = results.filter(|(stated, ours)| stated != ours) {
            // On a small board, no other rules are usual.
            if self.preset.is_none() && game.position().rules() != Rules::CLASSIC {
                return Err(GameError::OtherResult(stated.as_str(), ours.as_str()).into());
            }
            self.warnings.push(Warning::Result(stated.as_str(), ours.as_str()));
        }
        self.check_stacked(game.position().board())?;
        Ok((*game.position(), Some(Box::new(game))))
    }

    fn play(&mut self, start: Board, steps: &[Step]) -> Result<Game, ReadError> {
        // Where the moves begin at the empty board, a stated turn is that at their end.
        let at_start = |(side, wording): (Mark, Wording)| match steps.len() % 2 {
            _ if start.empty_count() < start.size().area() => Some((side, wording)),
            odd => (wording == Wording::ToMove).then_some((if odd == 1 { side.other() } else { side }, wording)),
        };
        let turn = steps[0].side.map(|side| (side, Wording::ToMove)).or(self.stated.turn.and_then(at_start));
        let mut game = Game::new(self.start(&start, turn)?);
        for (number, Step { side, text }) in (1..).zip(steps) {
            if let Some(side) = side.filter(|side| game.position().to_move() == Some(side.other())) {
                return Err(GameError::OutOfTurn(number, side).into());
            }
            let cell = self.axes.find_move(text, game.position(), self.numbering);
            let cell = cell.map_err(|error| GameError::Cell(number, error))?;
            game.record(cell).map_err(|error| match (error, game.moves().last()) {
                (MoveError::GameOver(_), Some(&last)) => GameError::GoesOn(number, cell, last, ending(game.position())),
                _ => GameError::Move(number, error),
            })?;
        }
        Ok(game)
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

fn board_of(stones: &[Step], size: Size, numbering: Option<Numbering>) -> Result<Board, ReadError> {
    let mut board = Board::empty(size);
    for (number, Step { side, text }) in (1..).zip(stones) {
        let cell = read_cell(text, size, numbering).map_err(|error| GameError::Cell(number, error))?;
        let side = side.filter(|_| board.get(cell).is_none());
        board.put(size.index_of(cell), side.ok_or_else(|| damaged(text, "a stone on an empty cell"))?);
    }
    Ok(board)
}

/// Whether `moves` says no more than the board does: it is the number of marks, or a list of all the empty cells.
fn restates(board: &Board, steps: &[Step], numbering: Option<Numbering>) -> bool {
    let (size, marks) = (board.size(), board.size().area() - board.empty_count());
    let cells = steps.iter().map(|step| read_cell(&step.text, size, numbering.or(Some(Numbering::Index))).ok());
    let empty = size.cells().filter(|&cell| board.get(cell).is_none());
    match steps {
        [count] => marks > 0 && numbering.is_none() && count.text.parse() == Ok(marks),
        [first, _, _, ..] => marks > 0 && first.side.is_none() && cells.eq(empty.map(Some)),
        _ => false,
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
