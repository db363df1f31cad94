//! The attacker's nodes. One winning move is enough, so it tries the likeliest and adds more as those grow dear.

use std::sync::{Arc, Mutex};

use super::costs::Costs;
use super::node::{Child, Choice, Guide, Node, Visit};
use super::proof::Win;
use super::search::{Progress, Search, Visited};
use super::store::{Slot, lock};
use crate::patterns::Threat;
use crate::rules::CellSet;
use crate::rules::bits::Bits;

/// No proof has more moves and passes than this, which keeps the stack small.
const MAX_PLIES: u32 = 100;

impl Search<'_> {
    /// Works on a node where the attacker is to move, and has no four.
    pub fn attack(&mut self, guide: Option<&Guide>, visit: Visit) -> Visited<Win> {
        self.worker.count_node()?;
        let (attacker, defender) = (self.attacker, self.attacker.other());
        if visit.is_first
            && let Some(chain) = self.board.four_chain(attacker)
            && let Some(win) = Win::by_fours(self.board, attacker, &chain, &self.store.proofs)
        {
            return Ok(Progress::Proven(win));
        }
        match self.board.count(defender, Threat::Five) {
            _ if self.plies >= MAX_PLIES => return Ok(Progress::HOPELESS),
            0 => {}
            1 => {
                let cell = self.board.cells(defender, Threat::Five).first() as u16;
                if !self.board.rows().allows(cell.into(), attacker) {
                    return Ok(Progress::HOPELESS);
                }
                let answers = guide.map(|guide| &guide.answers);
                let progress = self.after(Some(cell), attacker, |search| search.defend(answers, visit))?;
                return Ok(progress.map(|then| Win { cell, then }));
            }
            _ => return Ok(Progress::HOPELESS),
        }
        let is_legal = |cell: usize| self.board.empty().has(cell) && self.board.rows().allows(cell, attacker);
        let (key, guide) = (self.key(attacker), guide.filter(|guide| is_legal(guide.cell.into())));
        let node = match self.store.get(key) {
            Some(Slot::Won(win)) if win.holds(&self.marks(), self.board.rows()) => return Ok(Progress::Proven(win)),
            Some(Slot::Open(node)) if lock(&node).fits(self.board.empty()) => node,
            _ => {
                let guess = Costs::guess(self.board.value(attacker));
                if guess.guided(guide.is_some()).reach(visit.limits) {
                    return Ok(Progress::Open(guess.guided(guide.is_some())));
                }
                // On the empty board many moves look alike, and would each be worked on in turn.
                let centre = || CellSet::single(self.board.rules().size().centre());
                let moves = if self.marks().taken().any() { self.board.plausible_moves(attacker) } else { centre() };
                Arc::new(Mutex::new(Node::new(true, guess, self.board.allowed(attacker, moves))))
            }
        };
        if let Some(guide) = guide {
            follow(&mut lock(&node), guide);
        }
        self.work_on(key, node, Slot::Won, |search, node| search.try_attacks(node, visit.limits))
    }

    fn try_attacks(&mut self, shared: &Mutex<Node>, limits: Costs) -> Visited<Win> {
        loop {
            let mut node = lock(shared);
            let (child, limits) = match self.choose(&node, limits) {
                Choice::Leave(costs) => return Ok(Progress::Open(costs)),
                Choice::Widen => {
                    self.open_attacks(&mut node);
                    continue;
                }
                Choice::Enter(at, limits) => (&mut node.children[at], limits),
            };
            let (cell, guide, visit) = (child.cell, child.guide.clone(), child.enter(limits));
            drop(node);
            let answers = guide.as_ref().map(|guide| &guide.answers);
            let progress = self.after(cell, self.attacker, |search| search.defend(answers, visit));
            if let Some(child) = lock(shared).child(cell) {
                child.leave(progress.as_ref().ok().map(Progress::costs));
            }
            if let (Some(cell), Progress::Proven(then)) = (cell, progress?) {
                return Ok(Progress::Proven(Win { cell, then }));
            }
        }
    }

    fn open_attacks(&mut self, node: &mut Node) {
        let (fours, mut widest) = (self.board.cells(self.attacker, Threat::Four), 0.0);
        for (cell, gap) in self.next_moves(node, self.attacker, 3.0) {
            node.children.push(Child::new(Some(cell), node.guess.after_attack(gap, fours.has(cell.into()))));
            widest = gap;
        }
        node.rest = node.guess.after_other_attacks(widest, node.children.len());
        // Cells in line with no mark come last. Facing a fork, they all lose.
        let has_choice = self.marks().taken().any() && !self.board.has_fork(self.attacker.other());
        if !node.unopened.any() && has_choice {
            let opened: CellSet = node.children.iter().filter_map(|child| child.cell.map(usize::from)).collect();
            node.unopened = self.board.allowed(self.attacker, self.board.empty() & !opened);
        }
    }
}

/// Makes a guide's move the first to try.
fn follow(node: &mut Node, guide: &Guide) {
    let costs = node.guess.guided(true);
    if node.child(Some(guide.cell)).is_none() {
        node.unopened.remove(guide.cell.into());
        node.children.push(Child::new(Some(guide.cell), costs));
    }
    if let Some(child) = node.child(Some(guide.cell)).filter(|child| child.guide.is_none()) {
        (child.guide, child.costs) = (Some(guide.clone()), costs);
    }
}
