//! Puts a question to the search that suits the rules and the position, or shares its budget between two.

use std::num::NonZeroUsize;

use super::full_width::FullWidthSearch;
use super::general;
use super::gravity::{self, GravitySearch};
use super::monitor::{Monitor, Stopped};
use super::shared::{Answer, Question, SearchContext};
use super::threats::{Attack, Proof, ThreatSearch};
use crate::patterns;
use crate::rules::bits::Bits;
use crate::rules::geometry::with_masks;
use crate::{Mark, Outcome, Position, Variant};

/// The full-width search is the faster on smaller boards, and with fewer empty cells.
const OPEN_AREA: usize = 65;
const OPEN_CELLS: usize = 32;
/// Above this potential the full-width search has little hope of a draw. The empty 8x8 with k = 5 has 3.
const DRAWN_POTENTIAL: f32 = 4.5;

/// Whether an unfinished position is one for the threat search.
pub(crate) fn is_open(position: &Position) -> bool {
    position.size().area() >= OPEN_AREA
        && position.board().empty_count() >= OPEN_CELLS
        && patterns::apply_to(position.rules())
        && position.outcome().is_none()
}

#[derive(Clone)]
pub(super) struct Portfolio {
    pub context: SearchContext,
    pub full_width: FullWidthSearch,
    pub threats: ThreatSearch,
    gravity: GravitySearch,
}

impl Portfolio {
    pub fn new(threads: NonZeroUsize, bytes: usize) -> Self {
        let (store, rest) = (bytes / 32, bytes - bytes / 32);
        Self {
            context: SearchContext::new(threads, rest - rest / 8),
            // Each thread may come with a clone, and so with a frontier of its own.
            full_width: FullWidthSearch::new(rest / 8 / threads),
            threats: ThreatSearch::new(store),
            gravity: GravitySearch::default(),
        }
    }

    /// The nodes searched so far, by all searches and on all threads.
    pub fn nodes(&self) -> u64 {
        self.context.nodes()
    }

    /// Searches for about as long as `budget` nodes of a small board take. Asking again resumes the work.
    pub fn ask(
        &mut self,
        position: &Position,
        question: Question,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<Answer, Stopped> {
        // On a large board even a question that takes no node takes long to set up.
        if position.size().area() >= OPEN_AREA && position.outcome().is_none() && monitor.should_stop() {
            return Err(Stopped);
        } else if !is_open(position) || !question.is_unbounded(position) {
            return self.ask_in_full(position, question, budget, monitor);
        }
        let attack = Attack::new(position, question.attacker);
        let crowding = (DRAWN_POTENTIAL / self.potential(position, question.attacker)).powi(4);
        let share = self.threats.chance(attack).max(0.125) * crowding.recip().clamp(0.125, 2.0);
        if let Some(proof) = self.prove(attack, (budget as f32 * share) as u64, monitor)? {
            return Ok(Answer::Wins(proof.moves()));
        }
        let node_cost = if position.size().area() > u128::CAPACITY { 8.0 } else { 1.0 };
        match (budget as f32 * crowding.min(1.0) / node_cost) as u64 {
            0..16 => Ok(Answer::Open),
            budget => self.ask_in_full(position, question, budget, monitor),
        }
    }

    /// Asks a search that accounts for every move: the fastest whose reasons hold under the rules.
    fn ask_in_full(
        &mut self,
        position: &Position,
        question: Question,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<Answer, Stopped> {
        if let Some(outcome) = position.outcome() {
            return Ok(if outcome == Outcome::Win(question.attacker) { Answer::Wins(0) } else { Answer::Fails });
        }
        let context = &mut self.context;
        match position.rules().variant() {
            Variant::Freestyle => self.full_width.ask(context, position, question, budget, monitor),
            Variant::Gravity if gravity::applies_to(position.rules()) => {
                self.gravity.ask(context, position, question, budget, monitor)
            }
            Variant::Gravity | Variant::Exact | Variant::Renju => {
                general::ask(context, position, question, budget, monitor)
            }
        }
    }

    /// Runs the threat search alone, on an open position.
    pub fn prove(&mut self, attack: Attack, budget: u64, monitor: &dyn Monitor) -> Result<Option<Proof>, Stopped> {
        self.threats.prove(&mut self.context, attack, budget, monitor)
    }

    /// The sum of 2^-needs over a side's live lines.
    fn potential(&mut self, position: &Position, side: Mark) -> f32 {
        fn sum<B: Bits>(lines: &[B], [empty, blocked]: [B; 2]) -> f32 {
            let live = lines.iter().filter(|&&line| !(line & blocked).any());
            live.map(|&line| ((1_u32 << (line & empty).count()) as f32).recip()).sum::<f32>().max(f32::EPSILON)
        }
        let cells = [position.board().empty_mask(), position.board().mask(side.other())];
        with_masks!(&**self.context.lines(position.rules()), |masks| sum(masks, cells.map(Bits::narrow)))
    }
}
