//! The rules of playing and reviewing that every front end shares: undo, the tally, time limits, and puzzles.

mod puzzle;
mod review_budget;
mod seats;
mod tally;
mod time_limits;

pub use puzzle::{Attempt, Puzzle, first_stop};
pub use review_budget::ReviewBudget;
pub use seats::{ParseSeatsError, Seats};
pub use tally::{Ending, Tally};
pub use time_limits::{ANALYSIS_TIME, is_too_open, time_before_opinion};

pub use crate::review::Defence;
use crate::{Cell, Game, MoveError, Position};

/// One game and who plays it.
///
/// ```
/// use noughts_core::Game;
/// use noughts_core::session::{Ending, Seats, Session};
///
/// let mut session = Session::new(Game::new("XX./OO./...".parse()?), Seats::X);
/// session.play("c1".parse()?)?;
/// assert_eq!(session.ending(), Some(Ending::Won));
/// assert!(session.undo());
/// assert_eq!(session.ending(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    game: Game,
    seats: Seats,
}

impl Session {
    /// Takes up a game.
    pub const fn new(game: Game, seats: Seats) -> Self {
        Self { game, seats }
    }

    /// The game.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Which sides people play.
    pub const fn seats(&self) -> Seats {
        self.seats
    }

    /// Whether the game waits for the computer's move.
    pub fn is_computers_turn(&self) -> bool {
        self.position().to_move().is_some_and(|mover| !self.seats.is_person(mover))
    }

    /// What the game adds to the [`Tally`]. A game counts as it stands, so undoing its end takes the result back.
    pub fn ending(&self) -> Option<Ending> {
        self.position().outcome().map(|outcome| Ending::of(outcome, self.seats))
    }

    /// Makes a move for either side.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.game.play(cell)
    }

    /// Goes back to before a person's last move; `false` if there is none.
    pub fn undo(&mut self) -> bool {
        let by_person = |position: &Position| position.to_move().is_some_and(|mover| self.seats.is_person(mover));
        let last = self.game.history().enumerate().filter(|(_, (position, _))| by_person(position)).last();
        last.map(|(place, _)| place).inspect(|&place| self.rewind(place)).is_some()
    }

    /// Makes an undone move again, with the computer's answer to it; `false` if there is none.
    pub fn redo(&mut self) -> bool {
        let redone = self.game.redo().is_some();
        if self.is_computers_turn() {
            self.game.redo();
        }
        redone
    }

    /// Takes moves back until only `moves` stand.
    pub fn rewind(&mut self, moves: usize) {
        while self.game.moves().len() > moves {
            self.game.undo();
        }
    }
}
