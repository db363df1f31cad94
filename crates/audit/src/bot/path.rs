//! A game against the bot, so far.

use noughts_core::{Cell, Mark, MoveError, Outcome, Position};

/// The moves of a game against the bot so far, and the side that the bot plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GamePath {
    bot: Mark,
    moves: Vec<Cell>,
    position: Position,
}

impl GamePath {
    pub(super) fn new(start: Position, bot: Mark) -> Self {
        Self { bot, moves: Vec::new(), position: start }
    }

    /// The side that the bot plays.
    pub fn bot(&self) -> Mark {
        self.bot
    }

    /// The moves of both sides.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn is_bots_turn(&self) -> bool {
        self.position.to_move() == Some(self.bot)
    }

    pub(super) fn is_over(&self) -> bool {
        self.position.outcome().is_some()
    }

    /// Whether the bot has lost.
    pub fn is_lost(&self) -> bool {
        self.position.outcome() == Some(Outcome::Win(self.bot.other()))
    }

    pub(super) fn checked<F: From<MoveError>>(&self, cell: Cell) -> Result<Cell, F> {
        Ok(self.position.play(cell).map(|_| cell)?)
    }

    #[must_use]
    pub(super) fn then(&self, cell: Cell) -> Self {
        let position = self.position.play(cell).expect("the bot's moves are checked as they are read");
        Self { moves: [&self.moves[..], &[cell]].concat(), position, ..*self }
    }

    /// The game after each legal move.
    pub(super) fn replies(&self) -> impl Iterator<Item = Self> {
        self.position.moves().map(|cell| self.then(cell))
    }

    /// Each move of the bot, in order.
    pub(super) fn turns(&self) -> Vec<Turn> {
        let mut path = Self::new(Position::start(self.position.rules(), self.position.first()), self.bot);
        let step = |&cell: &Cell| {
            let next = path.then(cell);
            Some(Turn { path: std::mem::replace(&mut path, next), cell }).filter(|turn| turn.path.is_bots_turn())
        };
        self.moves.iter().filter_map(step).collect()
    }
}

/// A move of the bot, after the game that led to it.
#[derive(Clone, Debug)]
pub struct Turn {
    pub path: GamePath,
    pub cell: Cell,
}

impl Turn {
    pub fn after(&self) -> GamePath {
        self.path.then(self.cell)
    }
}
