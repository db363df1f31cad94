//! Puts a question to the search that suits the position, or shares its budget between the two.

use std::num::NonZeroUsize;

use super::full_width::{Answer, Prover, Question};
use super::monitor::{Monitor, Stopped};
use super::threats::{Claim, Proof, ThreatProver};
use crate::patterns::MIN_K;
use crate::rules::bits::Bits;
use crate::rules::geometry::with_masks;
use crate::{Mark, Position};

/// The full-width search is the faster on smaller boards, and with fewer empty cells.
const OPEN_AREA: usize = 65;
const OPEN_CELLS: usize = 32;
/// Above this potential the full-width search has little hope of a draw. The empty 8x8 with k = 5 has 3.
const DRAWN_POTENTIAL: f32 = 4.5;

/// Whether an unfinished position is one for the threat search.
pub(crate) fn is_open(position: &Position) -> bool {
    position.size().area() >= OPEN_AREA
        && position.board().empty_count() >= OPEN_CELLS
        && position.rules().k() >= MIN_K
        && position.outcome().is_none()
}

#[derive(Clone)]
pub(super) struct Portfolio {
    pub full_width: Prover,
    pub threats: ThreatProver,
}

impl Portfolio {
    pub fn new(threads: NonZeroUsize, bytes: usize) -> Self {
        Self { full_width: Prover::new(threads, bytes - bytes / 32), threats: ThreatProver::new(bytes / 32) }
    }

    /// The nodes searched so far, by both searches and on all threads.
    pub fn nodes(&self) -> u64 {
        self.full_width.nodes()
    }

    /// Searches for about as long as `budget` nodes of a small board take. Asking again resumes the work.
    pub fn ask(
        &mut self,
        position: &Position,
        question: Question,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<Answer, Stopped> {
        if !is_open(position) || !question.is_unbounded(position) {
            return self.full_width.ask(position, question, budget, monitor);
        }
        let claim = Claim::new(position, question.attacker);
        let crowding = (DRAWN_POTENTIAL / self.potential(position, question.attacker)).powi(4);
        let share = self.threats.chance(claim).max(0.125) * crowding.recip().clamp(0.125, 2.0);
        if let Some(proof) = self.prove(claim, (budget as f32 * share) as u64, monitor)? {
            return Ok(Answer::Wins(proof.moves()));
        }
        let node_cost = if position.size().area() > u128::CAPACITY { 8.0 } else { 1.0 };
        match (budget as f32 * crowding.min(1.0) / node_cost) as u64 {
            0..16 => Ok(Answer::Open),
            budget => self.full_width.ask(position, question, budget, monitor),
        }
    }

    /// Runs the threat search alone, on an open position.
    pub fn prove(&mut self, claim: Claim, budget: u64, monitor: &dyn Monitor) -> Result<Option<Proof>, Stopped> {
        self.threats.prove(claim, budget, self.full_width.threads(), monitor)
    }

    /// The sum of 2^-needs over a side's live lines.
    fn potential(&mut self, position: &Position, side: Mark) -> f32 {
        fn sum<B: Bits>(lines: &[B], [empty, blocked]: [B; 2]) -> f32 {
            let live = lines.iter().filter(|&&line| !(line & blocked).any());
            live.map(|&line| ((1_u32 << (line & empty).count()) as f32).recip()).sum::<f32>().max(f32::EPSILON)
        }
        let cells = [position.board().empty_mask(), position.board().mask(side.other())];
        with_masks!(self.full_width.lines(position.rules()), |masks| sum(masks, cells.map(Bits::narrow)))
    }
}
