//! Proof-number search over threats. The attacker tries likely moves; the defender's are all covered, by its
//! listed replies, by the zone of a pass, or by the attacker's standing threat.

use std::sync::{Arc, Mutex};

use super::node::{Child, Choice, Costs, Guide, Node};
use super::proof::{Answer, Answers, Defences, Loss, Win};
use super::store::{Slot, Store, lock};
use super::zone::Marks;
use crate::Mark;
use crate::patterns::network::UNIT;
use crate::patterns::{PatternBoard, ScoredMove, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::solver::shared::parallel::{Halt, Worker};

/// No proof has more moves than this, which keeps the stack small.
const MAX_PLIES: u32 = 100;
/// How many moves become children at a time.
const BATCH: usize = 5;

pub(super) enum Progress<T> {
    Proven(T),
    Open(Costs),
}

impl<T> Progress<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Progress<U> {
        match self {
            Self::Proven(proof) => Progress::Proven(convert(proof)),
            Self::Open(costs) => Progress::Open(costs),
        }
    }

    fn or_hopeless(proof: Option<T>) -> Self {
        proof.map_or(Self::Open(Costs::HOPELESS), Self::Proven)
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

pub(super) struct Search<'a> {
    pub board: &'a mut PatternBoard,
    pub attacker: Mark,
    pub store: &'a Store,
    pub worker: Worker<'a>,
    /// Keeps apart the nodes of other rules, and of the other attacker.
    pub salt: u64,
    /// Every node is left once the worker has counted this many.
    pub return_at: u64,
    pub plies: u32,
    pub moves: Vec<ScoredMove>,
}

impl Search<'_> {
    fn marks(&self) -> Marks {
        Marks::of(self.board, self.attacker)
    }

    /// Runs `search` on the board with one more mark, or none for a pass.
    fn after<T>(&mut self, cell: Option<u16>, side: Mark, search: impl FnOnce(&mut Self) -> T) -> T {
        cell.into_iter().for_each(|cell| self.board.play(cell.into(), side));
        self.plies += 1;
        let found = search(self);
        self.plies -= 1;
        cell.into_iter().for_each(|_| self.board.undo());
        found
    }

    /// Works on a node where the attacker is to move, and has no four.
    pub fn attack(&mut self, guide: Option<&Guide>, visit: Visit) -> Result<Progress<Win>, Halt> {
        self.worker.count_node()?;
        let (attacker, defender) = (self.attacker, self.attacker.other());
        if visit.is_first
            && let Some(chain) = self.board.four_chain(attacker)
        {
            return Ok(Progress::Proven(Win::by_fours(self.board, attacker, &chain, &self.store.proofs)));
        }
        match self.board.count(defender, Threat::Five) {
            0 if self.plies < MAX_PLIES => {}
            1 => {
                let cell = self.board.cells(defender, Threat::Five).first() as u16;
                let answers = guide.map(|guide| &guide.answers);
                let progress = self.after(Some(cell), attacker, |search| search.defend(answers, visit))?;
                return Ok(progress.map(|then| Win { cell, then }));
            }
            _ => return Ok(Progress::Open(Costs::HOPELESS)),
        }
        let key = self.board.key(attacker) ^ self.salt;
        let guide = guide.filter(|guide| self.board.empty().has(guide.cell.into()));
        let node = match self.store.get(key) {
            Some(Slot::Won(win)) if win.holds(&self.marks(), self.board.rows()) => return Ok(Progress::Proven(win)),
            Some(Slot::Open(node)) => node,
            _ => {
                let guess = Costs::guess(self.board.value(attacker));
                if guided(guess, guide.is_some()).reach(visit.limits) {
                    return Ok(Progress::Open(guided(guess, guide.is_some())));
                }
                let mut node = Node::new(true, guess, self.board.plausible_moves(attacker));
                node.rest = guess;
                Arc::new(Mutex::new(node))
            }
        };
        if let Some(guide) = guide {
            follow(&mut lock(&node), guide);
        }
        let start = self.worker.nodes();
        let progress = self.try_attacks(&node, visit.limits);
        self.keep(key, node, start, progress, Slot::Won)
    }

    fn keep<T: Clone>(
        &self,
        key: u64,
        node: Arc<Mutex<Node>>,
        start: u64,
        progress: Result<Progress<T>, Halt>,
        slot: fn(T) -> Slot,
    ) -> Result<Progress<T>, Halt> {
        let work = {
            let mut node = lock(&node);
            node.work += self.worker.nodes() - start;
            node.work
        };
        match &progress {
            Ok(Progress::Proven(proof)) => self.store.put(key, slot(proof.clone()), work),
            _ => self.store.put(key, Slot::Open(node), work),
        }
        progress
    }

    fn try_attacks(&mut self, shared: &Mutex<Node>, limits: Costs) -> Result<Progress<Win>, Halt> {
        loop {
            let mut node = lock(shared);
            let (at, limits) = match self.choose(&node, limits) {
                Choice::Leave(costs) => return Ok(Progress::Open(costs)),
                Choice::Widen => {
                    self.open_attacks(&mut node);
                    continue;
                }
                Choice::Enter(at, limits) => (at, limits),
            };
            let child = &mut node.children[at];
            let (cell, guide, visit) = (child.cell, child.guide.clone(), enter(child, limits));
            drop(node);
            let answers = guide.as_ref().map(|guide| &guide.answers);
            let progress = self.after(cell, self.attacker, |search| search.defend(answers, visit));
            leave(&mut lock(shared), cell, &progress);
            if let (Some(cell), Progress::Proven(then)) = (cell, progress?) {
                return Ok(Progress::Proven(Win { cell, then }));
            }
        }
    }

    fn choose(&self, node: &Node, limits: Costs) -> Choice {
        let is_due = self.worker.nodes() >= self.return_at && !node.children.is_empty();
        node.choose(if is_due { Costs { proof: 0.0, disproof: 0.0 } } else { limits })
    }

    /// Takes the likeliest moves out of the unopened ones. Each comes with its log-odds behind the node's best.
    fn next_moves(&mut self, node: &mut Node, mover: Mark, margin: f32) -> impl Iterator<Item = (u16, f32)> + use<> {
        self.moves.clear();
        self.board.rank(mover, node.unopened & self.board.empty(), (margin * UNIT) as i32, &mut self.moves);
        let mut batch = [None; BATCH];
        for (slot, &ScoredMove { score, cell }) in batch.iter_mut().zip(&self.moves) {
            node.unopened.remove(cell.into());
            *slot = Some((cell, (*node.top_score.get_or_insert(score) - score).max(0) as f32 / UNIT));
        }
        batch.into_iter().flatten()
    }

    fn open_attacks(&mut self, node: &mut Node) {
        let opened = node.children.len();
        let guess = |node: &Node, gap: f32| node.guess.harder((0.0 + 0.7 * gap).exp(), (0.7 * gap + 1.0).exp());
        let mut widest = 0.0;
        for (cell, gap) in self.next_moves(node, self.attacker, 3.0) {
            node.children.push(Child::new(Some(cell), guess(node, gap)));
            widest = gap;
        }
        node.rest = guess(node, widest + 0.3 + 0.05 * node.children.len() as f32);
        if node.children.len() == opened {
            node.unopened = CellSet::NONE;
        }
    }

    /// Works on a node where the defender is to move.
    pub fn defend(&mut self, guide: Option<&Answers>, visit: Visit) -> Result<Progress<Arc<Loss>>, Halt> {
        self.worker.count_node()?;
        let (attacker, defender) = (self.attacker, self.attacker.other());
        let Some(defences) = Defences::of(self.board, attacker) else { return Ok(Progress::Open(Costs::HOPELESS)) };
        if !defences.replies.any() {
            return Ok(self.conclude(&[]));
        } else if defences.moves == 1 {
            return self.block(defences.replies.first() as u16, guide, visit);
        }
        let key = self.board.key(defender) ^ self.salt;
        let node = match self.store.get(key) {
            Some(Slot::Lost(loss)) if loss.holds(&self.marks(), self.board.rows()) => {
                return Ok(Progress::Proven(loss));
            }
            Some(Slot::Open(node)) => node,
            _ if visit.is_first && self.board.four_chain(defender).is_some() => {
                return Ok(Progress::Open(Costs::HOPELESS));
            }
            _ => {
                let guess = Costs::guess(-self.board.value(defender));
                let guess = if defences.moves == 0 { guess.harder(3.0, 1.0) } else { guess };
                if guided(guess, guide.is_some()).reach(visit.limits) {
                    return Ok(Progress::Open(guided(guess, guide.is_some())));
                }
                let mut node = Node::new(false, guess, defences.replies);
                if defences.moves == 0 {
                    node.children.push(Child::new(None, guess.harder(0.01, 100.0)));
                }
                self.open_replies(&mut node);
                Arc::new(Mutex::new(node))
            }
        };
        if let Some(guide) = guide {
            self.adopt(&mut lock(&node), guide);
        }
        let start = self.worker.nodes();
        let progress = self.try_replies(&node, visit.limits);
        self.keep(key, node, start, progress, Slot::Lost)
    }

    fn conclude(&self, answers: &[Answer]) -> Progress<Arc<Loss>> {
        Progress::or_hopeless(Loss::new(self.board, self.attacker, answers, &self.store.proofs))
    }

    /// The attacker has a four, so the defender has one move.
    fn block(&mut self, cell: u16, guide: Option<&Answers>, visit: Visit) -> Result<Progress<Arc<Loss>>, Halt> {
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

    /// A known win that its zone shows to hold after a reply. Another reply's win would widen the zone of a pass.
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

    fn adopt(&self, node: &mut Node, guide: &Answers) {
        if node.guide.as_ref().is_none_or(|old| old.len() < guide.len()) {
            node.guide = Some(guide.clone());
            node.children.iter_mut().for_each(|child| child.tried = 0);
        }
    }

    fn open_replies(&mut self, node: &mut Node) {
        let share = if node.answers.is_empty() { 0.3 } else { 0.03 };
        let (guess, fours) =
            (guided(node.guess, node.guide.is_some()), self.board.cells(self.attacker.other(), Threat::Four));
        for (cell, gap) in self.next_moves(node, self.attacker.other(), 3.0) {
            let gap = gap + if fours.has(cell.into()) { 1.0 } else { 0.0 };
            let costs = guess.harder(share * (-0.7 * gap).exp(), (0.5 - 0.5 * gap).exp());
            node.children.push(Child::new(Some(cell), costs));
        }
        node.rest = Costs { proof: 1.0, disproof: f32::INFINITY };
    }

    fn try_replies(&mut self, shared: &Mutex<Node>, limits: Costs) -> Result<Progress<Arc<Loss>>, Halt> {
        loop {
            let mut node = lock(shared);
            if node.children.is_empty() {
                if !(node.unopened & self.board.empty()).any() {
                    return Ok(self.conclude(&node.answers));
                }
                self.open_replies(&mut node);
            }
            let (at, limits) = match self.choose(&node, limits) {
                Choice::Leave(costs) => return Ok(Progress::Open(costs)),
                Choice::Widen => (0, limits),
                Choice::Enter(at, limits) => (at, limits),
            };
            let reply = node.children[at].cell;
            if let Some(win) = self.borrow_win(&mut node, at) {
                self.answer(&mut node, Answer { reply, win });
                continue;
            }
            let child = &mut node.children[at];
            let (guide, visit) = (child.guide.clone(), enter(child, limits));
            drop(node);
            let progress = self.after(reply, self.attacker.other(), |search| search.attack(guide.as_ref(), visit));
            let mut node = lock(shared);
            leave(&mut node, reply, &progress);
            if let Progress::Proven(win) = progress? {
                self.answer(&mut node, Answer { reply, win });
            }
        }
    }

    /// Tries on a reply the wins that have become known since its last turn. If none holds, one may guide it.
    fn borrow_win(&self, node: &mut Node, at: usize) -> Option<Win> {
        let (child, guide) = (&mut node.children[at], node.guide.as_deref().unwrap_or(&[]));
        let tried = usize::from(std::mem::replace(&mut child.tried, node.answers.len() as u16 + 1));
        if tried > node.answers.len() {
            return None;
        }
        let (untried, untried_guide) = (&node.answers[tried.saturating_sub(1)..], if tried == 0 { guide } else { &[] });
        if let Some(win) = self.holding(child.cell, untried).or_else(|| self.holding(child.cell, untried_guide)) {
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

    /// Notes that a reply loses. A pass takes with it every reply outside its zone.
    fn answer(&self, node: &mut Node, answer: Answer) {
        if node.child(answer.reply).is_none() {
            return;
        }
        node.children.retain(|child| child.cell != answer.reply);
        if answer.reply.is_none()
            && let Some(zone) = answer.win.zone_on(&self.marks(), self.board.rows())
        {
            node.unopened &= zone.replies();
            node.children.retain(|child| child.cell.is_some_and(|cell| zone.replies().has(cell.into())));
        }
        node.answers.push(answer);
    }
}

/// Skips an answer whose win is that of the one before.
fn distinct(answers: &[Answer]) -> impl Iterator<Item = &Answer> {
    answers.chunk_by(|a, b| Arc::ptr_eq(&a.win.then, &b.win.then) && b.reply.is_some()).map(|same| &same[0])
}

fn guided(guess: Costs, has_guide: bool) -> Costs {
    if has_guide { guess.harder(0.1, 1.0) } else { guess }
}

/// Makes a guide's move the first to try.
fn follow(node: &mut Node, guide: &Guide) {
    let costs = guided(node.guess, true);
    if node.child(Some(guide.cell)).is_none() {
        node.unopened.remove(guide.cell.into());
        node.children.push(Child::new(Some(guide.cell), costs));
    }
    if let Some(child) = node.child(Some(guide.cell)).filter(|child| child.guide.is_none()) {
        (child.guide, child.costs) = (Some(guide.clone()), costs);
    }
}

fn enter(child: &mut Child, limits: Costs) -> Visit {
    child.busy = child.busy.saturating_add(1);
    Visit { limits, is_first: std::mem::take(&mut child.is_new) }
}

fn leave<T>(node: &mut Node, cell: Option<u16>, progress: &Result<Progress<T>, Halt>) {
    if let Some(child) = node.child(cell) {
        child.busy = child.busy.saturating_sub(1);
        match progress {
            Ok(Progress::Proven(_)) => child.costs = Costs::PROVEN,
            Ok(Progress::Open(costs)) => child.costs = *costs,
            Err(_) => child.is_new = true,
        }
    }
}
