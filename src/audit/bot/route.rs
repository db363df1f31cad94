//! A game against the bot, so far.

use noughts_core::{Cell, Mark, Outcome, Position};

#[derive(Clone, Debug)]
pub struct Route {
    bot: Mark,
    moves: Vec<Cell>,
    position: Position,
}

impl Route {
    pub fn new(start: Position, bot: Mark) -> Self {
        Self { bot, moves: Vec::new(), position: start }
    }

    pub fn bot(&self) -> Mark {
        self.bot
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn is_bots_turn(&self) -> bool {
        self.position.to_move() == Some(self.bot)
    }

    pub fn is_over(&self) -> bool {
        self.position.outcome().is_some()
    }

    pub fn is_lost(&self) -> bool {
        self.position.outcome() == Some(Outcome::Win(self.bot.other()))
    }

    #[must_use]
    pub fn then(&self, cell: Cell) -> Self {
        let position = self.position.play(cell).expect("the bot's moves are checked as they are read");
        Self { bot: self.bot, moves: [&self.moves[..], &[cell]].concat(), position }
    }

    /// Each move of the bot, in order.
    pub fn turns(&self) -> Vec<Turn> {
        let mut route = Self::new(Position::start(self.position.rules(), self.position.first()), self.bot);
        let step = |&cell: &Cell| {
            let next = route.then(cell);
            Some(Turn { route: std::mem::replace(&mut route, next), cell }).filter(|turn| turn.route.is_bots_turn())
        };
        self.moves.iter().filter_map(step).collect()
    }
}

/// A move of the bot, after the game that led to it.
#[derive(Clone, Debug)]
pub struct Turn {
    pub route: Route,
    pub cell: Cell,
}

impl Turn {
    pub fn after(&self) -> Route {
        self.route.then(self.cell)
    }
}
