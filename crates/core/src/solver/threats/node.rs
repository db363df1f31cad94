//! An undecided node of the threat search: its moves so far, and guesses at the work that each needs.

use super::proof::{Answer, Answers, Win};
use crate::rules::CellSet;
use crate::rules::bits::Bits;

/// Guesses at the work to prove that the attacker wins, and to find that it doesn't. They only steer the search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Costs {
    pub proof: f32,
    pub disproof: f32,
}

impl Costs {
    /// The search has given the node up. That is no proof, since it tries only some attacking moves.
    pub const HOPELESS: Self = Self { proof: f32::INFINITY, disproof: 0.0 };
    /// Other threads come for the proof at once.
    pub const PROVEN: Self = Self { proof: 0.0, disproof: 0.0 };
    pub const NO_LIMIT: Self = Self { proof: 1e30, disproof: 1e30 };

    /// From the network's log-odds that the attacker wins.
    pub fn guess(log_odds: f32) -> Self {
        let log_odds = log_odds.clamp(-6.0, 6.0);
        Self { proof: 1.0 + (6.0 - 2.0 * log_odds).exp(), disproof: (1.0 * log_odds).exp() }
    }

    /// So many times harder to prove, and easier to disprove.
    pub fn harder(self, proof: f32, disproof: f32) -> Self {
        Self { proof: self.proof * proof, disproof: self.disproof / disproof }
    }

    pub fn reach(self, limits: Self) -> bool {
        self.proof >= limits.proof || self.disproof >= limits.disproof
    }

    /// The cost for which the mover needs one move to succeed, and the one for which all must fail.
    fn one_and_all(self, attacking: bool) -> [f32; 2] {
        if attacking { [self.proof, self.disproof] } else { [self.disproof, self.proof] }
    }

    fn from_one_and_all([one, all]: [f32; 2], attacking: bool) -> Self {
        if attacking { Self { proof: one, disproof: all } } else { Self { proof: all, disproof: one } }
    }
}

/// A win from a similar position, to try first (Kawano's simulation).
#[derive(Clone)]
pub(super) struct Guide {
    pub cell: u16,
    pub answers: Answers,
}

impl Guide {
    /// A chain of fours needs no guide, since every node looks for one.
    pub fn of(win: &Win) -> Option<Self> {
        Some(Self { cell: win.cell, answers: win.then.answers()?.clone() })
    }
}

pub(super) struct Child {
    /// `None` for a pass.
    pub cell: Option<u16>,
    pub costs: Costs,
    pub is_new: bool,
    /// The threads that are in it.
    pub busy: u8,
    /// How many of the node's answers have been tried on it.
    pub tried: u16,
    pub guide: Option<Guide>,
}

impl Child {
    pub const fn new(cell: Option<u16>, costs: Costs) -> Self {
        Self { cell, costs, is_new: true, busy: 0, tried: 0, guide: None }
    }
}

pub(super) struct Node {
    pub attacking: bool,
    /// The network's guess for the node itself.
    pub guess: Costs,
    pub children: Vec<Child>,
    /// The moves that are no children yet, and what they add to the costs.
    pub unopened: CellSet,
    pub rest: Costs,
    /// The score of the likeliest move.
    pub top_score: Option<i32>,
    /// The replies that are proven to lose.
    pub answers: Vec<Answer>,
    /// The answers of a similar position.
    pub guide: Option<Answers>,
    pub work: u64,
}

/// What to do next at a node.
pub(super) enum Choice {
    /// Leave it, with these costs.
    Leave(Costs),
    /// Make children of more moves.
    Widen,
    /// Work on a child, up to these limits.
    Enter(usize, Costs),
}

impl Node {
    pub fn new(attacking: bool, guess: Costs, unopened: CellSet) -> Self {
        let (children, answers, rest) = (Vec::new(), Vec::new(), Costs { proof: 0.0, disproof: 0.0 });
        Self { attacking, guess, children, unopened, rest, top_score: None, answers, guide: None, work: 0 }
    }

    pub fn child(&mut self, cell: Option<u16>) -> Option<&mut Child> {
        self.children.iter_mut().find(|child| child.cell == cell)
    }

    /// Nagai's df-pn, with Pawlewicz and Lew's 1 + ε threshold. A child that other threads are in looks dearer.
    pub fn choose(&self, limits: Costs) -> Choice {
        let [rest, mut all] =
            if self.unopened.any() { self.rest.one_and_all(self.attacking) } else { [f32::INFINITY, 0.0] };
        let (mut best, mut least, mut runner_up, mut one) = (None, rest, f32::INFINITY, rest);
        // The replies that a pass leaves open each cost about as much as the pass.
        let weight = |child: &Child| if child.cell.is_none() { 8.0 } else { 1.0 };
        for (at, child) in self.children.iter().enumerate() {
            let [cost, share] = child.costs.one_and_all(self.attacking);
            (one, all) = (one.min(cost), all + weight(child) * share);
            let cost = cost * f32::from(1 + 3 * u16::from(child.busy));
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                (best, least) = (Some(at), cost);
            }
        }
        let one = if self.attacking { one * 1.1 } else { one };
        let costs = Costs::from_one_and_all([one, all], self.attacking);
        if costs.reach(limits) {
            return Choice::Leave(costs);
        }
        let Some(best) = best else { return Choice::Widen };
        let ([one_limit, all_limit], child) = (limits.one_and_all(self.attacking), &self.children[best]);
        let one_limit = if self.attacking { one_limit / 1.1 } else { one_limit };
        let [cost, share] = child.costs.one_and_all(self.attacking);
        // The margins keep rounding from handing the child a limit that it has already reached.
        let one_limit = one_limit.min(runner_up * 2.0).max(cost * 1.01);
        let all_limit = ((all_limit - all) / weight(child) + share) * 1.01;
        Choice::Enter(best, Costs::from_one_and_all([one_limit, all_limit], self.attacking))
    }
}
