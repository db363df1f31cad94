//! What a proof claims, and where its text goes.

use std::io;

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
        format!("noughts-proof 2 {} result {denial}{}\n", describe(&self.position), self.attacker())
    }
}

/// A position in a proof's words, as a set-up one: `BOARD rules NAME k K turn SIDE`.
pub fn describe(position: &Position) -> String {
    format!("{} turn {}", board_and_rules(position), position.turn())
}

/// The first line of a proof of an outcome.
pub fn header(position: &Position, outcome: Outcome) -> String {
    let (word, side) = if position.is_set_up() { ("turn", position.turn()) } else { ("first", position.first()) };
    format!("noughts-proof 2 {} {word} {side} result {}\n", board_and_rules(position), outcome.as_str())
}

fn board_and_rules(position: &Position) -> String {
    format!("{position} rules {} k {}", position.rules().variant(), position.rules().k())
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
