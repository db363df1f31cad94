//! Perfect play, in steps that each leave a better move in hand for when time runs out.

use super::book::Advice;
use super::unproven::Opinion;
use super::{Basis, Choice, Turn, traps};
use crate::solver::is_open;
use crate::{Outcome, Score, Solution, Value};

/// Where a book promises a short proof, the heuristic search gets only one part in this many of its usual nodes.
const OPINION_CUT: u64 = 64;

pub(super) fn choose(turn: &mut Turn<'_>, advice: Option<Advice>) -> Choice {
    if let Some(Advice::Play(cell)) = advice {
        let mut choice = Choice { cell, value: Value::Won(turn.me), basis: Basis::Strategy };
        // On an open board the fastest win is far out of reach.
        if !is_open(turn.position) {
            seek_best(turn, &mut choice);
        }
        return choice;
    }
    let cut = if advice.is_some() { OPINION_CUT } else { 1 };
    let mut opinion = Opinion::new(turn);
    let (position, monitor) = (turn.position, turn.monitor);
    let solution =
        turn.solver.solve_in_rounds(position, monitor, &mut |solver, budget| opinion.think(solver, budget / cut));
    let cell = opinion.best_move().unwrap_or_else(|| turn.reflex());
    let mut choice = Choice { cell, value: Value::Unknown, basis: Basis::OutOfTime };
    improve(turn, solution, &mut choice);
    choice
}

/// `None` if stopped before the last step.
fn improve(turn: &mut Turn<'_>, solution: Solution, choice: &mut Choice) -> Option<()> {
    match solution.outcome()? {
        Outcome::Win(winner) if winner != turn.me => {
            let longest = turn.solver.known_line(turn.position, winner).and_then(|line| line.first().copied());
            (choice.cell, choice.value) = (longest.unwrap_or(choice.cell), Value::Won(winner));
        }
        Outcome::Win(winner) => (choice.cell, choice.value) = (solution.keeping_move()?, Value::Won(winner)),
        Outcome::Draw => {
            *choice = Choice { cell: solution.keeping_move()?, value: Value::Exact(Score::DRAW), basis: Basis::Proof };
        }
    }
    seek_best(turn, choice)
}

/// From a move that keeps the result to one with the top score; `None` if stopped before the last step.
fn seek_best(turn: &mut Turn<'_>, choice: &mut Choice) -> Option<()> {
    if choice.basis != Basis::Proof {
        let score = turn.solver.value(turn.position, turn.monitor).score()?;
        let cell = turn.solver.best_move(turn.position, turn.monitor)?;
        *choice = Choice { cell, value: Value::Exact(score), basis: Basis::Proof };
    }
    // The solver's own move may depend on its threads, so the final one is chosen afresh.
    let winning = choice.value.outcome() == Some(Outcome::Win(turn.me));
    for cell in if winning { turn.moves.clone() } else { traps::by_chance(turn)? } {
        if cell == choice.cell || turn.solver.is_best(turn.position, cell, turn.monitor)? {
            choice.cell = cell;
            break;
        }
    }
    Some(())
}
