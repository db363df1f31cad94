//! Principal variation search with iterative deepening, on the fitted evaluation.
//!
//! A move uses up more depth the less likely the network finds it (Tsuruoka's realization probability), so
//! forcing lines are read far ahead. Every node first looks for a win by fours.

use crate::patterns::network::UNIT;
use crate::patterns::{PatternBoard, ScoredMove, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Mark, Monitor, Position};

/// The score of a win now. Each move until the win takes one off.
pub(super) const WIN: i32 = 30_000;
pub(super) const SURE: i32 = WIN - 1000;
/// The score of odds of e to 1.
pub(super) const PER_LOG_ODDS: f32 = 256.0;
/// Depth counts in parts of this.
pub(super) const PLY: i32 = 8;
pub(super) const MAX_PLIES: i32 = 120;
/// 2 MiB.
const TABLE_BITS: u32 = 18;
/// The nodes between two looks at the monitor.
const POLL: u64 = 32;

/// Why a round ended early: the monitor, or the budget.
pub(super) struct Halted;

/// What an earlier search found at a node.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    score: i32,
    depth: i32,
    pub(super) cell: usize,
    is_at_least: bool,
    is_at_most: bool,
}

/// Entries of one word each, which the next to arrive replaces.
pub(super) struct Table(Vec<u64>);

impl Table {
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    /// Wins are stored by their distance from the node, and read by their distance from the root.
    fn shifted(score: i32, plies: i32) -> i32 {
        if score.abs() >= SURE { score + score.signum() * plies } else { score }
    }

    pub(super) fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let word = self.0[self.slot(key)];
        (word >> 38 == key >> 38).then(|| Entry {
            score: Self::shifted((word as i16).into(), -ply),
            depth: (word >> 16 & 1023) as i32,
            cell: (word >> 26 & 511) as usize,
            is_at_least: word >> 36 & 1 == 1,
            is_at_most: word >> 37 & 1 == 1,
        })
    }

    fn put(&mut self, key: u64, ply: i32, entry: Entry) {
        let slot = self.slot(key);
        self.0[slot] = u64::from(Self::shifted(entry.score, ply) as u16)
            | (entry.depth.clamp(0, 1023) as u64) << 16
            | (entry.cell as u64) << 26
            | u64::from(entry.is_at_least) << 36
            | u64::from(entry.is_at_most) << 37
            | key >> 38 << 38;
    }
}

/// A search of one position, which can be continued.
pub(crate) struct AlphaBeta {
    pub(super) board: Box<PatternBoard>,
    pub(super) table: Table,
    /// The moves of every node on the path.
    moves: Vec<ScoredMove>,
    pub(super) mover: Mark,
    /// The root's moves from the best, each with a small bonus that makes games differ.
    root: Vec<(ScoredMove, i32)>,
    depth: i32,
    score: i32,
    pub(super) nodes: u64,
    pub(super) end: u64,
}

impl AlphaBeta {
    /// A search with a table of `2^table_bits` words.
    pub(super) fn new(board: Box<PatternBoard>, table_bits: u32) -> Self {
        let (table, moves, root) = (Table(vec![0; 1 << table_bits]), Vec::new(), Vec::new());
        Self { board, table, moves, mover: Mark::X, root, depth: 0, score: 0, nodes: 0, end: 0 }
    }

    /// A search of an unfinished position. `noise` gives each cell a random number.
    pub fn of(position: &Position, noise: impl Fn(usize) -> u64) -> Option<Self> {
        let mut board = PatternBoard::fitted(position.rules());
        board.set_up(position.board());
        let mut search = Self::new(board, TABLE_BITS);
        search.start(position.to_move()?, noise);
        Some(search)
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
        (self.mover, self.depth, self.score) = (mover, PLY, 0);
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
    #[cfg(feature = "fit")]
    pub const fn score(&self) -> i32 {
        self.score
    }

    /// Whether more search could change the move.
    pub fn is_settled(&self) -> bool {
        self.root.len() == 1 || self.depth > MAX_PLIES * PLY
    }

    /// Searches for about so many more nodes. The table keeps the work of an unfinished round.
    pub fn deepen(&mut self, nodes: u64, monitor: &dyn Monitor) {
        self.end = self.nodes.saturating_add(nodes);
        while self.depth <= MAX_PLIES * PLY && self.round(monitor).is_ok() {
            self.depth += PLY;
        }
    }

    fn round(&mut self, monitor: &dyn Monitor) -> Result<(), Halted> {
        let top = self.root.iter().map(|(scored, _)| scored.score).max().unwrap_or(0);
        let mut best = -WIN;
        for at in 0..self.root.len() {
            let (ScoredMove { score, cell }, bonus) = self.root[at];
            let depths = [self.depth - PLY, self.depth - PLY - reduction(top - score) * 3 / 4];
            let with_bonus = |score: i32, bonus: i32| if score.abs() < SURE { score + bonus } else { score };
            let window = [with_bonus(best, -bonus), WIN];
            let score = with_bonus(self.try_move(cell.into(), self.mover, at == 0, depths, window, 0, monitor)?, bonus);
            if score > best {
                (best, self.score) = (score, score);
                self.root[..=at].rotate_right(1);
            }
        }
        Ok(())
    }

    /// A first move gets the full depth and window. Others must beat it at the reduced depth to earn them.
    /// A forbidden move loses.
    #[expect(clippy::too_many_arguments)]
    pub(super) fn try_move(
        &mut self,
        cell: usize,
        mover: Mark,
        is_first: bool,
        [full, reduced]: [i32; 2],
        [alpha, beta]: [i32; 2],
        ply: i32,
        monitor: &dyn Monitor,
    ) -> Result<i32, Halted> {
        if !self.board.rows().allows(cell, mover) {
            return Ok(ply + 1 - WIN);
        }
        self.board.play(cell, mover);
        let mut search =
            |depth, beta: i32| Ok(-self.search(mover.other(), depth, [-beta, -alpha], ply + 1, monitor)?);
        let score = (|| {
            if is_first {
                return search(full, beta);
            }
            let mut score = search(reduced, alpha + 1)?;
            if score > alpha && reduced < full && full > 0 {
                score = search(full, alpha + 1)?;
            }
            if score > alpha && score < beta { search(full, beta) } else { Ok(score) }
        })();
        self.board.undo();
        score
    }

    fn search(
        &mut self,
        mover: Mark,
        depth: i32,
        window: [i32; 2],
        ply: i32,
        monitor: &dyn Monitor,
    ) -> Result<i32, Halted> {
        self.nodes += 1;
        if self.nodes > self.end || self.nodes.is_multiple_of(POLL) && monitor.should_stop() {
            return Err(Halted);
        }
        let ([alpha, beta], waiter) = (window, mover.other());
        match (self.board.count(mover, Threat::Five), self.board.count(waiter, Threat::Five)) {
            (1.., _) => return Ok(WIN - ply - 1),
            (_, 2..) => return Ok(ply + 2 - WIN),
            (_, 1) => {
                let block = self.board.cells(waiter, Threat::Five).first();
                return self.try_move(block, mover, true, [depth; 2], window, ply, monitor);
            }
            _ if self.board.has_fork(mover) => return Ok(WIN - ply - 3),
            _ if !self.board.empty().any() => return Ok(0),
            _ if alpha >= WIN - ply - 5 => return Ok(alpha),
            _ => {}
        }
        let key = self.board.key(mover);
        let entry = self.table.get(key, ply);
        if let Some(entry) = entry.filter(|entry| entry.depth >= depth || entry.score.abs() >= SURE)
            && (entry.is_at_least && entry.score >= beta || entry.is_at_most && entry.score <= alpha)
        {
            return Ok(entry.score);
        }
        if entry.is_none()
            && let Some(chain) = self.board.four_chain(mover)
        {
            return Ok(WIN - ply - (2 * chain.length() as i32 - 1));
        }
        let value = (self.board.value(mover).clamp(-20.0, 20.0) * PER_LOG_ODDS) as i32;
        if depth <= 0 || ply >= MAX_PLIES {
            return Ok(value);
        }
        let is_scout = beta == alpha + 1;
        if is_scout && beta.abs() < SURE && value - futility_margin(depth) >= beta {
            return Ok(value);
        }
        let start = self.moves.len();
        let found = self.best_move(mover, depth, window, ply, entry.map(|entry| entry.cell), monitor);
        self.moves.truncate(start);
        let (cell, score) = found?;
        self.table.put(key, ply, Entry { score, depth, cell, is_at_least: score > alpha, is_at_most: score < beta });
        Ok(score)
    }

    fn best_move(
        &mut self,
        mover: Mark,
        depth: i32,
        [alpha, beta]: [i32; 2],
        ply: i32,
        remembered: Option<usize>,
        monitor: &dyn Monitor,
    ) -> Result<(usize, i32), Halted> {
        let mut cells = self.board.plausible_moves(mover);
        let is_threatened = self.board.has_fork(mover.other());
        let full = depth - if is_threatened { PLY / 2 } else { PLY };
        let mut best = None;
        if let Some(cell) = remembered.filter(|&cell| cells.has(cell)) {
            let score = self.try_move(cell, mover, true, [full; 2], [alpha, beta], ply, monitor)?;
            if score >= beta {
                return Ok((cell, score));
            }
            cells.remove(cell);
            best = Some((cell, score));
        }
        let (start, mut top) = (self.moves.len(), None);
        // Unlikely moves are left out near the leaves, unless all the likely ones lose.
        for margin in [widest_gap(depth), i32::MAX] {
            self.moves.truncate(start);
            self.board.rank(mover, cells, margin, &mut self.moves);
            for at in start..self.moves.len() {
                let ScoredMove { score: odds, cell } = self.moves[at];
                let (cell, top) = (usize::from(cell), *top.get_or_insert(odds));
                let (depths, floor) =
                    ([full, full - reduction(top - odds)], best.map_or(alpha, |(_, score)| alpha.max(score)));
                let score = self.try_move(cell, mover, best.is_none(), depths, [floor, beta], ply, monitor)?;
                cells.remove(cell);
                if best.is_none_or(|(_, best)| score > best) {
                    best = Some((cell, score));
                }
                if score >= beta || margin == i32::MAX && score > -SURE {
                    return Ok((cell, score));
                }
            }
            if best.is_some_and(|(_, score)| score > -SURE) {
                break;
            }
        }
        Ok(best.unwrap_or((0, 0)))
    }
}

/// How far a node's value may be expected to fall within some depth.
const fn futility_margin(depth: i32) -> i32 {
    40 + 8 * depth
}

/// How far below the likeliest move another may score, and still be tried at some depth.
const fn widest_gap(depth: i32) -> i32 {
    UNIT as i32 * (3 * PLY + depth) / (2 * PLY)
}

/// The depth that a move loses for scoring so far below the likeliest.
pub(super) fn reduction(gap: i32) -> i32 {
    (4.0 + gap as f32 * 6.0 / UNIT) as i32
}
