//! Which moves are likeliest to beat an opponent who plays at random (expectimax).

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Turn;
use crate::rules::bits::Bits;
use crate::rules::geometry::with_masks;
use crate::sorting::sort_short_list;
use crate::tactics::{NarrowView, View};
use crate::{Board, Cell, Outcome, Position};

/// With no more empty cells than this, chances are exact.
const EXACT_CELLS: usize = 9;
/// The chance of a sure win. It is `EXACT_CELLS` factorial, so that every exact average is a whole number.
const CERTAIN: u32 = 362_880;
/// Roughly how many lines an estimate may look at. It counts work, not time, so that moves are repeatable.
const BUDGET: u64 = 1_000_000;

/// The moves from the likeliest to win, with ties by rank; `None` if stopped first.
pub(super) fn by_chance(turn: &mut Turn<'_>) -> Option<Vec<Cell>> {
    let (position, empty) = (turn.position, turn.position.board().empty_count());
    let work = |plies: u32| (empty as u64).pow(plies) * turn.view.lines.count() as u64;
    let (is_affordable, further) = (work(2) <= BUDGET, usize::from(work(4) <= BUDGET));
    // The estimate counts plain lines, and takes every empty cell to be a move.
    if empty > EXACT_CELLS && !(is_affordable && position.rules().is_monotone()) {
        return Some(turn.moves.clone());
    }
    let mut known = HashMap::default();
    let mut ranked = Vec::with_capacity(empty);
    for cell in turn.moves.clone() {
        let chance = if empty > EXACT_CELLS {
            if turn.monitor.should_stop() {
                return None;
            }
            with_masks!(turn.view.lines, |masks| estimate_after(
                turn.view.narrowed(masks).with(turn.index(cell)),
                further
            ))
        } else if turn.solver.is_best(position, cell, turn.monitor)? {
            exact(turn, &position.play(cell).ok()?, &mut known)?
        } else {
            continue;
        };
        ranked.push((cell, chance));
    }
    sort_short_list(&mut ranked, |&(_, chance)| Reverse(chance));
    Some(ranked.into_iter().map(|(cell, _)| cell).collect())
}

/// The chance of winning from a position, by making only best moves.
fn exact(turn: &mut Turn<'_>, position: &Position, known: &mut HashMap<Board, u32>) -> Option<u32> {
    let won = Some(Outcome::Win(turn.me));
    let Some(mover) = position.to_move() else { return Some(if position.outcome() == won { CERTAIN } else { 0 }) };
    if let Some(&chance) = known.get(position.board()) {
        return Some(chance);
    }
    let view = View::new(position, turn.me, turn.view.lines);
    if !view.has_live_line() {
        return Some(0);
    }
    let mut chance = 0;
    if mover != turn.me {
        for (_, next) in position.successors() {
            chance += exact(turn, &next, known)?;
        }
        chance /= position.legal().count();
    } else if view.winning_cells().any() || turn.solver.wins_within(position, mover, usize::MAX, turn.monitor)? {
        chance = CERTAIN;
    } else {
        for (cell, next) in position.successors() {
            if turn.solver.is_best(position, cell, turn.monitor)? {
                chance = chance.max(exact(turn, &next, known)?);
            }
        }
    }
    known.insert(*position.board(), chance);
    Some(chance)
}

/// The chance of a quick win after our move, averaged over every reply.
fn estimate_after<B: Bits>(view: NarrowView<'_, B>, further: usize) -> u32 {
    let them = view.flipped();
    let replies = view.empty & !them.winning_cells();
    let total: u32 = replies.indices().map(|reply| estimate(them.with(reply).flipped(), further)).sum();
    total / view.empty.count().max(1)
}

/// The chance of a quick win on our turn: by a threat made now, or after `further` more moves.
fn estimate<B: Bits>(view: NarrowView<'_, B>, further: usize) -> u32 {
    if view.winning_cells().any() {
        return CERTAIN;
    }
    let moves = match view.flipped().winning_cells() {
        threats if !threats.any() => view.empty,
        threats if threats.several() => return 0,
        threat => threat,
    };
    let (threatening, forking) = view.threatening_and_forking_cells();
    if (moves & forking).any() {
        CERTAIN
    } else if further > 0 {
        moves.indices().map(|index| estimate_after(view.with(index), further - 1)).max().unwrap_or(0)
    } else if (moves & threatening).any() {
        // Only one reply blocks.
        CERTAIN - CERTAIN / (view.empty.count() - 1)
    } else {
        0
    }
}
