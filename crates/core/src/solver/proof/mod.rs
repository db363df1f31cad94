//! Proofs that another program can check. `docs/proofs.md` specifies their text, and `noughts-verify` checks it.
//!
//! A proof is a [`header`], followed in any order by the lemmas of each [`Claim`] behind its result.
//!
//! ```
//! use std::sync::Mutex;
//! use noughts_core::proof::{self, Claim};
//! use noughts_core::{Mark, Position, Rules, Solver, Unlimited};
//!
//! let (mut solver, position) = (Solver::new(), Position::start(Rules::CLASSIC, Mark::X));
//! let outcome = solver.solve(&position, &Unlimited).outcome().unwrap();
//! let text = Mutex::new(proof::header(&position, outcome).into_bytes());
//! for claim in Claim::behind(&position, outcome) {
//!     solver.prove(&claim, &Unlimited, &|lemmas| Ok(text.lock().unwrap().extend(lemmas)))?;
//! }
//! # Ok::<(), proof::ProveError>(())
//! ```

pub(super) mod claim;
pub(super) mod plain;
mod replies;
mod split;
pub(super) mod text;

pub use claim::{Claim, Goal, ProveError, Sink, describe, header};
pub use split::Split;

use super::bounds::{Bounds, UNBOUNDED, budgets};
use super::{Monitor, Solver};
use crate::{Mark, Position};

/// The share of a search for one side's win that goes to the other's.
const COUNTERATTACK_SHARE: u64 = 8;

impl Solver {
    /// Whether `attacker` can force a win; `None` if stopped first.
    ///
    /// On an open board only the other side's win can show that it can't, so this seeks that too.
    pub fn can_win(&mut self, position: &Position, attacker: Mark, monitor: &dyn Monitor) -> Option<bool> {
        let (mut bounds, mut horizons) = (Bounds::new(*position), [0; 2]);
        horizons[attacker as usize] = UNBOUNDED;
        for budget in budgets() {
            bounds.seek_wins(horizons, &mut self.prover, budget, monitor).ok()?;
            if let Some(wins) = bounds.wins_within(attacker, UNBOUNDED) {
                return Some(wins);
            } else if self.finds_win(position, attacker.other(), budget / COUNTERATTACK_SHARE, monitor) {
                return Some(false);
            }
        }
        None
    }

    /// Writes the lemmas that prove a claim. This reuses the work of an earlier search of the same position.
    pub fn prove(&mut self, claim: &Claim, monitor: &dyn Monitor, sink: &Sink) -> Result<(), ProveError> {
        let wins = self.can_win(&claim.position, claim.attacker(), monitor).ok_or(ProveError::Stopped)?;
        if wins != (claim.goal == Goal::Wins) {
            return Err(ProveError::Refuted);
        }
        // The checker sees a completed line for itself.
        if !claim.position.winning_cells().is_empty() {
            return Ok(());
        }
        // A lemma of a win serves a claim to hold as well.
        let has_win = self.finds_win(&claim.position, claim.prover, 0, monitor);
        self.write_witness(&Claim { goal: if has_win { Goal::Wins } else { claim.goal }, ..*claim }, monitor, sink)
    }
}
