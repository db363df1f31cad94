//! A run of games between the same players.

use clap::ValueEnum;
use noughts_core::{Cell, Game, Level, Mark, MoveError, Opponent, Outcome, Position};

/// Which sides people play.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    X,
    O,
    Both,
}

impl Seats {
    pub const fn only(mark: Mark) -> Self {
        match mark {
            Mark::X => Self::X,
            Mark::O => Self::O,
        }
    }

    pub fn is_person(self, mark: Mark) -> bool {
        self != Self::only(mark.other())
    }
}

/// The game in hand, who plays it, and the results so far.
pub struct Sitting {
    game: Game,
    seats: Seats,
    level: Level,
    seed: u64,
    opponent: Opponent,
    /// Earlier games, counted as [`Sitting::slot`] says.
    earlier: [u32; 3],
}

impl Sitting {
    pub fn new(start: Position, seats: Seats, level: Level, seed: u64) -> Self {
        Self { game: Game::new(start), seats, level, seed, opponent: Opponent::new(level, seed), earlier: [0; 3] }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub const fn seats(&self) -> Seats {
        self.seats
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
        self.position().to_move().is_some_and(|mover| !self.seats.is_person(mover))
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.game.play(cell)
    }

    /// Goes back to before a person's last move, if there is one.
    pub fn undo(&mut self) -> bool {
        let by_person = |position: &Position| position.to_move().is_some_and(|mover| self.seats.is_person(mover));
        let last = self.game.history().enumerate().filter(|(_, (position, _))| by_person(position)).last();
        last.map(|(place, _)| place).inspect(|&place| self.rewind(place)).is_some()
    }

    /// Makes an undone move again, with the computer's answer to it.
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

    /// Starts the next game. The seed moves on, so that the computer varies its play.
    pub fn restart(&mut self, start: Position, seats: Seats, level: Level) {
        let same_rivals = (seats == Seats::Both) == (self.seats == Seats::Both);
        let earlier = if same_rivals { self.counts() } else { [0; 3] };
        *self = Self { earlier, ..Self::new(start, seats, level, self.seed.wrapping_add(1)) };
    }

    pub fn play_again(&mut self) {
        self.restart(*self.game.start(), self.seats, self.level);
    }

    /// The results so far, this game's included: `You 0 · Computer 2 · Draws 1`.
    pub fn tally(&self) -> String {
        let [ours, theirs, draws] = self.counts();
        let (us, them) = if self.seats == Seats::Both { ("X", "O") } else { ("You", "Computer") };
        format!("{us} {ours} · {them} {theirs} · Draws {draws}")
    }

    /// Whose move it is, or how the game ended.
    pub fn status(&self) -> String {
        match (self.position().to_move(), self.position().outcome()) {
            (Some(mover), _) if self.seats == Seats::Both => format!("{mover} to move"),
            (Some(mover), _) if self.seats.is_person(mover) => format!("Your move ({mover})"),
            (Some(mover), _) => format!("The computer ({mover}) is thinking"),
            (_, Some(Outcome::Win(winner))) if self.seats == Seats::Both => format!("{winner} wins!"),
            (_, Some(Outcome::Win(winner))) if self.seats.is_person(winner) => format!("You ({winner}) win!"),
            (_, Some(Outcome::Win(winner))) => format!("The computer ({winner}) wins."),
            _ => "It is a draw.".to_owned(),
        }
    }

    fn counts(&self) -> [u32; 3] {
        let mut counts = self.earlier;
        if let Some(outcome) = self.position().outcome() {
            counts[self.slot(outcome)] += 1;
        }
        counts
    }

    /// 0 for a win of the one person, or of X among two people; 1 for the other side's; 2 for a draw.
    fn slot(&self, outcome: Outcome) -> usize {
        let ours = if self.seats == Seats::O { Mark::O } else { Mark::X };
        match outcome {
            Outcome::Win(winner) => usize::from(winner != ours),
            Outcome::Draw => 2,
        }
    }
}
