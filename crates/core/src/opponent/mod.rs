//! The computer's side of a game.

mod book;
mod fallible;
mod guided;
mod level;
mod perfect;
mod traps;
mod turn;
mod unproven;

pub use book::{Book, BookError, BookMove};
pub use level::{Level, ParseLevelError};
use turn::Turn;

use crate::proof::Goal;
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
    /// The move is proven to win, or at least not to lose, by a book or a given proof. Another may have a better score.
    Strategy,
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
    ///
    /// The perfect level uses the books that are built in. WebAssembly has none.
    pub fn reply(&self, solver: &mut Solver, position: &Position, monitor: &dyn Monitor) -> Option<Reply> {
        #[cfg(not(target_family = "wasm"))]
        let book = Book::built_in(position.rules()).filter(|_| self.level == Level::Perfect);
        #[cfg(target_family = "wasm")]
        let book = None;
        self.reply_with_book(solver, position, book, monitor)
    }

    /// As [`reply`](Self::reply), with another book or none. A book of another game is ignored.
    pub fn reply_with_book(
        &self,
        solver: &mut Solver,
        position: &Position,
        book: Option<&Book>,
        monitor: &dyn Monitor,
    ) -> Option<Reply> {
        self.reply_by(solver, position, monitor, &|turn| {
            perfect::choose(turn, book.and_then(|book| book.advice(position)))
        })
    }

    /// As [`reply`](Self::reply), where the caller has a proof that each of `cells` reaches `goal` for the side to move.
    ///
    /// The perfect level plays one of them, unless it wins at once, or proves a win where the goal is only to hold.
    pub fn reply_among(
        &self,
        solver: &mut Solver,
        position: &Position,
        cells: &[Cell],
        goal: Goal,
        monitor: &dyn Monitor,
    ) -> Option<Reply> {
        let cells = cells.iter().filter_map(|&cell| position.size().index(cell)).collect();
        self.reply_by(solver, position, monitor, &|turn| guided::choose(turn, cells, goal))
    }

    fn reply_by(
        &self,
        solver: &mut Solver,
        position: &Position,
        monitor: &dyn Monitor,
        perfect: &dyn Fn(&mut Turn<'_>) -> Choice,
    ) -> Option<Reply> {
        let lines = LineMasks::new(position.rules());
        let mut turn = Turn::new(solver, position, &lines, self.seed, monitor)?;
        let Choice { cell, value, basis } = match fallible::Habits::of(self.level, position.rules()) {
            Some(habits) => habits.choose(&mut turn),
            None => perfect(&mut turn),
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
