//! Who wins after each move of a position whose own result is known.
//!
//! Every move's result lies between two bounds. None is better than the position's own. Where a mark never harms its
//! owner, none is worse than a pass. If the two bounds meet, one search settles every move.

use super::MoveResults;
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::solver::Solver;
use crate::solver::bounds::{Bounds, UNBOUNDED};
use crate::solver::monitor::{Monitor, Stopped};
use crate::solver::shared::{Answer, Question};
use crate::tactics::View;
use crate::{Mark, Outcome, Position};

/// The nodes of a first try, which settles nearly every move with one question. The pass is only a short cut, so
/// it gets no second.
const FIRST_TRY: u64 = 1 << 14;

pub(super) fn find(
    solver: &mut Solver,
    position: &Position,
    outcome: Outcome,
    results: &mut MoveResults,
    monitor: &dyn Monitor,
) -> Result<(), Stopped> {
    let Some(mover) = position.to_move() else { return Ok(()) };
    let (waiter, size) = (mover.other(), position.size());
    if outcome == Outcome::Win(waiter) {
        results.losses = position.legal();
        return Ok(());
    }
    let view = View::new(position, mover, solver.prover.context.lines(position.rules()));
    let open = settle_threats(view, position.legal(), results);
    let mut cannot_win = vec![mover; usize::from(outcome == Outcome::Draw)];
    let bounds_of = |position: Position, cannot_win: &[Mark]| {
        let mut bounds = Bounds::new(position);
        cannot_win.iter().for_each(|&side| bounds.note_failure(side, UNBOUNDED));
        bounds
    };
    // Moves side by side tend to have the same winner, so the last one is asked about first.
    let mut favourite = waiter;
    if open.count() > 2 && position.rules().is_monotone() {
        let mut pass = bounds_of(position.after_pass(), &cannot_win);
        if try_once(solver, &mut pass, &mut favourite, monitor)? == Some(outcome) {
            *results.leading_to(outcome, mover) |= open;
            return Ok(());
        }
        cannot_win.extend((pass.wins_within(waiter, UNBOUNDED) == Some(false)).then_some(waiter));
    }
    // The hard moves wait, so that a time limit costs only their results.
    let mut hard = Vec::new();
    for index in open.indices() {
        let mut bounds = bounds_of(position.play(size.cell_at(index)).expect("the move is legal"), &cannot_win);
        match try_once(solver, &mut bounds, &mut favourite, monitor)? {
            Some(outcome) => results.leading_to(outcome, mover).insert(index),
            None => hard.push((index, bounds)),
        }
    }
    for (index, mut bounds) in hard {
        results.leading_to(solver.settle(&mut bounds, monitor)?, mover).insert(index);
    }
    Ok(())
}

/// A move that completes a line wins, and any other that leaves a threat standing loses. Returns the rest.
fn settle_threats(view: View, legal: CellSet, results: &mut MoveResults) -> CellSet {
    results.wins = view.winning_cells();
    let (rest, threats) = (legal & !results.wins, view.flipped().winning_cells());
    if threats.any() {
        results.losses = rest & !threats.when(!threats.several());
    }
    rest & !results.losses
}

/// Asks once for each side whether it wins at all, and returns the result if that proves it.
fn try_once(
    solver: &mut Solver,
    bounds: &mut Bounds,
    favourite: &mut Mark,
    monitor: &dyn Monitor,
) -> Result<Option<Outcome>, Stopped> {
    for attacker in [*favourite, favourite.other()] {
        if bounds.wins_within(attacker, UNBOUNDED).is_some() {
            continue;
        }
        match solver.prover.ask(bounds.position(), Question { attacker, moves: UNBOUNDED }, FIRST_TRY, monitor)? {
            Answer::Wins(moves) => {
                bounds.note_win(attacker, moves);
                *favourite = attacker;
            }
            Answer::Fails => bounds.note_failure(attacker, UNBOUNDED),
            Answer::Open => {}
        }
    }
    Ok(bounds.value().outcome())
}
