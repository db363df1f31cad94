//! The alpha-beta search below the root.
//!
//! A move uses up more depth the less likely the network finds it (Tsuruoka's realization probability), so
//! forcing lines are read far ahead. The numbers here were tuned by games at a fixed count of nodes.

use std::ops::Range;

use super::alpha_beta::{AlphaBeta, Halted, MAX_PLIES, PER_LOG_ODDS, PLY, SURE, WIN};
use super::table::Entry;
use crate::patterns::network::UNIT;
use crate::patterns::{ScoredMove, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Mark, Monitor};

/// The nodes between two looks at the monitor.
const POLL: u64 = 32;
pub(super) const LOG_ODDS: i32 = UNIT as i32;
/// The most that a move's record in this search adds to its score, or takes off.
const MAX_HISTORY: i32 = LOG_ODDS * 6 / 5;
/// What a move gains by having refuted the last node at the same ply.
const KILLER: i32 = LOG_ODDS * 7 / 8;

/// A node to search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub mover: Mark,
    pub ply: i32,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

impl Node {
    /// The node after a move, with the same depth.
    const fn next(self) -> Self {
        Self { mover: self.mover.other(), ply: self.ply + 1, alpha: -self.beta, beta: -self.alpha, ..self }
    }

    /// Whether the network's score is so far above the window that no search of this depth is likely to undo that.
    fn is_far_ahead(self, value: i32) -> bool {
        let margin = if self.depth > 0 { 56 + 62 * self.depth / PLY } else { 0 };
        (self.beta == self.alpha + 1 || self.depth <= 0) && self.beta > -SURE && value - margin >= self.beta
    }

    /// The score, if an earlier search settles it.
    #[inline(always)]
    fn recall(self, entry: Entry) -> Option<i32> {
        let ([least, most], is_deep) = (entry.bounds.map(i32::from), i32::from(entry.depth) >= self.depth);
        if least >= SURE && least >= self.beta || is_deep && (least >= self.beta || least == most) {
            Some(least)
        } else if most <= self.alpha && (is_deep || most <= -SURE) {
            Some(most)
        } else {
            Some(entry.value.into()).filter(|&value| most >= value && self.is_far_ahead(value))
        }
    }
}

/// The depth that a later move loses for scoring so far below the likeliest.
pub(super) fn reduction(gap: i32) -> i32 {
    PLY + gap * (PLY * 6 / 5) / LOG_ODDS
}

/// How far below the likeliest move another may score, and still be tried at some depth.
pub(super) const fn widest_gap(depth: i32) -> i32 {
    LOG_ODDS * (42 + 18 * depth / PLY) / 32
}

impl AlphaBeta {
    /// The score of a move, whose node has the depth that is left after it. With a reduction, it must first beat
    /// alpha at less depth. A forbidden move loses.
    pub(super) fn try_move(
        &mut self,
        cell: usize,
        node: Node,
        reduction: Option<i32>,
        monitor: &dyn Monitor,
    ) -> Result<i32, Halted> {
        let scout = Node { beta: node.alpha + 1, ..node };
        let first = reduction.map_or(node, |reduction| Node { depth: node.depth - reduction, ..scout });
        // The table often shows a move to fail, which saves making it.
        let known = self.table.get(self.board.key_after(cell, node.mover), node.ply + 1);
        if let Some(score) = known.and_then(|entry| first.next().recall(entry)).filter(|score| -score <= node.alpha) {
            return Ok(-score);
        } else if !self.board.rows().allows(cell, node.mover) {
            return Ok(node.ply + 1 - WIN);
        }
        self.count_node(monitor)?;
        self.board.play(cell, node.mover);
        let mut search = |node: Node| Ok(-self.search(node.next(), monitor)?);
        let score = (|| {
            let mut score = search(first)?;
            if score > node.alpha && first.depth < node.depth && node.depth > 0 {
                score = search(scout)?;
            }
            if reduction.is_some() && score > node.alpha && score < node.beta { search(node) } else { Ok(score) }
        })();
        self.board.undo();
        score
    }

    fn count_node(&mut self, monitor: &dyn Monitor) -> Result<(), Halted> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL) {
            self.table.make_room(self.nodes);
            if monitor.should_stop() {
                return Err(Halted);
            }
        }
        if self.nodes > self.end { Err(Halted) } else { Ok(()) }
    }

    fn search(&mut self, node: Node, monitor: &dyn Monitor) -> Result<i32, Halted> {
        let Node { mover, ply, alpha, beta, .. } = node;
        match (self.board.count(mover, Threat::Five), self.board.count(mover.other(), Threat::Five)) {
            (1.., _) => return Ok(WIN - ply - 1),
            (_, 2..) => return Ok(ply + 2 - WIN),
            (_, 1) => return self.try_move(self.board.cells(mover.other(), Threat::Five).first(), node, None, monitor),
            _ if self.board.has_fork(mover) => return Ok(WIN - ply - 3),
            _ if !self.board.empty().any() => return Ok(0),
            _ if alpha >= WIN - ply - 5 => return Ok(alpha),
            _ => {}
        }
        let key = self.board.key(mover);
        let known = self.table.get(key, ply);
        if let Some(score) = known.and_then(|entry| node.recall(entry)) {
            return Ok(score);
        }
        let mut entry = known.unwrap_or_else(|| {
            let value = (self.board.value(mover).clamp(-20.0, 20.0) * PER_LOG_ODDS) as i16;
            Entry { value, bounds: [value, WIN as i16], ..Entry::default() }
        });
        let value = i32::from(entry.value);
        if known.is_none() && node.is_far_ahead(value) {
            self.table.put(key, ply, entry);
            return Ok(value);
        }
        // A node that has a move in the table has been searched, and so has no win by fours.
        let chain = if entry.cell.is_none() { self.board.four_chain(mover) } else { None };
        let leaf = chain.map(|chain| WIN - ply - (2 * chain.length() as i32 - 1));
        if let Some(score) = leaf.or((node.depth <= 0 || ply >= MAX_PLIES).then_some(value)) {
            if entry.cell.is_none() {
                let depth = if leaf.is_some() { i16::MAX } else { 0 };
                self.table.put(key, ply, Entry { bounds: [score as i16; 2], depth, ..entry });
            }
            return Ok(score);
        }
        // A side that is far behind seldom catches up, so it gets less depth.
        let behind = if beta == alpha + 1 && alpha < SURE { (alpha - value).clamp(0, 1024) * PLY / 1024 } else { 0 };
        let start = self.moves.len();
        let found = self.best_move(Node { depth: node.depth - behind, ..node }, entry.cell, monitor);
        self.moves.truncate(start);
        let (cell, score) = found?;
        entry.bounds = [if score > alpha { score } else { -WIN }, if score < beta { score } else { WIN }]
            .map(|bound| bound as i16);
        entry.cell = entry.cell.filter(|_| score <= alpha).or(Some(cell));
        self.table.put(key, ply, Entry { depth: node.depth as i16, ..entry });
        Ok(score)
    }

    fn best_move(&mut self, node: Node, remembered: Option<u16>, monitor: &dyn Monitor) -> Result<(u16, i32), Halted> {
        let Node { mover, depth, .. } = node;
        let (mut cells, start) = (self.board.plausible_moves(mover), self.moves.len());
        let cost = if self.board.has_fork(mover.other()) { PLY / 2 } else { PLY };
        let mut node = Node { depth: depth - cost, ..node };
        let mut best = (0, -WIN);
        // Unlikely moves are left out near the leaves, unless all the likely ones lose.
        for margin in [widest_gap(depth), i32::MAX] {
            self.moves.truncate(start);
            let top = self.list_moves(node, cells, margin, remembered);
            for at in start..self.moves.len() {
                let next = (at..self.moves.len()).max_by_key(|&at| self.moves[at].score).unwrap_or(at);
                self.moves.swap(at, next);
                let ScoredMove { score: odds, cell } = self.moves[at];
                let reduction = (best.1 > -WIN).then(|| reduction((top - odds).max(0)));
                let score = self.try_move(cell.into(), node, reduction, monitor)?;
                cells.remove(cell.into());
                best = if score > best.1 { (cell, score) } else { best };
                node.alpha = node.alpha.max(score);
                if score >= node.beta {
                    self.note_cut_off(node, start..at);
                    return Ok(best);
                } else if margin == i32::MAX && score > -SURE {
                    return Ok(best);
                }
            }
            if best.1 > -SURE {
                break;
            }
        }
        Ok(best)
    }

    /// Appends the remembered move and those within `margin` of the likeliest, and returns the score of that.
    fn list_moves(&mut self, node: Node, cells: CellSet, margin: i32, remembered: Option<u16>) -> i32 {
        let (start, history) = (self.moves.len(), &self.history[node.mover as usize]);
        self.board.score(node.mover, cells, margin.saturating_add(MAX_HISTORY / 2), &mut self.moves);
        let (killer, mut top, mut end) = (self.killers[node.ply as usize], i32::MIN, start);
        for scored in &mut self.moves[start..] {
            scored.score += i32::from(history[usize::from(scored.cell)]) + KILLER * i32::from(scored.cell == killer);
            top = top.max(scored.score);
        }
        for at in start..self.moves.len() {
            let scored = self.moves[at];
            self.moves[end] = scored;
            end += usize::from(top - scored.score <= margin && Some(scored.cell) != remembered);
        }
        self.moves.truncate(end);
        let remembered = remembered.filter(|&cell| cells.has(cell.into()));
        self.moves.extend(remembered.map(|cell| ScoredMove { score: top + 1, cell }));
        for scored in &self.moves[start..] {
            self.table.warm(self.board.key_after(scored.cell.into(), node.mover));
        }
        top
    }

    /// Makes the moves that failed less likely, and the next one, which refuted the node, more so.
    fn note_cut_off(&mut self, node: Node, failed: Range<usize>) {
        let (history, cell) = (&mut self.history[node.mover as usize], self.moves[failed.end].cell);
        let mut nudge = |cell: u16, goal: i32| {
            let old = &mut history[usize::from(cell)];
            *old += ((goal - i32::from(*old)) / 9) as i16;
        };
        if !failed.is_empty() {
            nudge(cell, MAX_HISTORY);
        }
        self.moves[failed].iter().for_each(|scored| nudge(scored.cell, -MAX_HISTORY));
        self.killers[node.ply as usize] = cell;
    }
}
