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

mod split;
pub(super) mod text;

use std::fmt::Display;
use std::io;

pub use split::Split;

use super::{Monitor, Solver};
use crate::{Mark, Outcome, Position};

/// What a side can force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// A win.
    Wins,
    /// A win or a draw.
    Holds,
}

/// The statement that one side can force a goal from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    /// Where play starts.
    pub position: Position,
    /// The side whose strategy the proof gives.
    pub prover: Mark,
    /// What that strategy achieves.
    pub goal: Goal,
}

impl Claim {
    /// The claims that add up to an outcome.
    pub fn behind(position: &Position, outcome: Outcome) -> Vec<Self> {
        let claim = |prover, goal| Self { position: *position, prover, goal };
        let needs_proof = |side: &Mark| position.strategy_stealer() != Some(*side);
        match outcome {
            Outcome::Win(winner) => vec![claim(winner, Goal::Wins)],
            Outcome::Draw => {
                [Mark::O, Mark::X].into_iter().filter(needs_proof).map(|side| claim(side, Goal::Holds)).collect()
            }
        }
    }

    /// The claim that `attacker` wins, or else that the other side holds.
    pub fn answering(position: &Position, attacker: Mark, wins: bool) -> Self {
        let (prover, goal) = if wins { (attacker, Goal::Wins) } else { (attacker.other(), Goal::Holds) };
        Self { position: *position, prover, goal }
    }

    /// The side of which this says whether it can win.
    pub fn attacker(&self) -> Mark {
        if self.goal == Goal::Wins { self.prover } else { self.prover.other() }
    }

    /// The first line of a proof of this claim alone.
    pub fn header(&self) -> String {
        let denial = if self.goal == Goal::Wins { "" } else { "not-" };
        first_line(&self.position, format_args!("{denial}{}", self.attacker()))
    }
}

/// The first line of a proof of an outcome.
pub fn header(position: &Position, outcome: Outcome) -> String {
    first_line(position, outcome.as_str())
}

fn first_line(position: &Position, result: impl Display) -> String {
    format!("noughts-proof 1 {position} k {} first {} result {result}\n", position.rules().k(), position.first())
}

/// Takes a proof's text, some whole lemmas at a time. Several threads may call it at once.
pub type Sink<'a> = dyn Fn(&[u8]) -> io::Result<()> + Sync + 'a;

/// Why a proof was left unfinished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProveError {
    /// The monitor said to stop.
    #[error("the search was stopped")]
    Stopped,
    /// The search refutes the claim, or one of its own earlier answers.
    #[error("the search refutes the claim")]
    Refuted,
    /// The sink failed.
    #[error(transparent)]
    Sink(#[from] io::Error),
}

impl Solver {
    /// Writes the lemmas that prove a claim. This reuses the work of an earlier search of the same position.
    pub fn prove(&mut self, claim: &Claim, monitor: &dyn Monitor, sink: &Sink) -> Result<(), ProveError> {
        let wins = self.wins_within(&claim.position, claim.attacker(), usize::MAX, monitor);
        if wins.ok_or(ProveError::Stopped)? != (claim.goal == Goal::Wins) {
            return Err(ProveError::Refuted);
        }
        // The checker sees a completed line for itself.
        if matches!(claim.position.outcome(), Some(Outcome::Win(_))) {
            return Ok(());
        }
        self.write_witness(claim, monitor, sink)
    }
}

/// The side whose turn it is, even on a full board.
pub(super) fn mover(position: &Position) -> Mark {
    if position.ply().is_multiple_of(2) { position.first() } else { position.first().other() }
}
