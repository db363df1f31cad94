//! The best few moves, each with a score of its own and the play that is expected after it.

use std::cmp::Reverse;

use super::alpha_beta::{AlphaBeta, Halted, MAX_PLIES, PER_LOG_ODDS, PLY, SURE, WIN};
use super::node::Node;
use crate::patterns::{ScoredMove, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::sorting::sort_short_list;
use crate::{Monitor, Position, Unlimited};

/// The search ends by itself after this many nodes.
const MAX_NODES: u64 = 1 << 23;
/// Further on, the table's moves rest on next to no search.
const MAX_LINE: usize = 12;

/// A move and what is expected to follow it.
pub(crate) struct Line {
    pub cells: Vec<usize>,
    /// What the side that moves first in it expects, from 0 to 1.
    pub points: f32,
}

/// The best `top` of some legal moves, from the last round that the monitor let finish. The first always does.
pub(crate) fn best_lines(position: &Position, cells: CellSet, top: usize, monitor: &dyn Monitor) -> Vec<Line> {
    let Some(mut search) = AlphaBeta::of(position, |_| 0) else { return Vec::new() };
    let (mut moves, mut lines) = (Vec::new(), Vec::new());
    search.board.rank(search.mover, cells, i32::MAX, &mut moves);
    search.end = MAX_NODES;
    for depth in (0..MAX_PLIES).map(|plies| plies * PLY) {
        let Ok(best) = search.best_of(&moves, top, depth, if depth == 0 { &Unlimited } else { monitor }) else { break };
        lines = best.iter().map(|&(cell, score)| Line { cells: search.line(cell), points: points(score) }).collect();
        if best.iter().all(|(_, score)| score.abs() >= SURE) {
            break;
        }
        let place = |scored: &ScoredMove| best.iter().position(|&(cell, _)| cell == usize::from(scored.cell));
        sort_short_list(&mut moves, |scored| place(scored).unwrap_or(top));
    }
    lines
}

/// The points that a score is worth to the side to move.
fn points(score: i32) -> f32 {
    1.0 / (1.0 + (-score as f32 / PER_LOG_ODDS).exp())
}

impl AlphaBeta {
    /// The best moves with their scores. A later move need only be shown not to beat the last of them.
    fn best_of(
        &mut self,
        moves: &[ScoredMove],
        top: usize,
        depth: i32,
        monitor: &dyn Monitor,
    ) -> Result<Vec<(usize, i32)>, Halted> {
        let likeliest = moves.iter().map(|scored| scored.score).max().unwrap_or(0);
        let mut best: Vec<(usize, i32)> = Vec::new();
        let fives = self.board.cells(self.mover, Threat::Five);
        for &ScoredMove { score: odds, cell } in moves {
            let (floor, start) = (best.get(top - 1).map(|&(_, score)| score), self.nodes);
            let node = Node { mover: self.mover, ply: 0, depth, alpha: floor.unwrap_or(-WIN), beta: WIN };
            let score = match floor {
                // Below the root, a node ends before the move that completes a line.
                _ if fives.has(cell.into()) => Ok(Some(WIN - 1)),
                None => self.try_move(cell.into(), node, None, monitor).map(Some),
                Some(_) => self.challenge(cell.into(), node, likeliest - odds, monitor),
            };
            monitor.searched(self.nodes - start);
            best.extend(score?.map(|score| (cell.into(), score)));
            sort_short_list(&mut best, |&(_, score)| Reverse(score));
            best.truncate(top);
        }
        Ok(best)
    }

    /// A move, and then the forced moves and those that the table remembers.
    fn line(&mut self, first: usize) -> Vec<usize> {
        let (mut line, mut mover, mut next) = (Vec::new(), self.mover, Some(first));
        while let Some(cell) = next.filter(|&cell| line.len() < MAX_LINE && self.board.empty().has(cell)) {
            let is_last = self.board.cells(mover, Threat::Five).has(cell);
            self.board.play(cell, mover);
            line.push(cell);
            mover = mover.other();
            if is_last {
                break;
            }
            let [wins, blocks] = [mover, mover.other()].map(|side| self.board.cells(side, Threat::Five));
            let forced = [wins, blocks, self.board.forks(mover)].into_iter().find(|cells| cells.any());
            next = (forced.map(Bits::first))
                .or_else(|| self.board.four_chain(mover)?.moves().next())
                .or_else(|| self.table.get(self.board.key(mover), 0)?.cell.map(usize::from));
        }
        line.iter().for_each(|_| self.board.undo());
        line
    }
}
