//! The first moves of a match's games.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use fastrand::Rng;
use noughts_core::{Cell, Game, Mark, NodeBudget, Position, Solver, Unlimited};

/// How far from the middle of the board an opening's moves lie.
const REACH: usize = 3;
/// The nodes in which a move must be proven to decide the game, to be left out.
const NODES_A_MOVE: u64 = 2000;
/// So many moves are tried before a deciding one has to do.
const TRIES: usize = 12;
/// After so many known openings in a row, there are taken to be no more.
const PATIENCE: usize = 64;
const MEMORY_MIB: usize = 16;

/// Openings without end: when there are no new ones, they begin again. They depend only on the arguments.
#[derive(Debug)]
pub struct Openings {
    known: Vec<Game>,
    maker: Option<Maker>,
    given: usize,
}

impl Openings {
    /// Distinct openings of `moves` random moves near the middle, or as many as leave the game open.
    ///
    /// A move that a short search proves to decide the game is played only if those tried all do.
    pub fn seeded(start: Position, moves: usize, seed: u64) -> Self {
        let (solver, random) = (Solver::with_limits(NonZeroUsize::MIN, MEMORY_MIB), Rng::with_seed(seed));
        Self { known: Vec::new(), maker: Some(Maker { start, moves, solver, random, seen: HashSet::new() }), given: 0 }
    }

    /// The given openings in their order; `None` if there are none.
    pub fn listed(games: Vec<Game>) -> Option<Self> {
        (!games.is_empty()).then_some(Self { known: games, maker: None, given: 0 })
    }

    pub(super) fn next(&mut self) -> Game {
        match self.maker.as_mut().and_then(Maker::new_opening) {
            Some(opening) => self.known.push(opening),
            None => self.maker = None,
        }
        self.given += 1;
        self.known[(self.given - 1) % self.known.len()].clone()
    }
}

#[derive(Debug)]
struct Maker {
    start: Position,
    moves: usize,
    solver: Solver,
    random: Rng,
    seen: HashSet<Position>,
}

impl Maker {
    fn new_opening(&mut self) -> Option<Game> {
        (0..PATIENCE).find_map(|_| Some(self.opening()).filter(|game| self.seen.insert(*game.position())))
    }

    fn opening(&mut self) -> Game {
        let mut game = Game::new(self.start);
        while game.moves().len() < self.moves
            && let Some(cell) = self.quiet_move(game.position())
        {
            game.play(cell).expect("a successor is legal");
        }
        game
    }

    fn quiet_move(&mut self, position: &Position) -> Option<Cell> {
        let size = position.size();
        let is_near = |at: usize, side: usize| (2 * at + 1).abs_diff(side) <= 2 * REACH + 1;
        let is_central = |cell: Cell| {
            is_near(cell.column(), size.width())
                && (position.rules().is_by_column() || is_near(cell.row(), size.height()))
        };
        let mut moves: Vec<(Cell, Position)> = position.successors().filter(|it| it.1.outcome().is_none()).collect();
        // The keys have 32 bits, so that a seed means the same on every machine.
        moves.sort_by_cached_key(|&(cell, _)| (!is_central(cell), self.random.u32(..)));
        let mut is_decided = |next: &Position| {
            [Mark::X, Mark::O].into_iter().any(|side| {
                self.solver.wins_within(next, side, usize::MAX, &NodeBudget::new(NODES_A_MOVE, &Unlimited))
                    == Some(true)
            })
        };
        moves.iter().take(TRIES).find(|(_, next)| !is_decided(next)).or(moves.first()).map(|&(cell, _)| cell)
    }
}
