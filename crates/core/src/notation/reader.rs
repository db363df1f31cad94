//! What is known from outside a text, and the legal position that a record leads to.

use super::alphabet::Symbols;
use super::board::{Axes, Boards};
use super::cell::{CellError, Numbering};
use super::error::ReadError;
use super::stated::{Stated, Wording};
use super::warning::Warning;
use crate::{Board, Cell, Game, Mark, Position, PositionError, Preset, Rules, Size, Variant};

/// Reads boards and games in any spelling, with what is known of them from outside the text.
///
/// What a record states of itself counts too, and a conflict with the reader is an error.
///
/// ```
/// use noughts_core::notation::Reader;
///
/// let reader = Reader::new().size(Some("4x3".parse()?));
/// assert_eq!(reader.position("xo__________")?.to_string(), "XO../..../....");
/// assert_eq!(reader.position(r#"{"board": "4x3", "k": 4}"#)?.rules().k(), 4);
/// # Ok::<(), noughts_core::notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    pub(super) given: Stated,
    pub(super) symbols: Option<Symbols>,
    pub(super) game_a_line: Option<bool>,
    infers_first: bool,
}

/// A position that was read, with the moves that its record names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) position: Position,
    pub(super) game: Option<Box<Game>>,
    pub(super) played: Option<String>,
    pub(super) axes: Axes,
    pub(super) numbering: Option<Numbering>,
    pub(super) warnings: Vec<Warning>,
}

impl Record {
    /// The position, after all the moves of a game.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that lead to the position, if the record has any.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_deref()
    }

    /// The text of the field `move`, if there is one.
    pub fn move_text(&self) -> Option<&str> {
        self.played.as_deref()
    }

    /// The cell that the field `move` names, in the labels of the record's own drawing.
    pub fn played(&self) -> Option<Result<Cell, CellError>> {
        Some(self.axes.find_move(self.move_text()?, &self.position, self.numbering))
    }

    /// Each move of the game, as the record of a log.
    pub fn moves(&self) -> impl Iterator<Item = Self> {
        self.game.iter().flat_map(|game| game.history()).map(|(&position, cell)| {
            let (game, axes, numbering, warnings) = Default::default();
            Self { position, played: Some(cell.to_string()), game, axes, numbering, warnings }
        })
    }

    /// What was assumed.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Reader {
    /// A reader of the standard game on any size, begun by X unless a record says otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size that every board has.
    pub const fn size(self, size: Option<Size>) -> Self {
        Self { given: Stated { size, ..self.given }, ..self }
    }

    /// Sets how many in a row win.
    pub const fn k(self, k: Option<usize>) -> Self {
        Self { given: Stated { k, ..self.given }, ..self }
    }

    /// Sets the rules.
    pub const fn rules(self, rules: Option<Preset>) -> Self {
        Self { given: Stated { rules, ..self.given }, ..self }
    }

    /// Sets who started.
    pub const fn first(self, first: Option<Mark>) -> Self {
        Self { given: Stated { first, ..self.given }, ..self }
    }

    /// Sets whose turn it is, which tells who started.
    pub fn to_move(self, side: Option<Mark>) -> Self {
        Self {
            given: Stated { turn: side.map(|side| (side, Wording::ToMove)), is_set_up: false, ..self.given },
            ..self
        }
    }

    /// Reads set-up positions with this side to move, whose counts need not fit a game.
    pub fn turn(self, side: Option<Mark>) -> Self {
        Self { given: Stated { is_set_up: side.is_some(), ..self.to_move(side).given }, ..self }
    }

    /// Sets how numbers name a cell.
    pub const fn numbering(self, numbering: Option<Numbering>) -> Self {
        Self { given: Stated { numbering, ..self.given }, ..self }
    }

    /// Sets the symbols that boards are written in.
    pub const fn symbols(self, symbols: Option<Symbols>) -> Self {
        Self { symbols, ..self }
    }

    /// Sets whether each line of moves is a game, or lines that stand together are one.
    pub const fn game_a_line(self, game_a_line: Option<bool>) -> Self {
        Self { game_a_line, ..self }
    }

    /// Lets O have started where only that makes a board legal, and nothing says who did.
    pub const fn infer_first(self) -> Self {
        Self { infers_first: true, ..self }
    }

    pub(super) fn boards(&self) -> Boards {
        Boards::new(self.given.size, self.symbols)
    }

    /// The rules that the record and the reader name, if either does.
    pub(super) fn preset(&self, stated: &Stated) -> Result<Option<Preset>, ReadError> {
        match (stated.rules, self.given.rules) {
            (Some(stated), Some(given)) if stated.variant() != given.variant() => {
                Err(ReadError::OtherRules(stated, given))
            }
            (stated, given) => Ok(given.filter(|given| given.k().is_some()).or(stated).or(given)),
        }
    }

    pub(super) fn rules_on(&self, size: Size, stated: &Stated) -> Result<Rules, ReadError> {
        if let Some((stated, given)) = stated.k.zip(self.given.k).filter(|(stated, given)| stated != given) {
            return Err(ReadError::OtherK(stated, given));
        }
        Ok(self
            .preset(stated)?
            .unwrap_or_default()
            .rules(size, stated.k.or(self.given.k))
            .map_err(PositionError::from)?)
    }

    /// Works out who started, and checks that the record agrees with the reader and that a game can reach it.
    pub(super) fn start(
        &self,
        board: &Board,
        stated: &Stated,
        notes: &mut Vec<Warning>,
    ) -> Result<Position, ReadError> {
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
    pub(super) fn check_stacked(&self, board: &Board, stated: &Stated) -> Result<(), ReadError> {
        let is_silent = |stated: &Stated| stated.rules.is_none() && stated.k.is_none();
        let is_open = board.size() == Size::CONNECT_FOUR && is_silent(stated) && is_silent(&self.given);
        let floats = || {
            let discs =
                Preset::Of(Variant::Gravity).rules(board.size(), None).map(|it| Position::set_up(*board, it, Mark::X));
            matches!(discs, Ok(Err(PositionError::Floating(_))))
        };
        if is_open && board.empty_count() < board.size().area() && !floats() { Err(ReadError::Stacked) } else { Ok(()) }
    }
}
