//! The moves into which a long proof is split.

use super::draws::{Guide, guides};
use super::guided;
use super::key::Keys;
use super::moves::{self, Ranking};
use super::node::root;
use crate::rules::bits::{Bits, with_word};
use crate::rules::geometry;
use crate::solver::bounds::UNBOUNDED;
use crate::solver::is_open;
use crate::solver::shared::Question;
use crate::sorting::sort_short_list;
use crate::{Board, Mark, Monitor, Position, heuristic};

/// The moves of a position that no other dominates.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Branches {
    /// Each move's cell index, best first, with the index of its position.
    pub moves: Vec<(usize, usize)>,
    /// The positions after them, each as the least of its rotations and mirrors.
    pub positions: Vec<Position>,
    /// Whether the only move blocks a threat.
    pub is_forced: bool,
}

/// `None` if threats decide the game, or it has hardly a move left.
pub(in crate::solver) fn branches(position: &Position, attacker: Mark, monitor: &dyn Monitor) -> Option<Branches> {
    position.to_move()?;
    with_word!(position.size(), B => {
        let (lines, keys) = (geometry::lines::<B>(position.rules()), Keys::<B>::new(position.rules()));
        let mut arena = vec![B::NONE; 2 * lines.len() + 1];
        let node = root(position, &lines, Question { attacker, moves: UNBOUNDED }, &mut arena);
        let (mover, waiter) = node.sides();
        if mover.wins.any() || waiter.wins.several() || node.empty.count() < 3 {
            return None;
        }
        let mut branches = Branches { moves: Vec::new(), positions: Vec::new(), is_forced: waiter.wins.any() };
        let (ranking, mut kept, mut cells) = (Ranking::new(&node), B::NONE, Vec::new());
        let mut open = if branches.is_forced { waiter.wins } else { node.empty };
        // A long proof stays with the attacker's first move, and on an open board the ranking is a poor guide.
        let favourite = (node.attacking && is_open(position)).then(|| heuristic::favourite(position, monitor)).flatten();
        let mut favourite = favourite.map(B::single).filter(|cell| cell.within(open));
        open &= !favourite.unwrap_or(B::NONE);
        while let Some(cell) = favourite.take().or_else(|| ranking.take_best(&mut open)) {
            if !moves::is_dominated(&node, cell, kept) {
                kept |= cell;
                cells.push(cell);
            }
        }
        // Only the order changes, so that a stored work folder still has the same claims.
        let is_choice = !node.attacking && cells.len() > 1;
        if const { guides::<B>() } && is_choice && guided::suits(&node, position.rules().k()) && !monitor.should_stop() {
            let forecast = Guide::new().careful_forecast(&node, kept & moves::candidates(&node));
            sort_short_list(&mut cells, |&cell| u32::MAX - forecast.ranking.move_score(cell));
        }
        for cell in cells {
            let next = position.play(position.size().cell_at(cell.first())).ok()?;
            let [x, o] = keys.canonical([Mark::X, Mark::O].map(|side| B::narrow(next.board().mask(side))));
            let next = Position::trusted(Board::from_masks(next.size(), x, o), next.rules(), next.first(), None);
            let known = branches.positions.iter().position(|&other| other == next);
            branches.moves.push((cell.first(), known.unwrap_or(branches.positions.len())));
            branches.positions.extend(known.is_none().then_some(next));
        }
        Some(branches)
    })
}
