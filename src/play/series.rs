//! A series of games between the same players.

use noughts_core::session::{Ending, Seats, Session, Tally};
use noughts_core::{Cell, Game, Level, MoveError, Opponent, Outcome, Position};

/// The game in hand, the computer that plays it, and the results so far.
pub struct Series {
    session: Session,
    level: Level,
    seed: u64,
    opponent: Opponent,
    /// The games before this one.
    earlier: Tally,
}

impl Series {
    pub fn new(start: Position, seats: Seats, level: Level, seed: u64) -> Self {
        let session = Session::new(Game::new(start), seats);
        Self { session, level, seed, opponent: Opponent::new(level, seed), earlier: Tally::default() }
    }

    pub const fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn position(&self) -> &Position {
        self.session.position()
    }

    pub const fn seats(&self) -> Seats {
        self.session.seats()
    }

    pub const fn level(&self) -> Level {
        self.level
    }

    pub const fn opponent(&self) -> Opponent {
        self.opponent
    }

    /// Who gives hints.
    pub fn adviser(&self) -> Opponent {
        Opponent::new(Level::Perfect, self.seed)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.session.is_computers_turn()
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.session.play(cell)
    }

    pub fn undo(&mut self) -> bool {
        self.session.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.session.redo()
    }

    pub fn rewind(&mut self, moves: usize) {
        self.session.rewind(moves);
    }

    /// Starts the next game. The seed moves on, so that the computer varies its play.
    pub fn restart(&mut self, start: Position, seats: Seats, level: Level) {
        let same_rivals = (seats == Seats::Both) == (self.seats() == Seats::Both);
        let earlier = if same_rivals { self.earlier.with(self.session.ending()) } else { Tally::default() };
        *self = Self { earlier, ..Self::new(start, seats, level, self.seed.wrapping_add(1)) };
    }

    pub fn play_again(&mut self) {
        self.restart(*self.game().start(), self.seats(), self.level);
    }

    /// The results so far: `You 0 · Computer 2 · Draws 1`.
    pub fn tally(&self) -> String {
        let tally = self.earlier.with(self.session.ending());
        let [won, lost, drawn] = [Ending::Won, Ending::Lost, Ending::Drawn].map(|ending| tally.count(ending));
        let (us, them) = if self.seats() == Seats::Both { ("X", "O") } else { ("You", "Computer") };
        format!("{us} {won} · {them} {lost} · Draws {drawn}")
    }

    /// Whose move it is, or how the game ended.
    pub fn status(&self) -> String {
        let seats = self.seats();
        match (self.position().to_move(), self.position().outcome()) {
            (Some(mover), _) if seats == Seats::Both => format!("{mover} to move"),
            (Some(mover), _) if seats.is_person(mover) => format!("Your move ({mover})"),
            (Some(mover), _) => format!("The computer ({mover}) is thinking"),
            (_, Some(Outcome::Win(winner))) if seats == Seats::Both => format!("{winner} wins!"),
            (_, Some(Outcome::Win(winner))) if seats.is_person(winner) => format!("You ({winner}) win!"),
            (_, Some(Outcome::Win(winner))) => format!("The computer ({winner}) wins."),
            _ => "It is a draw.".to_owned(),
        }
    }
}
