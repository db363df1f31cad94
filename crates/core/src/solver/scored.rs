//! A solution with its exact score.

use super::{Monitor, Solution, Solver};
use crate::{Outcome, Position, Score, Value};

impl Solver {
    /// [`Solver::solve`], and then the score and a move that has it.
    ///
    /// If the monitor stops it in between, the move only keeps the result, and the solution is not complete.
    pub fn solve_with_score(&mut self, position: &Position, monitor: &dyn Monitor) -> Solution {
        let start = self.prover.nodes();
        let solution = self.solve(position, monitor);
        let (value, best) = match solution.outcome {
            None => (Value::Unknown, None),
            Some(Outcome::Draw) => (Value::Exact(Score::DRAW), solution.keeping_move),
            Some(Outcome::Win(winner)) => match self.value(position, monitor) {
                exact @ Value::Exact(_) => (exact, self.best_move(position, monitor)),
                _ => (Value::Won(winner), None),
            },
        };
        Solution {
            keeping_move: best.or(solution.keeping_move),
            value: Some(value),
            nodes: self.prover.nodes() - start,
            is_complete: best.is_some() || position.outcome().is_some(),
            ..solution
        }
    }
}
