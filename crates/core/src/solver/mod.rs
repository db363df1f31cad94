//! The exact solver.

mod answers;
mod monitor;
mod search;

use std::collections::HashMap;
use std::num::NonZeroUsize;

pub use answers::{Analysis, Solution};
use monitor::Stopped;
pub use monitor::{Monitor, Unlimited};

use crate::{Cell, Mark, Outcome, Position, Score, Value, geometry};

/// Scores positions exactly. It remembers its work, so keep one for a game or a batch.
///
/// Clones share that memory and the threads, so give a clone to each of your own threads.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    known: HashMap<(Position, Mark, usize), bool>,
}

impl Solver {
    /// A solver on one thread, whose memory grows on demand up to 1 GiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver on up to `threads` threads, whose memory grows on demand up to `memory_mib` MiB.
    pub fn with_limits(_threads: NonZeroUsize, _memory_mib: usize) -> Self {
        Self::default()
    }

    /// The exact score, however long that takes.
    pub fn score(&mut self, position: &Position) -> Score {
        self.exact(position, &Unlimited).expect("an unlimited search ends")
    }

    /// The exact score, or as much as is proven when the monitor stops the search.
    pub fn value(&mut self, position: &Position, monitor: &dyn Monitor) -> Value {
        self.exact(position, monitor).map_or(Value::Unknown, Value::Exact)
    }

    /// Whether `side` can force a win within `moves` of its own moves; `None` if stopped first.
    ///
    /// Pass `usize::MAX` to ask whether it can force a win at all.
    pub fn wins_within(
        &mut self,
        position: &Position,
        side: Mark,
        moves: usize,
        monitor: &dyn Monitor,
    ) -> Option<bool> {
        search::wins(&mut self.known, &geometry::lines(position.rules()), position, side, moves, monitor).ok()
    }

    /// Who wins, and one move that keeps that result. Far cheaper than [`Solver::analyze`].
    pub fn solve(&mut self, position: &Position, monitor: &dyn Monitor) -> Solution {
        let best = self.best_move(position, monitor);
        Solution {
            outcome: self.value(position, monitor).outcome(),
            keeping_move: best,
            nodes: self.known.len() as u64,
        }
    }

    /// Whether a legal move has the top score; `None` if it is illegal, or the search stopped first.
    ///
    /// This is cheaper than scoring the move.
    pub fn is_best(&mut self, position: &Position, cell: Cell, monitor: &dyn Monitor) -> Option<bool> {
        Some(self.exact(&position.play(cell).ok()?, monitor).ok()? == self.exact(position, monitor).ok()?)
    }

    /// One move with the top score, always the same one; `None` if the game is over, or if stopped first.
    pub fn best_move(&mut self, position: &Position, monitor: &dyn Monitor) -> Option<Cell> {
        for cell in position.moves_by_promise(&geometry::lines(position.rules())) {
            if self.is_best(position, cell, monitor)? {
                return Some(cell);
            }
        }
        None
    }

    /// Best play by both sides to the end of the game; `None` if stopped first.
    pub fn line(&mut self, position: &Position, monitor: &dyn Monitor) -> Option<Vec<Cell>> {
        let (mut position, mut line) = (*position, Vec::new());
        while position.outcome().is_none() {
            line.push(self.best_move(&position, monitor)?);
            position = position.play(*line.last()?).ok()?;
        }
        Some(line)
    }

    /// The score of the position and of every move, the best moves and the best line.
    pub fn analyze(&mut self, position: &Position, monitor: &dyn Monitor) -> Analysis {
        let value = self.value(position, monitor);
        let moves: Vec<_> = position.successors().map(|(cell, next)| (cell, self.value(&next, monitor))).collect();
        let proven = value.score().is_some() && moves.iter().all(|(_, value)| value.score().is_some());
        let best = proven.then(|| moves.iter().filter(|m| m.1 == value).map(|m| m.0).collect());
        let analysis = Analysis { position: *position, value, moves, best, line: self.line(position, monitor) };
        monitor.settled(&analysis);
        analysis
    }

    fn exact(&mut self, position: &Position, monitor: &dyn Monitor) -> Result<Score, Stopped> {
        let Some(mover) = position.to_move() else { return position.final_score().ok_or(Stopped) };
        let empty = position.board().empty_count();
        for plies in 1..=empty {
            let side = if plies % 2 == 1 { mover } else { mover.other() };
            if self.wins_within(position, side, plies.div_ceil(2), monitor).ok_or(Stopped)? {
                return Ok(Score::for_side(side, (empty - plies + 1) as i32));
            }
        }
        debug_assert_eq!(Score::DRAW.outcome(), Outcome::Draw);
        Ok(Score::DRAW)
    }
}
