//! The win behind a solution, played out.

use super::Step;
use super::shape::has_shapes;
use crate::solver::is_open;
use crate::{Monitor, Outcome, Position, Solution, Solver, Value};

impl Step {
    /// The win by threats that a solver has just found, from the solution's move to the end of the game.
    ///
    /// The loser puts up the longest defence in the proof, and a faster win may exist unless the score is proven.
    /// It is empty for any other result, and on a small board unless that is one of five in a row.
    pub fn forcing_line(
        solver: &mut Solver,
        position: &Position,
        solution: &Solution,
        monitor: &dyn Monitor,
    ) -> Vec<Self> {
        let mut steps = || {
            let (Outcome::Win(winner), true) = (solution.outcome()?, is_open(position) || has_shapes(position)) else {
                return None;
            };
            let score = solution.value().and_then(Value::score);
            // With no score, a loser's move is any move.
            let first = solution.keeping_move().filter(|_| score.is_some() || position.turn() == winner);
            let next = first.map_or(Some(*position), |cell| position.play(cell).ok())?;
            let rest = solver.line_by_threats(&next, winner, solution.nodes(), monitor)?;
            let mut line: Vec<_> = first.into_iter().chain(rest).collect();
            if score.is_some_and(|score| score.plies_from(position) != Some(line.len())) {
                line = solver.line(position, monitor)?;
            }
            Self::of_win(*position, &line)
        };
        steps().unwrap_or_default()
    }

    /// The moves as steps, if they end in a win.
    pub(super) fn of_win(mut position: Position, line: &[crate::Cell]) -> Option<Vec<Self>> {
        let mut steps = Vec::new();
        for &cell in line {
            steps.push(Self::new(&position, position.to_move()?, cell));
            position = position.play(cell).ok()?;
        }
        matches!(position.outcome()?, Outcome::Win(_)).then_some(steps)
    }
}
