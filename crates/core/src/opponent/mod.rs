//! The computer's side of a game.

mod fallible;
mod level;
mod perfect;
mod traps;
mod turn;
mod unproven;

pub use level::{Level, ParseLevelError};
use turn::Turn;

use crate::rules::geometry::LineMasks;
use crate::{Cell, Lesson, Mark, Monitor, Outcome, Position, Rules, Solver, Unlimited, Value};

/// Chooses moves. A move depends only on the position, the level and the seed, unless time runs out.
///
/// ```
/// use noughts_core::{Level, Opponent, Position, Solver, Unlimited};
///
/// let position: Position = "X../.../...".parse()?;
/// let reply = Opponent::new(Level::Perfect, 0).reply(&mut Solver::new(), &position, &Unlimited).unwrap();
/// assert_eq!(reply.lesson().to_string(), "b2 holds the draw.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    level: Level,
    seed: u64,
}

/// What a reply rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The move is proven to have the top score.
    Proof,
    /// The level looks only so far ahead, and the move may be a mistake.
    LookAhead,
    /// The monitor stopped the search, so the move is unproven: the one that a heuristic search likes best.
    OutOfTime,
}

/// The opponent's move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    lesson: Lesson,
    basis: Basis,
}

/// A move, with what is proven of the position; the move is known to keep that value.
struct Choice {
    cell: Cell,
    value: Value,
    basis: Basis,
}

impl Opponent {
    /// An opponent. The seed chooses among equal moves, and where a weaker level slips.
    ///
    /// With every seed, a weaker level can be beaten at tic-tac-toe, whoever starts. Making sure of that
    /// takes a small search, so keep the opponent for a whole game.
    pub fn new(level: Level, seed: u64) -> Self {
        let mut opponent = Self { level, seed };
        // A game has so few chances to slip that some seeds miss them all.
        while level != Level::Perfect && !opponent.loses_on_both_sides() {
            opponent.seed = crate::random::mix(opponent.seed);
        }
        opponent
    }

    /// Chooses a move, even if the monitor stops the search at once; `None` only if the game is over.
    pub fn reply(&self, solver: &mut Solver, position: &Position, monitor: &dyn Monitor) -> Option<Reply> {
        let lines = LineMasks::new(position.rules());
        let mut turn = Turn::new(solver, position, &lines, self.seed, monitor)?;
        let Choice { cell, value, basis } = match fallible::Habits::of(self.level, position.rules()) {
            Some(habits) => habits.choose(&mut turn),
            None => perfect::choose(&mut turn),
        };
        Some(Reply { lesson: Lesson::keeping(position, cell, value)?, basis })
    }

    fn loses_on_both_sides(&self) -> bool {
        let (mut solver, start) = (Solver::new(), Position::start(Rules::CLASSIC, Mark::X));
        self.can_lose(&mut solver, &start) && start.successors().any(|(_, next)| self.can_lose(&mut solver, &next))
    }

    /// Whether some line of play beats this opponent, from a position where it is to move.
    fn can_lose(&self, solver: &mut Solver, position: &Position) -> bool {
        let Some(reply) = self.reply(solver, position, &Unlimited) else {
            return position.outcome() != Some(Outcome::Draw);
        };
        position.play(reply.cell()).is_ok_and(|after| after.successors().any(|(_, next)| self.can_lose(solver, &next)))
    }
}

impl Reply {
    /// The move.
    pub const fn cell(&self) -> Cell {
        self.lesson.cell()
    }

    /// Whether the move is proven best, and if not, why not.
    pub const fn basis(&self) -> Basis {
        self.basis
    }

    /// The move's reason. It states a result only where one is proven.
    pub const fn lesson(&self) -> &Lesson {
        &self.lesson
    }
}
