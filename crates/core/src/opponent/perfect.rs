//! Perfect play, in steps that each leave a better move in hand for when time runs out.

use super::{Basis, Choice, Turn, traps};
use crate::{Cell, Outcome, Score, Value};

/// How many moves ahead losses are ruled out before the full proof, which may never end, is begun.
const HORIZON: usize = 6;

pub(super) fn choose(turn: &mut Turn<'_>) -> Choice {
    let mut choice = Choice { cell: turn.reflex(), value: Value::Unknown, basis: Basis::OutOfTime };
    improve(turn, &mut choice);
    choice
}

/// `None` if stopped before the last step.
fn improve(turn: &mut Turn<'_>, choice: &mut Choice) -> Option<()> {
    avoid_quick_losses(turn, &mut choice.cell)?;
    let solution = turn.solver.solve(turn.position, turn.monitor);
    match solution.outcome()? {
        Outcome::Win(winner) if winner != turn.me => choice.value = Value::Won(winner),
        Outcome::Win(winner) => (choice.cell, choice.value) = (solution.keeping_move()?, Value::Won(winner)),
        Outcome::Draw => {
            *choice = Choice { cell: solution.keeping_move()?, value: Value::Exact(Score::DRAW), basis: Basis::Proof };
        }
    }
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

/// Looks further and further ahead, keeping in `cell` the most promising move that is not found to lose.
/// It ends early where either side has a win, since the proof is then cheap.
fn avoid_quick_losses(turn: &mut Turn<'_>, cell: &mut Cell) -> Option<()> {
    let mut moves = turn.moves.clone();
    for within in 1..=HORIZON {
        if turn.solver.wins_within(turn.position, turn.me, within, turn.monitor)? {
            *cell = turn.find(&moves, turn.me, within - 1, true)??;
            break;
        }
        while let Some(&first) = moves.first() {
            if !turn.wins_after(first, turn.me.other(), within)? {
                break;
            }
            moves.remove(0);
        }
        match moves.first() {
            // The reflex already sees two moves ahead, and its choice is better than one that sees less.
            Some(&safe) if within > 2 => *cell = safe,
            Some(_) => {}
            None => break,
        }
    }
    Some(())
}
