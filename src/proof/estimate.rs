//! Predicts the cost of a proof from random paths through its claims (Knuth, "Estimating the efficiency of backtrack
//! programs", 1975).

use std::collections::HashMap;

use noughts_core::proof::ProveError;
use noughts_core::{Monitor, Position, Solver};

use super::part::{Part, Summary};
use super::question::Question;

/// The cost of a proof, as one path predicts it.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
    pub claims: f64,
}

impl Cost {
    pub fn plus(self, other: Self, times: f64) -> Self {
        let add = |own: f64, other: f64| own + times * other;
        Self {
            seconds: add(self.seconds, other.seconds),
            bytes: add(self.bytes, other.bytes),
            claims: add(self.claims, other.claims),
        }
    }
}

pub struct Sampler {
    solver: Solver,
    claim_nodes: u64,
    random: fastrand::Rng,
    /// Each claim that has been timed, with the size of its part.
    timed: HashMap<Question, (Summary, usize)>,
}

impl Sampler {
    pub fn new(solver: Solver, claim_nodes: u64) -> Self {
        Self { solver, claim_nodes, random: fastrand::Rng::with_seed(1), timed: HashMap::new() }
    }

    pub fn claims_timed(&self) -> usize {
        self.timed.len()
    }

    pub fn sample(&mut self, position: &Position, monitor: &dyn Monitor) -> Result<Cost, ProveError> {
        let mut cost = Cost::default();
        for question in Question::behind(position) {
            let (wins, own) = self.follow(question, monitor)?;
            cost = cost.plus(own, 1.0);
            if wins {
                break;
            }
        }
        Ok(cost)
    }

    /// The answer that one path suggests for a question, and its cost.
    fn follow(&mut self, question: Question, monitor: &dyn Monitor) -> Result<(bool, Cost), ProveError> {
        if !self.timed.contains_key(&question) {
            let part = Part::make(question, self.claim_nodes, &mut self.solver, monitor)?;
            self.timed.insert(question, (part.summary, part.lemmas.len()));
        }
        let (summary, bytes) = self.timed[&question];
        let mut cost = Cost { seconds: summary.seconds, bytes: bytes as f64, claims: 1.0 };
        if let Some(wins) = summary.answer {
            return Ok((wins, cost));
        }
        let (children, is_or) = (question.children(question.split(monitor).as_ref()), question.is_or_node());
        let expects_win = question.is_wide_open() && question.attacker == question.position.first();
        if is_or != expects_win {
            // Every move needs a proof, and one stands for all. The best moves cost the most, so they are drawn the most.
            let weight = |rank: usize| 1.0 / (rank + 2) as f64;
            let total: f64 = (0..children.len()).map(weight).sum();
            let mut point = self.random.f64() * total;
            let is_drawn = |&rank: &usize| {
                point -= weight(rank);
                point < 0.0
            };
            let rank = (0..children.len()).find(is_drawn).unwrap_or(0);
            let (wins, own) = self.follow(children[rank], monitor)?;
            return Ok((wins, cost.plus(own, if wins == is_or { 1.0 } else { total / weight(rank) })));
        }
        for child in children {
            let (wins, own) = self.follow(child, monitor)?;
            cost = cost.plus(own, 1.0);
            if wins == is_or {
                return Ok((is_or, cost));
            }
        }
        Ok((!is_or, cost))
    }
}
