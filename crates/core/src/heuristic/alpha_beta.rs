//! Principal variation search with iterative deepening, on the fitted evaluation. This file has its root.

use super::node::{LOG_ODDS, Node, reduction, widest_gap};
use super::table::Table;
use crate::patterns::{PatternBoard, ScoredMove, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Mark, Monitor, Position, Size};

/// The score of a win now. Each move until the win takes one off.
pub(super) const WIN: i32 = 30_000;
pub(super) const SURE: i32 = WIN - 1000;
/// The score of odds of e to 1.
pub(super) const PER_LOG_ODDS: f32 = 256.0;
/// Depth counts in parts of this.
pub(super) const PLY: i32 = 32;
pub(super) const MAX_PLIES: i32 = 120;

/// How near to the last round's score the next is first sought.
const FIRST_MARGIN: i32 = 60;

/// Why a round ended early: the monitor, or the budget.
pub(super) struct Halted;

/// A search of one position, which can be continued.
#[derive(Clone)]
pub(crate) struct AlphaBeta {
    pub(super) board: Box<PatternBoard>,
    pub(super) table: Table,
    /// The moves of every node on the path.
    pub(super) moves: Vec<ScoredMove>,
    /// What each side's moves add to their scores, for having refuted others or failed to.
    pub(super) history: [[i16; Size::MAX_CELLS]; 2],
    /// The last move that refuted another, at each ply.
    pub(super) killers: [u16; MAX_PLIES as usize],
    pub(super) mover: Mark,
    /// The root's moves from the best, each with a small bonus that makes games differ.
    root: Vec<(ScoredMove, i32)>,
    depth: i32,
    score: i32,
    pub(super) nodes: u64,
    pub(super) end: u64,
}

impl AlphaBeta {
    pub(super) fn new(board: Box<PatternBoard>) -> Self {
        let (table, moves, root) = (Table::new(), Vec::new(), Vec::new());
        let (history, killers) = ([[0; _]; 2], [u16::MAX; _]);
        Self { board, table, moves, history, killers, mover: Mark::X, root, depth: 0, score: 0, nodes: 0, end: 0 }
    }

    /// A search of an unfinished position. `noise` gives each cell a random number.
    pub fn of(position: &Position, noise: impl Fn(usize) -> u64) -> Option<Self> {
        let mut search = Self::new(PatternBoard::fitted(position.rules()));
        search.turn_to(position, noise).then_some(search)
    }

    /// Goes on to another position, with what it has learnt. Returns whether that is unfinished, and has its rules.
    pub fn turn_to(&mut self, position: &Position, noise: impl Fn(usize) -> u64) -> bool {
        let Some(mover) = position.to_move().filter(|_| position.rules() == self.board.rules()) else { return false };
        self.board.set_up(position.board());
        self.start(mover, noise);
        true
    }

    /// Starts on the board as it stands, which must have a legal move.
    pub(super) fn start(&mut self, mover: Mark, noise: impl Fn(usize) -> u64) {
        let fives = [mover, mover.other()].map(|side| self.board.cells(side, Threat::Five));
        let urgent = fives.into_iter().find(|cells| cells.any());
        let chain = if fives[0].any() { None } else { self.board.four_chain(mover) };
        let chained = chain.and_then(|chain| chain.moves().next()).map(CellSet::single);
        self.moves.clear();
        let cells = urgent.or(chained).unwrap_or_else(|| self.board.plausible_moves(mover));
        let cells = Some(self.board.allowed(mover, cells)).filter(|cells| cells.any());
        let cells = cells.unwrap_or_else(|| self.board.allowed(mover, self.board.empty()));
        self.board.rank(mover, cells, i32::MAX, &mut self.moves);
        self.root = self.moves.drain(..).map(|scored| (scored, (noise(scored.cell.into()) % 12) as i32)).collect();
        (self.mover, self.depth, self.score, self.nodes) = (mover, PLY, 0, 0);
        self.table.grow_older();
    }

    /// The root's moves, from the best so far.
    pub fn ranked(&self) -> impl Iterator<Item = usize> {
        self.root.iter().map(|(scored, _)| scored.cell.into())
    }

    /// Drops root moves, unless that would leave none, and compares the rest afresh. Returns whether it dropped any.
    pub fn rule_out(&mut self, cells: CellSet) -> bool {
        let is_possible = self.ranked().any(|cell| cells.has(cell)) && self.ranked().any(|cell| !cells.has(cell));
        if is_possible {
            self.root.retain(|(scored, _)| !cells.has(scored.cell.into()));
            self.depth = PLY;
        }
        is_possible
    }

    /// The best move's score, as far as it has searched.
    #[cfg(any(test, feature = "fit"))]
    pub const fn score(&self) -> i32 {
        self.score
    }

    /// The same as log-odds that the mover wins.
    pub fn log_odds(&self) -> f32 {
        self.score as f32 / PER_LOG_ODDS
    }

    /// Whether more search could change the move.
    pub fn is_settled(&self) -> bool {
        self.root.len() == 1 || self.depth > MAX_PLIES * PLY
    }

    /// Searches for about so many more nodes. The table keeps the work of an unfinished round.
    pub fn deepen(&mut self, nodes: u64, monitor: &dyn Monitor) {
        self.end = self.nodes.saturating_add(nodes);
        while self.depth <= MAX_PLIES * PLY && self.round(monitor).is_ok() {
            self.depth += PLY * 6 / 5;
        }
    }

    fn round(&mut self, monitor: &dyn Monitor) -> Result<(), Halted> {
        let top = self.root.iter().map(|(scored, _)| scored.score).max().unwrap_or(0);
        let mut best = -WIN;
        for at in 0..self.root.len() {
            let (ScoredMove { score: odds, cell }, bonus) = self.root[at];
            let with_bonus = |score: i32, bonus: i32| if score.abs() < SURE { score + bonus } else { score };
            let node =
                Node { mover: self.mover, ply: 0, depth: self.depth - PLY, alpha: with_bonus(best, -bonus), beta: WIN };
            let score = if at == 0 {
                self.aspire(cell.into(), node, monitor)?
            } else {
                self.challenge(cell.into(), node, top - odds, monitor)?.unwrap_or(-WIN)
            };
            if with_bonus(score, bonus) > best {
                (best, self.score) = (with_bonus(score, bonus), score);
                self.root[..=at].rotate_right(1);
            }
        }
        Ok(())
    }

    /// The score of a later root move, whose log-odds are `gap` behind the likeliest; `None` if it is too unlikely to
    /// try at this depth.
    pub(super) fn challenge(
        &mut self,
        cell: usize,
        node: Node,
        gap: i32,
        monitor: &dyn Monitor,
    ) -> Result<Option<i32>, Halted> {
        let is_due = node.alpha <= -SURE || gap <= widest_gap(node.depth) + 3 * LOG_ODDS;
        is_due.then(|| self.try_move(cell, node, Some(reduction(gap) * 4 / 5), monitor)).transpose()
    }

    /// The score of the favourite, which is first sought near the last round's.
    fn aspire(&mut self, cell: usize, whole: Node, monitor: &dyn Monitor) -> Result<i32, Halted> {
        let (mut guess, mut margin) = (self.score, FIRST_MARGIN);
        while whole.depth >= 3 * PLY && guess.abs() + margin < SURE {
            let node = Node { alpha: guess - margin, beta: guess + margin, ..whole };
            (guess, margin) = (self.try_move(cell, node, None, monitor)?, 3 * margin);
            if node.alpha < guess && guess < node.beta {
                return Ok(guess);
            }
        }
        self.try_move(cell, whole, None, monitor)
    }
}
