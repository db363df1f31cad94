//! One of our own levels as a player of many games.

use std::sync::{Arc, OnceLock};

use noughts_core::{Basis, Cache, Cell, Level, Monitor, Opponent, Position, Solver};

/// A level has this many seeds, which take turns. It is a prime, so that each comes to meet every opening.
const SEEDS: usize = 61;
/// Up to this many cells, games repeat their positions often enough to remember the replies.
const REMEMBERED_CELLS: usize = 12;
const REMEMBERED_REPLIES: usize = 50_000;

/// A level with a different seed in each round, since one seed always slips in the same places. Clones share their work.
#[derive(Clone, Debug)]
pub struct LevelPlayer {
    level: Level,
    opponents: Arc<[(u64, OnceLock<Opponent>)]>,
    replies: Cache<(usize, Position), Cell>,
}

impl LevelPlayer {
    /// Its moves depend only on the arguments, the round and the position, unless time runs out.
    pub fn new(level: Level, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let opponents = (0..SEEDS).map(|_| (random.u64(..), OnceLock::new())).collect();
        Self { level, opponents, replies: Cache::new(REMEMBERED_REPLIES) }
    }

    /// `None` if the game is over.
    pub fn choose(&self, round: u64, position: &Position, solver: &mut Solver, monitor: &dyn Monitor) -> Option<Cell> {
        let key = ((round % SEEDS as u64) as usize, *position);
        self.replies.get(&key).or_else(|| {
            let (seed, opponent) = &self.opponents[key.0];
            let reply = opponent.get_or_init(|| Opponent::new(self.level, *seed)).reply(solver, position, monitor)?;
            if position.size().area() <= REMEMBERED_CELLS && reply.basis() != Basis::OutOfTime {
                self.replies.insert(key, reply.cell(), 1);
            }
            Some(reply.cell())
        })
    }
}
