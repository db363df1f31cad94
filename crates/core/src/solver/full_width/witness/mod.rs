//! Writes the proof behind an answer of the full-width search.
//!
//! The search keeps no witness, so this second pass walks the winning or holding strategy, and asks the warm table
//! for each of its moves. Every quiet position with the opponent to move becomes a lemma, which any thread may write.

mod oracle;
mod pairings;
mod queue;
mod steps;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use self::oracle::Oracle;
use self::queue::{Lemma, Queue};
use self::steps::Writer;
use super::frontier::Frontier;
use super::pairing::Pairing;
use super::search::Search;
use super::{FullWidthSearch, Layout, guided};
use crate::Monitor;
use crate::rules::bits::{Bits, with_word};
use crate::solver::bounds::UNBOUNDED;
use crate::solver::proof::claim::{Claim, Goal, ProveError, Sink};
use crate::solver::proof::text::{BATCH_BYTES, Text};
use crate::solver::shared::SearchContext;
use crate::solver::shared::parallel::Worker;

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
        let is_guided = claim.goal == Goal::Holds && self.rules.k() >= guided::LEAST_K;
        let search = Search { worker, keys: &self.keys, pairing, frontier, guide: None, k, root_cells: 0 };
        let plies = if B::CAPACITY > u128::CAPACITY { 0 } else { size.area() + 3 };
        let arena = vec![B::NONE; 2 * self.lines.len() * plies];
        let (lines, all, text) = (&self.lines[..], B::narrow(size.full_mask()), Text::new(size));
        let mut writer =
            Writer { oracle: Oracle { search, is_guided, arena }, lines, all, claim, text, cited: Vec::new() };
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
