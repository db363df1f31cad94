//! Writes the proof behind an answer of the full-width search.
//!
//! The search keeps no witness, so this second pass walks the winning or holding strategy, and asks the warm table
//! for each of its moves. Every quiet position with the opponent to move becomes a lemma, which any thread may write.

mod oracle;
mod queue;
mod steps;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use self::oracle::Oracle;
use self::queue::{Lemma, Queue};
use self::steps::Writer;
use super::frontier::Frontier;
use super::key::Keys;
use super::moves::{self, Ranking};
use super::node::Node;
use super::pairing::Pairing;
use super::search::Search;
use super::{FullWidthSearch, Layout};
use crate::rules::bits::{Bits, with_word};
use crate::rules::geometry;
use crate::solver::bounds::UNBOUNDED;
use crate::solver::is_open;
use crate::solver::proof::claim::{Claim, ProveError, Sink};
use crate::solver::proof::text::{BATCH_BYTES, Text};
use crate::solver::shared::SearchContext;
use crate::solver::shared::parallel::Worker;
use crate::{Board, Mark, Monitor, Position, heuristic};

impl FullWidthSearch {
    /// Writes the lemmas of a true claim about a position without a completed line.
    pub(in crate::solver) fn write_witness(
        context: &mut SearchContext,
        claim: &Claim,
        monitor: &dyn Monitor,
        sink: &Sink,
    ) -> Result<(), ProveError> {
        let (position, attacker) = (&claim.position, claim.attacker());
        with_word!(position.size(), B => {
            let marks = [attacker, attacker.other()].map(|side| B::narrow(position.board().mask(side)));
            let queue = Queue::new(Lemma { marks, attacking: position.turn() == attacker, moves_left: UNBOUNDED });
            let mut layout = None;
            let layout = Layout::<B>::cached(&mut layout, position.rules());
            let work = |worker: Worker| {
                match catch_unwind(AssertUnwindSafe(|| layout.write_lemmas(claim, &queue, worker, monitor, sink))) {
                    Ok(written) => written.unwrap_or_else(|error| queue.abandon(error)),
                    // The other threads would wait for ever for this one's lemma.
                    Err(panic) => {
                        queue.abandon(ProveError::Stopped);
                        resume_unwind(panic)
                    }
                }
                Ok(())
            };
            // The queue holds the result.
            let _ = context.run(position.rules(), monitor, u64::MAX, work, work);
            queue.into_result()
        })
    }
}

impl<B: Bits> Layout<B> {
    /// One thread's share of the work.
    fn write_lemmas(
        &self,
        claim: &Claim,
        queue: &Queue<B>,
        worker: Worker,
        monitor: &dyn Monitor,
        sink: &Sink,
    ) -> Result<(), ProveError> {
        let (size, k) = (self.rules.size(), self.rules.k() as u32);
        let (pairing, frontier) = (Pairing::new(self.lines.len()), &mut Frontier::new(0));
        let search = Search { worker, keys: &self.keys, pairing, frontier, k, root_cells: 0 };
        let plies = if B::CAPACITY > u128::CAPACITY { 0 } else { size.area() + 3 };
        let arena = vec![B::NONE; 2 * self.lines.len() * plies];
        let (lines, all, text) = (&self.lines[..], B::narrow(size.full_mask()), Text::new(size));
        let mut writer = Writer { oracle: Oracle { search, arena }, lines, all, claim, text, cited: Vec::new() };
        let mut next = queue.start();
        while let Some(lemma) = next {
            if monitor.should_stop() {
                return Err(ProveError::Stopped);
            }
            writer.lemma(&lemma)?;
            if writer.text.bytes.len() >= BATCH_BYTES {
                sink(&writer.text.bytes)?;
                writer.text.bytes.clear();
            }
            next = queue.exchange(&mut writer.cited);
        }
        Ok(if writer.text.bytes.is_empty() { Ok(()) } else { sink(&writer.text.bytes) }?)
    }
}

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
        let node = Node::new(position, &lines, attacker, UNBOUNDED, &mut arena);
        let (mover, waiter) = node.sides();
        if mover.wins.any() || waiter.wins.several() || node.empty.count() < 3 {
            return None;
        }
        let mut branches = Branches { moves: Vec::new(), positions: Vec::new(), is_forced: waiter.wins.any() };
        let (ranking, mut kept) = (Ranking::new(&node), B::NONE);
        let mut open = if branches.is_forced { waiter.wins } else { node.empty };
        // A long proof stays with the attacker's first move, and on an open board the ranking is a poor guide.
        let favourite = (node.attacking && is_open(position)).then(|| heuristic::favourite(position, monitor)).flatten();
        let mut favourite = favourite.map(B::single).filter(|cell| cell.within(open));
        open &= !favourite.unwrap_or(B::NONE);
        while let Some(cell) = favourite.take().or_else(|| ranking.take_best(&mut open)) {
            if moves::is_dominated(&node, cell, kept) {
                continue;
            }
            kept |= cell;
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
