//! The defender's nodes. Every reply must lose: to the standing threat, to the win after a pass, to a sibling's
//! win whose zone allows it, or to a search of its own.

use std::sync::{Arc, Mutex};

use super::costs::Costs;
use super::node::{Child, Choice, Guide, Node, Visit};
use super::proof::{Answer, Answers, Defences, Loss, Win};
use super::search::{Progress, Search, Visited};
use super::store::{Slot, lock};
use crate::patterns::{PatternBoard, Threat};
use crate::rules::bits::Bits;

impl Search<'_> {
    /// Works on a node where the defender is to move.
    pub fn defend(&mut self, guide: Option<&Answers>, visit: Visit) -> Visited<Arc<Loss>> {
        self.worker.count_node()?;
        let defender = self.attacker.other();
        let Some(defences) = Defences::of(self.board, self.attacker) else { return Ok(Progress::HOPELESS) };
        let allowed = |board: &PatternBoard| board.allowed(defender, defences.replies);
        if !defences.replies.any() || defences.moves > 0 && !allowed(self.board).any() {
            return Ok(self.conclude(&[]));
        } else if defences.moves == 1 {
            return self.block(defences.replies.first() as u16, guide, visit);
        }
        let (key, is_quiet) = (self.key(defender), defences.moves == 0);
        let node = match self.store.get(key) {
            Some(Slot::Lost(loss)) if loss.holds(&self.marks(), self.board.rows()) => {
                return Ok(Progress::Proven(loss));
            }
            Some(Slot::Open(node)) if lock(&node).fits(self.board.empty()) => node,
            _ if visit.is_first && self.board.four_chain(defender).is_some() => return Ok(Progress::HOPELESS),
            _ => {
                let guess = Costs::guess(-self.board.value(defender)).defending(is_quiet);
                if guess.guided(guide.is_some()).reach(visit.limits) {
                    return Ok(Progress::Open(guess.guided(guide.is_some())));
                }
                let mut node = Node::new(false, guess, allowed(self.board));
                node.children.extend(is_quiet.then(|| Child::new(None, guess.after_pass())));
                self.open_replies(&mut node);
                Arc::new(Mutex::new(node))
            }
        };
        if let Some(guide) = guide {
            adopt(&mut lock(&node), guide);
        }
        self.work_on(key, node, Slot::Lost, |search, node| search.try_replies(node, visit.limits))
    }

    fn conclude(&self, answers: &[Answer]) -> Progress<Arc<Loss>> {
        Loss::new(self.board, self.attacker, answers, &self.store.proofs).map_or(Progress::HOPELESS, Progress::Proven)
    }

    /// The attacker has a four, so the defender has one move.
    fn block(&mut self, cell: u16, guide: Option<&Answers>, visit: Visit) -> Visited<Arc<Loss>> {
        let (reply, known) = (Some(cell), guide.map_or(&[][..], |answers| answers));
        let progress = match self.holding(reply, known) {
            Some(win) => Progress::Proven(win),
            None => {
                let guide = self.likeliest(reply, known);
                self.after(reply, self.attacker.other(), |search| search.attack(guide.as_ref(), visit))?
            }
        };
        Ok(match progress {
            Progress::Proven(win) => self.conclude(&[Answer { reply, win }]),
            Progress::Open(costs) => Progress::Open(costs),
        })
    }

    fn open_replies(&mut self, node: &mut Node) {
        let guess = node.guess.guided(node.guide.is_some());
        for (cell, gap) in self.next_moves(node, self.attacker.other(), 2.4) {
            node.children.push(Child::new(Some(cell), guess.after_reply(gap, node.answers.is_empty())));
        }
    }

    fn try_replies(&mut self, shared: &Mutex<Node>, limits: Costs) -> Visited<Arc<Loss>> {
        loop {
            let mut node = lock(shared);
            if node.children.is_empty() && !node.unopened.any() {
                return Ok(self.conclude(&node.answers));
            } else if node.children.is_empty() {
                self.open_replies(&mut node);
            }
            let (at, limits) = match self.choose(&node, limits) {
                Choice::Leave(costs) => return Ok(Progress::Open(costs)),
                Choice::Widen => (0, limits),
                Choice::Enter(at, limits) => (at, limits),
            };
            let reply = node.children[at].cell;
            if let Some(win) = self.borrow_win(&mut node, at) {
                self.note(&mut node, Answer { reply, win });
                continue;
            }
            let child = &mut node.children[at];
            let (guide, visit) = (child.guide.clone(), child.enter(limits));
            drop(node);
            let progress = self.after(reply, self.attacker.other(), |search| search.attack(guide.as_ref(), visit));
            let mut node = lock(shared);
            // Another thread may have answered the reply meanwhile.
            let Some(child) = node.child(reply) else { continue };
            child.leave(progress.as_ref().ok().map(Progress::costs));
            if let Progress::Proven(win) = progress? {
                self.note(&mut node, Answer { reply, win });
            }
        }
    }

    /// Notes that a reply loses. A pass takes with it every reply outside its zone.
    fn note(&self, node: &mut Node, answer: Answer) {
        node.children.retain(|child| child.cell != answer.reply);
        if answer.reply.is_none()
            && let Some(zone) = answer.win.zone_on(&self.marks(), self.board.rows())
        {
            node.unopened &= zone.replies();
            node.children.retain(|child| child.cell.is_some_and(|cell| zone.replies().has(cell.into())));
        }
        node.answers.push(answer);
    }

    /// Tries on a reply the wins that have become known since its last turn. If none holds, one may guide it.
    fn borrow_win(&self, node: &mut Node, at: usize) -> Option<Win> {
        let (child, guide) = (&mut node.children[at], node.guide.as_deref().unwrap_or(&[]));
        let untried = match child.tried.replace(node.answers.len() as u16).map(usize::from) {
            None => [&node.answers[..], guide],
            Some(tried) if tried < node.answers.len() => [&node.answers[tried..], &[]],
            Some(_) => return None,
        };
        if let Some(win) = untried.into_iter().find_map(|known| self.holding(child.cell, known)) {
            return Some(win);
        }
        let is_listed = guide.iter().any(|answer| answer.reply == child.cell);
        let four = child.cell.filter(|&cell| self.board.cells(self.attacker.other(), Threat::Four).has(cell.into()));
        if let Some(cell) = four.filter(|_| !is_listed && node.answers.len() + guide.len() > 0) {
            // After the forced block the defender has the same choice again.
            child.guide = Some(Guide { cell, answers: node.answers.iter().chain(guide).cloned().collect() });
        } else if child.guide.is_none() {
            let sources = if is_listed { [guide, &node.answers] } else { [&node.answers[..], guide] };
            child.guide = sources.into_iter().find_map(|known| self.likeliest(child.cell, known));
        }
        None
    }

    /// A known win that its zone shows to hold after a reply. A pass takes only another pass's, which is narrower.
    fn holding(&self, reply: Option<u16>, known: &[Answer]) -> Option<Win> {
        let marks = self.marks().defended(reply.map(usize::from));
        let mut wins = distinct(known).filter(|answer| reply.is_some() || answer.reply.is_none());
        wins.find(|answer| answer.win.holds(&marks, self.board.rows())).map(|answer| answer.win.clone())
    }

    /// The known win to imitate after a reply: that of the same reply, or else the shortest that has its cells.
    fn likeliest(&self, reply: Option<u16>, known: &[Answer]) -> Option<Guide> {
        let marks = self.marks().defended(reply.map(usize::from));
        let fitting = || distinct(known).filter(|answer| reply.is_some() && answer.win.has_its_cells(&marks));
        let same = known.iter().find(|answer| answer.reply == reply);
        Guide::of(&same.or_else(|| fitting().min_by_key(|answer| answer.win.moves()))?.win)
    }
}

/// Keeps the fuller of a node's guide and another.
fn adopt(node: &mut Node, guide: &Answers) {
    if node.guide.as_ref().is_none_or(|old| old.len() < guide.len()) {
        node.guide = Some(guide.clone());
        node.children.iter_mut().for_each(|child| child.tried = None);
    }
}

/// Skips a reply whose win is that of the answer before.
fn distinct(answers: &[Answer]) -> impl Iterator<Item = &Answer> {
    answers.chunk_by(|a, b| Arc::ptr_eq(&a.win.then, &b.win.then) && b.reply.is_some()).map(|same| &same[0])
}
