//! An undecided node of the threat search, and the choice of its next move to work on.

use super::costs::{Costs, PATIENCE, PER_ATTACK, PER_PASS};
use super::proof::{Answer, Answers, Win};
use crate::rules::CellSet;
use crate::rules::bits::Bits;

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

/// How a node is entered.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// Leave when a cost reaches its limit.
    pub limits: Costs,
    /// Only a first visit looks for chains of fours.
    pub is_first: bool,
}

pub(super) struct Child {
    /// `None` for a pass.
    pub cell: Option<u16>,
    pub costs: Costs,
    is_new: bool,
    /// The threads that are in it.
    busy: u8,
    /// How many of the node's answers have been tried on it; `None` until the node's guide has.
    pub tried: Option<u16>,
    pub guide: Option<Guide>,
}

impl Child {
    pub const fn new(cell: Option<u16>, costs: Costs) -> Self {
        Self { cell, costs, is_new: true, busy: 0, tried: None, guide: None }
    }

    pub fn enter(&mut self, limits: Costs) -> Visit {
        self.busy = self.busy.saturating_add(1);
        Visit { limits, is_first: std::mem::take(&mut self.is_new) }
    }

    /// With no costs, the visit was cut short.
    pub fn leave(&mut self, costs: Option<Costs>) {
        self.busy = self.busy.saturating_sub(1);
        self.is_new |= costs.is_none();
        self.costs = costs.unwrap_or(self.costs);
    }

    fn weight(&self) -> f32 {
        if self.cell.is_none() { PER_PASS } else { 1.0 }
    }
}

pub(super) struct Node {
    attacking: bool,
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
        // The defender's further replies wait until its likeliest are answered.
        let rest = if attacking { guess } else { Costs { proof: 1.0, disproof: f32::INFINITY } };
        let (children, answers) = (Vec::new(), Vec::new());
        Self { attacking, guess, children, unopened, rest, top_score: None, answers, guide: None, work: 0 }
    }

    /// Whether all its moves are legal. This keeps a clash of keys from putting a mark on another.
    pub fn fits(&self, empty: CellSet) -> bool {
        self.unopened.within(empty)
            && self.children.iter().filter_map(|child| child.cell).all(|cell| empty.has(cell.into()))
    }

    pub fn child(&mut self, cell: Option<u16>) -> Option<&mut Child> {
        self.children.iter_mut().find(|child| child.cell == cell)
    }

    /// The rule of Nagai's df-pn. A child that other threads are in looks dearer, so that they spread out.
    pub fn choose(&self, limits: Costs) -> Choice {
        let [rest, mut all] =
            if self.unopened.any() { self.rest.one_and_all(self.attacking) } else { [f32::INFINITY, 0.0] };
        let (mut best, mut least, mut runner_up, mut one) = (None, rest, f32::INFINITY, rest);
        for (at, child) in self.children.iter().enumerate() {
            let [cost, share] = child.costs.one_and_all(self.attacking);
            (one, all) = (one.min(cost), all + child.weight() * share);
            let cost = cost * f32::from(1 + 3 * u16::from(child.busy));
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                (best, least) = (Some(at), cost);
            }
        }
        let per_move = if self.attacking { PER_ATTACK } else { 1.0 };
        let costs = Costs::from_one_and_all([one * per_move, all], self.attacking);
        if costs.reach(limits) {
            return Choice::Leave(costs);
        }
        let Some(best) = best else { return Choice::Widen };
        let ([one_limit, all_limit], child) = (limits.one_and_all(self.attacking), &self.children[best]);
        let [cost, share] = child.costs.one_and_all(self.attacking);
        // The margins keep rounding from handing the child a limit that it has already reached.
        let one_limit = (one_limit / per_move).min(runner_up * PATIENCE).max(cost * 1.01);
        let all_limit = ((all_limit - all) / child.weight() + share) * 1.01;
        Choice::Enter(best, Costs::from_one_and_all([one_limit, all_limit], self.attacking))
    }
}
