//! A solution with its exact score.

use super::shared::Question;
use super::{Monitor, Solution, Solver, gravity};
use crate::{Outcome, Position, Score, Value};

impl Solver {
    /// [`Solver::solve`], and then the score and a move that has it.
    ///
    /// If the monitor stops it in between, the move only keeps the result, and the solution is not complete.
    pub fn solve_with_score(&mut self, position: &Position, monitor: &dyn Monitor) -> Solution {
        if gravity::applies_to(position.rules()) {
            return self.solve_by_score(position, monitor);
        }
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

    /// Under gravity the result alone often costs more than the score, whose proof also holds a best move.
    fn solve_by_score(&mut self, position: &Position, monitor: &dyn Monitor) -> Solution {
        let (start, attacker) = (self.prover.nodes(), position.turn().other());
        let bounds = self.bounds_of_score(position, monitor);
        let is_scored = bounds.value().score().is_some();
        let best = match bounds.wins(attacker) {
            Some(moves @ 2..) if is_scored => {
                self.move_that_answers(position, Question { attacker, moves: moves - 1 }, monitor)
            }
            _ => self.keeping_move(&bounds, monitor),
        };
        let solution = self.solution(&bounds, best.unwrap_or(None), start);
        Solution { value: Some(bounds.value()), is_complete: is_scored && solution.is_complete, ..solution }
    }
}
