//! Reaches positions by legal moves, for rules under which the order of the moves matters.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use fastrand::Rng;

use crate::random::{below, draw};
use crate::rules::bits::Bits;
use crate::{Cell, Monitor, Position};

/// What a move costs in [`crate::work`]'s units, with its tests of fouls.
const MOVE_WORK: usize = 100;

/// Plays `ply` random moves that end no game and that `suits` allows, given the positions before and after.
///
/// When a side has no such move, the game is played again without one random move of each side. `None` if that keeps
/// happening, or if the monitor stops it.
pub(super) fn play(
    start: &Position,
    ply: usize,
    suits: impl Fn(&Position, &Position) -> bool,
    random: &mut Rng,
    monitor: &dyn Monitor,
) -> Option<Position> {
    let open_after = |position: &Position, cell: Cell| {
        crate::work::count(MOVE_WORK);
        position.play(cell).ok().filter(|next| next.outcome().is_none())
    };
    let mut played: [Vec<Cell>; 2] = Default::default();
    for _ in 0..start.size().area() {
        let (mut position, mut earlier) = (*start, std::mem::take(&mut played).map(Vec::into_iter));
        loop {
            if position.ply() == ply {
                return Some(position);
            }
            let side = position.turn() as usize;
            let again = earlier[side].find_map(|cell| Some((cell, open_after(&position, cell)?)));
            let anew = || {
                let mut cells = candidates(&position);
                std::iter::from_fn(|| draw(&mut cells, random, |_| true).filter(|_| !monitor.should_stop()))
                    .find_map(|cell| Some((cell, open_after(&position, cell).filter(|next| suits(&position, next))?)))
            };
            let Some((cell, next)) = again.or_else(anew) else { break };
            played[side].push(cell);
            position = next;
        }
        if monitor.should_stop() {
            break;
        }
        for cells in played.iter_mut().filter(|cells| !cells.is_empty()) {
            cells.remove(below(cells.len(), random));
        }
    }
    None
}

/// The legal moves and the fouls. Playing one tells which it is, and most are never played.
fn candidates(position: &Position) -> Vec<Cell> {
    let cells = position.rules().reachable(position.board().empty_mask());
    crate::work::count(cells.count() as usize);
    position.size().cells_in(cells).collect()
}

/// Calls `visit` on each unfinished position of a ply. `false` if `may_step` ends that early.
pub(super) fn list(
    start: &Position,
    ply: usize,
    mut may_step: impl FnMut() -> bool,
    mut visit: impl FnMut(Position),
) -> bool {
    let (mut seen, mut waiting) = (HashSet::new(), vec![*start]);
    while let Some(position) = waiting.pop() {
        if position.ply() == ply {
            visit(position);
            continue;
        }
        for (_, next) in position.successors() {
            crate::work::count(MOVE_WORK);
            if !may_step() {
                return false;
            } else if next.outcome().is_none() && seen.insert(fingerprint(&next)) {
                waiting.push(next);
            }
        }
    }
    true
}

/// It takes a sixteenth of the room of a position. A collision can leave a position out, but never repeat one.
pub(super) fn fingerprint(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(position)
}
